; title: A critical edge
; topic: Redundancy
; keywords: critical edge splitting, control-flow graph (CFG), SSA destruction, out of SSA
; pipeline: mem2reg,break-crit-edges
; watch: Code that should run only when `x` is not negative has no block to go in: `entry` also leads to
;   `if.then`, and `if.end` is also reached from there. The edge between the two needs a block of its own.
; try: Add `else x = 0;` to the `if`. That path then has its block, and no edge is critical.
; expect: +entry.if.end_crit_edge:
; try-edit: x = -x; => x = -x; else x = 0;
; try-expect: -crit_edge:

;| int magnitude(int x) {
;|   if (x < 0)
;|     x = -x;
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @magnitude(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %x.addr, align 4, !dbg !16, !tbaa !5
  %cmp = icmp slt i32 %0, 0, !dbg !18
  br i1 %cmp, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !19, !tbaa !5
  %sub = sub nsw i32 0, %1, !dbg !20
  store i32 %sub, ptr %x.addr, align 4, !dbg !21, !tbaa !5
  br label %if.end, !dbg !22

if.end:                                           ; preds = %if.then, %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !23, !tbaa !5
  ret i32 %2, !dbg !24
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
!9 = distinct !DISubprogram(name: "magnitude", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocation(line: 1, column: 19, scope: !9)
!16 = !DILocation(line: 2, column: 7, scope: !17)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 7)
!18 = !DILocation(line: 2, column: 9, scope: !17)
!19 = !DILocation(line: 3, column: 10, scope: !17)
!20 = !DILocation(line: 3, column: 9, scope: !17)
!21 = !DILocation(line: 3, column: 7, scope: !17)
!22 = !DILocation(line: 3, column: 5, scope: !17)
!23 = !DILocation(line: 4, column: 10, scope: !9)
!24 = !DILocation(line: 4, column: 3, scope: !9)
