; RUN: opt -passes=dce %s

declare i32 @effect()
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @may_hang(i32) nounwind memory(none)
declare double @log(double) nounwind willreturn

; says: dce.remove
; lacks: @pure
; has: @may_hang
; has: load volatile
define void @chain(i32 %x, ptr %p) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %a = call i32 @effect()
  %b = sdiv i32 %a, %x
  %c = call i32 @pure(i32 %b)
  %d = call i32 @may_hang(i32 %x)
  %e = load volatile i32, ptr %p
  call void @llvm.assume(i1 true)
  ret void
}

; Only the second sets errno.
; lacks: 2.0
; has: -1.0
define void @maths() {
  %fine = call double @log(double 2.0)
  %domain = call double @log(double -1.0)
  ret void
}

; says: dce.nothing
define void @circle() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}
