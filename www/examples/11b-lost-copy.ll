; title: Out of SSA: the lost copy
; topic: Registers
; keywords: SSA destruction, lost-copy problem, critical edge, edge splitting, copy propagation
; pipeline: mem2reg,simplifycfg,out-of-ssa
; watch: After `mem2reg` the `return` uses the phi of `x` itself. A copy at the end of the loop would overwrite it on
;   the way out too, so the back edge gets a block of its own.
; try: Return `x` in place of `old`. The old value is no longer needed, so nothing could be lost.
; expect: +out-of-ssa.lost-copy
; try-edit: return old => return x
; try-expect: -out-of-ssa.lost-copy

;| int below(int n) {
;|   int x = 1, old;
;|   do {
;|     old = x;
;|     x = x * 2;
;|   } while (x < (n & 255));
;|   return old;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @below(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %old = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !17)
    #dbg_declare(ptr %x, !15, !DIExpression(), !18)
  store i32 1, ptr %x, align 4, !dbg !18, !tbaa !5
    #dbg_declare(ptr %old, !16, !DIExpression(), !19)
  br label %do.body, !dbg !20

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %x, align 4, !dbg !21, !tbaa !5
  store i32 %0, ptr %old, align 4, !dbg !23, !tbaa !5
  %1 = load i32, ptr %x, align 4, !dbg !24, !tbaa !5
  %mul = mul nsw i32 %1, 2, !dbg !25
  store i32 %mul, ptr %x, align 4, !dbg !26, !tbaa !5
  br label %do.cond, !dbg !27

do.cond:                                          ; preds = %do.body
  %2 = load i32, ptr %x, align 4, !dbg !28, !tbaa !5
  %3 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %and = and i32 %3, 255, !dbg !30
  %cmp = icmp slt i32 %2, %and, !dbg !31
  br i1 %cmp, label %do.body, label %do.end, !dbg !27, !llvm.loop !32

do.end:                                           ; preds = %do.cond
  %4 = load i32, ptr %old, align 4, !dbg !35, !tbaa !5
  ret i32 %4, !dbg !36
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
!9 = distinct !DISubprogram(name: "below", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "old", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 15, scope: !9)
!18 = !DILocation(line: 2, column: 7, scope: !9)
!19 = !DILocation(line: 2, column: 14, scope: !9)
!20 = !DILocation(line: 3, column: 3, scope: !9)
!21 = !DILocation(line: 4, column: 11, scope: !22)
!22 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 6)
!23 = !DILocation(line: 4, column: 9, scope: !22)
!24 = !DILocation(line: 5, column: 9, scope: !22)
!25 = !DILocation(line: 5, column: 11, scope: !22)
!26 = !DILocation(line: 5, column: 7, scope: !22)
!27 = !DILocation(line: 6, column: 3, scope: !22)
!28 = !DILocation(line: 6, column: 12, scope: !9)
!29 = !DILocation(line: 6, column: 17, scope: !9)
!30 = !DILocation(line: 6, column: 19, scope: !9)
!31 = !DILocation(line: 6, column: 14, scope: !9)
!32 = distinct !{!32, !20, !33, !34}
!33 = !DILocation(line: 6, column: 25, scope: !9)
!34 = !{!"llvm.loop.mustprogress"}
!35 = !DILocation(line: 7, column: 10, scope: !9)
!36 = !DILocation(line: 7, column: 3, scope: !9)
