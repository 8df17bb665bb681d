; title: Too few registers: what to spill
; topic: Registers
; keywords: spilling, spill cost, register pressure, register allocation, optimistic colouring
; pipeline: mem2reg,regalloc<registers=3>
; watch: At the loop's test four values are live: `s`, `n`, `bias` and the test's own result. There are 3 registers.
;   `bias` is only used after the loop, so it is the cheapest to keep in memory. Run counts the spill traffic.
; try: Set `registers` to 4. Every value now gets one, and nothing is spilled.
; note regalloc.assign: In IR a register is a stack slot, so the size of the code now counts a load or a store for each
;   operand.
; expect: +regalloc.spill
; try-pipeline: mem2reg,regalloc<registers=4>
; try-expect: -regalloc.spill

;| int count(int n, int bias) {
;|   int s = 0;
;|   while (n) {
;|     s += n;
;|     n /= 2;
;|   }
;|   return s + bias;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @count(i32 noundef %n, i32 noundef %bias) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %bias.addr = alloca i32, align 4
  %s = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !17)
  store i32 %bias, ptr %bias.addr, align 4, !tbaa !5
    #dbg_declare(ptr %bias.addr, !15, !DIExpression(), !18)
    #dbg_declare(ptr %s, !16, !DIExpression(), !19)
  store i32 0, ptr %s, align 4, !dbg !19, !tbaa !5
  br label %while.cond, !dbg !20

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !20
  br i1 %tobool, label %while.body, label %while.end, !dbg !20

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %n.addr, align 4, !dbg !22, !tbaa !5
  %2 = load i32, ptr %s, align 4, !dbg !24, !tbaa !5
  %add = add nsw i32 %2, %1, !dbg !24
  store i32 %add, ptr %s, align 4, !dbg !24, !tbaa !5
  %3 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %div = sdiv i32 %3, 2, !dbg !25
  store i32 %div, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  br label %while.cond, !dbg !20, !llvm.loop !26

while.end:                                        ; preds = %while.cond
  %4 = load i32, ptr %s, align 4, !dbg !29, !tbaa !5
  %5 = load i32, ptr %bias.addr, align 4, !dbg !30, !tbaa !5
  %add1 = add nsw i32 %4, %5, !dbg !31
  ret i32 %add1, !dbg !32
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
!9 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "bias", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 15, scope: !9)
!18 = !DILocation(line: 1, column: 22, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 3, column: 3, scope: !9)
!21 = !DILocation(line: 3, column: 10, scope: !9)
!22 = !DILocation(line: 4, column: 10, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 13)
!24 = !DILocation(line: 4, column: 7, scope: !23)
!25 = !DILocation(line: 5, column: 7, scope: !23)
!26 = distinct !{!26, !20, !27, !28}
!27 = !DILocation(line: 6, column: 3, scope: !9)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !DILocation(line: 7, column: 10, scope: !9)
!30 = !DILocation(line: 7, column: 14, scope: !9)
!31 = !DILocation(line: 7, column: 12, scope: !9)
!32 = !DILocation(line: 7, column: 3, scope: !9)
