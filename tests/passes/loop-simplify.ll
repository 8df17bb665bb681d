; RUN: opt -passes=loop-simplify %s

declare i1 @more()
declare void @work(i32)
declare i32 @personality(...)

; says: loop-simplify.preheader loop-simplify.dedicated-exit loop-simplify.one-latch loop-simplify.drop-phis
; has: %i.be = phi
define void @all_three(i1 %enter, i32 %n) {
entry:
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %body ]
  %fixed = phi i32 [ %n, %entry ], [ %n, %loop ], [ %n, %body ]
  %first = call i1 @more()
  br i1 %first, label %loop, label %body
body:
  call void @work(i32 %i)
  call void @work(i32 %fixed)
  br i1 %enter, label %loop, label %exit
exit:
  ret void
}

; says: loop-simplify.separate-nest
; has: loop.outer:
define void @two_loops_with_one_header() {
entry:
  br label %loop
loop:
  %row = phi i32 [ 0, %entry ], [ %row, %loop ], [ %next, %advance ]
  %stay = call i1 @more()
  br i1 %stay, label %loop, label %advance
advance:
  %next = add i32 %row, 1
  br label %loop
}

; says: loop-simplify.hoist loop-simplify.merge-exits
; has: %or.cond = select i1 %done, i1 true, i1 %far
define void @two_tests_with_one_exit(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %done = call i1 @more()
  br i1 %done, label %exit, label %second, !prof !0
second:
  %limit = add i32 %n, %m
  %far = icmp sgt i32 %i, %limit
  br i1 %far, label %exit, label %latch, !prof !1
latch:
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; says: loop-simplify.cut-entry loop-simplify.leave-on-undef
define void @dead_entry_and_undef() {
entry:
  br label %loop
loop:
  br label %latch
dead:
  br label %latch
latch:
  br i1 undef, label %loop, label %exit
exit:
  ret void
}

; has: pad.loopexit.split-lp:
define void @shared_landing_pad() personality ptr @personality {
entry:
  invoke void @work(i32 0) to label %loop unwind label %pad
loop:
  invoke void @work(i32 1) to label %loop unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; says: loop-simplify.cannot
define void @entered_by_indirectbr(ptr %target) {
entry:
  indirectbr ptr %target, [ label %loop, label %exit ]
loop:
  br label %loop
exit:
  ret void
}

; says: loop-simplify.already-simple
define void @simple() {
entry:
  br label %loop
loop:
  br label %loop
}

; says: loop-simplify.no-loops
define void @straight() {
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
!1 = !{!"branch_weights", i32 2, i32 3}
