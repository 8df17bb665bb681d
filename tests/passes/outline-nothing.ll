; RUN: opt -passes=iroutliner %s

; says: outline.no-repeats
define i32 @alone(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}
