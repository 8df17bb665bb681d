; title: Nobody needs it
; topic: Dead code and constants
; keywords: dead code elimination (DCE), useless code, dead variables, liveness, def-use chains, worklist
;   algorithm
; pipeline: dce
; watch: %area has no user, and once it is gone neither has %height. The call stays although its result is
;   unused, since it may have an effect.
; try: Declare @log `memory(none) nounwind willreturn`, and its call goes too.
; expect: -%area | -%height | +call i32 @log
; try-edit: declare i32 @log(i32) => declare i32 @log(i32) memory(none) nounwind willreturn
; try-expect: -call i32 @log

; int area = width * (top - bottom);
; log(width);
; return width + 1;

define i32 @wider(i32 %width, i32 %top, i32 %bottom) {
entry:
  %height = sub i32 %top, %bottom
  %area = mul i32 %width, %height
  %logged = call i32 @log(i32 %width)
  %result = add i32 %width, 1
  ret i32 %result
}

declare i32 @log(i32)
