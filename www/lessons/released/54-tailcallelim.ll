; title: Recursion becomes a loop
; topic: Calls
; keywords: tail call elimination, tail call optimization (TCO), tail recursion elimination, accumulator
; pipeline: tailcallelim
; watch: The call is not quite last, since a multiplication waits for it. But factors may come in any order,
;   so an accumulator multiplies them before each jump back.
; try: Change the `mul` to a `sub`. The order then matters, and the call stays.
; expect: -call i32 @factorial | +phi i32
; try-edit: mul i32 %n => sub i32 %n
; try-expect: +call i32 @factorial

; unsigned factorial(unsigned n) {
;   return n < 2 ? 1 : n * factorial(n - 1);
; }

define i32 @factorial(i32 %n) {
entry:
  %small = icmp ult i32 %n, 2
  br i1 %small, label %return, label %recurse

recurse:
  %less = sub i32 %n, 1
  %inner = call i32 @factorial(i32 %less)
  %product = mul i32 %n, %inner
  br label %return

return:
  %result = phi i32 [ 1, %entry ], [ %product, %recurse ]
  ret i32 %result
}
