; title: Unroll a loop, one iteration at a time
; topic: Loops
; keywords: loop unrolling, loop unwinding, loop peeling, induction variable, trip count, loop optimization
; pipeline: loop-unroll
; watch: %i counts from 0 to 4, so the trip count is known. Each iteration is peeled off and gets its own
;   constant, until no loop is left.
; try: Set unroll-count to 2. The loop stays, with two bodies and one test.
; expect: +@weight(i32 3) | -br i1
; try-pipeline: loop-unroll<unroll-count=2>
; try-expect: +br i1 | -@weight(i32 3)

; int sum = 0, i = 0;
; do sum += weight(i);
; while (++i < 4);
; return sum;

declare i32 @weight(i32)

define i32 @total() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %one = call i32 @weight(i32 %i)
  %added = add i32 %sum, %one
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %added
}
