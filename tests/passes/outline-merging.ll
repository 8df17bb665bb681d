; RUN: opt -passes=iroutliner -ir-outlining-no-cost %s
; Each group works on a type of its own, so that it matches no other.

@format = constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %n) "nooutline" {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}

; Three regions with two sets of outputs, and one without any.
; says: outline.number outline.find-group outline.match-operands outline.find-parameters outline.price
; says: outline.costs-ignored outline.split outline.extract
; has: i32 0)
define i32 @sum(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %scaled = mul i32 %sum, 3
  %less = sub i32 %scaled, %x
  %half = ashr i32 %less, 1
  ret i32 %half
}

; has: i32 1)
define i32 @commuted(i32 %x, i32 %y) {
  %sum = add i32 %y, %x
  %scaled = mul i32 %sum, 5
  %less = sub i32 %scaled, %x
  %half = ashr i32 %less, 1
  ret i32 %scaled
}

define i32 @same_outputs(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %scaled = mul i32 %sum, 7
  %less = sub i32 %scaled, %x
  %half = ashr i32 %less, 1
  ret i32 %half
}

; has: ptr null, i32 -1)
define i32 @no_outputs(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %scaled = mul i32 %sum, 9
  %less = sub i32 %scaled, %x
  %half = ashr i32 %less, 1
  ret i32 0
}
; says: outline.build-function outline.fold-in outline.store-outputs outline.reuse-output-block
; says: outline.no-outputs outline.add-switch outline.redirect-calls outline.delete-parts
; has: ashr i32 %less, 1
; has: mul i32 %sum, %2
; makes @outlined_ir_func_0

; Two regions feed one phi, each with a phi of its own.
; says: extract.split-exit
define i16 @one_phi(i16 %x, i16 %y, i2 %which) {
entry:
  switch i2 %which, label %first [ i2 1, label %second ]
first:
  %a = icmp ult i16 %x, 5
  br i1 %a, label %first.more, label %join
first.more:
  %b = shl i16 %x, 2
  br label %join
barrier:
  unreachable
second:
  %c = icmp ult i16 %y, 9
  br i1 %c, label %second.more, label %join
second.more:
  %d = shl i16 %y, 2
  br label %join
barrier2:
  unreachable
join:
  %result = phi i16 [ %x, %first ], [ %b, %first.more ], [ 9, %second ], [ %d, %second.more ]
  ret i16 %result
}

; unlike LLVM: the phi that it adds for the second region keeps the first region's constant, a miscompile
; makes @outlined_ir_func_1

define i32 @main() "nooutline" {
  %a = call i32 @sum(i32 4, i32 9)
  %b = call i32 @commuted(i32 %a, i32 2)
  %c = call i32 @same_outputs(i32 %b, i32 1)
  %d = call i32 @no_outputs(i32 %c, i32 1)
  %wide = zext i32 %c to i64
  call void @show(i64 %wide)
  %e = call i16 @one_phi(i16 3, i16 4, i2 0)
  %f = call i16 @one_phi(i16 1, i16 %e, i2 1)
  %g = sext i16 %f to i64
  call void @show(i64 %g)
  ret i32 %d
}
