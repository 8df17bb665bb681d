; RUN: stepopt -passes=andersen %s

; says: pointers.nothing
define i32 @integers(i32 %x) {
  ret i32 %x
}
