; RUN: stepopt -passes=iroutliner -ir-outlining-no-cost %s
; Calls that LLVM 22 would share, though they cannot be. Each pair of functions works on a type of its own.

declare void @fixed(i10, i10)
declare void @variadic(i10, ...)
declare void @extending(i11 signext)
declare void @plain(i11)
declare void @use(i64)
declare void @barrier(i13) convergent
declare void @alone(i14) nomerge
declare void @with_token(i15) convergent
declare void @may_deoptimize(i16)
declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)
@first_local = thread_local global i12 0
@second_local = thread_local global i12 0

; says: outline.operands-differ
; has: call void @fixed(
define void @calls_fixed(i10 %x) {
  %y = add i10 %x, 1
  call void @fixed(i10 %x, i10 %y)
  ret void
}

; has: call void (i10, ...) @variadic(
define void @calls_variadic(i10 %x) {
  %y = add i10 %x, 1
  call void (i10, ...) @variadic(i10 %x, i10 %y)
  ret void
}

; Through a pointer, the argument would not be extended.
; has: call void @extending(
define void @calls_extending(i11 %x) {
  %y = add i11 %x, 1
  call void @extending(i11 %y)
  ret void
}

define void @calls_plain(i11 %x) {
  %y = add i11 %x, 1
  call void @plain(i11 %y)
  ret void
}

; has: @llvm.threadlocal.address.p0(ptr @first_local)
define void @thread_local(i12 %x) {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @first_local)
  store i12 %x, ptr %address
  ret void
}

define void @thread_local_too(i12 %x) {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @second_local)
  store i12 %x, ptr %address
  ret void
}

; has: { convergent
; has: @barrier
; makes @outlined_ir_func_0(
define void @convergent(i13 %x) convergent {
  %y = add i13 %x, 1
  call void @barrier(i13 %y)
  ret void
}

define void @convergent_too(i13 %x) convergent {
  %y = add i13 %x, 1
  call void @barrier(i13 %y)
  ret void
}

; says: outline.unextractable
; has: @alone
define void @nomerge(i14 %x) {
  %y = add i14 %x, 1
  call void @alone(i14 %y)
  ret void
}

define void @nomerge_too(i14 %x) {
  %y = add i14 %x, 1
  call void @alone(i14 %y)
  ret void
}

; has: @llvm.experimental.convergence.entry
define void @token(i15 %x) convergent {
  %threads = call token @llvm.experimental.convergence.entry()
  call void @with_token(i15 %x) [ "convergencectrl"(token %threads) ]
  ret void
}

define void @token_too(i15 %x) convergent {
  %threads = call token @llvm.experimental.convergence.entry()
  call void @with_token(i15 %x) [ "convergencectrl"(token %threads) ]
  ret void
}

; has: @may_deoptimize
define void @deopt(i16 %x) {
  %y = add i16 %x, 1
  call void @may_deoptimize(i16 %y) [ "deopt"(i16 %x) ]
  ret void
}

define void @deopt_too(i16 %x) {
  %y = add i16 %x, 1
  call void @may_deoptimize(i16 %y) [ "deopt"(i16 %x) ]
  ret void
}

; has: @llvm.coro.size
define void @coroutine() presplitcoroutine {
  %size = call i64 @llvm.coro.size.i64()
  call void @use(i64 %size)
  ret void
}

define void @coroutine_too() presplitcoroutine {
  %size = call i64 @llvm.coro.size.i64()
  call void @use(i64 %size)
  ret void
}

; This is how clang -O0 keeps the stack pointer around a variable-length array.
; has: @llvm.stacksave
; has: @llvm.stackrestore
define void @stack_pointer(ptr %saved, i17 %n) {
  %before = call ptr @llvm.stacksave.p0()
  store ptr %before, ptr %saved
  %array = alloca i8, i17 %n
  %again = load ptr, ptr %saved
  call void @llvm.stackrestore.p0(ptr %again)
  ret void
}

define void @stack_pointer_too(ptr %saved, i17 %n) {
  %before = call ptr @llvm.stacksave.p0()
  store ptr %before, ptr %saved
  %array = alloca i8, i17 %n
  %again = load ptr, ptr %saved
  call void @llvm.stackrestore.p0(ptr %again)
  ret void
}

; The handler keeps its code. What follows its return is no part of the funclet.
; has: add i18
; lacks: add i19
define void @funclet(i18 %x, i19 %z, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %done unwind label %dispatch
dispatch:
  %handlers = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %handlers []
  %y = add i18 %x, 1
  store i18 %y, ptr %p
  catchret from %pad to label %done
done:
  %w = add i19 %z, 1
  %v = mul i19 %w, %z
  ret void
}

define void @funclet_too(i18 %x, ptr %p) {
  %y = add i18 %x, 1
  store i18 %y, ptr %p
  ret void
}

define void @after_funclet_too(i19 %z) {
  %w = add i19 %z, 1
  %v = mul i19 %w, %z
  ret void
}

; has: fadd
define float @soft_float(float %x) "use-soft-float"="true" {
  %y = fadd float %x, 1.0
  %z = fmul float %y, %x
  ret float %z
}

; says: outline.other-target
define float @hard_float(float %x) {
  %y = fadd float %x, 1.0
  %z = fmul float %y, %x
  ret float %z
}
