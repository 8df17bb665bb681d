; RUN: opt -passes=loop-mssa(simple-loop-unswitch<nontrivial>) %s

declare void @work(i32)
declare i1 @more()
declare i32 @personality(...)
declare void @llvm.experimental.guard(i1, ...)

; The loop may end before it tests %flag.
; says: unswitch.price unswitch.cheap-enough unswitch.freeze unswitch.clone-loop unswitch.merge-exits
; says: unswitch.place-test unswitch.delete-dead
; has: br i1 %flag.fr, label %entry.split.us, label %entry.split, !prof
; lacks: make.implicit
define i32 @maybe_poison(i1 %flag, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  br i1 %flag, label %then, label %latch, !prof !0, !make.implicit !{}
then:
  call void @work(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
exit:
  ret i32 %i
}

; The first iteration passes 0 < 10, so it was sure to test %flag.
; lacks: freeze
define void @sure_to_be_tested(i1 %flag) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %go = icmp slt i32 %i, 10
  br i1 %go, label %body, label %exit
body:
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; unlike LLVM: it takes every inner loop to end, and so branches on %flag where the input might spin for ever
; has: %flag.fr = freeze i1 %flag
define void @after_an_inner_loop(i1 %flag, ptr %ready) {
entry:
  br label %loop
loop:
  br label %wait
wait:
  %go = load volatile i1, ptr %ready
  br i1 %go, label %body, label %wait
body:
  br i1 %flag, label %then, label %latch
then:
  call void @work(i32 0)
  br label %latch
latch:
  br label %loop
}

; has: %entry.split.us1
define i32 @a_version_for_each_target(i32 noundef %mode) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %again = call i1 @more()
  switch i32 %mode, label %latch [ i32 0, label %a i32 1, label %b i32 2, label %a ], !prof !1
a:
  br i1 %again, label %latch, label %early
b:
  br label %latch
latch:
  %step = phi i32 [ 1, %loop ], [ 2, %a ], [ 3, %b ]
  %next = add i32 %i, %step
  br i1 %again, label %loop, label %exit
early:
  ret i32 %i
exit:
  ret i32 %next
}

; has: select i1 true, i1 %again, i1 false
define void @part_of_an_and(i1 noundef %enabled) {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  %both = select i1 %enabled, i1 %again, i1 false
  br i1 %both, label %then, label %latch, !prof !2
then:
  call void @work(i32 0)
  br label %latch
latch:
  br label %loop
}

; says: unswitch.select-to-branch
; lacks: = select
define void @select(i1 %flag, i32 %x) {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  %picked = select i1 %flag, i32 %x, i32 0, !prof !0
  call void @work(i32 %picked)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; unlike LLVM: it branches on %both, which is undefined where the select only gave poison
; has: %both.fr = freeze i1 %both
define void @select_on_a_part_that_may_be_poison(i1 noundef %flag, ptr %p) {
entry:
  br label %loop
loop:
  %maybe = load i1, ptr %p
  %both = and i1 %flag, %maybe
  %picked = select i1 %both, i32 1, i32 0
  call void @work(i32 %picked)
  br label %loop
}

; says: unswitch.guard-to-branch unswitch.nest
; has: guard(i1 false)
define void @guard(i1 %holds) {
entry:
  br label %loop
loop:
  call void (i1, ...) @llvm.experimental.guard(i1 %holds) [ "deopt"() ]
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: unswitch.inject
; has: %injected.cond = icmp ule i64 %limit.wide, %length
; has: llvm.loop.unswitch.injection.disable
define i32 @two_range_checks(ptr %p, i32 noundef %limit, i64 noundef %length) {
entry:
  br label %loop
loop:
  %x = load volatile i32, ptr %p
  %small = icmp ult i32 %x, %limit
  br i1 %small, label %second, label %too.large, !prof !2
second:
  %index = zext i32 %x to i64
  %outside = icmp uge i64 %index, %length
  br i1 %outside, label %out.of.range, label %latch, !prof !0
latch:
  call void @work(i32 %x)
  br label %loop
too.large:
  ret i32 1
out.of.range:
  ret i32 2
}

; has: %.us-phi = phi { ptr, i32 }
define void @exit_is_a_landing_pad(i1 noundef %flag) personality ptr @personality {
entry:
  br label %loop
loop:
  invoke void @work(i32 0) to label %body unwind label %pad
body:
  br i1 %flag, label %then, label %latch
then:
  invoke void @work(i32 1) to label %latch unwind label %pad
latch:
  br label %loop
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; In the copy, the outer loop never repeats, so the inner one stands alone.
; says: unswitch.nest
define void @a_loop_no_more(i1 noundef %once) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %again = call i1 @more()
  br i1 %again, label %inner, label %latch
latch:
  br i1 %once, label %exit, label %outer
exit:
  ret void
}

!0 = !{!"branch_weights", i32 3, i32 97}
!1 = !{!"branch_weights", i32 10, i32 20, i32 30, i32 40}
!2 = !{!"branch_weights", i32 97, i32 3}
