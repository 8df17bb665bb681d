; title: What a function never does
; topic: Calls
; keywords: function attributes, pure functions, side-effect analysis, mod/ref, interprocedural analysis, summaries
; pipeline: mem2reg,cgscc(function-attrs),early-cse
; watch: `early-cse` sees only a call, and must fear the worst. Once `square` is known to touch no memory, two calls
;   with one argument are the same value.
; try: Let `square` count its calls, with `calls++`. Now both must be made.
; expect: +add nsw i32 %call, %call,
; try-edit: return x * x; => calls++; return x * x;
; try-expect: +%call1 = call

;| int calls;
;|
;| int square(int x) { return x * x; }
;|
;| int twice(int a) {
;|   return square(a) + square(a);
;| }
