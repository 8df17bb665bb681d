; title: Hoist, sink and promote
; topic: Loops
; keywords: loop-invariant code motion, code hoisting, code sinking, scalar promotion, register promotion,
;   alias analysis, loop optimization
; pipeline: licm
; watch: Three things leave the loop. %last is needed only after it, %scale never changes, and @sum lives in a
;   register until the loop ends.
; try: Make the store volatile, and @sum stays in memory.
; expect: +%sum.promoted | +licm.sink | +licm.hoist
; try-edit: store i32 %new => store volatile i32 %new
; try-expect: -%sum.promoted

; do {
;   sum += i * (a * b);
;   last = i * 2;
; } while (++i < n);
; return last;

@sum = global i32 0

define i32 @weigh(i32 %a, i32 %b, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scale = mul i32 %a, %b
  %term = mul i32 %i, %scale
  %old = load i32, ptr @sum
  %new = add i32 %old, %term
  store i32 %new, ptr @sum
  %last = mul i32 %i, 2
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %last
}
