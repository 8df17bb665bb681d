; title: Your first optimization
; topic: Local optimization
; keywords: introduction, tutorial, basic block, edge, control-flow graph (CFG), loop-invariant code motion
; pipeline: mem2reg,licm
; watch: Each box is a block: code that always runs from its top to its bottom. Each arrow is an edge: a way
;   to get from one block to the next. The edge from `for.inc` back to `for.cond` makes the loop, which
;   computes the same `a * b / 2` each time round.
; try: In the C, change `a * b` to `a * i`. The product is then new each time round, so it must stay in the
;   loop.
; note licm.hoist: `a` and `b` never change in the loop, so this can be computed once, before it. A φ picks a
;   variable's value by the edge that was taken: `i` is 0 at first, and later what `i++` made of it.
; expect: +licm.hoist | +entry: %mul = mul nsw i32 %a, %b %div = sdiv i32 %mul, 2 br
; try-edit: a * b => a * i
; try-expect: -licm.hoist

;| int total(int a, int b, int n) {
;|   int sum = 0;
;|   for (int i = 0; i < n; i++)
;|     sum += a * b / 2;
;|   return sum;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @total(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %sum = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !20)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !21)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !22)
    #dbg_declare(ptr %sum, !17, !DIExpression(), !23)
  store i32 0, ptr %sum, align 4, !dbg !23, !tbaa !5
    #dbg_declare(ptr %i, !18, !DIExpression(), !24)
  store i32 0, ptr %i, align 4, !dbg !24, !tbaa !5
  br label %for.cond, !dbg !25

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !26, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !28, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !29
  br i1 %cmp, label %for.body, label %for.end, !dbg !30

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %a.addr, align 4, !dbg !31, !tbaa !5
  %3 = load i32, ptr %b.addr, align 4, !dbg !32, !tbaa !5
  %mul = mul nsw i32 %2, %3, !dbg !33
  %div = sdiv i32 %mul, 2, !dbg !34
  %4 = load i32, ptr %sum, align 4, !dbg !35, !tbaa !5
  %add = add nsw i32 %4, %div, !dbg !35
  store i32 %add, ptr %sum, align 4, !dbg !35, !tbaa !5
  br label %for.inc, !dbg !36

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !37, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !37
  store i32 %inc, ptr %i, align 4, !dbg !37, !tbaa !5
  br label %for.cond, !dbg !38, !llvm.loop !39

for.end:                                          ; preds = %for.cond
  %6 = load i32, ptr %sum, align 4, !dbg !42, !tbaa !5
  ret i32 %6, !dbg !43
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
!9 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "sum", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "i", scope: !19, file: !1, line: 3, type: !12)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!20 = !DILocation(line: 1, column: 15, scope: !9)
!21 = !DILocation(line: 1, column: 22, scope: !9)
!22 = !DILocation(line: 1, column: 29, scope: !9)
!23 = !DILocation(line: 2, column: 7, scope: !9)
!24 = !DILocation(line: 3, column: 12, scope: !19)
!25 = !DILocation(line: 3, column: 8, scope: !19)
!26 = !DILocation(line: 3, column: 19, scope: !27)
!27 = distinct !DILexicalBlock(scope: !19, file: !1, line: 3, column: 3)
!28 = !DILocation(line: 3, column: 23, scope: !27)
!29 = !DILocation(line: 3, column: 21, scope: !27)
!30 = !DILocation(line: 3, column: 3, scope: !19)
!31 = !DILocation(line: 4, column: 12, scope: !27)
!32 = !DILocation(line: 4, column: 16, scope: !27)
!33 = !DILocation(line: 4, column: 14, scope: !27)
!34 = !DILocation(line: 4, column: 18, scope: !27)
!35 = !DILocation(line: 4, column: 9, scope: !27)
!36 = !DILocation(line: 4, column: 5, scope: !27)
!37 = !DILocation(line: 3, column: 27, scope: !27)
!38 = !DILocation(line: 3, column: 3, scope: !27)
!39 = distinct !{!39, !30, !40, !41}
!40 = !DILocation(line: 4, column: 20, scope: !19)
!41 = !{!"llvm.loop.mustprogress"}
!42 = !DILocation(line: 5, column: 10, scope: !9)
!43 = !DILocation(line: 5, column: 3, scope: !9)
