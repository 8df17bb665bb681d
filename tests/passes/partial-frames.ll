; RUN: opt -passes=partial-inliner -skip-partial-inlining-cost-analysis %s
; What the extractor and the inliner do about stack slots, variable arguments and unwinding.

%pair = type { i32, i32 }
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @vprintf(ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define i32 @show(ptr %slot) noinline {
  %n = load i32, ptr %slot
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret i32 %n
}

define void @private_slot(i32 %n) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  store i32 %n, ptr %slot
  call i32 @show(ptr %slot)
  br label %done
done:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}
; has: %slot = alloca
; makes @private_slot.6.work

define void @by_value(ptr byval(%pair) align 4 %copy, i32 %n) {
entry:
  store i32 99, ptr %copy
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  call i32 @show(ptr %copy)
  br label %done
done:
  ret void
}

define void @variadic(i32 %n, ...) {
entry:
  %list = alloca [4 x i64], align 16
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  call void @llvm.va_start.p0(ptr %list)
  call i32 @vprintf(ptr @format, ptr %list)
  call void @llvm.va_end.p0(ptr %list)
  br label %done
done:
  ret void
}

; The guard itself reads the variable arguments, so nothing can be inlined and no function may be left over.
; says: partial.abandon
define void @variadic_guard(i32 %n, ...) {
entry:
  %list = alloca [4 x i64], align 16
  call void @llvm.va_start.p0(ptr %list)
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  call i32 @vprintf(ptr @format, ptr %list)
  br label %done
done:
  call void @llvm.va_end.p0(ptr %list)
  ret void
}

; The invoke's result is an output and its continuation is outside, so it is stored in the stub.
define i32 @invoke_output(ptr %slot, i32 %n) personality ptr @__gxx_personality_v0 {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  br label %invoking
invoking:
  %value = invoke i32 @show(ptr %slot) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  %result = phi i32 [ 0, %entry ], [ %value, %invoking ]
  %twice = phi i32 [ 1, %entry ], [ %value, %invoking ]
  %sum = add i32 %result, %twice
  ret i32 %sum
}
; has: done.exitStub: store i32 %value
; makes @invoke_output.2.work

define i32 @recursive(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %work
work:
  %less = sub i32 %n, 1
  %below = call i32 @recursive(i32 %less)
  %sum = add i32 %below, %n
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %sum, %work ]
  ret i32 %result
}

; has: invoke void @invoke_output.2.work
; has: call void @llvm.memcpy
; has: @variadic.4.work(ptr %list.i, i32 42)
define void @try(i32 %n) noinline personality ptr @__gxx_personality_v0 {
entry:
  %pair = alloca %pair
  store i32 %n, ptr %pair
  call void @private_slot(i32 %n)
  call void @by_value(ptr byval(%pair) align 4 %pair, i32 %n)
  call void (i32, ...) @variadic(i32 %n, i32 42)
  call void (i32, ...) @variadic_guard(i32 %n, i32 43)
  %a = invoke i32 @invoke_output(ptr %pair, i32 %n) to label %more unwind label %pad
more:
  %b = call i32 @recursive(i32 %a)
  store i32 %b, ptr %pair
  invoke i32 @show(ptr %pair) to label %done unwind label %pad
pad:
  %where = phi i32 [ 1, %entry ], [ 2, %more ]
  %exception = landingpad { ptr, i32 } catch ptr null
  store i32 %where, ptr %pair
  br label %done
done:
  ret void
}

define i32 @main() {
  call void @try(i32 0)
  call void @try(i32 3)
  ret i32 0
}
