; title: A formula in place of a loop
; topic: Loops
; keywords: induction variables, scalar evolution, chains of recurrences, closed form, exit value, trip count
; pipeline: mem2reg,loop(indvars,loop-deletion)
; watch: `s` gains `k` on each iteration, and the counter tells how many there are. So its last value has a formula,
;   and then nothing needs the loop.
; try: Add `i` in place of `k`. Now the step itself grows, so `s` is no affine recurrence, and the loop stays.
; expect: +@llvm.smax | -for.body:
; try-edit: += k => += i
; try-expect: +for.body:

;| int times(int n, int k) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s += k;
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @times(i32 noundef %n, i32 noundef %k) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %k.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !19)
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !15, !DIExpression(), !20)
    #dbg_declare(ptr %s, !16, !DIExpression(), !21)
  store i32 0, ptr %s, align 4, !dbg !21, !tbaa !5
    #dbg_declare(ptr %i, !17, !DIExpression(), !22)
  store i32 0, ptr %i, align 4, !dbg !22, !tbaa !5
  br label %for.cond, !dbg !23

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !24, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !27
  br i1 %cmp, label %for.body, label %for.end, !dbg !28

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %k.addr, align 4, !dbg !29, !tbaa !5
  %3 = load i32, ptr %s, align 4, !dbg !30, !tbaa !5
  %add = add nsw i32 %3, %2, !dbg !30
  store i32 %add, ptr %s, align 4, !dbg !30, !tbaa !5
  br label %for.inc, !dbg !31

for.inc:                                          ; preds = %for.body
  %4 = load i32, ptr %i, align 4, !dbg !32, !tbaa !5
  %inc = add nsw i32 %4, 1, !dbg !32
  store i32 %inc, ptr %i, align 4, !dbg !32, !tbaa !5
  br label %for.cond, !dbg !33, !llvm.loop !34

for.end:                                          ; preds = %for.cond
  %5 = load i32, ptr %s, align 4, !dbg !37, !tbaa !5
  ret i32 %5, !dbg !38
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
!9 = distinct !DISubprogram(name: "times", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "k", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocalVariable(name: "i", scope: !18, file: !1, line: 3, type: !12)
!18 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!19 = !DILocation(line: 1, column: 15, scope: !9)
!20 = !DILocation(line: 1, column: 22, scope: !9)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 3, column: 12, scope: !18)
!23 = !DILocation(line: 3, column: 8, scope: !18)
!24 = !DILocation(line: 3, column: 19, scope: !25)
!25 = distinct !DILexicalBlock(scope: !18, file: !1, line: 3, column: 3)
!26 = !DILocation(line: 3, column: 23, scope: !25)
!27 = !DILocation(line: 3, column: 21, scope: !25)
!28 = !DILocation(line: 3, column: 3, scope: !18)
!29 = !DILocation(line: 3, column: 36, scope: !25)
!30 = !DILocation(line: 3, column: 33, scope: !25)
!31 = !DILocation(line: 3, column: 31, scope: !25)
!32 = !DILocation(line: 3, column: 27, scope: !25)
!33 = !DILocation(line: 3, column: 3, scope: !25)
!34 = distinct !{!34, !28, !35, !36}
!35 = !DILocation(line: 3, column: 36, scope: !18)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !DILocation(line: 4, column: 10, scope: !9)
!38 = !DILocation(line: 4, column: 3, scope: !9)
