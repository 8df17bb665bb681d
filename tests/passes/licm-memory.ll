; RUN: stepopt -passes=loop-mssa(licm) %s

@total = global i32 0
@other = global i32 5
@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @opaque() {
  ret void
}

define void @may_throw() memory(none) {
  ret void
}

define void @by_value(ptr byval(i32) %copy) memory(none) nounwind willreturn {
  ret void
}

; says: licm.sink
; has: early: %i.lcssa
; lacks: %twice = shl i32 %i, 1
; lacks: add nsw i32 %twice, %n %found
define i32 @sinks_a_chain_into_both_exits(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %twice = shl i32 %i, 1
  %last = add nsw i32 %twice, %n
  %found = icmp eq i32 %i, 7
  br i1 %found, label %early, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
early:
  ret i32 %last
exit:
  ret i32 %last
}

; says: licm.not-sunk licm.promote-loads licm.promote-stores
; has: exit: %sum.lcssa = phi i32 [ %sum, %loop ]
; has: store i32 %sum.lcssa, ptr @total
; lacks: store i32 %sum,
define i32 @returns_the_value_before_the_last_store(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = load i32, ptr @total
  %old = load i32, ptr @total
  %sum = add i32 %old, %i
  store i32 %sum, ptr @total
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %before
}

; Each place gets what was loaded from the other.
; lacks: store i32 %a,
; lacks: store i32 %b,
define void @swaps(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = load i32, ptr @total
  store i32 %a, ptr @total
  %b = load i32, ptr @other
  store i32 %b, ptr @total
  store i32 %a, ptr @other
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; says: licm.promote-stores
; lacks: load
define void @only_stores(ptr writeonly %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; No one else knows %slot, so one more store to it does no harm. @total may be another thread's.
; says: licm.may-not-store licm.promote-loads
; has: %sum = add i32 %slot.value, %i store i32 %i, ptr @total
define i32 @stores_only_if_the_body_runs(i32 %n) {
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %old = load i32, ptr %slot
  %sum = add i32 %old, %i
  store i32 %sum, ptr %slot
  store i32 %i, ptr @total
  %next = add i32 %i, 1
  br label %loop
exit:
  %result = load i32, ptr %slot
  ret i32 %result
}

; says: licm.shared-memory
define void @a_call_may_read(i1 %again) {
entry:
  br label %loop
loop:
  store i32 1, ptr @total
  call void @opaque()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: licm.shared-memory
define void @a_byval_argument_is_read(i1 %again) {
entry:
  br label %loop
loop:
  store i32 1, ptr @total
  call void @by_value(ptr byval(i32) @total)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: licm.may-not-finish
define void @a_call_may_throw(i1 %again) {
entry:
  br label %loop
loop:
  store i32 1, ptr @total
  call void @may_throw()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: licm.irregular-access
define void @two_types(i1 %again) {
entry:
  br label %loop
loop:
  store i32 1, ptr @total
  store i8 2, ptr @total
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; says: licm.no-place-to-store
define void @endless() {
entry:
  br label %loop
loop:
  store i32 1, ptr @total
  br label %loop
}

define i32 @main() {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = call i32 @sinks_a_chain_into_both_exits(i32 %n)
  %b = call i32 @returns_the_value_before_the_last_store(i32 %n)
  call void @swaps(i32 %n)
  %c = load i32, ptr @total
  call void @only_stores(ptr @other, i32 %n)
  %d = call i32 @stores_only_if_the_body_runs(i32 %n)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  call i32 (ptr, ...) @printf(ptr @format, i32 %b)
  call i32 (ptr, ...) @printf(ptr @format, i32 %c)
  call i32 (ptr, ...) @printf(ptr @format, i32 %d)
  %next = add i32 %n, 3
  %more = icmp slt i32 %next, 12
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}
