; RUN: opt -passes=globaldce %s

; says: globaldce.all-live
define void @api() {
  ret void
}
