; title: A cycle with two entries
; topic: SSA form
; keywords: irreducible graph, reducibility, natural loop, back edge, goto, dominators
; pipeline: dominators,mem2reg,licm
; watch: The `goto` enters the cycle in its middle, so neither `top` nor `mid` dominates the other. The cycle is no
;   natural loop: it has no header, and `licm` leaves `k * k` where it is.
; try: Delete the first `goto`. Now `top` dominates the cycle, which makes it a loop, and `k * k` is hoisted.
; expect: -licm.hoist
; try-edit: if (n & 1) goto mid; =>
; try-edit: mid: =>
; try-expect: +licm.hoist

;| int tangle(int n, int k) {
;|   int s = 0;
;|   if (n & 1) goto mid;
;| top:
;|   s += k * k;
;| mid:
;|   n = n / 2;
;|   if (n > 0) goto top;
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @tangle(i32 noundef %n, i32 noundef %k) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %k.addr = alloca i32, align 4
  %s = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !19)
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !15, !DIExpression(), !20)
    #dbg_declare(ptr %s, !16, !DIExpression(), !21)
  store i32 0, ptr %s, align 4, !dbg !21, !tbaa !5
  %0 = load i32, ptr %n.addr, align 4, !dbg !22, !tbaa !5
  %and = and i32 %0, 1, !dbg !24
  %tobool = icmp ne i32 %and, 0, !dbg !24
  br i1 %tobool, label %if.then, label %if.end, !dbg !24

if.then:                                          ; preds = %entry
  br label %mid, !dbg !25

if.end:                                           ; preds = %entry
  br label %top, !dbg !26

top:                                              ; preds = %if.then1, %if.end
    #dbg_label(!17, !27)
  %1 = load i32, ptr %k.addr, align 4, !dbg !28, !tbaa !5
  %2 = load i32, ptr %k.addr, align 4, !dbg !29, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !30
  %3 = load i32, ptr %s, align 4, !dbg !31, !tbaa !5
  %add = add nsw i32 %3, %mul, !dbg !31
  store i32 %add, ptr %s, align 4, !dbg !31, !tbaa !5
  br label %mid, !dbg !32

mid:                                              ; preds = %top, %if.then
    #dbg_label(!18, !33)
  %4 = load i32, ptr %n.addr, align 4, !dbg !34, !tbaa !5
  %div = sdiv i32 %4, 2, !dbg !35
  store i32 %div, ptr %n.addr, align 4, !dbg !36, !tbaa !5
  %5 = load i32, ptr %n.addr, align 4, !dbg !37, !tbaa !5
  %cmp = icmp sgt i32 %5, 0, !dbg !39
  br i1 %cmp, label %if.then1, label %if.end2, !dbg !39

if.then1:                                         ; preds = %mid
  br label %top, !dbg !40

if.end2:                                          ; preds = %mid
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
!9 = distinct !DISubprogram(name: "tangle", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "k", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILabel(scope: !9, name: "top", file: !1, line: 4, column: 1)
!18 = !DILabel(scope: !9, name: "mid", file: !1, line: 6, column: 1)
!19 = !DILocation(line: 1, column: 16, scope: !9)
!20 = !DILocation(line: 1, column: 23, scope: !9)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 3, column: 7, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!24 = !DILocation(line: 3, column: 9, scope: !23)
!25 = !DILocation(line: 3, column: 14, scope: !23)
!26 = !DILocation(line: 3, column: 11, scope: !23)
!27 = !DILocation(line: 4, column: 1, scope: !9)
!28 = !DILocation(line: 5, column: 8, scope: !9)
!29 = !DILocation(line: 5, column: 12, scope: !9)
!30 = !DILocation(line: 5, column: 10, scope: !9)
!31 = !DILocation(line: 5, column: 5, scope: !9)
!32 = !DILocation(line: 5, column: 3, scope: !9)
!33 = !DILocation(line: 6, column: 1, scope: !9)
!34 = !DILocation(line: 7, column: 7, scope: !9)
!35 = !DILocation(line: 7, column: 9, scope: !9)
!36 = !DILocation(line: 7, column: 5, scope: !9)
!37 = !DILocation(line: 8, column: 7, scope: !38)
!38 = distinct !DILexicalBlock(scope: !9, file: !1, line: 8, column: 7)
!39 = !DILocation(line: 8, column: 9, scope: !38)
!40 = !DILocation(line: 8, column: 14, scope: !38)
!41 = !DILocation(line: 9, column: 10, scope: !9)
!42 = !DILocation(line: 9, column: 3, scope: !9)
