; title: Available expressions
; topic: Data-flow analysis
; task: An expression is available where every path has computed it, and has assigned none of its variables since.
;   Find them at each block. Mind the meet, and what the facts start as.
; answer: analysis
; goal: facts == available-expressions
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
; starter:     // Use inst.expression, inst.writes,
; starter:     // fn.expressions and fn.variablesOf.
; starter:   }
; starter:   return fact;
; starter: }

;| int grow(int a, int b, int n) {
;|   int x = a + b, y = a * n;
;|   while (x < y) {
;|     if (x > 9) x = a - b;
;|     n = n + 1;
;|     y = a * n;
;|   }
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @grow(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %y = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !19)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !20)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !21)
    #dbg_declare(ptr %x, !17, !DIExpression(), !22)
  %0 = load i32, ptr %a.addr, align 4, !dbg !23, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !24, !tbaa !5
  %add = add nsw i32 %0, %1, !dbg !25
  store i32 %add, ptr %x, align 4, !dbg !22, !tbaa !5
    #dbg_declare(ptr %y, !18, !DIExpression(), !26)
  %2 = load i32, ptr %a.addr, align 4, !dbg !27, !tbaa !5
  %3 = load i32, ptr %n.addr, align 4, !dbg !28, !tbaa !5
  %mul = mul nsw i32 %2, %3, !dbg !29
  store i32 %mul, ptr %y, align 4, !dbg !26, !tbaa !5
  br label %while.cond, !dbg !30

while.cond:                                       ; preds = %if.end, %entry
  %4 = load i32, ptr %x, align 4, !dbg !31, !tbaa !5
  %5 = load i32, ptr %y, align 4, !dbg !32, !tbaa !5
  %cmp = icmp slt i32 %4, %5, !dbg !33
  br i1 %cmp, label %while.body, label %while.end, !dbg !30

while.body:                                       ; preds = %while.cond
  %6 = load i32, ptr %x, align 4, !dbg !34, !tbaa !5
  %cmp1 = icmp sgt i32 %6, 9, !dbg !37
  br i1 %cmp1, label %if.then, label %if.end, !dbg !37

if.then:                                          ; preds = %while.body
  %7 = load i32, ptr %a.addr, align 4, !dbg !38, !tbaa !5
  %8 = load i32, ptr %b.addr, align 4, !dbg !39, !tbaa !5
  %sub = sub nsw i32 %7, %8, !dbg !40
  store i32 %sub, ptr %x, align 4, !dbg !41, !tbaa !5
  br label %if.end, !dbg !42

if.end:                                           ; preds = %if.then, %while.body
  %9 = load i32, ptr %n.addr, align 4, !dbg !43, !tbaa !5
  %add2 = add nsw i32 %9, 1, !dbg !44
  store i32 %add2, ptr %n.addr, align 4, !dbg !45, !tbaa !5
  %10 = load i32, ptr %a.addr, align 4, !dbg !46, !tbaa !5
  %11 = load i32, ptr %n.addr, align 4, !dbg !47, !tbaa !5
  %mul3 = mul nsw i32 %10, %11, !dbg !48
  store i32 %mul3, ptr %y, align 4, !dbg !49, !tbaa !5
  br label %while.cond, !dbg !30, !llvm.loop !50

while.end:                                        ; preds = %while.cond
  %12 = load i32, ptr %x, align 4, !dbg !53, !tbaa !5
  ret i32 %12, !dbg !54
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
!9 = distinct !DISubprogram(name: "grow", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocation(line: 1, column: 14, scope: !9)
!20 = !DILocation(line: 1, column: 21, scope: !9)
!21 = !DILocation(line: 1, column: 28, scope: !9)
!22 = !DILocation(line: 2, column: 7, scope: !9)
!23 = !DILocation(line: 2, column: 11, scope: !9)
!24 = !DILocation(line: 2, column: 15, scope: !9)
!25 = !DILocation(line: 2, column: 13, scope: !9)
!26 = !DILocation(line: 2, column: 18, scope: !9)
!27 = !DILocation(line: 2, column: 22, scope: !9)
!28 = !DILocation(line: 2, column: 26, scope: !9)
!29 = !DILocation(line: 2, column: 24, scope: !9)
!30 = !DILocation(line: 3, column: 3, scope: !9)
!31 = !DILocation(line: 3, column: 10, scope: !9)
!32 = !DILocation(line: 3, column: 14, scope: !9)
!33 = !DILocation(line: 3, column: 12, scope: !9)
!34 = !DILocation(line: 4, column: 9, scope: !35)
!35 = distinct !DILexicalBlock(scope: !36, file: !1, line: 4, column: 9)
!36 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!37 = !DILocation(line: 4, column: 11, scope: !35)
!38 = !DILocation(line: 4, column: 20, scope: !35)
!39 = !DILocation(line: 4, column: 24, scope: !35)
!40 = !DILocation(line: 4, column: 22, scope: !35)
!41 = !DILocation(line: 4, column: 18, scope: !35)
!42 = !DILocation(line: 4, column: 16, scope: !35)
!43 = !DILocation(line: 5, column: 9, scope: !36)
!44 = !DILocation(line: 5, column: 11, scope: !36)
!45 = !DILocation(line: 5, column: 7, scope: !36)
!46 = !DILocation(line: 6, column: 9, scope: !36)
!47 = !DILocation(line: 6, column: 13, scope: !36)
!48 = !DILocation(line: 6, column: 11, scope: !36)
!49 = !DILocation(line: 6, column: 7, scope: !36)
!50 = distinct !{!50, !30, !51, !52}
!51 = !DILocation(line: 7, column: 3, scope: !9)
!52 = !{!"llvm.loop.mustprogress"}
!53 = !DILocation(line: 8, column: 10, scope: !9)
!54 = !DILocation(line: 8, column: 3, scope: !9)
