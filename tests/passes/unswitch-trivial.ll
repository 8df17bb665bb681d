; RUN: opt -passes=simple-loop-unswitch %s

declare void @work(i32)
declare i1 @more()
declare void @together() convergent nounwind willreturn memory(none)

; says: unswitch.invariants unswitch.trivial unswitch.split unswitch.move-test unswitch.substitute
; has: br i1 %stop, label %exit.split, label %entry.split, !prof
; has: zext i1 false to i32
define i32 @shared_exit(i1 %stop, i32 %fallback) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  br i1 %stop, label %exit, label %body, !prof !0
body:
  %wide = zext i1 %stop to i32
  call void @work(i32 %wide)
  %next = add i32 %i, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ %fallback, %loop ], [ %next, %body ]
  ret i32 %result
}

; says: unswitch.freeze
; has: or i1 %b, %a.fr
define void @part_of_an_or(i1 %a, i1 noundef %b, ptr %p) {
entry:
  br label %loop
loop:
  %flag = load i1, ptr %p
  %inner = or i1 %a, %flag
  %any = select i1 %inner, i1 true, i1 %b
  br i1 %any, label %exit, label %body, !prof !0
body:
  call void @work(i32 0)
  br label %loop
exit:
  ret void
}

; The whole condition mostly fails, which says little of its parts.
; has: !"unknown"
define void @part_of_an_and_in_a_profile(i1 noundef %a, ptr %p) !prof !1 {
entry:
  br label %loop
loop:
  %flag = load i1, ptr %p
  %both = and i1 %flag, %a
  br i1 %both, label %body, label %exit, !prof !0
body:
  call void @work(i32 0)
  br label %loop
exit:
  ret void
}

; has: !{!"branch_weights", i32 80, i32 20}
define void @one_case_leaves(i32 %mode) {
entry:
  br label %loop
loop:
  switch i32 %mode, label %a [ i32 0, label %exit i32 1, label %b i32 2, label %never ], !prof !2
a:
  call void @work(i32 1)
  br label %loop
b:
  call void @work(i32 2)
  br label %loop
never:
  unreachable
exit:
  ret void
}

; has: switch i32 %mode, label %b [
define i32 @the_default_leaves(i32 %mode) {
entry:
  br label %loop
loop:
  switch i32 %mode, label %exit [ i32 0, label %a i32 1, label %b i32 2, label %exit ], !prof !2
a:
  call void @work(i32 1)
  br label %loop
b:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ 1, %loop ], [ 1, %loop ], [ 2, %b ]
  ret i32 %result
}

; says: unswitch.nest
; has: %seed.lcssa = phi
define void @lifted_out_of_its_parent(i1 %skip, ptr %p) {
entry:
  br label %outer
outer:
  %seed = load volatile i32, ptr %p
  br label %inner
inner:
  br i1 %skip, label %outer.latch, label %body
body:
  call void @work(i32 %seed)
  %again = call i1 @more()
  br i1 %again, label %inner, label %exit
outer.latch:
  br label %outer
exit:
  ret void
}

; says: unswitch.nontrivial-off
; lacks: .split
define void @effect_comes_first(i1 %stop) {
entry:
  br label %loop
loop:
  call void @work(i32 0)
  br i1 %stop, label %exit, label %loop
exit:
  ret void
}

; says: unswitch.nontrivial-off
; lacks: .split
define i32 @exit_takes_a_varying_value(i1 %stop) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %stop, label %exit, label %loop
exit:
  ret i32 %i
}

; unlike LLVM: it moves the test above the call, so threads that leave no longer take part in it
; lacks: .split
define void @convergent_call_comes_first(i1 %stop) convergent {
entry:
  br label %loop
loop:
  call void @together()
  br i1 %stop, label %exit, label %loop
exit:
  ret void
}

; says: unswitch.needs-memory-ssa
define void @load_without_memory_ssa(ptr %p) {
entry:
  br label %loop
loop:
  %n = load i32, ptr %p
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %latch, label %busy
busy:
  call void @work(i32 %n)
  br label %latch
latch:
  br label %loop
}

!0 = !{!"branch_weights", i32 3, i32 97}
!1 = !{!"function_entry_count", i64 100}
!2 = !{!"branch_weights", i32 10, i32 20, i32 30, i32 40}
