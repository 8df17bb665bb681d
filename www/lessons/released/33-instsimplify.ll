; title: One rule feeds the next
; topic: Dead code and constants
; keywords: constant folding, algebraic simplification, algebraic identities, peephole optimization, local
;   optimization
; pipeline: instsimplify
; watch: Each step names its rule. %one is a constant, so %same is %x, so %back is %y. A byte is always below
;   256, which decides the select. No rule makes a new instruction.
; try: Compare with 200 in place of 256. A byte may be larger, so the select stays.
; expect: +ret i32 %y
; try-edit: %wide, 256 => %wide, 200
; try-expect: +select i1

; int one = 3 - 2;
; int back = (x * one + y) - x;
; return byte < 256 ? back : 0;

define i32 @roundabout(i32 %x, i32 %y, i8 %byte) {
entry:
  %one = sub i32 3, 2
  %same = mul i32 %x, %one
  %sum = add i32 %same, %y
  %back = sub i32 %sum, %x
  %wide = zext i8 %byte to i32
  %fits = icmp ult i32 %wide, 256
  %result = select i1 %fits, i32 %back, i32 0
  ret i32 %result
}
