source_filename = "instructions.c"

%record = type { i32, [4 x float] }

@targets = constant [2 x ptr] [ptr blockaddress(@control, %2), ptr blockaddress(@control, %"the end")]

define i32 @arithmetic(i32 %a, i32 %b, float %x, <2 x i32> %v) {
entry:
  %add = add nuw nsw i32 %a, 1
  %sub = sub i32 %add, %b
  %mul = mul nsw i32 %sub, -1
  %udiv = udiv exact i32 %mul, %b
  %sdiv = sdiv i32 %udiv, %b
  %urem = urem i32 %sdiv, %b
  %srem = srem i32 %urem, %b
  %shl = shl nuw i32 %srem, 2
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr i32 %lshr, 1
  %and = and i32 %ashr, undef
  %or = or disjoint i32 %and, poison
  %xor = xor <2 x i32> %v, splat (i32 -1)
  %fneg = fneg nnan float %x
  %fadd = fadd fast float %fneg, 1.000000e+00
  %fsub = fsub reassoc nsz arcp float %fadd, %x
  %fmul = fmul contract afn float %fsub, %x
  %fdiv = fdiv ninf float %fmul, %x, !fpmath !0
  %frem = frem float %fdiv, %x
  %less = icmp samesign ult i32 %a, %b
  %lanes = icmp sge <2 x i32> %v, %xor
  %unordered = fcmp nsz uno float %x, %frem
  %chosen = select nnan i1 %less, float %x, float 0.000000e+00, !prof !1
  %frozen = freeze i32 %or
  ret i32 %frozen
}

define void @casts(i32 %i, double %d, ptr %p) {
  %1 = trunc nuw nsw i32 %i to i8
  %2 = zext nneg i32 %i to i64
  %3 = sext i32 %i to i129
  %4 = fptrunc fast double %d to half
  %5 = fpext double %d to fp128
  %6 = fptoui double %d to i1
  %7 = fptosi double %d to i32
  %8 = uitofp nneg i32 %i to float
  %9 = sitofp i32 %i to float
  %10 = ptrtoint ptr %p to i32
  %11 = ptrtoaddr ptr %p to i64
  %12 = inttoptr i32 %i to ptr
  %13 = bitcast double %d to <4 x i16>
  %14 = addrspacecast ptr %p to ptr addrspace(3)
  ret void
}

define void @memory(ptr %p, i64 %n, <2 x i64> %v) {
  %slot = alloca %record, align 16
  %many = alloca inalloca i8, i64 %n, align 1, addrspace(5)
  %field = getelementptr inbounds %record, ptr %slot, i64 0, i32 1, i64 %n
  %lanes = getelementptr nusw nuw i8, ptr %p, <2 x i64> %v
  %plain = load volatile float, ptr %field, align 4, !own !2
  %atomic = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store float %plain, ptr %p, align 1
  store atomic i32 %atomic, ptr %p release, align 4
  fence syncscope("agent") seq_cst
  %swap = cmpxchg weak volatile ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %old = atomicrmw volatile umax ptr %p, i64 %n monotonic, align 8
  %sum = atomicrmw fadd ptr %p, float 1.000000e+00 seq_cst, align 4
  %next = va_arg ptr %p, i32
  ret void
}

define %record @aggregates(%record %r, <4 x float> %v, i8 %i) {
  %member = extractvalue %record %r, 1, 3, !own !2
  %lane = extractelement <4 x float> %v, i8 %i
  %with = insertelement <4 x float> %v, float %member, i32 0
  %mixed = shufflevector <4 x float> %v, <4 x float> %with, <3 x i32> <i32 7, i32 poison, i32 0>
  %same = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 1, i32 1>
  %result = insertvalue %record %r, float %lane, 1, 0
  ret %record %result
}

define i32 @control(i32 %0, ptr %target) {
  switch i32 %0, label %2 [
    i32 0, label %loop
    i32 -1, label %loop
  ]

2:                                                ; preds = %2, %1
  indirectbr ptr %target, [label %2, label %"the end"]

loop:                                             ; preds = %again, %1, %1
  %i = phi i32 [ 0, %1 ], [ 0, %1 ], [ %next, %again ]
  %next = add i32 %i, 1
  %out = callbr i32 asm sideeffect "jmp ${1:l}", "=r,!i"()
          to label %again [label %"the end"]

again:                                            ; preds = %loop
  br i1 true, label %loop, label %"the end", !prof !1

"the end":                                        ; preds = %again, %loop, %2
  ret i32 0

dead:                                             ; No predecessors!
  %self = add i32 %self, 1
  unreachable
}

declare i32 @printf(ptr, ...)

define i32 @calls(ptr %callee, ...) {
  %1 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull %callee, i32 1) #3
  %2 = notail call nnan coldcc noundef float %callee(float 1.000000e+00) [ "deopt"(i32 %1, ptr null), "tag"() ]
  call void asm alignstack inteldialect unwind "nop", ""()
  call void @llvm.assume(i1 true) [ "align"(ptr %callee, i64 8) ]
  %3 = call i32 @llvm.read_register.i32(metadata !3)
  %4 = call float @llvm.experimental.constrained.sqrt.f32(float %2, metadata !"round.dynamic", metadata !"fpexcept.strict") #4
  %5 = musttail call i32 (ptr, ...) @printf(ptr %callee, ...)
  ret i32 %5
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #0

; Function Attrs: nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite)
declare float @llvm.experimental.constrained.sqrt.f32(float, metadata, metadata) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.read_register.i32(metadata) #2

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #1 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #3 = { nounwind }
attributes #4 = { strictfp }

!0 = !{float 2.500000e+00}
!1 = !{!"branch_weights", i32 9, i32 1}
!2 = !{}
!3 = !{!"sp"}
