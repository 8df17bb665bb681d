; RUN: stepopt -passes=early-cse %s

declare i32 @pure(i32) memory(none)
declare i32 @ballot(i32) convergent memory(none)
declare void @use(...) memory(none)

; says: early-cse.reuse early-cse.simplify early-cse.remove
; has: %a = add nuw i32 %x, %y
; has: @use(i32 %a, i32 %a, i1 %less, i1 %less, i32 %p, i32 %p, i32 %v, i32 %w)
define void @values(i32 %x, i32 %y) {
  %unused = mul i32 %x, %x
  %a = add nsw nuw i32 %x, %y
  %same = or i32 %x, 0
  %b = add nuw i32 %y, %same
  %less = icmp slt i32 %x, %y
  %more = icmp sgt i32 %y, %x
  %p = call i32 @pure(i32 %x)
  %q = call i32 @pure(i32 %x)
  %v = call i32 @ballot(i32 %x)
  %w = call i32 @ballot(i32 %x)
  call void (...) @use(i32 %a, i32 %b, i1 %less, i1 %more, i32 %p, i32 %q, i32 %v, i32 %w)
  ret void
}

; says: early-cse.reuse-load
; has: @use(i32 %a, i32 %a, i32 %c, i32 5)
; lacks: !range
define void @loads(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !range !{i32 0, i32 2}
  %b = load i32, ptr %p
  store i32 5, ptr %q
  %c = load i32, ptr %p
  %d = load i32, ptr %q
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

; says: early-cse.nothing
define i32 @siblings(i32 %x, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = add i32 %x, 1
  ret i32 %a
right:
  %b = add i32 %x, 1
  ret i32 %b
}
