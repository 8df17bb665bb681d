; RUN: opt -passes=loop-mssa(simple-loop-unswitch<nontrivial>) -simple-loop-unswitch-memoryssa-threshold=2 %s

declare void @work(i32)

; says: unswitch.too-many-accesses
; lacks: .us
define void @too_many_accesses(ptr %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  store i32 1, ptr %q
  br label %loop
}
