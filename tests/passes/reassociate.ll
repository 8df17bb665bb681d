; RUN: stepopt -passes=reassociate %s

; says: reassociate.regroup
; has: add i32 %a, 3
; lacks: nsw
define i32 @constants(i32 %a, i32 %b) {
  %x = add nsw i32 %b, 1
  %y = add nsw i32 %x, %a
  %z = add nsw i32 %y, 2
  ret i32 %z
}

; has: %w = mul i32 %a, 2
define i32 @cancelling(i32 %a, i32 %b) {
  %x = add i32 %a, %b
  %y = add i32 %x, %a
  %w = sub i32 %y, %b
  ret i32 %w
}

; has: ret i32 %b
define i32 @twice(i32 %a, i32 %b) {
  %x = xor i32 %a, %b
  %y = xor i32 %x, %a
  ret i32 %y
}

; says: reassociate.swap
; has: mul nsw i32 %b, %a
define i32 @two(i32 %a, i32 %b) {
  %x = mul nsw i32 %a, %b
  ret i32 %x
}

; says: reassociate.nothing
define float @floats(float %a) {
  %x = fadd float %a, 1.0
  %y = fadd float %x, 2.0
  ret float %y
}
