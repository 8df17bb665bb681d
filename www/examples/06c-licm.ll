; title: Hoist, sink and promote
; topic: Loops
; keywords: loop-invariant code motion, code hoisting, code sinking, scalar promotion, register promotion,
;   alias analysis, loop optimization
; pipeline: mem2reg,licm
; watch: Three things leave the loop. `last` is needed only after it, `a * b` never changes, and the global
;   `sum` lives in a register until the loop ends.
; try: Declare `sum` as `volatile int`, and it stays in memory.
; expect: +%sum.promoted | +licm.sink | +licm.hoist
; try-edit: int sum => volatile int sum
; try-expect: -%sum.promoted

;| int sum;
;|
;| int weigh(int a, int b, int n) {
;|   int i = 0, last;
;|   do {
;|     sum += i * (a * b);
;|     last = i * 2;
;|   } while (++i < n);
;|   return last;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@sum = global i32 0, align 4, !dbg !0

; Function Attrs: nounwind
define dso_local i32 @weigh(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !13 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  %last = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !9
    #dbg_declare(ptr %a.addr, !17, !DIExpression(), !22)
  store i32 %b, ptr %b.addr, align 4, !tbaa !9
    #dbg_declare(ptr %b.addr, !18, !DIExpression(), !23)
  store i32 %n, ptr %n.addr, align 4, !tbaa !9
    #dbg_declare(ptr %n.addr, !19, !DIExpression(), !24)
    #dbg_declare(ptr %i, !20, !DIExpression(), !25)
  store i32 0, ptr %i, align 4, !dbg !25, !tbaa !9
    #dbg_declare(ptr %last, !21, !DIExpression(), !26)
  br label %do.body, !dbg !27

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %i, align 4, !dbg !28, !tbaa !9
  %1 = load i32, ptr %a.addr, align 4, !dbg !30, !tbaa !9
  %2 = load i32, ptr %b.addr, align 4, !dbg !31, !tbaa !9
  %mul = mul nsw i32 %1, %2, !dbg !32
  %mul1 = mul nsw i32 %0, %mul, !dbg !33
  %3 = load i32, ptr @sum, align 4, !dbg !34, !tbaa !9
  %add = add nsw i32 %3, %mul1, !dbg !34
  store i32 %add, ptr @sum, align 4, !dbg !34, !tbaa !9
  %4 = load i32, ptr %i, align 4, !dbg !35, !tbaa !9
  %mul2 = mul nsw i32 %4, 2, !dbg !36
  store i32 %mul2, ptr %last, align 4, !dbg !37, !tbaa !9
  br label %do.cond, !dbg !38

do.cond:                                          ; preds = %do.body
  %5 = load i32, ptr %i, align 4, !dbg !39, !tbaa !9
  %inc = add nsw i32 %5, 1, !dbg !39
  store i32 %inc, ptr %i, align 4, !dbg !39, !tbaa !9
  %6 = load i32, ptr %n.addr, align 4, !dbg !40, !tbaa !9
  %cmp = icmp slt i32 %inc, %6, !dbg !41
  br i1 %cmp, label %do.body, label %do.end, !dbg !38, !llvm.loop !42

do.end:                                           ; preds = %do.cond
  %7 = load i32, ptr %last, align 4, !dbg !45, !tbaa !9
  ret i32 %7, !dbg !46
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8}
!llvm.errno.tbaa = !{!9}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "sum", scope: !2, file: !3, line: 1, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "main.c", directory: ".")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 4}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "weigh", scope: !3, file: !3, line: 3, type: !14, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !16)
!14 = !DISubroutineType(types: !15)
!15 = !{!5, !5, !5, !5}
!16 = !{!17, !18, !19, !20, !21}
!17 = !DILocalVariable(name: "a", arg: 1, scope: !13, file: !3, line: 3, type: !5)
!18 = !DILocalVariable(name: "b", arg: 2, scope: !13, file: !3, line: 3, type: !5)
!19 = !DILocalVariable(name: "n", arg: 3, scope: !13, file: !3, line: 3, type: !5)
!20 = !DILocalVariable(name: "i", scope: !13, file: !3, line: 4, type: !5)
!21 = !DILocalVariable(name: "last", scope: !13, file: !3, line: 4, type: !5)
!22 = !DILocation(line: 3, column: 15, scope: !13)
!23 = !DILocation(line: 3, column: 22, scope: !13)
!24 = !DILocation(line: 3, column: 29, scope: !13)
!25 = !DILocation(line: 4, column: 7, scope: !13)
!26 = !DILocation(line: 4, column: 14, scope: !13)
!27 = !DILocation(line: 5, column: 3, scope: !13)
!28 = !DILocation(line: 6, column: 12, scope: !29)
!29 = distinct !DILexicalBlock(scope: !13, file: !3, line: 5, column: 6)
!30 = !DILocation(line: 6, column: 17, scope: !29)
!31 = !DILocation(line: 6, column: 21, scope: !29)
!32 = !DILocation(line: 6, column: 19, scope: !29)
!33 = !DILocation(line: 6, column: 14, scope: !29)
!34 = !DILocation(line: 6, column: 9, scope: !29)
!35 = !DILocation(line: 7, column: 12, scope: !29)
!36 = !DILocation(line: 7, column: 14, scope: !29)
!37 = !DILocation(line: 7, column: 10, scope: !29)
!38 = !DILocation(line: 8, column: 3, scope: !29)
!39 = !DILocation(line: 8, column: 12, scope: !13)
!40 = !DILocation(line: 8, column: 18, scope: !13)
!41 = !DILocation(line: 8, column: 16, scope: !13)
!42 = distinct !{!42, !27, !43, !44}
!43 = !DILocation(line: 8, column: 19, scope: !13)
!44 = !{!"llvm.loop.mustprogress"}
!45 = !DILocation(line: 9, column: 10, scope: !13)
!46 = !DILocation(line: 9, column: 3, scope: !13)
