; title: A constant that proves itself
; topic: Constants and dead code
; keywords: sparse conditional constant propagation, constant folding, unreachable code elimination, data-flow
;   analysis, lattice, fixed point, optimistic worklist algorithm, abstract interpretation, Wegman and Zadeck
; pipeline: mem2reg,sccp
; watch: `x` stays 1 only if `x = 2` never runs, and that never runs only if `x` stays 1. Starting
;   optimistically finds both at once. `i` starts as a constant too, and then moves down the lattice.
; try: Let `x` start at 0. The proof fails, and the result is no constant.
; expect: +ret i32 1 | -if.then:
; try-edit: x = 1, => x = 0,
; try-expect: -ret i32 1

;| int stays_one(int n) {
;|   int x = 1, i = 0;
;|   do {
;|     if (x != 1) x = 2;
;|   } while (++i < n);
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @stays_one(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !17)
    #dbg_declare(ptr %x, !15, !DIExpression(), !18)
  store i32 1, ptr %x, align 4, !dbg !18, !tbaa !5
    #dbg_declare(ptr %i, !16, !DIExpression(), !19)
  store i32 0, ptr %i, align 4, !dbg !19, !tbaa !5
  br label %do.body, !dbg !20

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %x, align 4, !dbg !21, !tbaa !5
  %cmp = icmp ne i32 %0, 1, !dbg !24
  br i1 %cmp, label %if.then, label %if.end, !dbg !24

if.then:                                          ; preds = %do.body
  store i32 2, ptr %x, align 4, !dbg !25, !tbaa !5
  br label %if.end, !dbg !26

if.end:                                           ; preds = %if.then, %do.body
  br label %do.cond, !dbg !27

do.cond:                                          ; preds = %if.end
  %1 = load i32, ptr %i, align 4, !dbg !28, !tbaa !5
  %inc = add nsw i32 %1, 1, !dbg !28
  store i32 %inc, ptr %i, align 4, !dbg !28, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %cmp1 = icmp slt i32 %inc, %2, !dbg !30
  br i1 %cmp1, label %do.body, label %do.end, !dbg !27, !llvm.loop !31

do.end:                                           ; preds = %do.cond
  %3 = load i32, ptr %x, align 4, !dbg !34, !tbaa !5
  ret i32 %3, !dbg !35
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
!9 = distinct !DISubprogram(name: "stays_one", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 19, scope: !9)
!18 = !DILocation(line: 2, column: 7, scope: !9)
!19 = !DILocation(line: 2, column: 14, scope: !9)
!20 = !DILocation(line: 3, column: 3, scope: !9)
!21 = !DILocation(line: 4, column: 9, scope: !22)
!22 = distinct !DILexicalBlock(scope: !23, file: !1, line: 4, column: 9)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 6)
!24 = !DILocation(line: 4, column: 11, scope: !22)
!25 = !DILocation(line: 4, column: 19, scope: !22)
!26 = !DILocation(line: 4, column: 17, scope: !22)
!27 = !DILocation(line: 5, column: 3, scope: !23)
!28 = !DILocation(line: 5, column: 12, scope: !9)
!29 = !DILocation(line: 5, column: 18, scope: !9)
!30 = !DILocation(line: 5, column: 16, scope: !9)
!31 = distinct !{!31, !20, !32, !33}
!32 = !DILocation(line: 5, column: 19, scope: !9)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !DILocation(line: 6, column: 10, scope: !9)
!35 = !DILocation(line: 6, column: 3, scope: !9)
