; title: What may a pointer point to?
; topic: Pointers and memory
; keywords: Andersen, points-to analysis, pointer analysis, inclusion constraints, subset, flow-insensitive, alias
;   analysis
; pipeline: andersen
; watch: Each assignment makes one set include another. The store through `r` gives `p` a second target, which reaches
;   `q` only in the next round: the order of the statements is ignored.
; try: Let `r` point to `q` in place of `p`. The store now adds to `q` alone, and one round is enough.
; expect: +Round 2
; try-edit: r = &p => r = &q
; try-expect: -Round 2

;| int pick(void) {
;|   int a = 1, b = 2;
;|   int *p = &a;
;|   int *q = p;
;|   int **r = &p;
;|   *r = &b;
;|   return *p + *q;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @pick() #0 !dbg !9 {
entry:
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  %p = alloca ptr, align 8
  %q = alloca ptr, align 8
  %r = alloca ptr, align 8
    #dbg_declare(ptr %a, !14, !DIExpression(), !21)
  store i32 1, ptr %a, align 4, !dbg !21, !tbaa !5
    #dbg_declare(ptr %b, !15, !DIExpression(), !22)
  store i32 2, ptr %b, align 4, !dbg !22, !tbaa !5
    #dbg_declare(ptr %p, !16, !DIExpression(), !23)
  store ptr %a, ptr %p, align 8, !dbg !23, !tbaa !24
    #dbg_declare(ptr %q, !18, !DIExpression(), !27)
  %0 = load ptr, ptr %p, align 8, !dbg !28, !tbaa !24
  store ptr %0, ptr %q, align 8, !dbg !27, !tbaa !24
    #dbg_declare(ptr %r, !19, !DIExpression(), !29)
  store ptr %p, ptr %r, align 8, !dbg !29, !tbaa !30
  %1 = load ptr, ptr %r, align 8, !dbg !33, !tbaa !30
  store ptr %b, ptr %1, align 8, !dbg !34, !tbaa !24
  %2 = load ptr, ptr %p, align 8, !dbg !35, !tbaa !24
  %3 = load i32, ptr %2, align 4, !dbg !36, !tbaa !5
  %4 = load ptr, ptr %q, align 8, !dbg !37, !tbaa !24
  %5 = load i32, ptr %4, align 4, !dbg !38, !tbaa !5
  %add = add nsw i32 %3, %5, !dbg !39
  ret i32 %add, !dbg !40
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
!9 = distinct !DISubprogram(name: "pick", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !18, !19}
!14 = !DILocalVariable(name: "a", scope: !9, file: !1, line: 2, type: !12)
!15 = !DILocalVariable(name: "b", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 3, type: !17)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!18 = !DILocalVariable(name: "q", scope: !9, file: !1, line: 4, type: !17)
!19 = !DILocalVariable(name: "r", scope: !9, file: !1, line: 5, type: !20)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 2, column: 14, scope: !9)
!23 = !DILocation(line: 3, column: 8, scope: !9)
!24 = !{!25, !25, i64 0}
!25 = !{!"p1 int", !26, i64 0}
!26 = !{!"any pointer", !7, i64 0}
!27 = !DILocation(line: 4, column: 8, scope: !9)
!28 = !DILocation(line: 4, column: 12, scope: !9)
!29 = !DILocation(line: 5, column: 9, scope: !9)
!30 = !{!31, !31, i64 0}
!31 = !{!"p2 int", !32, i64 0}
!32 = !{!"any p2 pointer", !26, i64 0}
!33 = !DILocation(line: 6, column: 4, scope: !9)
!34 = !DILocation(line: 6, column: 6, scope: !9)
!35 = !DILocation(line: 7, column: 11, scope: !9)
!36 = !DILocation(line: 7, column: 10, scope: !9)
!37 = !DILocation(line: 7, column: 16, scope: !9)
!38 = !DILocation(line: 7, column: 15, scope: !9)
!39 = !DILocation(line: 7, column: 13, scope: !9)
!40 = !DILocation(line: 7, column: 3, scope: !9)
