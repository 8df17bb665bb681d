; RUN: stepopt -passes=function-attrs,early-cse,dce %s

@count = global i32 0

declare void @unknown(ptr)

; says: attrs.infer
define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}

; has: ptr readonly captures(none) %from
; has: ptr captures(none) %to
define void @copy(ptr %from, ptr %to) {
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  ret void
}

define i32 @counting(i32 %x) {
  store i32 %x, ptr @count
  ret i32 %x
}

define i32 @endless(i32 %x) {
  %y = call i32 @endless(i32 %x)
  ret i32 %y
}

; says: attrs.not-final
define linkonce_odr i32 @replaceable(i32 %x) {
  ret i32 %x
}

; says: attrs.nothing
; lacks: captures
define void @leaks(ptr %p) {
  call void @unknown(ptr %p)
  ret void
}

; has: add i32 %a, %a
; has: call i32 @counting
; has: call i32 @endless
; has: call i32 @replaceable
; lacks: %unused
define i32 @caller(i32 %x) {
  %a = call i32 @square(i32 %x)
  %b = call i32 @square(i32 %x)
  %unused = call i32 @square(i32 1)
  %c = call i32 @counting(i32 1)
  %d = call i32 @endless(i32 1)
  %e = call i32 @replaceable(i32 1)
  %sum = add i32 %a, %b
  ret i32 %sum
}
