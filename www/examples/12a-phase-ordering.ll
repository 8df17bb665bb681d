; title: Each pass prepares the next
; topic: Whole pipelines
; keywords: loop-invariant conditional branch, control-flow loop optimization, pass pipeline, phase ordering,
;   static single assignment (SSA)
; pipeline: strip-optnone,mem2reg,loop-mssa(licm,simple-loop-unswitch<nontrivial>)
; watch: `count` is as `clang -O0` leaves every function: marked `optnone`, with each variable in memory. It
;   takes three passes before unswitching can see that the test of `loud` is invariant.
; try: Remove licm. The comparison of `loud` with 0 then stays in the loop, and unswitching does not see that
;   it is invariant.
; expect: +unswitch.clone-loop | -alloca
; try-pipeline: strip-optnone,mem2reg,loop-mssa(simple-loop-unswitch<nontrivial>)
; try-expect: -unswitch.clone-loop

;| void shout(int), say(int);
;|
;| __attribute__((optnone))
;| void count(int n, int loud) {
;|   for (int i = 0; i < n; i++) {
;|     if (loud) shout(i);
;|     else say(i);
;|   }
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: noinline nounwind optnone
define dso_local void @count(i32 noundef %n, i32 noundef %loud) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %loud.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !18)
  store i32 %loud, ptr %loud.addr, align 4, !tbaa !5
    #dbg_declare(ptr %loud.addr, !15, !DIExpression(), !19)
    #dbg_declare(ptr %i, !16, !DIExpression(), !20)
  store i32 0, ptr %i, align 4, !dbg !20, !tbaa !5
  br label %for.cond, !dbg !21

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !22, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !25
  br i1 %cmp, label %for.body, label %for.end, !dbg !26

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %loud.addr, align 4, !dbg !27, !tbaa !5
  %tobool = icmp ne i32 %2, 0, !dbg !27
  br i1 %tobool, label %if.then, label %if.else, !dbg !27

if.then:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !30, !tbaa !5
  call void @shout(i32 noundef %3), !dbg !31
  br label %if.end, !dbg !31

if.else:                                          ; preds = %for.body
  %4 = load i32, ptr %i, align 4, !dbg !32, !tbaa !5
  call void @say(i32 noundef %4), !dbg !33
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  br label %for.inc, !dbg !34

for.inc:                                          ; preds = %if.end
  %5 = load i32, ptr %i, align 4, !dbg !35, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !35
  store i32 %inc, ptr %i, align 4, !dbg !35, !tbaa !5
  br label %for.cond, !dbg !36, !llvm.loop !37

for.end:                                          ; preds = %for.cond
  ret void, !dbg !40
}

declare void @shout(i32 noundef) #1

declare void @say(i32 noundef) #1

attributes #0 = { noinline nounwind optnone "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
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
!9 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 4, type: !12)
!15 = !DILocalVariable(name: "loud", arg: 2, scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocalVariable(name: "i", scope: !17, file: !1, line: 5, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 3)
!18 = !DILocation(line: 4, column: 16, scope: !9)
!19 = !DILocation(line: 4, column: 23, scope: !9)
!20 = !DILocation(line: 5, column: 12, scope: !17)
!21 = !DILocation(line: 5, column: 8, scope: !17)
!22 = !DILocation(line: 5, column: 19, scope: !23)
!23 = distinct !DILexicalBlock(scope: !17, file: !1, line: 5, column: 3)
!24 = !DILocation(line: 5, column: 23, scope: !23)
!25 = !DILocation(line: 5, column: 21, scope: !23)
!26 = !DILocation(line: 5, column: 3, scope: !17)
!27 = !DILocation(line: 6, column: 9, scope: !28)
!28 = distinct !DILexicalBlock(scope: !29, file: !1, line: 6, column: 9)
!29 = distinct !DILexicalBlock(scope: !23, file: !1, line: 5, column: 31)
!30 = !DILocation(line: 6, column: 21, scope: !28)
!31 = !DILocation(line: 6, column: 15, scope: !28)
!32 = !DILocation(line: 7, column: 14, scope: !28)
!33 = !DILocation(line: 7, column: 10, scope: !28)
!34 = !DILocation(line: 8, column: 3, scope: !29)
!35 = !DILocation(line: 5, column: 27, scope: !23)
!36 = !DILocation(line: 5, column: 3, scope: !23)
!37 = distinct !{!37, !26, !38, !39}
!38 = !DILocation(line: 8, column: 3, scope: !17)
!39 = !{!"llvm.loop.mustprogress"}
!40 = !DILocation(line: 9, column: 1, scope: !9)
