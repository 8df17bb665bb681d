; title: A result from either side
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: mem2reg,simplifycfg,partial-inliner
; watch: Once simplifycfg has tidied `step`, one φ merges the guard's result with two of the body's. That φ is
;   split first, so that the body has one result, which comes back through a pointer.
; try: Change `n > 0` to `n < 0`. LLVM guesses that most numbers are positive, so the body now seems to run in
;   most calls, and the split no longer pays.
; expect: +@step.1.if.end(i32 %n, ptr | -call i32 @step(
; try-edit: n > 0 => n < 0
; try-expect: +call i32 @step(

;| int up(int), down(int);
;|
;| int step(int n) {
;|   if (n > 0) return 1;
;|   if (n & 1) return up(n);
;|   return down(n);
;| }
;|
;| int walk(int k) { return step(k); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @step(i32 noundef %n) #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %n.addr, align 4, !dbg !16, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !18
  br i1 %cmp, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  store i32 1, ptr %retval, align 4, !dbg !19
  br label %return, !dbg !19

if.end:                                           ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !20, !tbaa !5
  %and = and i32 %1, 1, !dbg !22
  %tobool = icmp ne i32 %and, 0, !dbg !22
  br i1 %tobool, label %if.then1, label %if.end2, !dbg !22

if.then1:                                         ; preds = %if.end
  %2 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %call = call i32 @up(i32 noundef %2), !dbg !24
  store i32 %call, ptr %retval, align 4, !dbg !25
  br label %return, !dbg !25

if.end2:                                          ; preds = %if.end
  %3 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %call3 = call i32 @down(i32 noundef %3), !dbg !27
  store i32 %call3, ptr %retval, align 4, !dbg !28
  br label %return, !dbg !28

return:                                           ; preds = %if.end2, %if.then1, %if.then
  %4 = load i32, ptr %retval, align 4, !dbg !29
  ret i32 %4, !dbg !29
}

declare i32 @up(i32 noundef) #1

declare i32 @down(i32 noundef) #1

; Function Attrs: nounwind
define dso_local i32 @walk(i32 noundef %k) #0 !dbg !30 {
entry:
  %k.addr = alloca i32, align 4
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !32, !DIExpression(), !33)
  %0 = load i32, ptr %k.addr, align 4, !dbg !34, !tbaa !5
  %call = call i32 @step(i32 noundef %0), !dbg !35
  ret i32 %call, !dbg !36
}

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
!9 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocation(line: 3, column: 14, scope: !9)
!16 = !DILocation(line: 4, column: 7, scope: !17)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!18 = !DILocation(line: 4, column: 9, scope: !17)
!19 = !DILocation(line: 4, column: 14, scope: !17)
!20 = !DILocation(line: 5, column: 7, scope: !21)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!22 = !DILocation(line: 5, column: 9, scope: !21)
!23 = !DILocation(line: 5, column: 24, scope: !21)
!24 = !DILocation(line: 5, column: 21, scope: !21)
!25 = !DILocation(line: 5, column: 14, scope: !21)
!26 = !DILocation(line: 6, column: 15, scope: !9)
!27 = !DILocation(line: 6, column: 10, scope: !9)
!28 = !DILocation(line: 6, column: 3, scope: !9)
!29 = !DILocation(line: 7, column: 1, scope: !9)
!30 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 9, type: !10, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !31)
!31 = !{!32}
!32 = !DILocalVariable(name: "k", arg: 1, scope: !30, file: !1, line: 9, type: !12)
!33 = !DILocation(line: 9, column: 14, scope: !30)
!34 = !DILocation(line: 9, column: 31, scope: !30)
!35 = !DILocation(line: 9, column: 26, scope: !30)
!36 = !DILocation(line: 9, column: 19, scope: !30)
