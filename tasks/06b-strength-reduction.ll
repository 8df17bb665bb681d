; title: Strength reduction
; topic: Loops
; task: `i * k` grows by `k` in each iteration. Keep it in a variable of its own, and add where the loop now
;   multiplies.
; answer: transformation
; prepare: mem2reg
; run: table(10, 7)
; goal: count(mul) == 0
; goal: executed(instructions) <= 70

;| void show(unsigned);
;|
;| void table(unsigned n, unsigned k) {
;|   for (unsigned i = 0; i < n; i++)
;|     show(i * k);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @table(i32 noundef %n, i32 noundef %k) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %k.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !18)
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !15, !DIExpression(), !19)
    #dbg_declare(ptr %i, !16, !DIExpression(), !20)
  store i32 0, ptr %i, align 4, !dbg !20, !tbaa !5
  br label %for.cond, !dbg !21

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !22, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  %cmp = icmp ult i32 %0, %1, !dbg !25
  br i1 %cmp, label %for.body, label %for.end, !dbg !26

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !27, !tbaa !5
  %3 = load i32, ptr %k.addr, align 4, !dbg !28, !tbaa !5
  %mul = mul i32 %2, %3, !dbg !29
  call void @show(i32 noundef %mul), !dbg !30
  br label %for.inc, !dbg !30

for.inc:                                          ; preds = %for.body
  %4 = load i32, ptr %i, align 4, !dbg !31, !tbaa !5
  %inc = add i32 %4, 1, !dbg !31
  store i32 %inc, ptr %i, align 4, !dbg !31, !tbaa !5
  br label %for.cond, !dbg !32, !llvm.loop !33

for.end:                                          ; preds = %for.cond
  ret void, !dbg !36
}

declare void @show(i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "table", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "k", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "i", scope: !17, file: !1, line: 4, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 3)
!18 = !DILocation(line: 3, column: 21, scope: !9)
!19 = !DILocation(line: 3, column: 33, scope: !9)
!20 = !DILocation(line: 4, column: 17, scope: !17)
!21 = !DILocation(line: 4, column: 8, scope: !17)
!22 = !DILocation(line: 4, column: 24, scope: !23)
!23 = distinct !DILexicalBlock(scope: !17, file: !1, line: 4, column: 3)
!24 = !DILocation(line: 4, column: 28, scope: !23)
!25 = !DILocation(line: 4, column: 26, scope: !23)
!26 = !DILocation(line: 4, column: 3, scope: !17)
!27 = !DILocation(line: 5, column: 10, scope: !23)
!28 = !DILocation(line: 5, column: 14, scope: !23)
!29 = !DILocation(line: 5, column: 12, scope: !23)
!30 = !DILocation(line: 5, column: 5, scope: !23)
!31 = !DILocation(line: 4, column: 32, scope: !23)
!32 = !DILocation(line: 4, column: 3, scope: !23)
!33 = distinct !{!33, !26, !34, !35}
!34 = !DILocation(line: 5, column: 15, scope: !17)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !DILocation(line: 6, column: 1, scope: !9)
