; title: Out of SSA: the swap problem
; topic: Registers
; keywords: SSA destruction, out of SSA, phi elimination, parallel copies, swap problem
; pipeline: mem2reg,out-of-ssa
; watch: After `mem2reg` the phis of `a` and `b` read each other, and `t` is gone. Phis act at once, but copies run in
;   turn, so the back edge needs a temporary again.
; try: Assign `b = t + 1` in place of `b = t`. The copies no longer form a cycle, and the right order is enough.
; note out-of-ssa.remove-phis: In IR a variable is a stack slot, so the counts now include its loads and stores.
; expect: +out-of-ssa.swap
; try-edit: b = t => b = t + 1
; try-expect: -out-of-ssa.swap

;| int shuffle(int a, int b, int n) {
;|   while (n > 0) {
;|     int t = a;
;|     a = b;
;|     b = t;
;|     n--;
;|   }
;|   return a - b;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @shuffle(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %t = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !19)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !20)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !21)
  br label %while.cond, !dbg !22

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !24
  br i1 %cmp, label %while.body, label %while.end, !dbg !22

while.body:                                       ; preds = %while.cond
    #dbg_declare(ptr %t, !17, !DIExpression(), !25)
  %1 = load i32, ptr %a.addr, align 4, !dbg !26, !tbaa !5
  store i32 %1, ptr %t, align 4, !dbg !25, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !27, !tbaa !5
  store i32 %2, ptr %a.addr, align 4, !dbg !28, !tbaa !5
  %3 = load i32, ptr %t, align 4, !dbg !29, !tbaa !5
  store i32 %3, ptr %b.addr, align 4, !dbg !30, !tbaa !5
  %4 = load i32, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %dec = add nsw i32 %4, -1, !dbg !31
  store i32 %dec, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  br label %while.cond, !dbg !22, !llvm.loop !32

while.end:                                        ; preds = %while.cond
  %5 = load i32, ptr %a.addr, align 4, !dbg !35, !tbaa !5
  %6 = load i32, ptr %b.addr, align 4, !dbg !36, !tbaa !5
  %sub = sub nsw i32 %5, %6, !dbg !37
  ret i32 %sub, !dbg !38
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
!9 = distinct !DISubprogram(name: "shuffle", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "t", scope: !18, file: !1, line: 3, type: !12)
!18 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 17)
!19 = !DILocation(line: 1, column: 17, scope: !9)
!20 = !DILocation(line: 1, column: 24, scope: !9)
!21 = !DILocation(line: 1, column: 31, scope: !9)
!22 = !DILocation(line: 2, column: 3, scope: !9)
!23 = !DILocation(line: 2, column: 10, scope: !9)
!24 = !DILocation(line: 2, column: 12, scope: !9)
!25 = !DILocation(line: 3, column: 9, scope: !18)
!26 = !DILocation(line: 3, column: 13, scope: !18)
!27 = !DILocation(line: 4, column: 9, scope: !18)
!28 = !DILocation(line: 4, column: 7, scope: !18)
!29 = !DILocation(line: 5, column: 9, scope: !18)
!30 = !DILocation(line: 5, column: 7, scope: !18)
!31 = !DILocation(line: 6, column: 6, scope: !18)
!32 = distinct !{!32, !22, !33, !34}
!33 = !DILocation(line: 7, column: 3, scope: !9)
!34 = !{!"llvm.loop.mustprogress"}
!35 = !DILocation(line: 8, column: 10, scope: !9)
!36 = !DILocation(line: 8, column: 14, scope: !9)
!37 = !DILocation(line: 8, column: 12, scope: !9)
!38 = !DILocation(line: 8, column: 3, scope: !9)
