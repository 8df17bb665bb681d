; title: A critical edge
; topic: Control flow
; keywords: critical edge splitting, control-flow graph (CFG), SSA destruction, out of SSA
; pipeline: break-crit-edges
; watch: Code that should run only on the edge from %entry to %done has no block to go in: %entry also leads
;   elsewhere, and %done is also reached from elsewhere. The edge needs a block of its own.
; try: Let %flip return at once, and drop its entry from the phi. %done then has one predecessor, and no edge
;   is critical.
; expect: +entry.done_crit_edge:
; try-edit: br label %done => ret i32 %minus
; try-edit: , [ %minus, %flip ] =>
; try-expect: -crit_edge:

; if (x < 0) x = -x;
; return x;

define i32 @magnitude(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %done

flip:
  %minus = sub i32 0, %x
  br label %done

done:
  %abs = phi i32 [ %x, %entry ], [ %minus, %flip ]
  ret i32 %abs
}
