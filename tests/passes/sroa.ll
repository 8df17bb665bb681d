; RUN: stepopt -passes=sroa %s

target datalayout = "e-p:64:64-i64:64"

%pair = type { i32, i32 }
%mixed = type { i8, ptr, float }

define void @use(ptr %p) {
  ret void
}

; says: sroa.find-slices sroa.split mem2reg.rewrite
; has: add i32 %a, %b
; lacks: alloca
define i32 @copied(i32 %a, i32 %b) {
  %p = alloca %pair
  %q = alloca %pair
  %p.y = getelementptr %pair, ptr %p, i32 0, i32 1
  store i32 %a, ptr %p
  store i32 %b, ptr %p.y
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)
  %q.y = getelementptr i8, ptr %q, i64 4
  %x = load i32, ptr %q
  %y = load i32, ptr %q.y
  %sum = add i32 %x, %y
  ret i32 %sum
}

; has: bitcast float %f to i32
; has: lshr i32
; lacks: alloca
define i8 @union(float %f) {
  %u = alloca i32
  store float %f, ptr %u
  %top = getelementptr i8, ptr %u, i64 3
  %byte = load i8, ptr %top
  ret i8 %byte
}

; has: shl i64
; lacks: alloca
define i64 @filled(i32 %high) {
  %a = alloca [2 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 false)
  %second = getelementptr i32, ptr %a, i64 1
  store i32 %high, ptr %second
  %both = load i64, ptr %a
  ret i64 %both
}

; The padding is copied too.
; has: load ptr
; has: load i56
; lacks: alloca
define void @passed_on(ptr %to, ptr %from) {
  %m = alloca %mixed
  call void @llvm.memcpy.p0.p0.i64(ptr %m, ptr %from, i64 20, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %m, i64 20, i1 false)
  ret void
}

; One lane's poison must not spread to the other.
; has: extractelement <2 x float> %v, i32 1
; lacks: bitcast
define float @lanes(<2 x float> %v) {
  %s = alloca { float, float }
  store <2 x float> %v, ptr %s
  %second = getelementptr i8, ptr %s, i64 4
  %y = load float, ptr %second
  ret float %y
}

; says: sroa.escapes sroa.variable-offset sroa.volatile sroa.awkward-access sroa.one-piece sroa.no-fixed-size
define i32 @refused(i64 %i, ptr %p) {
  %escaping = alloca %pair
  %indexed = alloca [4 x i32]
  %device = alloca %pair
  %address = alloca ptr
  %large = alloca [100 x i32]
  %sized = alloca i32, i64 %i
  call void @use(ptr %escaping)
  call void @use(ptr %sized)
  %element = getelementptr i32, ptr %indexed, i64 %i
  store i32 1, ptr %element
  store volatile i32 1, ptr %device
  store ptr %p, ptr %address
  %half = load i32, ptr %address
  call void @llvm.memcpy.p0.p0.i64(ptr %large, ptr %p, i64 400, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %large, i64 400, i1 false)
  ret i32 %half
}

; says: sroa.no-slots
define i32 @main() {
  %sum = call i32 @copied(i32 2, i32 -2)
  %byte = call i8 @union(float 1.0)
  %both = call i64 @filled(i32 2)
  %is.byte = icmp eq i8 %byte, 63
  %is.both = icmp eq i64 %both, 8606777601
  %are.right = and i1 %is.byte, %is.both
  %status = select i1 %are.right, i32 %sum, i32 1
  ret i32 %status
}
