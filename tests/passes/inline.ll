; RUN: stepopt -passes=inline -inline-threshold=40 %s

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @__gxx_personality_v0(...)

; says: inline.no-calls
define void @show(i32 %n) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}

; says: inline.delete-callee
define internal i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}

; says: inline.judge-call inline.cheap-enough inline.never
define void @large(i32 %x) {
  %square = call i32 @square(i32 %x)
  call void @show(i32 %square)
  call void @show(i32 %x)
  call void @show(i32 %square)
  ret void
}

; Its slot of a variable size is given back, and its pad also catches what the caller's does.
define void @unwinding(i32 %n) alwaysinline personality ptr @__gxx_personality_v0 {
entry:
  %slots = alloca i32, i32 %n
  store i32 %n, ptr %slots
  call void @show(i32 %n)
  invoke void @show(i32 %n) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  ret void
}

define void @spins(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

; lacks: mustprogress
; lacks: call
define void @promises_progress(i1 %c) mustprogress {
  call void @spins(i1 %c)
  ret void
}

define i32 @scoped(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !2
  %value = load i32, ptr %q, !noalias !2
  ret i32 %value
}

; says: inline.too-costly inline.always
; has: @llvm.stackrestore
; has: cleanup catch ptr null
; has: %eh.lpad-body = phi
define i32 @main() personality ptr @__gxx_personality_v0 {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 0, ptr %b
  %zero = call i32 @scoped(ptr %a, ptr %b)
  %one = call i32 @scoped(ptr %b, ptr %a)
  call void @large(i32 %one)
  invoke void @unwinding(i32 %one) to label %done unwind label %pad
pad:
  %code = phi i32 [ 9, %entry ]
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i32 %code
done:
  ret i32 %zero
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
