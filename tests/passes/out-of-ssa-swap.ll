; RUN: stepopt -passes=out-of-ssa %s

declare i32 @printf(ptr, ...)
@format = private constant [7 x i8] c"%d %d\0A\00"

; says: out-of-ssa.lost-copy out-of-ssa.add-variables out-of-ssa.copy out-of-ssa.swap out-of-ssa.remove-phis
; has: %saved = alloca i32
; lacks: phi
define i32 @swap(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 1, %entry ], [ %b, %loop ]
  %b = phi i32 [ 2, %entry ], [ %a, %loop ]
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = sub i32 %i, 1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  %tens = mul i32 %a, 10
  %both = add i32 %tens, %b
  ret i32 %both
}

define i32 @main() {
  %odd = call i32 @swap(i32 3)
  %even = call i32 @swap(i32 4)
  call i32 (ptr, ...) @printf(ptr @format, i32 %odd, i32 %even)
  ret i32 0
}
