; title: A branch that leaves the loop
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, trivial unswitching
; pipeline: mem2reg,licm,simple-loop-unswitch
; watch: If `go` is false, the loop ends before it has done anything. So the branch can move in front of the
;   loop and nothing is copied: LLVM calls this trivial unswitching.
; try: Call `work(0)` before the `if`. The loop has then done something by the time it leaves, so the branch
;   is no longer trivial.
; expect: +br i1 %tobool, label %entry.split, label %if.then | -do.body.us:
; try-edit: if (!go) => work(0); if (!go)
; try-expect: -entry.split

;| void work(int);
;|
;| void run(int n, int go) {
;|   do {
;|     if (!go) break;
;|     work(n);
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @run(i32 noundef %n, i32 noundef %go) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %go.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
  store i32 %go, ptr %go.addr, align 4, !tbaa !5
    #dbg_declare(ptr %go.addr, !15, !DIExpression(), !17)
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %go.addr, align 4, !dbg !19, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !19
  br i1 %tobool, label %if.end, label %if.then, !dbg !22

if.then:                                          ; preds = %do.body
  br label %do.end, !dbg !23

if.end:                                           ; preds = %do.body
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  call void @work(i32 noundef %1), !dbg !25
  br label %do.cond, !dbg !26

do.cond:                                          ; preds = %if.end
  %2 = load i32, ptr %n.addr, align 4, !dbg !27, !tbaa !5
  %dec = add nsw i32 %2, -1, !dbg !27
  store i32 %dec, ptr %n.addr, align 4, !dbg !27, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !28
  br i1 %cmp, label %do.body, label %do.end, !dbg !26, !llvm.loop !29

do.end:                                           ; preds = %do.cond, %if.then
  ret void, !dbg !32
}

declare void @work(i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "run", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "go", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 14, scope: !9)
!17 = !DILocation(line: 3, column: 21, scope: !9)
!18 = !DILocation(line: 4, column: 3, scope: !9)
!19 = !DILocation(line: 5, column: 10, scope: !20)
!20 = distinct !DILexicalBlock(scope: !21, file: !1, line: 5, column: 9)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!22 = !DILocation(line: 5, column: 9, scope: !20)
!23 = !DILocation(line: 5, column: 14, scope: !20)
!24 = !DILocation(line: 6, column: 10, scope: !21)
!25 = !DILocation(line: 6, column: 5, scope: !21)
!26 = !DILocation(line: 7, column: 3, scope: !21)
!27 = !DILocation(line: 7, column: 12, scope: !9)
!28 = !DILocation(line: 7, column: 16, scope: !9)
!29 = distinct !{!29, !18, !30, !31}
!30 = !DILocation(line: 7, column: 19, scope: !9)
!31 = !{!"llvm.loop.mustprogress"}
!32 = !DILocation(line: 8, column: 1, scope: !9)
