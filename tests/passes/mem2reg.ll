; RUN: opt -passes=mem2reg %s

declare void @keep(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.assume(i1)

; says: mem2reg.find-slots mem2reg.frontiers mem2reg.place-phis mem2reg.rename mem2reg.rewrite
; has: %sum.0 = phi i32 [ 0, %entry ], [ %sum.1, %latch ]
; lacks: %scratch.0
define i32 @loop_and_diamond(i1 %odd, i1 %again) {
entry:
  %sum = alloca i32
  %scratch = alloca i32
  call void @llvm.lifetime.start.p0(ptr %sum)
  store i32 0, ptr %sum
  br label %loop
loop:
  br i1 %odd, label %then, label %latch
then:
  %old = load i32, ptr %sum
  store i32 %old, ptr %scratch
  %same = load i32, ptr %scratch
  %new = add i32 %same, 1
  store i32 %new, ptr %sum
  br label %latch
latch:
  br i1 %again, label %loop, label %exit
exit:
  %result = load i32, ptr %sum
  ret i32 %result
}

; says: mem2reg.drop-phi
; has: ret i32 7
define i32 @same_on_both_paths(i1 %c) {
entry:
  %x = alloca i32
  store i32 7, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 7, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}

; %n may be poison, which may not stand in for undef.
; has: phi i32 [ undef, %entry ], [ %n, %then ]
define i32 @uninitialised_on_one_path(i1 %c, i32 %n) {
entry:
  %x = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 %n, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}

; has: ret i32 5
define i32 @address_held_in_another_slot() {
  %x = alloca i32
  %pointer = alloca ptr
  store ptr %x, ptr %pointer
  %p = load ptr, ptr %pointer
  store i32 5, ptr %p
  %v = load i32, ptr %x
  ret i32 %v
}

; has: icmp ne ptr %p, null
; has: "ignore"(ptr poison, i64 8)
define ptr @promises(ptr %p) {
  %x = alloca ptr
  call void @llvm.assume(i1 true) [ "align"(ptr %x, i64 8) ]
  store ptr %p, ptr %x
  %v = load ptr, ptr %x, !nonnull !{}, !noundef !{}
  ret ptr %v
}

; says: mem2reg.address-used mem2reg.volatile mem2reg.other-type mem2reg.not-in-entry
define void @all_stay() {
entry:
  %passed = alloca i32
  %watched = alloca i32
  %punned = alloca i32
  call void @keep(ptr %passed)
  store volatile i32 0, ptr %watched
  store float 0.0, ptr %punned
  %bits = load i32, ptr %punned
  br label %later
later:
  %late = alloca i32
  ret void
}

; says: mem2reg.no-slots
define void @nothing() {
  ret void
}

; has: #dbg_value(i32 %x.0
; lacks: #dbg_declare
define i32 @described(i1 %c) !dbg !3 {
entry:
  %x = alloca i32
    #dbg_declare(ptr %x, !4, !DIExpression(), !5)
  store i32 1, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "described.c", directory: "")
!3 = distinct !DISubprogram(name: "described", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 2, scope: !3)
