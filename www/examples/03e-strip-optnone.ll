; title: Why nothing happens at -O0
; topic: SSA form
; keywords: optimization levels, unoptimized code
; pipeline: strip-optnone
; watch: `clang -O0` marks every function `optnone`, as the C does here by hand, and passes skip such
;   functions. This pass takes the mark off.
; try: Add mem2reg with + Pass. It now has work to do.
; expect: -noinline | -optnone " | +alloca
; try-pipeline: strip-optnone,mem2reg
; try-expect: -alloca

;| __attribute__((optnone))
;| int twice(int n) {
;|   return n + n;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: noinline nounwind optnone
define dso_local i32 @twice(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %n.addr, align 4, !dbg !16, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !17, !tbaa !5
  %add = add nsw i32 %0, %1, !dbg !18
  ret i32 %add, !dbg !19
}

attributes #0 = { noinline nounwind optnone "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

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
!9 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 2, type: !10, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 2, type: !12)
!15 = !DILocation(line: 2, column: 15, scope: !9)
!16 = !DILocation(line: 3, column: 10, scope: !9)
!17 = !DILocation(line: 3, column: 14, scope: !9)
!18 = !DILocation(line: 3, column: 12, scope: !9)
!19 = !DILocation(line: 3, column: 3, scope: !9)
