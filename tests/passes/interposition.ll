; RUN: stepopt -passes=inline,instsimplify,tailcallelim %s
; With this module flag, the loader may replace whatever is not dso_local.

@limit = constant i32 40
@own_limit = dso_local constant i32 50

define i32 @hook() {
  ret i32 2
}

define hidden i32 @own_hook() {
  ret i32 3
}

; says: inline.never
; has: call i32 @hook()
; has: load i32, ptr @limit
define i32 @replaceable() {
  %a = call i32 @hook()
  %b = load i32, ptr @limit
  %sum = add i32 %a, %b
  ret i32 %sum
}

; has: ret i32 53
define i32 @local() {
  %a = call i32 @own_hook()
  %b = load i32, ptr @own_limit
  %sum = add i32 %a, %b
  ret i32 %sum
}

; says: tailcall.special
; has: call void @count_down
define void @count_down(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 1
  call void @count_down(i32 %less)
  ret void
exit:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
