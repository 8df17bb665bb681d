; title: Recursion becomes a loop
; topic: Calls
; keywords: tail call elimination, tail call optimization (TCO), tail recursion elimination, accumulator
; pipeline: mem2reg,tailcallelim
; watch: The call is not quite last, since an addition waits for it. But terms may come in any order, so an
;   accumulator adds them up before each jump back.
; try: Change the `+` to a `-`. The order then matters, and the call stays.
; expect: -call i32 @sum_to | +%accumulator.tr = phi
; try-edit: n + sum_to => n - sum_to
; try-expect: +call i32 @sum_to

;| int sum_to(int n) {
;|   if (n < 1) return 0;
;|   return n + sum_to(n - 1);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @sum_to(i32 noundef %n) #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %n.addr, align 4, !dbg !16, !tbaa !5
  %cmp = icmp slt i32 %0, 1, !dbg !18
  br i1 %cmp, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  store i32 0, ptr %retval, align 4, !dbg !19
  br label %return, !dbg !19

if.end:                                           ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !20, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %sub = sub nsw i32 %2, 1, !dbg !22
  %call = call i32 @sum_to(i32 noundef %sub), !dbg !23
  %add = add nsw i32 %1, %call, !dbg !24
  store i32 %add, ptr %retval, align 4, !dbg !25
  br label %return, !dbg !25

return:                                           ; preds = %if.end, %if.then
  %3 = load i32, ptr %retval, align 4, !dbg !26
  ret i32 %3, !dbg !26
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
!9 = distinct !DISubprogram(name: "sum_to", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocation(line: 1, column: 16, scope: !9)
!16 = !DILocation(line: 2, column: 7, scope: !17)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 7)
!18 = !DILocation(line: 2, column: 9, scope: !17)
!19 = !DILocation(line: 2, column: 14, scope: !17)
!20 = !DILocation(line: 3, column: 10, scope: !9)
!21 = !DILocation(line: 3, column: 21, scope: !9)
!22 = !DILocation(line: 3, column: 23, scope: !9)
!23 = !DILocation(line: 3, column: 14, scope: !9)
!24 = !DILocation(line: 3, column: 12, scope: !9)
!25 = !DILocation(line: 3, column: 3, scope: !9)
!26 = !DILocation(line: 4, column: 1, scope: !9)
