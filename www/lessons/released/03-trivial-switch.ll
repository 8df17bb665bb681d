; title: Cases that leave the loop
; topic: Loop unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, trivial unswitching
; pipeline: simple-loop-unswitch
; watch: Two cases of the switch on %op leave the loop, and they move to a new switch in front of it. The
;   other two stay behind in a smaller switch.
; try: Switch on %x in place of %op. It changes in every iteration, so nothing can move.
; expect: +entry.split | -loop.us:
; try-edit: switch i32 %op => switch i32 %x
; try-expect: -entry.split

; do switch (op) {
;   case 0:  return 0;
;   case 1:  return -1;
;   case 2:  x *= 2; break;
;   default: x += 3;
; } while (x < 100);

define i32 @grow(i32 %op, i32 %start) {
entry:
  br label %loop

loop:
  %x = phi i32 [ %start, %entry ], [ %y, %latch ]
  switch i32 %op, label %add [
    i32 0, label %halt
    i32 1, label %fault
    i32 2, label %twice
  ]

add:
  %a = add i32 %x, 3
  br label %latch

twice:
  %t = mul i32 %x, 2
  br label %latch

latch:
  %y = phi i32 [ %a, %add ], [ %t, %twice ]
  %more = icmp slt i32 %y, 100
  br i1 %more, label %loop, label %exit

exit:
  %last = phi i32 [ %y, %latch ]
  ret i32 %last

halt:
  ret i32 0

fault:
  ret i32 -1
}
