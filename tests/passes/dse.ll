; RUN: stepopt -passes=dse %s

declare void @may_throw() memory(none)
declare void @use(ptr)
declare i32 @setjmp(ptr) returns_twice

; says: dse.remove dse.outlives
; lacks: store i32 0
; has: store i32 1
define void @overwritten(ptr %p, i1 %c) {
entry:
  store i32 0, ptr %p
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  ret void
b:
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret void
}

; says: dse.may-be-read dse.volatile
; has: store i32 0
; has: store i32 1
; has: store i32 2
define i32 @kept(ptr %p, ptr %q) {
  store i32 0, ptr %p
  %x = load i32, ptr %q
  store i32 1, ptr %p
  call void @may_throw()
  store i32 2, ptr %p
  store i16 3, ptr %p
  store volatile i32 4, ptr %q
  ret i32 %x
}

; says: dse.never-read dse.no-op
; lacks: store
; lacks: %unread = alloca
define void @needless(ptr %p, i64 %i) {
  %unread = alloca [4 x i32]
  %seen = alloca i32
  %element = getelementptr i32, ptr %unread, i64 %i
  store i32 1, ptr %element
  call void @use(ptr %seen)
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  store i32 2, ptr %seen
  ret void
}

; The store after the loop's head is to the next element.
; says: dse.address-changes
; has: store i32 0
define void @next_iteration(ptr %first, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %next, %latch ]
  br i1 %c, label %done, label %latch
latch:
  store i32 0, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  br label %loop
done:
  store i32 1, ptr %p
  ret void
}

; says: dse.too-far
define void @for_ever(ptr %p) {
entry:
  br label %loop
loop:
  store i32 0, ptr %p
  br label %loop
}

; says: dse.nothing
define void @jumps(ptr %p) {
  %r = call i32 @setjmp(ptr %p)
  store i32 0, ptr %p
  store i32 1, ptr %p
  ret void
}
