; title: Which assignments reach this use?
; topic: Data-flow analysis
; keywords: reaching definitions, gen and kill, forward analysis, may analysis, use-def chains, fixed point
; pipeline: reaching-definitions
; watch: Each assignment is a definition, with a number. Those in the loop need a second round to come back to its
;   test, and then both definitions of `x` reach the `return`.
; try: Make the loop a `do … while`. Its body now always runs, so the first definition of `x` no longer reaches the
;   `return`.
; expect: +d2, d3, d4} − ∅) = {d1, d2, d3, d4}
; try-edit: while (n > 0) { => do {
; try-edit: }  // end => } while (n > 0);
; try-expect: -d2, d3, d4} − ∅) = {d1, d2, d3, d4}

;| int last(int n) {
;|   int x = 0;
;|   while (n > 0) {
;|     x = n * n;
;|     n = n - 2;
;|   }  // end
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @last(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %x = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %x, !15, !DIExpression(), !17)
  store i32 0, ptr %x, align 4, !dbg !17, !tbaa !5
  br label %while.cond, !dbg !18

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !19, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !20
  br i1 %cmp, label %while.body, label %while.end, !dbg !18

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !24
  store i32 %mul, ptr %x, align 4, !dbg !25, !tbaa !5
  %3 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %sub = sub nsw i32 %3, 2, !dbg !27
  store i32 %sub, ptr %n.addr, align 4, !dbg !28, !tbaa !5
  br label %while.cond, !dbg !18, !llvm.loop !29

while.end:                                        ; preds = %while.cond
  %4 = load i32, ptr %x, align 4, !dbg !32, !tbaa !5
  ret i32 %4, !dbg !33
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
!9 = distinct !DISubprogram(name: "last", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocation(line: 1, column: 14, scope: !9)
!17 = !DILocation(line: 2, column: 7, scope: !9)
!18 = !DILocation(line: 3, column: 3, scope: !9)
!19 = !DILocation(line: 3, column: 10, scope: !9)
!20 = !DILocation(line: 3, column: 12, scope: !9)
!21 = !DILocation(line: 4, column: 9, scope: !22)
!22 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!23 = !DILocation(line: 4, column: 13, scope: !22)
!24 = !DILocation(line: 4, column: 11, scope: !22)
!25 = !DILocation(line: 4, column: 7, scope: !22)
!26 = !DILocation(line: 5, column: 9, scope: !22)
!27 = !DILocation(line: 5, column: 11, scope: !22)
!28 = !DILocation(line: 5, column: 7, scope: !22)
!29 = distinct !{!29, !18, !30, !31}
!30 = !DILocation(line: 6, column: 3, scope: !9)
!31 = !{!"llvm.loop.mustprogress"}
!32 = !DILocation(line: 7, column: 10, scope: !9)
!33 = !DILocation(line: 7, column: 3, scope: !9)
