; RUN: opt -passes=partial-inliner -skip-partial-inlining-cost-analysis %s

@format = constant [4 x i8] c"%d\0A\00"
@table = global ptr @in_a_table
declare i32 @printf(ptr, ...)

define void @show(i32 %n) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}

; The attributes of the whole function that need not hold of a part stay behind.
; says: partial.no-profile partial.find-guards partial.clone partial.split partial.discard-clone
define i32 @one_guard(i32 %n) nounwind willreturn nosync uwtable "frame-pointer"="all" {
entry:
  %small = icmp slt i32 %n, 2
  br i1 %small, label %done, label %work
work:
  %square = mul i32 %n, %n
  call void @show(i32 %square)
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %square, %work ]
  ret i32 %result
}
; says: extract.border extract.move partial.compare-sizes
; makes @one_guard.6

; Of three early returns, two are inlined.
; says: partial.grow-guards
define void @three_returns(i32 %n) {
entry:
  %is0 = icmp eq i32 %n, 0
  br i1 %is0, label %done, label %second
second:
  %is1 = icmp eq i32 %n, 1
  br i1 %is1, label %done, label %third
third:
  %is2 = icmp eq i32 %n, 2
  br i1 %is2, label %done, label %work
work:
  call void @show(i32 %n)
  br label %done
done:
  ret void
}
; has: %is2 = icmp
; lacks: %is1
; makes @three_returns.5.third

; The body's phi stays behind, and splitting it off changes the outputs: %step is one only before.
define i32 @either(i32 %n) {
entry:
  %low = icmp slt i32 %n, 1
  br i1 %low, label %work, label %other
other:
  %high = icmp sgt i32 %n, 2
  br i1 %high, label %work, label %done
work:
  %step = phi i32 [ 10, %entry ], [ 20, %other ], [ %next, %work ]
  %next = add i32 %step, 7
  %again = icmp slt i32 %next, 30
  br i1 %again, label %work, label %done
done:
  %result = phi i32 [ -1, %other ], [ %step, %work ]
  ret i32 %result
}
; says: extract.split-entry
; makes @either.4

define i32 @mixed_phi(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  %odd = trunc i32 %n to i1
  br i1 %odd, label %done, label %even
even:
  call void @show(i32 %n)
  %big = icmp sgt i32 %n, 2
  br i1 %big, label %done, label %last
last:
  br label %done
done:
  %result = phi i32 [ 1, %entry ], [ 2, %work ], [ 3, %even ], [ 4, %last ]
  %same = phi i32 [ 5, %entry ], [ 5, %work ], [ %n, %even ], [ %n, %last ]
  %sum = add i32 %result, %same
  ret i32 %sum
}
; says: partial.split-return
; makes @mixed_phi.3

; Three exits, and so a switch.
define i32 @own_returns(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  %nonzero = icmp ne i32 %n, 0
  call void @llvm.assume(i1 %nonzero)
  switch i32 %n, label %done [ i32 1, label %one i32 2, label %two ], !prof !{!"branch_weights", i32 1, i32 2, i32 5}
one:
  ret i32 11
two:
  %double = shl i32 %n, 1
  ret i32 %double
done:
  ret i32 0
}
; says: extract.split-return extract.drop-assumptions
; makes @own_returns.2

; says: partial.abandon
define void @has_alloca(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  %slot = alloca i32, i32 %n
  br label %done
done:
  ret void
}
; says: extract.impossible
; makes @has_alloca.1

; says: partial.no-test
define void @straight() {
  ret void
}

; says: partial.no-early-return
define void @diamond(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br label %done
right:
  br label %done
done:
  ret void
}

; says: partial.too-many-guards
define void @five_way_or(i1 %c) {
a:
  br i1 %c, label %work, label %b
b:
  br i1 %c, label %work, label %d
d:
  br i1 %c, label %work, label %e
e:
  br i1 %c, label %work, label %f
f:
  br i1 %c, label %work, label %done
work:
  br label %done
done:
  ret void
}

; says: partial.guard-reentered
define void @loop_to_guard(i1 %c) {
a:
  br i1 %c, label %work, label %b
b:
  br i1 %c, label %work, label %done
work:
  br label %b
done:
  ret void
}

; says: partial.address-taken
define void @in_a_table() {
  ret void
}

; says: partial.alwaysinline
define void @always() alwaysinline {
  ret void
}

; says: partial.noinline
define void @never() noinline {
  ret void
}

; says: partial.cold-function
define void @seldom() cold {
  ret void
}

; says: partial.judge-call partial.costs-ignored inline.copy-body inline.join-blocks
define void @try(i32 %n) noinline {
  %a = call i32 @one_guard(i32 %n)
  call void @show(i32 %a)
  call void @three_returns(i32 %n)
  %b = call i32 @either(i32 %n)
  call void @show(i32 %b)
  %c = call i32 @mixed_phi(i32 %n)
  call void @show(i32 %c)
  %d = call i32 @own_returns(i32 %n)
  call void @show(i32 %d)
  call void @has_alloca(i32 %n)
  ret void
}

; says: partial.no-callers inline.fold
; lacks: br i1
define i32 @main() {
  call void @try(i32 0)
  call void @try(i32 1)
  call void @try(i32 2)
  call void @try(i32 4)
  %constant = call i32 @one_guard(i32 1)
  call void @straight()
  call void @diamond(i1 false)
  call void @five_way_or(i1 false)
  call void @loop_to_guard(i1 false)
  call void @always()
  call void @never()
  call void @seldom()
  ret i32 %constant
}
