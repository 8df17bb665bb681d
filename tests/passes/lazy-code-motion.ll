; RUN: stepopt -passes=lazy-code-motion %s

declare void @may_exit()

; The flag goes, since the second computation lacked it.
; says: lcm.split-edges lcm.anticipated lcm.available lcm.earliest lcm.postponable lcm.latest lcm.used
; says: lcm.moved lcm.insert lcm.replace
; has: %x.pre = add i32 %a, %b
; has: ret i32 %y.phi
; lacks: nsw
define i32 @partial(i32 %a, i32 %b, i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = add nsw i32 %a, %b
  store i32 %x, ptr %p
  br label %join
join:
  %y = add i32 %b, %a
  ret i32 %y
}

; says: lcm.insert lcm.remove-empty
; has: %q.pre = sdiv i32 %a, %b
; lacks: %q = sdiv
define void @sure_to_run(i32 %a, i32 %b, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = sdiv i32 %a, %b
  %next = add i32 %i, %q
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret void
}

; says: lcm.stays
; lacks: .pre
define i32 @behind_a_call(i32 %a, i32 %b, i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = sdiv i32 %a, %b
  store i32 %x, ptr %p
  br label %join
join:
  call void @may_exit()
  %y = sdiv i32 %a, %b
  ret i32 %y
}

; says: lcm.stays
; lacks: .pre
define i32 @behind_a_loop(i32 %a, i32 %b, i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %wait
then:
  %x = udiv i32 %a, %b
  store i32 %x, ptr %p
  br label %wait
wait:
  %busy = load volatile i1, ptr %p
  br i1 %busy, label %wait, label %done
done:
  %y = udiv i32 %a, %b
  ret i32 %y
}

; says: lcm.stays
; lacks: .pre
define i32 @computed_branch(i32 %a, i1 %c, ptr %to) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = mul i32 %a, 3
  br label %join
else:
  indirectbr ptr %to, [label %join, label %away]
join:
  %y = mul i32 %a, 3
  ret i32 %y
away:
  ret i32 0
}

; says: lcm.nothing
define i32 @once(i32 %a) {
  %x = add i32 %a, 1
  ret i32 %x
}
