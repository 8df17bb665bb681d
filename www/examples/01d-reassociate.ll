; title: Regroup a sum
; topic: Local optimization
; keywords: reassociation, ranks, associativity, commutativity, expression trees, Briggs and Cooper
; pipeline: mem2reg,reassociate,gvn
; watch: The two sums are equal, but no part of one is a part of the other. Once both are grouped by the ranks of
;   their operands they look alike, and `gvn` computes only one.
; try: Make the numbers `float`. Rounding depends on the order, so nothing is regrouped.
; expect: +mul nsw i32 %add2, %add2
; try-edit: int number; => float number;
; try-expect: +fmul float %add2, %add4

;| typedef int number;
;|
;| number square(number a, number b) {
;|   number first = a + 1 + b + 2;
;|   number second = b + 3 + a;
;|   return first * second;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @square(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %first = alloca i32, align 4
  %second = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !15, !DIExpression(), !19)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !16, !DIExpression(), !20)
    #dbg_declare(ptr %first, !17, !DIExpression(), !21)
  %0 = load i32, ptr %a.addr, align 4, !dbg !22, !tbaa !5
  %add = add nsw i32 %0, 1, !dbg !23
  %1 = load i32, ptr %b.addr, align 4, !dbg !24, !tbaa !5
  %add1 = add nsw i32 %add, %1, !dbg !25
  %add2 = add nsw i32 %add1, 2, !dbg !26
  store i32 %add2, ptr %first, align 4, !dbg !21, !tbaa !5
    #dbg_declare(ptr %second, !18, !DIExpression(), !27)
  %2 = load i32, ptr %b.addr, align 4, !dbg !28, !tbaa !5
  %add3 = add nsw i32 %2, 3, !dbg !29
  %3 = load i32, ptr %a.addr, align 4, !dbg !30, !tbaa !5
  %add4 = add nsw i32 %add3, %3, !dbg !31
  store i32 %add4, ptr %second, align 4, !dbg !27, !tbaa !5
  %4 = load i32, ptr %first, align 4, !dbg !32, !tbaa !5
  %5 = load i32, ptr %second, align 4, !dbg !33, !tbaa !5
  %mul = mul nsw i32 %4, %5, !dbg !34
  ret i32 %mul, !dbg !35
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!llvm.errno.tbaa = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "main.c", directory: ".")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !DISubprogram(name: "square", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIDerivedType(tag: DW_TAG_typedef, name: "number", file: !1, line: 1, baseType: !13)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !{!15, !16, !17, !18}
!15 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!17 = !DILocalVariable(name: "first", scope: !9, file: !1, line: 4, type: !12)
!18 = !DILocalVariable(name: "second", scope: !9, file: !1, line: 5, type: !12)
!19 = !DILocation(line: 3, column: 22, scope: !9)
!20 = !DILocation(line: 3, column: 32, scope: !9)
!21 = !DILocation(line: 4, column: 10, scope: !9)
!22 = !DILocation(line: 4, column: 18, scope: !9)
!23 = !DILocation(line: 4, column: 20, scope: !9)
!24 = !DILocation(line: 4, column: 26, scope: !9)
!25 = !DILocation(line: 4, column: 24, scope: !9)
!26 = !DILocation(line: 4, column: 28, scope: !9)
!27 = !DILocation(line: 5, column: 10, scope: !9)
!28 = !DILocation(line: 5, column: 19, scope: !9)
!29 = !DILocation(line: 5, column: 21, scope: !9)
!30 = !DILocation(line: 5, column: 27, scope: !9)
!31 = !DILocation(line: 5, column: 25, scope: !9)
!32 = !DILocation(line: 6, column: 10, scope: !9)
!33 = !DILocation(line: 6, column: 18, scope: !9)
!34 = !DILocation(line: 6, column: 16, scope: !9)
!35 = !DILocation(line: 6, column: 3, scope: !9)
