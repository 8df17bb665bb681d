; RUN: stepopt -passes=ipsccp %s

@cell = global i32 5
@table = global ptr @address_taken

; says: ipsccp.meet ipsccp.replace-arguments sccp.replace sccp.remove-dead
; has: mul i32 %x, 4
; lacks: plain:
define internal i32 @scale(i32 %x, i32 %k) {
entry:
  %is.zero = icmp eq i32 %k, 0
  br i1 %is.zero, label %plain, label %scaled
plain:
  ret i32 %x
scaled:
  %product = mul i32 %x, %k
  ret i32 %product
}

; It now reads a global, and no longer only through its argument.
; has: load i32, ptr @cell
define internal i32 @read(ptr %p) memory(argmem: read) {
  %x = load i32, ptr %p
  ret i32 %x
}

; says: ipsccp.unknown-callers
; has: ret i32 %x
define internal i32 @address_taken(i32 %x) {
  ret i32 %x
}

; says: ipsccp.never-called
define internal i32 @unused(i32 %x) {
  ret i32 %x
}

; says: ipsccp.nothing
define i32 @seven() {
  ret i32 7
}

define weak i32 @replaceable() {
  ret i32 1
}

; has: add i32 %ab, 7
; has: add i32 %abc, %d
define i32 @main() {
  store i32 -20, ptr @cell
  %a = call i32 @scale(i32 1, i32 4)
  %b = call i32 @scale(i32 2, i32 4)
  %c = call i32 @seven()
  %d = call i32 @replaceable()
  %e = call i32 @read(ptr @cell)
  %f = call i32 @address_taken(i32 1)
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %abcd = add i32 %abc, %d
  %status = add i32 %abcd, %e
  ret i32 %status
}
