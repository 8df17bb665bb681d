; RUN: stepopt -passes=strip-optnone,mem2reg %s

; says: strip-optnone.remove mem2reg.rewrite
; has: { nounwind }
define i32 @marked() noinline nounwind optnone {
  %x = alloca i32
  store i32 1, ptr %x
  %v = load i32, ptr %x
  ret i32 %v
}

; Its author asked for noinline, not clang.
; says: strip-optnone.not-marked
; has: { noinline }
define void @unmarked() noinline {
  ret void
}
