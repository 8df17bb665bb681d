; title: Unroll a loop, one iteration at a time
; topic: Loops
; keywords: loop unrolling, loop unwinding, loop peeling, induction variable, trip count, loop optimization
; pipeline: mem2reg,loop-unroll
; watch: `i` counts from 0 to 4, so the number of iterations is known. Each is peeled off and gets its own
;   constant for `i`, until no loop is left.
; try: Set unroll-count to 2. The loop stays, with two bodies and one test.
; expect: +@weight(i32 noundef 3) | -br i1
; try-pipeline: mem2reg,loop-unroll<unroll-count=2>
; try-expect: +br i1 | -@weight(i32 noundef 3)

;| int weight(int);
;|
;| int total(void) {
;|   int sum = 0, i = 0;
;|   do {
;|     sum += weight(i);
;|   } while (++i < 4);
;|   return sum;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @total() #0 !dbg !9 {
entry:
  %sum = alloca i32, align 4
  %i = alloca i32, align 4
    #dbg_declare(ptr %sum, !14, !DIExpression(), !16)
  store i32 0, ptr %sum, align 4, !dbg !16, !tbaa !5
    #dbg_declare(ptr %i, !15, !DIExpression(), !17)
  store i32 0, ptr %i, align 4, !dbg !17, !tbaa !5
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %i, align 4, !dbg !19, !tbaa !5
  %call = call i32 @weight(i32 noundef %0), !dbg !21
  %1 = load i32, ptr %sum, align 4, !dbg !22, !tbaa !5
  %add = add nsw i32 %1, %call, !dbg !22
  store i32 %add, ptr %sum, align 4, !dbg !22, !tbaa !5
  br label %do.cond, !dbg !23

do.cond:                                          ; preds = %do.body
  %2 = load i32, ptr %i, align 4, !dbg !24, !tbaa !5
  %inc = add nsw i32 %2, 1, !dbg !24
  store i32 %inc, ptr %i, align 4, !dbg !24, !tbaa !5
  %cmp = icmp slt i32 %inc, 4, !dbg !25
  br i1 %cmp, label %do.body, label %do.end, !dbg !23, !llvm.loop !26

do.end:                                           ; preds = %do.cond
  %3 = load i32, ptr %sum, align 4, !dbg !29, !tbaa !5
  ret i32 %3, !dbg !30
}

declare i32 @weight(i32 noundef) #1

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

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
!9 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "sum", scope: !9, file: !1, line: 4, type: !12)
!15 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocation(line: 4, column: 7, scope: !9)
!17 = !DILocation(line: 4, column: 16, scope: !9)
!18 = !DILocation(line: 5, column: 3, scope: !9)
!19 = !DILocation(line: 6, column: 19, scope: !20)
!20 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 6)
!21 = !DILocation(line: 6, column: 12, scope: !20)
!22 = !DILocation(line: 6, column: 9, scope: !20)
!23 = !DILocation(line: 7, column: 3, scope: !20)
!24 = !DILocation(line: 7, column: 12, scope: !9)
!25 = !DILocation(line: 7, column: 16, scope: !9)
!26 = distinct !{!26, !18, !27, !28}
!27 = !DILocation(line: 7, column: 19, scope: !9)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !DILocation(line: 8, column: 10, scope: !9)
!30 = !DILocation(line: 8, column: 3, scope: !9)
