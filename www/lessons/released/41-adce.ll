; title: Dead until proven live
; topic: Dead code and constants
; keywords: aggressive dead code elimination (DCE), mark and sweep, useless code, control dependence,
;   post-dominators, reverse dominance frontier, liveness
; pipeline: adce
; watch: %odds and %more use each other, so dce would keep them. Nothing live needs them, nor the branch that
;   picks between them. The loop itself decides whether the store runs, so it is live.
; try: Use dce in place of adce, and the cycle stays.
; expect: -%odds | +store i32
; try-pipeline: dce
; try-expect: +%odds

; int odds = 0;
; for (int i = 0; i < n; i++) {
;   if (i & 1) odds++;
;   *last = i;
; }

define void @count(i32 %n, ptr %last) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odds = phi i32 [ 0, %entry ], [ %counted, %latch ]
  %is.odd = trunc i32 %i to i1
  br i1 %is.odd, label %odd, label %latch

odd:
  %more = add i32 %odds, 1
  br label %latch

latch:
  %counted = phi i32 [ %odds, %loop ], [ %more, %odd ]
  store i32 %i, ptr %last
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done

done:
  ret void
}
