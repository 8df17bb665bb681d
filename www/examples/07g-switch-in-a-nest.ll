; title: A switch in a loop nest
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, nested loops
; pipeline: mem2reg,simple-loop-unswitch<nontrivial>
; watch: `op` changes in neither loop. The switch leaves the inner loop first and then the outer one, so the
;   whole nest is copied. Cases that go to the same block share a copy.
; try: Switch on `rows` in place of `op`. The outer loop changes it, so the switch leaves only the inner loop.
; expect: +entry: switch i32 %op | +do.body.us: | +do.body1.us.us:
; try-edit: switch (op) => switch (rows)
; try-expect: +do.body1.us: | -do.body.us:

;| void dot(void);
;|
;| void fill(int op, int rows) {
;|   do {
;|     int cols = 3;
;|     do {
;|       switch (op) { case 1: case 2: dot(); }
;|     } while (--cols > 0);
;|   } while (--rows > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @fill(i32 noundef %op, i32 noundef %rows) #0 !dbg !9 {
entry:
  %op.addr = alloca i32, align 4
  %rows.addr = alloca i32, align 4
  %cols = alloca i32, align 4
  store i32 %op, ptr %op.addr, align 4, !tbaa !5
    #dbg_declare(ptr %op.addr, !14, !DIExpression(), !18)
  store i32 %rows, ptr %rows.addr, align 4, !tbaa !5
    #dbg_declare(ptr %rows.addr, !15, !DIExpression(), !19)
  br label %do.body, !dbg !20

do.body:                                          ; preds = %do.cond2, %entry
    #dbg_declare(ptr %cols, !16, !DIExpression(), !21)
  store i32 3, ptr %cols, align 4, !dbg !21, !tbaa !5
  br label %do.body1, !dbg !22

do.body1:                                         ; preds = %do.cond, %do.body
  %0 = load i32, ptr %op.addr, align 4, !dbg !23, !tbaa !5
  switch i32 %0, label %sw.epilog [
    i32 1, label %sw.bb
    i32 2, label %sw.bb
  ], !dbg !25

sw.bb:                                            ; preds = %do.body1, %do.body1
  call void @dot(), !dbg !26
  br label %sw.epilog, !dbg !28

sw.epilog:                                        ; preds = %sw.bb, %do.body1
  br label %do.cond, !dbg !29

do.cond:                                          ; preds = %sw.epilog
  %1 = load i32, ptr %cols, align 4, !dbg !30, !tbaa !5
  %dec = add nsw i32 %1, -1, !dbg !30
  store i32 %dec, ptr %cols, align 4, !dbg !30, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !31
  br i1 %cmp, label %do.body1, label %do.end, !dbg !29, !llvm.loop !32

do.end:                                           ; preds = %do.cond
  br label %do.cond2, !dbg !35

do.cond2:                                         ; preds = %do.end
  %2 = load i32, ptr %rows.addr, align 4, !dbg !36, !tbaa !5
  %dec3 = add nsw i32 %2, -1, !dbg !36
  store i32 %dec3, ptr %rows.addr, align 4, !dbg !36, !tbaa !5
  %cmp4 = icmp sgt i32 %dec3, 0, !dbg !37
  br i1 %cmp4, label %do.body, label %do.end5, !dbg !35, !llvm.loop !38

do.end5:                                          ; preds = %do.cond2
  ret void, !dbg !40
}

declare void @dot() #1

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
!9 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "op", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "rows", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "cols", scope: !17, file: !1, line: 5, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!18 = !DILocation(line: 3, column: 15, scope: !9)
!19 = !DILocation(line: 3, column: 23, scope: !9)
!20 = !DILocation(line: 4, column: 3, scope: !9)
!21 = !DILocation(line: 5, column: 9, scope: !17)
!22 = !DILocation(line: 6, column: 5, scope: !17)
!23 = !DILocation(line: 7, column: 15, scope: !24)
!24 = distinct !DILexicalBlock(scope: !17, file: !1, line: 6, column: 8)
!25 = !DILocation(line: 7, column: 7, scope: !24)
!26 = !DILocation(line: 7, column: 37, scope: !27)
!27 = distinct !DILexicalBlock(scope: !24, file: !1, line: 7, column: 19)
!28 = !DILocation(line: 7, column: 44, scope: !27)
!29 = !DILocation(line: 8, column: 5, scope: !24)
!30 = !DILocation(line: 8, column: 14, scope: !17)
!31 = !DILocation(line: 8, column: 21, scope: !17)
!32 = distinct !{!32, !22, !33, !34}
!33 = !DILocation(line: 8, column: 24, scope: !17)
!34 = !{!"llvm.loop.mustprogress"}
!35 = !DILocation(line: 9, column: 3, scope: !17)
!36 = !DILocation(line: 9, column: 12, scope: !9)
!37 = !DILocation(line: 9, column: 19, scope: !9)
!38 = distinct !{!38, !20, !39, !34}
!39 = !DILocation(line: 9, column: 22, scope: !9)
!40 = !DILocation(line: 10, column: 1, scope: !9)
