; RUN: stepopt -passes=iroutliner -ir-outlining-no-cost %s
; Inputs that LLVM 22's outliner gets wrong, so nothing here is compared with it. Running @main is the test.

@format = constant [6 x i8] c"%lld\0A\00"
@left = global [2 x i64] [i64 1, i64 2]
@right = global [2 x i64] [i64 30, i64 40]
declare i32 @printf(ptr, ...)
declare void @exit(i32)

define void @show(i64 %n) "nooutline" {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}

define i1 @promising(ptr %p) nounwind {
  %x = load i32, ptr %p, !range !{i32 0, i32 100}
  %y = add nsw nuw i32 %x, 1
  %z = lshr exact i32 %y, 0
  %w = xor i32 %z, 0
  %v = or disjoint i32 %w, 0
  %grew = icmp sgt i32 %v, %x
  ret i1 %grew
}

define i1 @wrapping(ptr %p) {
  %x = load i32, ptr %p
  %y = add nuw i32 %x, 1
  %z = lshr i32 %y, 0
  %w = xor i32 %z, 0
  %v = or i32 %w, 0
  %grew = icmp sgt i32 %v, %x
  ret i1 %grew
}
; says: outline.drop-promises
; has: add nuw i32
; lacks: nsw
; lacks: exact
; lacks: disjoint
; lacks: !range
; lacks: nounwind
; makes @outlined_ir_func_0

; has: (i16 %x, i16 %a,
define i64 @greater(i16 %x, i16 %a) {
  %above = icmp sgt i16 %x, %a
  %wide = zext i1 %above to i64
  ret i64 %wide
}

; has: (i16 %b, i16 %x,
define i64 @less(i16 %x, i16 %b) {
  %below = icmp slt i16 %x, %b
  %wide = zext i1 %below to i64
  ret i64 %wide
}

; The global that differs is also part of a constant expression that does not.
; has: @outlined_ir_func
define i64 @global_in_constant() {
  %a = load volatile i64, ptr @left
  %b = load volatile i64, ptr getelementptr (i64, ptr @left, i64 1)
  %sum = sub i64 %a, %b
  ret i64 %sum
}

define i64 @other_global() {
  %a = load volatile i64, ptr @right
  %b = load volatile i64, ptr getelementptr (i64, ptr @left, i64 1)
  %sum = sub i64 %a, %b
  ret i64 %sum
}

; has: @llvm.ctlz.i8(i8 %x, i1 true)
define i8 @immediate(i8 %x) {
  %zeros = call i8 @llvm.ctlz.i8(i8 %x, i1 true)
  %more = add i8 %zeros, 1
  ret i8 %more
}

define i8 @other_immediate(i8 %x) {
  %zeros = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %more = add i8 %zeros, 1
  ret i8 %more
}

; The same values, from different blocks.
; says: outline.operands-differ
define i24 @phi(i1 %c, i24 %x, i24 %y) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %other, label %join
other:
  br label %join
join:
  %picked = phi i24 [ %x, %entry ], [ %y, %other ]
  %less = sub i24 %picked, %x
  ret i24 %less
}

define i24 @phi_crossed(i1 %c, i24 %x, i24 %y) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %other, label %join
other:
  br label %join
join:
  %picked = phi i24 [ %x, %other ], [ %y, %entry ]
  %less = sub i24 %picked, %x
  ret i24 %less
}

; has: call void @outlined_ir_func
; lacks: ret
define void @spins(ptr %p) {
entry:
  store volatile i48 1, ptr %p
  br label %loop
loop:
  store volatile i48 2, ptr %p
  br label %loop
}

define void @spins_too(ptr %p) {
entry:
  store volatile i48 1, ptr %p
  br label %loop
loop:
  store volatile i48 2, ptr %p
  br label %loop
}

define i32 @main() "nooutline" {
  %slot = alloca i32
  store i32 2147483647, ptr %slot
  %grew = call i1 @wrapping(ptr %slot)
  %a = sext i1 %grew to i64
  call void @show(i64 %a)
  %b = call i64 @greater(i16 5, i16 3)
  call void @show(i64 %b)
  %c = call i64 @less(i16 5, i16 3)
  call void @show(i64 %c)
  %d = call i64 @other_global()
  call void @show(i64 %d)
  %e = call i8 @other_immediate(i8 0)
  %f = zext i8 %e to i64
  call void @show(i64 %f)
  %g = call i24 @phi_crossed(i1 true, i24 3, i24 10)
  %h = zext i24 %g to i64
  call void @show(i64 %h)
  ret i32 0
}

; The region runs on into a dead block. A call in its place would seem to reach %join without passing %defines.
; says: outline.unextractable
define i56 @dead_block(i56 %x, i1 %c, ptr %p) {
entry:
  switch i56 %x, label %first [ i56 0, label %defines ]
first:
  store i56 %x, ptr %p
  br label %done
dead:
  %y = load i56, ptr %p
  switch i56 %y, label %join []
defines:
  %z = udiv i56 %x, 3
  switch i56 %z, label %join []
join:
  ret i56 %z
done:
  ret i56 0
}

define void @dead_block_too(i56 %x, ptr %p) {
first:
  store i56 %x, ptr %p
  br label %done
dead:
  %y = load i56, ptr %p
  unreachable
done:
  ret void
}
