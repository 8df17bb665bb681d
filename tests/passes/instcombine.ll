; RUN: stepopt -passes=instcombine %s

@squares = private constant [3 x i32] [i32 0, i32 1, i32 4], align 4

; says: instcombine.apply-rule instcombine.move-constant instcombine.simplify instcombine.remove
; has: %b = add i32 %x, 3
; has: %c = shl i32 %b, 3
; has: ret i32 %c
define i32 @chain(i32 %x) {
  %unused = mul i32 %x, %x
  %a = add i32 1, %x
  %b = add i32 %a, 2
  %c = mul i32 %b, 8
  %low = and i32 %c, 7
  %d = or i32 %c, %low
  ret i32 %d
}

; The rule would leave both products and add a third.
; says: instcombine.nothing
define i32 @shared(i32 %x, i32 %y, i32 %z, ptr %p) {
  %a = mul i32 %x, %y
  %b = mul i32 %x, %z
  store i32 %a, ptr %p
  store volatile i32 %b, ptr %p
  %sum = add i32 %a, %b
  ret i32 %sum
}

; says: instcombine.add-flags instcombine.use-branch
; has: add nuw nsw i32 %x, 1
; has: lshr i32 %next, 1
; lacks: select
define i32 @narrowed(i32 %x, i32 %y) {
entry:
  %is.small = icmp ult i32 %x, 100
  br i1 %is.small, label %small, label %large
small:
  %next = add i32 %x, 1
  %half = sdiv i32 %next, 2
  ret i32 %half
large:
  br label %later
later:
  %picked = select i1 %is.small, i32 0, i32 %y
  ret i32 %picked
}

; says: instcombine.invert-branch
; has: br i1 %c, label %no, label %yes
define i32 @negated(i1 %c) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; says: instcombine.merge-offsets
; has: getelementptr inbounds i8, ptr %p, i64 12
define ptr @offsets(ptr %p) {
  %a = getelementptr inbounds i32, ptr %p, i64 1
  %b = getelementptr inbounds i64, ptr %a, i64 1
  ret ptr %b
}

; Only one of the two promises not to overflow.
; says: instcombine.sink-through-phi
; has: add i32 %r.in, 1
define i32 @joined(i1 %c, i32 %p, i32 %q) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = add nsw i32 %p, 1
  br label %join
b:
  %y = add i32 %q, 1
  br label %join
join:
  %r = phi i32 [ %x, %a ], [ %y, %b ]
  ret i32 %r
}

; says: instcombine.use-constant
; has: getelementptr i32, ptr @squares, i64 %i
define i32 @table(i64 %i) {
  %copy = alloca [3 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @squares, i64 12, i1 false)
  %element = getelementptr i32, ptr %copy, i64 %i
  %square = load i32, ptr %element
  ret i32 %square
}

; has: alloca
define i32 @written_table(i64 %i) {
  %copy = alloca [3 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @squares, i64 12, i1 false)
  %element = getelementptr i32, ptr %copy, i64 %i
  store i32 7, ptr %element
  %first = load i32, ptr %copy
  ret i32 %first
}
