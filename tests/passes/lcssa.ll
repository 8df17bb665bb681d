; RUN: opt -passes=lcssa %s

declare i1 @more()
declare i32 @next()
declare void @work(i32)

; says: lcssa.close-value
; has: join: %v1 = phi
define i32 @two_exits_meet() {
entry:
  br label %loop
loop:
  %v = call i32 @next()
  %early = call i1 @more()
  br i1 %early, label %first, label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %second
first:
  br label %join
second:
  br label %join
join:
  ret i32 %v
}

; has: ret i32 %v.lcssa.lcssa
define i32 @exit_is_another_loop() {
entry:
  br label %first
first:
  %v = call i32 @next()
  %again = call i1 @more()
  br i1 %again, label %first, label %second
second:
  %still = call i1 @more()
  br i1 %still, label %second, label %exit
exit:
  ret i32 %v
}

; says: lcssa.already-closed
define void @nothing_leaves() {
entry:
  br label %loop
loop:
  %v = call i32 @next()
  call void @work(i32 %v)
  br label %loop
}

; says: lcssa.no-loops
define void @straight() {
  ret void
}
