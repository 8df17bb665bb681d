; title: A worklist saves visits
; topic: Data-flow analysis
; keywords: worklist algorithm, iteration order, reverse postorder, convergence, bit vectors
; pipeline: live-variables<bit-vectors;order=worklist>
; watch: A block is only visited again if a set that it reads has changed. Each set is shown as bits, as a compiler
;   keeps it. The last step counts the visits of each order.
; try: Set the option `order` to `postorder`. Every block is now visited in every round, even in the last, which
;   changes nothing.
; expect: -Round 1
; try-pipeline: live-variables<bit-vectors>
; try-expect: +Round 1

;| int gcd(int a, int b) {
;|   while (b != 0) {
;|     int r = a % b;
;|     a = b;
;|     b = r;
;|   }
;|   return a;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @gcd(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %r = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !18)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !19)
  br label %while.cond, !dbg !20

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %b.addr, align 4, !dbg !21, !tbaa !5
  %cmp = icmp ne i32 %0, 0, !dbg !22
  br i1 %cmp, label %while.body, label %while.end, !dbg !20

while.body:                                       ; preds = %while.cond
    #dbg_declare(ptr %r, !16, !DIExpression(), !23)
  %1 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  %rem = srem i32 %1, %2, !dbg !26
  store i32 %rem, ptr %r, align 4, !dbg !23, !tbaa !5
  %3 = load i32, ptr %b.addr, align 4, !dbg !27, !tbaa !5
  store i32 %3, ptr %a.addr, align 4, !dbg !28, !tbaa !5
  %4 = load i32, ptr %r, align 4, !dbg !29, !tbaa !5
  store i32 %4, ptr %b.addr, align 4, !dbg !30, !tbaa !5
  br label %while.cond, !dbg !20, !llvm.loop !31

while.end:                                        ; preds = %while.cond
  %5 = load i32, ptr %a.addr, align 4, !dbg !34, !tbaa !5
  ret i32 %5, !dbg !35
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
!9 = distinct !DISubprogram(name: "gcd", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "r", scope: !17, file: !1, line: 3, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 18)
!18 = !DILocation(line: 1, column: 13, scope: !9)
!19 = !DILocation(line: 1, column: 20, scope: !9)
!20 = !DILocation(line: 2, column: 3, scope: !9)
!21 = !DILocation(line: 2, column: 10, scope: !9)
!22 = !DILocation(line: 2, column: 12, scope: !9)
!23 = !DILocation(line: 3, column: 9, scope: !17)
!24 = !DILocation(line: 3, column: 13, scope: !17)
!25 = !DILocation(line: 3, column: 17, scope: !17)
!26 = !DILocation(line: 3, column: 15, scope: !17)
!27 = !DILocation(line: 4, column: 9, scope: !17)
!28 = !DILocation(line: 4, column: 7, scope: !17)
!29 = !DILocation(line: 5, column: 9, scope: !17)
!30 = !DILocation(line: 5, column: 7, scope: !17)
!31 = distinct !{!31, !20, !32, !33}
!32 = !DILocation(line: 6, column: 3, scope: !9)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !DILocation(line: 7, column: 10, scope: !9)
!35 = !DILocation(line: 7, column: 3, scope: !9)
