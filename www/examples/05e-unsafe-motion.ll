; title: Why a division may not move
; topic: Redundancy
; keywords: safety of code motion, speculation, anticipation, loop-invariant code, down-safety, division by zero
; pipeline: mem2reg,lazy-code-motion
; watch: `a / b` is the same on each iteration. But the loop may not run at all, and then `b` may be 0. So the
;   division is not anticipated before the loop, and stays in it.
; try: Add `loop-rotate` before `lazy-code-motion`. A guard now tests `n` first, and behind it the division is sure to
;   run.
; expect: +lcm.stays | -lcm.insert
; try-pipeline: mem2reg,loop-rotate,lazy-code-motion
; try-expect: +lcm.insert

;| int shares(int a, int b, int n) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s ^= a / b;
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @shares(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !20)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !21)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !22)
    #dbg_declare(ptr %s, !17, !DIExpression(), !23)
  store i32 0, ptr %s, align 4, !dbg !23, !tbaa !5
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
  %div = sdiv i32 %2, %3, !dbg !33
  %4 = load i32, ptr %s, align 4, !dbg !34, !tbaa !5
  %xor = xor i32 %4, %div, !dbg !34
  store i32 %xor, ptr %s, align 4, !dbg !34, !tbaa !5
  br label %for.inc, !dbg !35

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !36, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !36
  store i32 %inc, ptr %i, align 4, !dbg !36, !tbaa !5
  br label %for.cond, !dbg !37, !llvm.loop !38

for.end:                                          ; preds = %for.cond
  %6 = load i32, ptr %s, align 4, !dbg !41, !tbaa !5
  ret i32 %6, !dbg !42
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
!9 = distinct !DISubprogram(name: "shares", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "i", scope: !19, file: !1, line: 3, type: !12)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!20 = !DILocation(line: 1, column: 16, scope: !9)
!21 = !DILocation(line: 1, column: 23, scope: !9)
!22 = !DILocation(line: 1, column: 30, scope: !9)
!23 = !DILocation(line: 2, column: 7, scope: !9)
!24 = !DILocation(line: 3, column: 12, scope: !19)
!25 = !DILocation(line: 3, column: 8, scope: !19)
!26 = !DILocation(line: 3, column: 19, scope: !27)
!27 = distinct !DILexicalBlock(scope: !19, file: !1, line: 3, column: 3)
!28 = !DILocation(line: 3, column: 23, scope: !27)
!29 = !DILocation(line: 3, column: 21, scope: !27)
!30 = !DILocation(line: 3, column: 3, scope: !19)
!31 = !DILocation(line: 3, column: 36, scope: !27)
!32 = !DILocation(line: 3, column: 40, scope: !27)
!33 = !DILocation(line: 3, column: 38, scope: !27)
!34 = !DILocation(line: 3, column: 33, scope: !27)
!35 = !DILocation(line: 3, column: 31, scope: !27)
!36 = !DILocation(line: 3, column: 27, scope: !27)
!37 = !DILocation(line: 3, column: 3, scope: !27)
!38 = distinct !{!38, !30, !39, !40}
!39 = !DILocation(line: 3, column: 40, scope: !19)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !DILocation(line: 4, column: 10, scope: !9)
!42 = !DILocation(line: 4, column: 3, scope: !9)
