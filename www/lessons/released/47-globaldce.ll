; title: Functions that nothing reaches
; topic: Calls
; keywords: dead function elimination, global dead code elimination (DCE), unreachable procedures, tree
;   shaking, call graph, interprocedural optimization (IPO)
; pipeline: globaldce
; watch: @even and @odd each have a caller, but only in each other. Marking from what other modules can name
;   never reaches them.
; try: Delete `internal` from @even. Another module may then call it, and both stay.
; expect: -@even | -@odd | +@twice
; try-edit: internal i1 @even => i1 @even
; try-expect: +@even | +@odd

; static bool even(int n) { return !odd(n); }
; static bool odd(int n) { return even(n - 1); }
; static int twice(int n) { return n + n; }
; int api(int n) { return twice(n); }

define i32 @api(i32 %n) {
entry:
  %result = call i32 @twice(i32 %n)
  ret i32 %result
}

define internal i32 @twice(i32 %n) {
entry:
  %sum = add i32 %n, %n
  ret i32 %sum
}

define internal i1 @even(i32 %n) {
entry:
  %odd = call i1 @odd(i32 %n)
  %even = xor i1 %odd, true
  ret i1 %even
}

define internal i1 @odd(i32 %n) {
entry:
  %less = sub i32 %n, 1
  %odd = call i1 @even(i32 %less)
  ret i1 %odd
}
