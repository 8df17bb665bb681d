; title: What every path must pass
; topic: SSA form
; keywords: dominators, dominance, dominator tree, data-flow equations, intersection
; pipeline: dominators
; watch: A block is dominated by itself, and by whatever dominates all its predecessors. The back edge starts as the
;   full set, so it takes nothing away.
; try: Set the option `order` to `postorder`, which runs against the flow. The dominators are the same, but they take
;   more rounds.
; expect: -Round 3
; try-pipeline: dominators<order=postorder>
; try-expect: +Round 3

;| int steps(int n) {
;|   int k = 0;
;|   while (n > 1) {
;|     if (n & 1) n = n - 1;
;|     n = n / 2;
;|     k++;
;|   }
;|   return k;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @steps(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %k = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %k, !15, !DIExpression(), !17)
  store i32 0, ptr %k, align 4, !dbg !17, !tbaa !5
  br label %while.cond, !dbg !18

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !19, !tbaa !5
  %cmp = icmp sgt i32 %0, 1, !dbg !20
  br i1 %cmp, label %while.body, label %while.end, !dbg !18

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %and = and i32 %1, 1, !dbg !24
  %tobool = icmp ne i32 %and, 0, !dbg !24
  br i1 %tobool, label %if.then, label %if.end, !dbg !24

if.then:                                          ; preds = %while.body
  %2 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %sub = sub nsw i32 %2, 1, !dbg !26
  store i32 %sub, ptr %n.addr, align 4, !dbg !27, !tbaa !5
  br label %if.end, !dbg !28

if.end:                                           ; preds = %if.then, %while.body
  %3 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %div = sdiv i32 %3, 2, !dbg !30
  store i32 %div, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %4 = load i32, ptr %k, align 4, !dbg !32, !tbaa !5
  %inc = add nsw i32 %4, 1, !dbg !32
  store i32 %inc, ptr %k, align 4, !dbg !32, !tbaa !5
  br label %while.cond, !dbg !18, !llvm.loop !33

while.end:                                        ; preds = %while.cond
  %5 = load i32, ptr %k, align 4, !dbg !36, !tbaa !5
  ret i32 %5, !dbg !37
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
!9 = distinct !DISubprogram(name: "steps", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "k", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocation(line: 1, column: 15, scope: !9)
!17 = !DILocation(line: 2, column: 7, scope: !9)
!18 = !DILocation(line: 3, column: 3, scope: !9)
!19 = !DILocation(line: 3, column: 10, scope: !9)
!20 = !DILocation(line: 3, column: 12, scope: !9)
!21 = !DILocation(line: 4, column: 9, scope: !22)
!22 = distinct !DILexicalBlock(scope: !23, file: !1, line: 4, column: 9)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!24 = !DILocation(line: 4, column: 11, scope: !22)
!25 = !DILocation(line: 4, column: 20, scope: !22)
!26 = !DILocation(line: 4, column: 22, scope: !22)
!27 = !DILocation(line: 4, column: 18, scope: !22)
!28 = !DILocation(line: 4, column: 16, scope: !22)
!29 = !DILocation(line: 5, column: 9, scope: !23)
!30 = !DILocation(line: 5, column: 11, scope: !23)
!31 = !DILocation(line: 5, column: 7, scope: !23)
!32 = !DILocation(line: 6, column: 6, scope: !23)
!33 = distinct !{!33, !18, !34, !35}
!34 = !DILocation(line: 7, column: 3, scope: !9)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !DILocation(line: 8, column: 10, scope: !9)
!37 = !DILocation(line: 8, column: 3, scope: !9)
