; RUN: opt -passes=simple-loop-unswitch<nontrivial> -mtriple=nvptx64-nvidia-cuda %s

declare void @work(i32)

; says: unswitch.divergent-target
; lacks: .us
define void @divergent(i1 noundef %flag) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
}
