; RUN: stepopt -passes=andersen,steensgaard %s

; says: pointers.constraints andersen.apply andersen.fixed-point steensgaard.apply steensgaard.compare
; has: store ptr %b, ptr %p
define void @unchanged() {
  %a = alloca i32
  %b = alloca i32
  %p = alloca ptr
  store ptr %a, ptr %p
  store ptr %b, ptr %p
  ret void
}
