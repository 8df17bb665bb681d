; title: One rule feeds the next
; topic: Dead code and constants
; pipeline: instsimplify
; watch: Each step names its rule. %one is a constant, so %same is %x, so %back is %y. A byte is always below
;   256, which settles the select. No rule makes a new instruction.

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
