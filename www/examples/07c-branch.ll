; title: Unswitch a loop on a flag
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, loop versioning, loop cloning
; pipeline: mem2reg,licm,simple-loop-unswitch<nontrivial>
; watch: The loop branches on `loud` in every iteration, though it never changes. First licm moves the
;   comparison out. Then watch the branch move in front of the loop, and each copy of the loop keep one arm.
; try: Click simple-loop-unswitch above and turn nontrivial off. It may then copy nothing, and says so.
; note unswitch.clone-loop: Which block of the copy will turn out to be dead?
; expect: +do.body.us: | +br i1 %tobool, label %entry.split.us | -if.else.us: | -if.then: | -freeze
; try-pipeline: mem2reg,licm,simple-loop-unswitch
; try-expect: -do.body.us:

;| void shout(void), say(void);
;|
;| void count(int n, int loud) {
;|   do {
;|     if (loud) shout();
;|     else say();
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @count(i32 noundef %n, i32 noundef %loud) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %loud.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
  store i32 %loud, ptr %loud.addr, align 4, !tbaa !5
    #dbg_declare(ptr %loud.addr, !15, !DIExpression(), !17)
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %loud.addr, align 4, !dbg !19, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !19
  br i1 %tobool, label %if.then, label %if.else, !dbg !19

if.then:                                          ; preds = %do.body
  call void @shout(), !dbg !22
  br label %if.end, !dbg !22

if.else:                                          ; preds = %do.body
  call void @say(), !dbg !23
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  br label %do.cond, !dbg !24

do.cond:                                          ; preds = %if.end
  %1 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %dec = add nsw i32 %1, -1, !dbg !25
  store i32 %dec, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !26
  br i1 %cmp, label %do.body, label %do.end, !dbg !24, !llvm.loop !27

do.end:                                           ; preds = %do.cond
  ret void, !dbg !30
}

declare void @shout() #1

declare void @say() #1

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
!9 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "loud", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 16, scope: !9)
!17 = !DILocation(line: 3, column: 23, scope: !9)
!18 = !DILocation(line: 4, column: 3, scope: !9)
!19 = !DILocation(line: 5, column: 9, scope: !20)
!20 = distinct !DILexicalBlock(scope: !21, file: !1, line: 5, column: 9)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!22 = !DILocation(line: 5, column: 15, scope: !20)
!23 = !DILocation(line: 6, column: 10, scope: !20)
!24 = !DILocation(line: 7, column: 3, scope: !21)
!25 = !DILocation(line: 7, column: 12, scope: !9)
!26 = !DILocation(line: 7, column: 16, scope: !9)
!27 = distinct !{!27, !18, !28, !29}
!28 = !DILocation(line: 7, column: 19, scope: !9)
!29 = !{!"llvm.loop.mustprogress"}
!30 = !DILocation(line: 8, column: 1, scope: !9)
