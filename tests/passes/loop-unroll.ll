; RUN: stepopt -passes=loop-unroll %s

@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @print(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

; says: unroll.no-loops
define void @once() noduplicate {
  ret void
}

; The header runs once more than the body, and %a and %b trade places.
; says: unroll.count unroll.fully unroll.peel unroll.settle unroll.leave unroll.tidy
; has: call void @print(i32 9) call void @print(i32 5) call void @print(i32 1) ret i32 %y
define i32 @counts_down(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 9, %entry ], [ %next, %body ]
  %a = phi i32 [ %x, %entry ], [ %b, %body ]
  %b = phi i32 [ %y, %entry ], [ %a, %body ]
  %done = icmp sgt i32 0, %i
  br i1 %done, label %exit, label %body
body:
  call void @print(i32 %i)
  %next = sub i32 %i, 4
  br label %loop
exit:
  ret i32 %a
}

; 200, 44, 144: the counter wraps. Each copy keeps the other exit.
; says: unroll.fully
; has: icmp eq i8 -112, %wanted
; lacks: %next
define i32 @wraps_and_may_leave_early(i8 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 200, %entry ], [ %next, %latch ]
  %found = icmp eq i8 %i, %wanted
  br i1 %found, label %exit, label %latch
latch:
  %next = add i8 %i, 100
  %more = icmp ne i8 %next, 244
  br i1 %more, label %loop, label %exit
exit:
  %result = phi i8 [ %i, %loop ], [ 0, %latch ]
  %wide = zext i8 %result to i32
  ret i32 %wide
}

; The inner loop's count is unknown, so it is copied as a loop.
; says: unroll.unknown-trip-count unroll.fully
; has: inner.1:
; lacks: %i.next
define i32 @a_nest(i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %step ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  call void @print(i32 %j)
  %j.next = add i32 %j, 2
  %again = icmp slt i32 %j.next, %n
  br i1 %again, label %inner, label %step
step:
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 2
  br i1 %more, label %outer, label %exit
exit:
  ret i32 %j.next
}

; Iteration 8 falls to the second of three copies.
; says: unroll.by-count unroll.copy-body unroll.drop-tests
; has: br i1 %more.1,
; lacks: %more.2
; lacks: %more =
define void @asks_for_three(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 8
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; says: unroll.by-count
; has: br i1 %more, label %loop.1
; has: br i1 %more.2, label %loop, label %exit, !llvm.loop
define void @keeps_each_test(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; says: unroll.disabled
define void @forbidden(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; says: unroll.count-of-one
define void @asks_for_one(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %exit, !llvm.loop !4
exit:
  ret void
}

; says: unroll.optimized-for-size
define void @small(i32 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; says: unroll.too-large
define void @long(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; says: unroll.growth-limit
define void @very_long(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @print(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2000000000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; says: unroll.uncopyable
define void @one_of_a_kind(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @once()
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; says: unroll.not-simplified
define void @entered_by_indirectbr(ptr %target) {
entry:
  indirectbr ptr %target, [ label %loop, label %exit ]
loop:
  br label %loop
exit:
  ret void
}

define i32 @main() {
  %a = call i32 @counts_down(i32 3, i32 4)
  call void @print(i32 %a)
  %b = call i32 @wraps_and_may_leave_early(i8 44)
  call void @print(i32 %b)
  %c = call i32 @wraps_and_may_leave_early(i8 244)
  call void @print(i32 %c)
  %d = call i32 @a_nest(i32 5)
  call void @print(i32 %d)
  call void @asks_for_three(i32 0)
  call void @keeps_each_test(i32 4)
  call void @keeps_each_test(i32 6)
  ret i32 0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 3}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.count", i32 1}
