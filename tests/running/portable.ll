; What processors and maths libraries disagree on.
; prints: bfeb453ab76bf397 7ff8000000000000 1d506263 0x4000000000008000 1645.1732401179574

@format = constant [24 x i8] c"%llx %llx %llx %p %.17g\00"
declare i32 @printf(ptr, ...)
declare double @sin(double)
declare double @pow(double, double)

define i32 @main() {
  %slot = alloca i8
  %sine = call double @sin(double 1.0e22)
  %a = bitcast double %sine to i64
  %nan = fdiv double 0.0, 0.0
  %b = bitcast double %nan to i64
  %wide = mul i128 18446744073709551629, 18446744073709551557
  %rest = urem i128 %wide, 1000000007
  %c = trunc i128 %rest to i64
  %power = call double @pow(double 1.1, double 77.7)
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b, i64 %c, ptr %slot, double %power)
  ret i32 0
}
