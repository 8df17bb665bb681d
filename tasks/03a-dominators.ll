; title: Dominators
; topic: SSA form
; task: A block dominates another if every path from the entry to that one passes it. Make each block's out set the
;   names of its dominators, itself among them.
; answer: analysis
; goal: facts == dominators
; starter: const direction = "forward";
; starter: const boundary = new Set();
; starter: const start = new Set();
; starter:
; starter: function meet(a, b) {
; starter:   return a.union(b);
; starter: }
; starter:
; starter: function transfer(block, fact) {
; starter:   // Use block.name and fn.blocks.
; starter:   return fact;
; starter: }

;| int search(int *a, int n, int key) {
;|   int i = 0;
;|   while (i < n) {
;|     if (a[i] == key) break;
;|     i++;
;|   }
;|   return i;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @search(ptr noundef %a, i32 noundef %n, i32 noundef %key) #0 !dbg !9 {
entry:
  %a.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %key.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8, !tbaa !19
    #dbg_declare(ptr %a.addr, !15, !DIExpression(), !22)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !23)
  store i32 %key, ptr %key.addr, align 4, !tbaa !5
    #dbg_declare(ptr %key.addr, !17, !DIExpression(), !24)
    #dbg_declare(ptr %i, !18, !DIExpression(), !25)
  store i32 0, ptr %i, align 4, !dbg !25, !tbaa !5
  br label %while.cond, !dbg !26

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i32, ptr %i, align 4, !dbg !27, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !28, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !29
  br i1 %cmp, label %while.body, label %while.end, !dbg !26

while.body:                                       ; preds = %while.cond
  %2 = load ptr, ptr %a.addr, align 8, !dbg !30, !tbaa !19
  %3 = load i32, ptr %i, align 4, !dbg !33, !tbaa !5
  %idxprom = sext i32 %3 to i64, !dbg !30
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !30
  %4 = load i32, ptr %arrayidx, align 4, !dbg !30, !tbaa !5
  %5 = load i32, ptr %key.addr, align 4, !dbg !34, !tbaa !5
  %cmp1 = icmp eq i32 %4, %5, !dbg !35
  br i1 %cmp1, label %if.then, label %if.end, !dbg !35

if.then:                                          ; preds = %while.body
  br label %while.end, !dbg !36

if.end:                                           ; preds = %while.body
  %6 = load i32, ptr %i, align 4, !dbg !37, !tbaa !5
  %inc = add nsw i32 %6, 1, !dbg !37
  store i32 %inc, ptr %i, align 4, !dbg !37, !tbaa !5
  br label %while.cond, !dbg !26, !llvm.loop !38

while.end:                                        ; preds = %if.then, %while.cond
  %7 = load i32, ptr %i, align 4, !dbg !41, !tbaa !5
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
!9 = distinct !DISubprogram(name: "search", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17, !18}
!15 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !13)
!16 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "key", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!18 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 2, type: !12)
!19 = !{!20, !20, i64 0}
!20 = !{!"p1 int", !21, i64 0}
!21 = !{!"any pointer", !7, i64 0}
!22 = !DILocation(line: 1, column: 17, scope: !9)
!23 = !DILocation(line: 1, column: 24, scope: !9)
!24 = !DILocation(line: 1, column: 31, scope: !9)
!25 = !DILocation(line: 2, column: 7, scope: !9)
!26 = !DILocation(line: 3, column: 3, scope: !9)
!27 = !DILocation(line: 3, column: 10, scope: !9)
!28 = !DILocation(line: 3, column: 14, scope: !9)
!29 = !DILocation(line: 3, column: 12, scope: !9)
!30 = !DILocation(line: 4, column: 9, scope: !31)
!31 = distinct !DILexicalBlock(scope: !32, file: !1, line: 4, column: 9)
!32 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!33 = !DILocation(line: 4, column: 11, scope: !31)
!34 = !DILocation(line: 4, column: 17, scope: !31)
!35 = !DILocation(line: 4, column: 14, scope: !31)
!36 = !DILocation(line: 4, column: 22, scope: !31)
!37 = !DILocation(line: 5, column: 6, scope: !32)
!38 = distinct !{!38, !26, !39, !40}
!39 = !DILocation(line: 6, column: 3, scope: !9)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !DILocation(line: 7, column: 10, scope: !9)
!42 = !DILocation(line: 7, column: 3, scope: !9)
