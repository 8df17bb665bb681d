; title: Four rules tidy a graph
; topic: Branches and unswitching
; keywords: control-flow graph (CFG) simplification, unreachable code elimination, branch folding, basic block
;   merging, straightening, if-conversion, jump optimization
; pipeline: mem2reg,simplifycfg
; watch: `debug` is 0, so the switch becomes a jump, which makes the call of `trace` unreachable. The two arms
;   of `?:` become a select, which picks a value without a jump, and what is left is one straight line.
; try: Turn speculate-blocks off in the settings of simplifycfg, and the branch on `x < 0` stays.
; expect: +select i1 | -br i1 | -br label | -call void @trace
; try-pipeline: mem2reg,simplifycfg<no-speculate-blocks>
; try-expect: -select i1 | +br i1

;| void trace(int);
;|
;| int magnitude(int x) {
;|   int debug = 0;
;|   switch (debug) {
;|     case 1: trace(x);
;|   }
;|   return x < 0 ? -x : x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @magnitude(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %debug = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %debug, !15, !DIExpression(), !17)
  store i32 0, ptr %debug, align 4, !dbg !17, !tbaa !5
  %0 = load i32, ptr %debug, align 4, !dbg !18, !tbaa !5
  switch i32 %0, label %sw.epilog [
    i32 1, label %sw.bb
  ], !dbg !19

sw.bb:                                            ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !20, !tbaa !5
  call void @trace(i32 noundef %1), !dbg !22
  br label %sw.epilog, !dbg !23

sw.epilog:                                        ; preds = %sw.bb, %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !24, !tbaa !5
  %cmp = icmp slt i32 %2, 0, !dbg !25
  br i1 %cmp, label %cond.true, label %cond.false, !dbg !24

cond.true:                                        ; preds = %sw.epilog
  %3 = load i32, ptr %x.addr, align 4, !dbg !26, !tbaa !5
  %sub = sub nsw i32 0, %3, !dbg !27
  br label %cond.end, !dbg !24

cond.false:                                       ; preds = %sw.epilog
  %4 = load i32, ptr %x.addr, align 4, !dbg !28, !tbaa !5
  br label %cond.end, !dbg !24

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %sub, %cond.true ], [ %4, %cond.false ], !dbg !24
  ret i32 %cond, !dbg !29
}

declare void @trace(i32 noundef) #1

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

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
!9 = distinct !DISubprogram(name: "magnitude", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "debug", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocation(line: 3, column: 19, scope: !9)
!17 = !DILocation(line: 4, column: 7, scope: !9)
!18 = !DILocation(line: 5, column: 11, scope: !9)
!19 = !DILocation(line: 5, column: 3, scope: !9)
!20 = !DILocation(line: 6, column: 19, scope: !21)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 18)
!22 = !DILocation(line: 6, column: 13, scope: !21)
!23 = !DILocation(line: 7, column: 3, scope: !21)
!24 = !DILocation(line: 8, column: 10, scope: !9)
!25 = !DILocation(line: 8, column: 12, scope: !9)
!26 = !DILocation(line: 8, column: 19, scope: !9)
!27 = !DILocation(line: 8, column: 18, scope: !9)
!28 = !DILocation(line: 8, column: 23, scope: !9)
!29 = !DILocation(line: 8, column: 3, scope: !9)
