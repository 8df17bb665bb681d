; RUN: stepopt -passes=loop-rotate -rotation-max-header-size=4 %s

@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @print(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

define void @barrier() convergent {
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

; %a and %b trade places on each iteration, and the header's own values are used in the body and after the loop.
; says: rotate.rotated rotate.copy-test rotate.merge-latch
; has: %more.first = icmp slt i32 0, %n br i1 %more.first
; has: %more = icmp slt i32 %next, %n br i1 %more, label %body, label %exit.loopexit, !llvm.loop
define i32 @a_while_loop(i32 %n, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %a = phi i32 [ %x, %entry ], [ %b, %body ]
  %b = phi i32 [ 2, %entry ], [ %a, %body ]
  %gap = sub i32 %a, %b
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @print(i32 %gap)
  %next = add i32 %i, 1
  br label %loop, !llvm.loop !0
exit:
  ret i32 %gap
}

; The inner loop leaves both.
; says: rotate.simplify-guard
; has: entry: br label %rows
define i32 @a_nest(i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %step ]
  %more = icmp ult i32 %i, 4
  br i1 %more, label %rows, label %exit
rows:
  br label %inner
inner:
  %j = phi i32 [ %i, %rows ], [ %j.next, %body ]
  %found = icmp eq i32 %j, %n
  br i1 %found, label %exit, label %check
check:
  %done = icmp sgt i32 %j, 2
  br i1 %done, label %step, label %body
body:
  call void @print(i32 %j)
  %j.next = add i32 %j, 2
  br label %inner
step:
  %i.next = add i32 %i, 1
  br label %outer
exit:
  %result = phi i32 [ -1, %outer ], [ %i, %inner ]
  ret i32 %result
}

; Once rotated, the load of one iteration would share its scope with the store of the one before.
; says: rotate.rotated
; lacks: !noalias
define void @a_scope_in_the_header(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %more = load i1, ptr %p, !alias.scope !2
  br i1 %more, label %body, label %exit
body:
  store i8 0, ptr %q, !noalias !2
  br label %loop
exit:
  ret void
}

; says: rotate.tests-at-bottom
define void @a_do_loop(i1 %again) {
entry:
  br label %loop
loop:
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: rotate.no-test-at-top
define void @endless() {
entry:
  br label %loop
loop:
  br label %loop
}

; says: rotate.uncopyable
define void @a_barrier(i1 %again) {
entry:
  br label %loop
loop:
  call void @barrier()
  br i1 %again, label %body, label %exit
body:
  br label %loop
exit:
  ret void
}

; says: rotate.too-large
define void @a_large_header(i1 %again) {
entry:
  br label %loop
loop:
  call void @print(i32 1)
  call void @print(i32 2)
  call void @print(i32 3)
  br i1 %again, label %body, label %exit
body:
  br label %loop
exit:
  ret void
}

; says: rotate.not-simplified
define void @entered_by_indirectbr(ptr %target) {
entry:
  indirectbr ptr %target, [ label %loop, label %exit ]
loop:
  br label %loop
exit:
  ret void
}

define i32 @main() {
  %a = call i32 @a_while_loop(i32 0, i32 9)
  call void @print(i32 %a)
  %b = call i32 @a_while_loop(i32 3, i32 9)
  call void @print(i32 %b)
  %c = call i32 @a_nest(i32 3)
  call void @print(i32 %c)
  %d = call i32 @a_nest(i32 9)
  call void @print(i32 %d)
  ret i32 0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!3}
!3 = distinct !{!3, !4}
!4 = distinct !{!4}
