; title: Registers by colouring a graph
; topic: Registers
; keywords: register allocation, graph colouring, coloring, interference graph, Chaitin, Briggs, simplify, coalesce,
;   select, live ranges
; pipeline: mem2reg,regalloc<registers=3>
; watch: Values that are live at once interfere. A node with fewer than 3 neighbours can wait on the stack, since it
;   is sure to get a colour. The copies into `x` are coalesced, and vanish.
; try: Set `registers` to 2. All three parameters are live at the entry, so one of them is spilled.
; expect: +regalloc.coalesce | -regalloc.spill
; try-pipeline: mem2reg,regalloc<registers=2>
; try-expect: +regalloc.spill

;| int choose(int a, int b, int c) {
;|   int x;
;|   if (c) x = a + b;
;|   else x = a - b;
;|   return x * b;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @choose(i32 noundef %a, i32 noundef %b, i32 noundef %c) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %c.addr = alloca i32, align 4
  %x = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !18)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !19)
  store i32 %c, ptr %c.addr, align 4, !tbaa !5
    #dbg_declare(ptr %c.addr, !16, !DIExpression(), !20)
    #dbg_declare(ptr %x, !17, !DIExpression(), !21)
  %0 = load i32, ptr %c.addr, align 4, !dbg !22, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !22
  br i1 %tobool, label %if.then, label %if.else, !dbg !22

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !26
  store i32 %add, ptr %x, align 4, !dbg !27, !tbaa !5
  br label %if.end, !dbg !28

if.else:                                          ; preds = %entry
  %3 = load i32, ptr %a.addr, align 4, !dbg !29, !tbaa !5
  %4 = load i32, ptr %b.addr, align 4, !dbg !30, !tbaa !5
  %sub = sub nsw i32 %3, %4, !dbg !31
  store i32 %sub, ptr %x, align 4, !dbg !32, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %5 = load i32, ptr %x, align 4, !dbg !33, !tbaa !5
  %6 = load i32, ptr %b.addr, align 4, !dbg !34, !tbaa !5
  %mul = mul nsw i32 %5, %6, !dbg !35
  ret i32 %mul, !dbg !36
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
!9 = distinct !DISubprogram(name: "choose", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "c", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocation(line: 1, column: 16, scope: !9)
!19 = !DILocation(line: 1, column: 23, scope: !9)
!20 = !DILocation(line: 1, column: 30, scope: !9)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 3, column: 7, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!24 = !DILocation(line: 3, column: 14, scope: !23)
!25 = !DILocation(line: 3, column: 18, scope: !23)
!26 = !DILocation(line: 3, column: 16, scope: !23)
!27 = !DILocation(line: 3, column: 12, scope: !23)
!28 = !DILocation(line: 3, column: 10, scope: !23)
!29 = !DILocation(line: 4, column: 12, scope: !23)
!30 = !DILocation(line: 4, column: 16, scope: !23)
!31 = !DILocation(line: 4, column: 14, scope: !23)
!32 = !DILocation(line: 4, column: 10, scope: !23)
!33 = !DILocation(line: 5, column: 10, scope: !9)
!34 = !DILocation(line: 5, column: 14, scope: !9)
!35 = !DILocation(line: 5, column: 12, scope: !9)
!36 = !DILocation(line: 5, column: 3, scope: !9)
