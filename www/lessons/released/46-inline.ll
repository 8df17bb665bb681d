; title: Inlining from the bottom up
; topic: Calls
; keywords: function inlining, procedure inlining, inline expansion, inline substitution, procedure
;   integration, call graph, interprocedural optimization (IPO), cost model
; pipeline: inline
; watch: @square goes into @power first. At the call in @area the flag is a constant, so the ledger charges
;   only for the side that remains, and the other is folded away.
; try: Mark @power `noinline`. @square still goes into it.
; expect: -call i32 @power | -@square(
; try-edit: i1 %cube) { => i1 %cube) noinline {
; try-expect: +call i32 @power | -@square(

; static int square(int x) { return x * x; }
; int power(int x, bool cube) { return cube ? slow_cube(x) : square(x); }
; int area(int r) { return 3 * power(r, false); }

define i32 @area(i32 %r) {
entry:
  %squared = call i32 @power(i32 %r, i1 false)
  %area = mul i32 %squared, 3
  ret i32 %area
}

define i32 @power(i32 %x, i1 %cube) {
entry:
  br i1 %cube, label %third, label %second

third:
  %cubed = call i32 @slow_cube(i32 %x)
  ret i32 %cubed

second:
  %squared = call i32 @square(i32 %x)
  ret i32 %squared
}

define internal i32 @square(i32 %x) {
entry:
  %product = mul i32 %x, %x
  ret i32 %product
}

declare i32 @slow_cube(i32)
