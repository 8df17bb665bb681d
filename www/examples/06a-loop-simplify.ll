; title: A loop gets into shape
; topic: Loops
; keywords: natural loop, loop canonicalization, canonical form, normal form, preheader, back edge, dedicated
;   exits
; pipeline: mem2reg,loop-simplify
; watch: The loop at `top` is entered from two blocks, and two edges lead back to it. The pass gives it one
;   block to enter by, its preheader, and one back edge. The Loop nest overlay names the parts.
; try: Delete the first `if`. The loop is then entered from one block, which already is a preheader.
; expect: +top.preheader: | +top.backedge:
; try-edit: if (n >= 0) goto top; =>
; try-expect: -top.preheader: | +top.backedge:

;| int shrink(int n) {
;|   if (n >= 0) goto top;
;|   n = -n;
;| top:
;|   if (n > 99) { n /= 10; goto top; }
;|   if (n > 9) { n -= 9; goto top; }
;|   return n;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @shrink(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
  %0 = load i32, ptr %n.addr, align 4, !dbg !17, !tbaa !5
  %cmp = icmp sge i32 %0, 0, !dbg !19
  br i1 %cmp, label %if.then, label %if.end, !dbg !19

if.then:                                          ; preds = %entry
  br label %top, !dbg !20

if.end:                                           ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %sub = sub nsw i32 0, %1, !dbg !22
  store i32 %sub, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  br label %top, !dbg !24

top:                                              ; preds = %if.then5, %if.then2, %if.end, %if.then
    #dbg_label(!15, !25)
  %2 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %cmp1 = icmp sgt i32 %2, 99, !dbg !28
  br i1 %cmp1, label %if.then2, label %if.end3, !dbg !28

if.then2:                                         ; preds = %top
  %3 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %div = sdiv i32 %3, 10, !dbg !29
  store i32 %div, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  br label %top, !dbg !31

if.end3:                                          ; preds = %top
  %4 = load i32, ptr %n.addr, align 4, !dbg !32, !tbaa !5
  %cmp4 = icmp sgt i32 %4, 9, !dbg !34
  br i1 %cmp4, label %if.then5, label %if.end7, !dbg !34

if.then5:                                         ; preds = %if.end3
  %5 = load i32, ptr %n.addr, align 4, !dbg !35, !tbaa !5
  %sub6 = sub nsw i32 %5, 9, !dbg !35
  store i32 %sub6, ptr %n.addr, align 4, !dbg !35, !tbaa !5
  br label %top, !dbg !37

if.end7:                                          ; preds = %if.end3
  %6 = load i32, ptr %n.addr, align 4, !dbg !38, !tbaa !5
  ret i32 %6, !dbg !39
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
!9 = distinct !DISubprogram(name: "shrink", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILabel(scope: !9, name: "top", file: !1, line: 4, column: 1)
!16 = !DILocation(line: 1, column: 16, scope: !9)
!17 = !DILocation(line: 2, column: 7, scope: !18)
!18 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 7)
!19 = !DILocation(line: 2, column: 9, scope: !18)
!20 = !DILocation(line: 2, column: 15, scope: !18)
!21 = !DILocation(line: 3, column: 8, scope: !9)
!22 = !DILocation(line: 3, column: 7, scope: !9)
!23 = !DILocation(line: 3, column: 5, scope: !9)
!24 = !DILocation(line: 3, column: 3, scope: !9)
!25 = !DILocation(line: 4, column: 1, scope: !9)
!26 = !DILocation(line: 5, column: 7, scope: !27)
!27 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!28 = !DILocation(line: 5, column: 9, scope: !27)
!29 = !DILocation(line: 5, column: 19, scope: !30)
!30 = distinct !DILexicalBlock(scope: !27, file: !1, line: 5, column: 15)
!31 = !DILocation(line: 5, column: 26, scope: !30)
!32 = !DILocation(line: 6, column: 7, scope: !33)
!33 = distinct !DILexicalBlock(scope: !9, file: !1, line: 6, column: 7)
!34 = !DILocation(line: 6, column: 9, scope: !33)
!35 = !DILocation(line: 6, column: 18, scope: !36)
!36 = distinct !DILexicalBlock(scope: !33, file: !1, line: 6, column: 14)
!37 = !DILocation(line: 6, column: 24, scope: !36)
!38 = !DILocation(line: 7, column: 10, scope: !9)
!39 = !DILocation(line: 7, column: 3, scope: !9)
