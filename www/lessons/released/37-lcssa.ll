; title: Values leave through phis
; topic: Loops
; keywords: loop-closed static single assignment form (SSA), phi function
; pipeline: lcssa
; watch: %next is defined in the loop and used after it. A phi in the exit block takes over those uses, so a
;   pass that copies the loop has only that phi to update.
; try: Subtract from %n in place of %next. No value leaves the loop, so no phi is needed.
; expect: +%next.lcssa = phi
; try-edit: sub i32 %next => sub i32 %n
; try-expect: -.lcssa = phi

; int p = 1;
; do p *= 2; while (p < n);
; return p - n;

define i32 @slack(i32 %n) {
entry:
  br label %loop

loop:
  %p = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = shl i32 %p, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done

done:
  %spare = sub i32 %next, %n
  ret i32 %spare
}
