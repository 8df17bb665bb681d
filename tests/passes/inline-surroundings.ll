; RUN: stepopt -passes=inline %s
; What must change, or forbids inlining, when code comes into another function.

declare i32 @__gxx_personality_v0(...)
declare void @barrier() convergent
declare double @log(double)

define void @bumps(ptr byval([16 x i8]) align 16 %copy) {
  store volatile i32 7, ptr %copy
  ret void
}

; has: (ptr align 16 %odd1, ptr align 1 %odd,
define void @passes_unaligned(ptr %odd) {
  call void @bumps(ptr byval([16 x i8]) align 1 %odd)
  ret void
}

define i1 @minds_nan(double %x) "no-infs-fp-math"="true" {
  %differs = fcmp une double %x, 1.0
  ret i1 %differs
}

; lacks: no-nans-fp-math
; lacks: no-signed-zeros-fp-math
; has: no-infs-fp-math
; lacks: call
define i1 @ignores_nan(double %x) "no-nans-fp-math"="true" "no-infs-fp-math"="true" "no-signed-zeros-fp-math"="true" {
  %differs = call i1 @minds_nan(double %x)
  ret i1 %differs
}

define double @has_own_log() alwaysinline "no-builtin-log" {
  %v = call double @log(double 2.0)
  ret double %v
}

; has: no-builtin-log
define double @takes_the_ban_along() {
  %v = call double @has_own_log()
  ret double %v
}

define void @resumes(ptr %task) {
  call void @llvm.coro.resume(ptr %task)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 0, i32 0)
  ret void
}

; has: invoke void @llvm.coro.resume
; lacks: invoke void (i64, i32, ...)
define i32 @catches(ptr %task) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @resumes(ptr %task) to label %fine unwind label %caught
fine:
  ret i32 0
caught:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

define void @with_token() convergent {
  %group = call token @llvm.experimental.convergence.entry()
  call void @barrier() [ "convergencectrl"(token %group) ]
  ret void
}

; has: call void @with_token()
define void @without_token() convergent {
  call void @with_token()
  ret void
}

define void @meets() {
  call void @barrier()
  ret void
}

; has: call void @meets()
define void @would_mix_tokens() convergent {
  %group = call token @llvm.experimental.convergence.entry()
  call void @barrier() [ "convergencectrl"(token %group) ]
  call void @meets()
  ret void
}

define void @may_read_varargs(i1 %wanted, ptr %list, ...) {
entry:
  br i1 %wanted, label %read, label %done
read:
  call void @llvm.va_start.p0(ptr %list)
  br label %done
done:
  ret void
}

; has: @may_read_varargs
define void @has_no_varargs(ptr %list) {
  call void (i1, ptr, ...) @may_read_varargs(i1 false, ptr %list)
  ret void
}

define i1 @is_at(ptr byval(i32) %copy, ptr %other) memory(read) {
  %same = icmp eq ptr %copy, %other
  ret i1 %same
}

; lacks: ret i1 true
define i1 @copy_has_its_own_address(ptr %p) {
  %same = call i1 @is_at(ptr byval(i32) %p, ptr %p)
  ret i1 %same
}

; has: call i1 @minds_nan
define i1 @entry_must_stay_whole(double %x) {
  %slot = alloca i32
  %differs = call i1 @minds_nan(double %x)
  call void (...) @llvm.localescape(ptr %slot)
  ret i1 %differs
}
