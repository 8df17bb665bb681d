; title: Live variables
; topic: Data-flow analysis
; task: A variable is live where some path leads on to a use of it, with no assignment on the way. Find the live
;   variables at each block, as a set of their names. Which way do the facts flow?
; answer: analysis
; goal: facts == live-variables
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
; starter:     // Use inst.reads and inst.writes.
; starter:   }
; starter:   return fact;
; starter: }

;| int squares(int n) {
;|   int s = 0;
;|   while (n > 0) {
;|     int t = n * n;
;|     if (t > 9) s = s + t;
;|     n = n - 1;
;|   }
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @squares(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %t = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !18)
    #dbg_declare(ptr %s, !15, !DIExpression(), !19)
  store i32 0, ptr %s, align 4, !dbg !19, !tbaa !5
  br label %while.cond, !dbg !20

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !22
  br i1 %cmp, label %while.body, label %while.end, !dbg !20

while.body:                                       ; preds = %while.cond
    #dbg_declare(ptr %t, !16, !DIExpression(), !23)
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !26
  store i32 %mul, ptr %t, align 4, !dbg !23, !tbaa !5
  %3 = load i32, ptr %t, align 4, !dbg !27, !tbaa !5
  %cmp1 = icmp sgt i32 %3, 9, !dbg !29
  br i1 %cmp1, label %if.then, label %if.end, !dbg !29

if.then:                                          ; preds = %while.body
  %4 = load i32, ptr %s, align 4, !dbg !30, !tbaa !5
  %5 = load i32, ptr %t, align 4, !dbg !31, !tbaa !5
  %add = add nsw i32 %4, %5, !dbg !32
  store i32 %add, ptr %s, align 4, !dbg !33, !tbaa !5
  br label %if.end, !dbg !34

if.end:                                           ; preds = %if.then, %while.body
  %6 = load i32, ptr %n.addr, align 4, !dbg !35, !tbaa !5
  %sub = sub nsw i32 %6, 1, !dbg !36
  store i32 %sub, ptr %n.addr, align 4, !dbg !37, !tbaa !5
  br label %while.cond, !dbg !20, !llvm.loop !38

while.end:                                        ; preds = %while.cond
  %7 = load i32, ptr %s, align 4, !dbg !41, !tbaa !5
  ret i32 %7, !dbg !42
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
!9 = distinct !DISubprogram(name: "squares", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "t", scope: !17, file: !1, line: 4, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!18 = !DILocation(line: 1, column: 17, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 3, column: 3, scope: !9)
!21 = !DILocation(line: 3, column: 10, scope: !9)
!22 = !DILocation(line: 3, column: 12, scope: !9)
!23 = !DILocation(line: 4, column: 9, scope: !17)
!24 = !DILocation(line: 4, column: 13, scope: !17)
!25 = !DILocation(line: 4, column: 17, scope: !17)
!26 = !DILocation(line: 4, column: 15, scope: !17)
!27 = !DILocation(line: 5, column: 9, scope: !28)
!28 = distinct !DILexicalBlock(scope: !17, file: !1, line: 5, column: 9)
!29 = !DILocation(line: 5, column: 11, scope: !28)
!30 = !DILocation(line: 5, column: 20, scope: !28)
!31 = !DILocation(line: 5, column: 24, scope: !28)
!32 = !DILocation(line: 5, column: 22, scope: !28)
!33 = !DILocation(line: 5, column: 18, scope: !28)
!34 = !DILocation(line: 5, column: 16, scope: !28)
!35 = !DILocation(line: 6, column: 9, scope: !17)
!36 = !DILocation(line: 6, column: 11, scope: !17)
!37 = !DILocation(line: 6, column: 7, scope: !17)
!38 = distinct !{!38, !20, !39, !40}
!39 = !DILocation(line: 7, column: 3, scope: !9)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !DILocation(line: 8, column: 10, scope: !9)
!42 = !DILocation(line: 8, column: 3, scope: !9)
