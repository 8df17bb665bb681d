; RUN: opt -passes=partial-inliner -disable-partial-inlining %s

; says: partial.disabled
define void @anything() {
  ret void
}
