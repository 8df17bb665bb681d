; title: Reaching definitions
; topic: Data-flow analysis
; task: Find the assignments that reach each block. A fact is a set of their names, such as `"d1"`. An assignment
;   generates itself, and kills all others to its variable.
; answer: analysis
; goal: facts == reaching-definitions
; starter: const direction = "forward";
; starter: const boundary = new Set();
; starter: const start = new Set();
; starter:
; starter: function meet(a, b) {
; starter:   return a.union(b);
; starter: }
; starter:
; starter: function transfer(block, fact) {
; starter:   for (const inst of block.instructions) {
; starter:     // Use inst.writes, inst.definition
; starter:     // and fn.instructions.
; starter:   }
; starter:   return fact;
; starter: }

;| int clamp(int x, int n) {
;|   int y = 0;
;|   while (n > 0) {
;|     if (x > n) y = n;
;|     n = n - 1;
;|   }
;|   return y;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @clamp(i32 noundef %x, i32 noundef %n) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %y = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !17)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !18)
    #dbg_declare(ptr %y, !16, !DIExpression(), !19)
  store i32 0, ptr %y, align 4, !dbg !19, !tbaa !5
  br label %while.cond, !dbg !20

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !22
  br i1 %cmp, label %while.body, label %while.end, !dbg !20

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %x.addr, align 4, !dbg !23, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %cmp1 = icmp sgt i32 %1, %2, !dbg !27
  br i1 %cmp1, label %if.then, label %if.end, !dbg !27

if.then:                                          ; preds = %while.body
  %3 = load i32, ptr %n.addr, align 4, !dbg !28, !tbaa !5
  store i32 %3, ptr %y, align 4, !dbg !29, !tbaa !5
  br label %if.end, !dbg !30

if.end:                                           ; preds = %if.then, %while.body
  %4 = load i32, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %sub = sub nsw i32 %4, 1, !dbg !32
  store i32 %sub, ptr %n.addr, align 4, !dbg !33, !tbaa !5
  br label %while.cond, !dbg !20, !llvm.loop !34

while.end:                                        ; preds = %while.cond
  %5 = load i32, ptr %y, align 4, !dbg !37, !tbaa !5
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
!9 = distinct !DISubprogram(name: "clamp", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 15, scope: !9)
!18 = !DILocation(line: 1, column: 22, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 3, column: 3, scope: !9)
!21 = !DILocation(line: 3, column: 10, scope: !9)
!22 = !DILocation(line: 3, column: 12, scope: !9)
!23 = !DILocation(line: 4, column: 9, scope: !24)
!24 = distinct !DILexicalBlock(scope: !25, file: !1, line: 4, column: 9)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!26 = !DILocation(line: 4, column: 13, scope: !24)
!27 = !DILocation(line: 4, column: 11, scope: !24)
!28 = !DILocation(line: 4, column: 20, scope: !24)
!29 = !DILocation(line: 4, column: 18, scope: !24)
!30 = !DILocation(line: 4, column: 16, scope: !24)
!31 = !DILocation(line: 5, column: 9, scope: !25)
!32 = !DILocation(line: 5, column: 11, scope: !25)
!33 = !DILocation(line: 5, column: 7, scope: !25)
!34 = distinct !{!34, !20, !35, !36}
!35 = !DILocation(line: 6, column: 3, scope: !9)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !DILocation(line: 7, column: 10, scope: !9)
!38 = !DILocation(line: 7, column: 3, scope: !9)
