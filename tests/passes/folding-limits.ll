; RUN: stepopt -passes=sccp,instsimplify,early-cse,gvn,dce %s
; What only the machine that runs the program can tell is not folded.

target datalayout = "e-p1:64:64:64:16-p2:32:32"

@anywhere = external global i8, !absolute_symbol !0

declare double @maximum(double, double) willreturn
declare double @log(double) willreturn
declare double @sin(double) willreturn
declare double @cos(double, ...) willreturn
declare double @rounds(double) nounwind willreturn memory(none)

; has: call double @llvm.exp.f64
; has: call double @llvm.pow.f64
; has: call double @llvm.powi.f64
; has: store double 3.000000e+00
define void @last_bit_is_the_librarys(ptr %out) {
  %exp = call double @llvm.exp.f64(double 1.0)
  store volatile double %exp, ptr %out
  %pow = call double @llvm.pow.f64(double 3.0, double 0.5)
  store volatile double %pow, ptr %out
  %powi = call double @llvm.powi.f64.i32(double 1.5, i32 77)
  store volatile double %powi, ptr %out
  %exact = call double @llvm.sqrt.f64(double 9.0)
  store double %exact, ptr %out
  ret void
}

; has: %differs = call double @llvm.fmuladd
; has: store double 7.000000e+00
define double @fused_or_not(ptr %out) {
  %agrees = call double @llvm.fmuladd.f64(double 2.0, double 3.0, double 1.0)
  store double %agrees, ptr %out
  %differs = call double @llvm.fmuladd.f64(double 0x3FB999999999999A, double 10.0, double -1.0)
  ret double %differs
}

; has: %operand = fcmp
; has: %result = fmul
; has: %canonical = call
; has: %widened = fpext
; has: %law = fmul
; has: store volatile double 3.000000e+00
define void @flushes_denormals(ptr %out, double %x) "denormal-fp-math"="preserve-sign" {
  %operand = fcmp oeq double 0x0000000000000010, 0.0
  store volatile i1 %operand, ptr %out
  %result = fmul double 0x0020000000000000, 0.125
  store volatile double %result, ptr %out
  %canonical = call double @llvm.canonicalize.f64(double 0x0000000000000010)
  store volatile double %canonical, ptr %out
  %widened = fpext float 0x36A0000000000000 to double
  store volatile double %widened, ptr %out
  %law = fmul double %x, 1.0
  store volatile double %law, ptr %out
  %normal = fadd double 1.0, 2.0
  store volatile double %normal, ptr %out
  ret void
}

; has: %float = fcmp
; has: store i1 false
define i1 @only_float_is_dynamic(ptr %out) "denormal-fp-math-f32"="ieee,dynamic" {
  %double = fcmp oeq double 0x0000000000000010, 0.0
  store i1 %double, ptr %out
  %float = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %float
}

; has: %rounded = call
; has: %again = call
define void @rounding_mode_may_change(ptr %out, double %x) strictfp {
  %rounded = call double @llvm.rint.f64(double 2.5) strictfp
  store volatile double %rounded, ptr %out
  %first = call double @rounds(double %x) strictfp
  store volatile double %first, ptr %out
  call void @llvm.set.rounding(i32 0) strictfp
  %again = call double @rounds(double %x) strictfp
  store volatile double %again, ptr %out
  ret void
}

; has: %cast = addrspacecast ptr null
; has: %compared = icmp
; has: %absolute = icmp
define void @null_elsewhere(ptr %out) {
  %cast = addrspacecast ptr null to ptr addrspace(3)
  store volatile ptr addrspace(3) %cast, ptr %out
  %compared = icmp eq ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3)), null
  store volatile i1 %compared, ptr %out
  %absolute = icmp eq ptr @anywhere, null
  store volatile i1 %absolute, ptr %out
  ret void
}

; lacks: ret i32 1
define i32 @offset_wraps_at_the_pointers_width(ptr addrspace(2) %p) {
  %same = getelementptr i32, ptr addrspace(2) %p, i32 1073741824
  store i32 1, ptr addrspace(2) %p
  store i32 2, ptr addrspace(2) %same
  %v = load i32, ptr addrspace(2) %p
  ret i32 %v
}

; has: ret i1 true
define i1 @offset_wraps_at_the_index_width(ptr addrspace(1) %p) {
  %same = getelementptr i8, ptr addrspace(1) %p, i64 65536
  %equal = icmp eq ptr addrspace(1) %p, %same
  ret i1 %equal
}

; lacks: ret i32 1
define i32 @access_spans_the_wrap(ptr addrspace(1) %p) {
  %last = getelementptr i8, ptr addrspace(1) %p, i16 32766
  %first = getelementptr i8, ptr addrspace(1) %p, i16 -32768
  store i32 1, ptr addrspace(1) %last
  store i8 2, ptr addrspace(1) %first
  %v = load i32, ptr addrspace(1) %last
  ret i32 %v
}

; has: @maximum
; has: @cos
; has: @sin
; lacks: @log
define void @only_the_librarys_functions_go() "no-builtin-sin" {
  %own = call double @maximum(double 3.0, double 4.0)
  %variadic = call double (double, ...) @cos(double 1.0)
  %banned = call double @sin(double 1.0)
  %quiet = call double @log(double 2.0)
  ret void
}

; has: @log
define void @freestanding() "no-builtins" {
  %own = call double @log(double 2.0)
  ret void
}

!0 = !{i64 -1, i64 -1}
