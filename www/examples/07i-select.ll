; title: A select becomes a branch
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization
; pipeline: mem2reg,instsimplify,simple-loop-unswitch<nontrivial>
; watch: There is no branch on `down` to unswitch: `down ? -1 : 1` is a select, which picks a value without a
;   jump. The pass makes a branch and a φ of it first, and afterwards joins the results of the two loops.
; try: Click simple-loop-unswitch above and turn nontrivial off. A select never leaves the loop, so it stays.
; expect: -select i1 | +do.body.us: | +entry: br i1 %down
; try-pipeline: mem2reg,instsimplify,simple-loop-unswitch
; try-expect: +select i1

;| #include <stdbool.h>
;|
;| int walk(int n, bool down) {
;|   int x = 0;
;|   do {
;|     x += down ? -1 : 1;
;|   } while (--n > 0);
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @walk(i32 noundef %n, i1 noundef zeroext %down) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %down.addr = alloca i8, align 1
  %x = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !18)
  %storedv = zext i1 %down to i8
  store i8 %storedv, ptr %down.addr, align 1, !tbaa !19
    #dbg_declare(ptr %down.addr, !16, !DIExpression(), !21)
    #dbg_declare(ptr %x, !17, !DIExpression(), !22)
  store i32 0, ptr %x, align 4, !dbg !22, !tbaa !5
  br label %do.body, !dbg !23

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i8, ptr %down.addr, align 1, !dbg !24, !tbaa !19, !range !26, !noundef !27
  %loadedv = trunc i8 %0 to i1, !dbg !24
  %1 = zext i1 %loadedv to i64, !dbg !24
  %cond = select i1 %loadedv, i32 -1, i32 1, !dbg !24
  %2 = load i32, ptr %x, align 4, !dbg !28, !tbaa !5
  %add = add nsw i32 %2, %cond, !dbg !28
  store i32 %add, ptr %x, align 4, !dbg !28, !tbaa !5
  br label %do.cond, !dbg !29

do.cond:                                          ; preds = %do.body
  %3 = load i32, ptr %n.addr, align 4, !dbg !30, !tbaa !5
  %dec = add nsw i32 %3, -1, !dbg !30
  store i32 %dec, ptr %n.addr, align 4, !dbg !30, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !31
  br i1 %cmp, label %do.body, label %do.end, !dbg !29, !llvm.loop !32

do.end:                                           ; preds = %do.cond
  %4 = load i32, ptr %x, align 4, !dbg !35, !tbaa !5
  ret i32 %4, !dbg !36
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
!9 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIBasicType(name: "_Bool", size: 8, encoding: DW_ATE_boolean)
!14 = !{!15, !16, !17}
!15 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "down", arg: 2, scope: !9, file: !1, line: 3, type: !13)
!17 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 4, type: !12)
!18 = !DILocation(line: 3, column: 14, scope: !9)
!19 = !{!20, !20, i64 0}
!20 = !{!"_Bool", !7, i64 0}
!21 = !DILocation(line: 3, column: 22, scope: !9)
!22 = !DILocation(line: 4, column: 7, scope: !9)
!23 = !DILocation(line: 5, column: 3, scope: !9)
!24 = !DILocation(line: 6, column: 10, scope: !25)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 6)
!26 = !{i8 0, i8 2}
!27 = !{}
!28 = !DILocation(line: 6, column: 7, scope: !25)
!29 = !DILocation(line: 7, column: 3, scope: !25)
!30 = !DILocation(line: 7, column: 12, scope: !9)
!31 = !DILocation(line: 7, column: 16, scope: !9)
!32 = distinct !{!32, !23, !33, !34}
!33 = !DILocation(line: 7, column: 19, scope: !9)
!34 = !{!"llvm.loop.mustprogress"}
!35 = !DILocation(line: 8, column: 10, scope: !9)
!36 = !DILocation(line: 8, column: 3, scope: !9)
