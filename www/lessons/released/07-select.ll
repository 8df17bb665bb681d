; title: A select becomes a branch
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization
; pipeline: simple-loop-unswitch<nontrivial>
; watch: There is no branch to unswitch here, only a select on %down. The pass makes a branch and a phi of it
;   first, and afterwards joins the results of the two loops.
; try: Turn nontrivial off. A select never leaves the loop, so it stays.
; expect: -select i1 | +loop.us:
; try-pipeline: simple-loop-unswitch
; try-expect: +select i1

; do x += down ? -1 : 1;
; while (x != goal);

define i32 @walk(i32 %goal, i1 noundef %down) {
entry:
  br label %loop

loop:
  %x = phi i32 [ 0, %entry ], [ %y, %loop ]
  %step = select i1 %down, i32 -1, i32 1
  %y = add i32 %x, %step
  %more = icmp ne i32 %y, %goal
  br i1 %more, label %loop, label %exit

exit:
  %last = phi i32 [ %y, %loop ]
  ret i32 %last
}
