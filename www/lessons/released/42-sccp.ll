; title: A constant that proves itself
; topic: Dead code and constants
; keywords: sparse conditional constant propagation, constant folding, unreachable code elimination, data-flow
;   analysis, lattice, fixed point, optimistic worklist algorithm, abstract interpretation, Wegman and Zadeck
; pipeline: sccp
; watch: %x is 1 only if %change never runs, and %change never runs only if %x is 1. Starting optimistically
;   finds both at once. %i starts as a constant too, and then moves down the lattice.
; try: Let %x start at 0. The proof fails, and the result is no constant.
; expect: +ret i32 1
; try-edit: [ 1, %entry ] => [ 0, %entry ]
; try-expect: -ret i32 1

; int x = 1;
; for (int i = 0; ++i < n; )
;   if (x != 1) x = 2;
; return x;

define i32 @stays_one(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %differs = icmp ne i32 %x, 1
  br i1 %differs, label %change, label %latch

change:
  br label %latch

latch:
  %y = phi i32 [ %x, %loop ], [ 2, %change ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done

done:
  ret i32 %y
}
