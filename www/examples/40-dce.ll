; title: Nobody needs it
; topic: Dead code and constants
; pipeline: dce
; watch: %area has no user, and once it is gone neither has %height. The call stays although its result is
;   unused, since it may have an effect.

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
