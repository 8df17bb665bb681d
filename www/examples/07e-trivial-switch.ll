; title: Cases that leave the loop
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, trivial unswitching
; pipeline: mem2reg,simple-loop-unswitch
; watch: Cases 0 and 1 of the switch on `op` leave the loop, and they move to a new switch in front of it.
;   Case 2 stays behind in a smaller switch.
; try: Switch on `n` in place of `op`. It changes in every iteration, so nothing can move.
; expect: +entry: switch i32 %op | +label %sw.epilog [ i32 2, label %sw.bb2 ] | -do.body.us:
; try-edit: switch (op) => switch (n)
; try-expect: -entry.split

;| void dot(void), halt(void);
;|
;| void send(int op, int n) {
;|   do {
;|     switch (op) {
;|       case 0: return;
;|       case 1: halt(); return;
;|       case 2: dot();
;|     }
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @send(i32 noundef %op, i32 noundef %n) #0 !dbg !9 {
entry:
  %op.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %op, ptr %op.addr, align 4, !tbaa !5
    #dbg_declare(ptr %op.addr, !14, !DIExpression(), !16)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !17)
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %op.addr, align 4, !dbg !19, !tbaa !5
  switch i32 %0, label %sw.epilog [
    i32 0, label %sw.bb
    i32 1, label %sw.bb1
    i32 2, label %sw.bb2
  ], !dbg !21

sw.bb:                                            ; preds = %do.body
  br label %do.end, !dbg !22

sw.bb1:                                           ; preds = %do.body
  call void @halt(), !dbg !24
  br label %do.end, !dbg !25

sw.bb2:                                           ; preds = %do.body
  call void @dot(), !dbg !26
  br label %sw.epilog, !dbg !27

sw.epilog:                                        ; preds = %sw.bb2, %do.body
  br label %do.cond, !dbg !28

do.cond:                                          ; preds = %sw.epilog
  %1 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %dec = add nsw i32 %1, -1, !dbg !29
  store i32 %dec, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !30
  br i1 %cmp, label %do.body, label %do.end, !dbg !28, !llvm.loop !31

do.end:                                           ; preds = %sw.bb, %sw.bb1, %do.cond
  ret void, !dbg !34
}

declare void @halt() #1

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
!9 = distinct !DISubprogram(name: "send", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "op", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 15, scope: !9)
!17 = !DILocation(line: 3, column: 23, scope: !9)
!18 = !DILocation(line: 4, column: 3, scope: !9)
!19 = !DILocation(line: 5, column: 13, scope: !20)
!20 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!21 = !DILocation(line: 5, column: 5, scope: !20)
!22 = !DILocation(line: 6, column: 15, scope: !23)
!23 = distinct !DILexicalBlock(scope: !20, file: !1, line: 5, column: 17)
!24 = !DILocation(line: 7, column: 15, scope: !23)
!25 = !DILocation(line: 7, column: 23, scope: !23)
!26 = !DILocation(line: 8, column: 15, scope: !23)
!27 = !DILocation(line: 9, column: 5, scope: !23)
!28 = !DILocation(line: 10, column: 3, scope: !20)
!29 = !DILocation(line: 10, column: 12, scope: !9)
!30 = !DILocation(line: 10, column: 16, scope: !9)
!31 = distinct !{!31, !18, !32, !33}
!32 = !DILocation(line: 10, column: 19, scope: !9)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !DILocation(line: 11, column: 1, scope: !9)
