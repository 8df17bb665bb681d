; title: A loop gets into shape
; topic: Loops
; keywords: natural loop, loop canonicalization, canonical form, normal form, preheader, back edge, dedicated
;   exits
; pipeline: loop-simplify
; watch: This loop has no preheader, two latches, and an exit that %entry shares. Each step fixes one of
;   these. The Loop nest overlay names the parts.
; try: Add loop-simplify a second time. It finds nothing left to do.
; expect: +preheader: | +loopexit:
; try-pipeline: loop-simplify,loop-simplify
; try-expect: +loop-simplify.already-simple

; if (n > 1)
;   for (;;) {
;     if (n & 1) { n = 3 * n + 1; continue; }
;     if ((n >>= 1) == 1) break;
;   }

define void @collatz(i32 %n) {
entry:
  %big = icmp sgt i32 %n, 1
  br i1 %big, label %loop, label %done

loop:
  %x = phi i32 [ %n, %entry ], [ %up, %odd ], [ %half, %even ]
  %bit = trunc i32 %x to i1
  br i1 %bit, label %odd, label %even

odd:
  %triple = mul i32 %x, 3
  %up = add i32 %triple, 1
  br label %loop

even:
  %half = lshr i32 %x, 1
  %one = icmp eq i32 %half, 1
  br i1 %one, label %done, label %loop

done:
  ret void
}
