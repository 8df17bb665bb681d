; RUN: stepopt -passes=gvn %s

; says: gvn.merge-loads
; has: ret i32 %b.phi
; lacks: !range
define i32 @both_paths(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  br label %join
else:
  %a = load i32, ptr %p, !range !{i32 0, i32 2}
  br label %join
join:
  %b = load i32, ptr %p
  ret i32 %b
}

; has: %b = load
define i32 @clobbered(i1 %c, ptr %p, ptr %q) {
entry:
  store i32 0, ptr %p
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %q
  br label %join
join:
  %b = load i32, ptr %p
  ret i32 %b
}

; lacks: load
define void @around_a_loop(ptr %p) {
entry:
  store i32 0, ptr %p
  br label %loop
loop:
  %i = load i32, ptr %p
  %next = add i32 %i, 1
  store i32 %next, ptr %p
  %again = icmp slt i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}
