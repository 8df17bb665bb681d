; title: A while loop becomes a do loop
; topic: Loops
; keywords: loop rotation, loop inversion, loop-invariant code motion, loop optimization
; pipeline: mem2reg,loop-rotate,licm
; watch: The test `i < n` is copied in front of the loop, and the original ends up at the bottom. Once the
;   loop is entered its body is now sure to run, so licm may hoist `a / b`, which would crash if `b` were 0.
; try: Remove loop-rotate. The division may then never run, so it stays in the loop.
; expect: +licm.hoist | +while.body.preheader: %div = sdiv
; try-pipeline: mem2reg,licm
; try-expect: -licm.hoist

;| void put(int);
;|
;| void shifted(int a, int b, int n) {
;|   int i = 0;
;|   while (i < n) {
;|     put(i + a / b);
;|     i++;
;|   }
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @shifted(i32 noundef %a, i32 noundef %b, i32 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !18)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !19)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !20)
    #dbg_declare(ptr %i, !17, !DIExpression(), !21)
  store i32 0, ptr %i, align 4, !dbg !21, !tbaa !5
  br label %while.cond, !dbg !22

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %i, align 4, !dbg !23, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !25
  br i1 %cmp, label %while.body, label %while.end, !dbg !22

while.body:                                       ; preds = %while.cond
  %2 = load i32, ptr %i, align 4, !dbg !26, !tbaa !5
  %3 = load i32, ptr %a.addr, align 4, !dbg !28, !tbaa !5
  %4 = load i32, ptr %b.addr, align 4, !dbg !29, !tbaa !5
  %div = sdiv i32 %3, %4, !dbg !30
  %add = add nsw i32 %2, %div, !dbg !31
  call void @put(i32 noundef %add), !dbg !32
  %5 = load i32, ptr %i, align 4, !dbg !33, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !33
  store i32 %inc, ptr %i, align 4, !dbg !33, !tbaa !5
  br label %while.cond, !dbg !22, !llvm.loop !34

while.end:                                        ; preds = %while.cond
  ret void, !dbg !37
}

declare void @put(i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "shifted", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 3, type: !12)
!17 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 4, type: !12)
!18 = !DILocation(line: 3, column: 18, scope: !9)
!19 = !DILocation(line: 3, column: 25, scope: !9)
!20 = !DILocation(line: 3, column: 32, scope: !9)
!21 = !DILocation(line: 4, column: 7, scope: !9)
!22 = !DILocation(line: 5, column: 3, scope: !9)
!23 = !DILocation(line: 5, column: 10, scope: !9)
!24 = !DILocation(line: 5, column: 14, scope: !9)
!25 = !DILocation(line: 5, column: 12, scope: !9)
!26 = !DILocation(line: 6, column: 9, scope: !27)
!27 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 17)
!28 = !DILocation(line: 6, column: 13, scope: !27)
!29 = !DILocation(line: 6, column: 17, scope: !27)
!30 = !DILocation(line: 6, column: 15, scope: !27)
!31 = !DILocation(line: 6, column: 11, scope: !27)
!32 = !DILocation(line: 6, column: 5, scope: !27)
!33 = !DILocation(line: 7, column: 6, scope: !27)
!34 = distinct !{!34, !22, !35, !36}
!35 = !DILocation(line: 8, column: 3, scope: !9)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !DILocation(line: 9, column: 1, scope: !9)
