; title: A product becomes a sum
; topic: Loops
; keywords: strength reduction, induction variables, triples, linear function test replacement, induction variable
;   elimination
; pipeline: mem2reg,strength-reduce
; watch: `j` is `12 * i + 3`, so it gains 12 whenever `i` gains 1. A new variable does that by a sum. Then only the
;   test needs `i`, and it can test the new variable instead.
; try: Loop up to `n` in place of 10. The product still goes, but `12 * n` might overflow, so the test keeps `i`.
; expect: +strength.replace-test | +strength.remove-counter | -mul
; try-edit: i < 10 => i < n
; try-expect: +strength.may-overflow

;| int hash(int n) {
;|   int s = n;
;|   for (int i = 0; i < 10; i++) {
;|     int j = 12 * i + 3;
;|     s ^= j;
;|   }
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @hash(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  %j = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !21)
    #dbg_declare(ptr %s, !15, !DIExpression(), !22)
  %0 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  store i32 %0, ptr %s, align 4, !dbg !22, !tbaa !5
    #dbg_declare(ptr %i, !16, !DIExpression(), !24)
  store i32 0, ptr %i, align 4, !dbg !24, !tbaa !5
  br label %for.cond, !dbg !25

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i32, ptr %i, align 4, !dbg !26, !tbaa !5
  %cmp = icmp slt i32 %1, 10, !dbg !27
  br i1 %cmp, label %for.body, label %for.end, !dbg !28

for.body:                                         ; preds = %for.cond
    #dbg_declare(ptr %j, !18, !DIExpression(), !29)
  %2 = load i32, ptr %i, align 4, !dbg !30, !tbaa !5
  %mul = mul nsw i32 12, %2, !dbg !31
  %add = add nsw i32 %mul, 3, !dbg !32
  store i32 %add, ptr %j, align 4, !dbg !29, !tbaa !5
  %3 = load i32, ptr %j, align 4, !dbg !33, !tbaa !5
  %4 = load i32, ptr %s, align 4, !dbg !34, !tbaa !5
  %xor = xor i32 %4, %3, !dbg !34
  store i32 %xor, ptr %s, align 4, !dbg !34, !tbaa !5
  br label %for.inc, !dbg !35

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !36, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !36
  store i32 %inc, ptr %i, align 4, !dbg !36, !tbaa !5
  br label %for.cond, !dbg !37, !llvm.loop !38

for.end:                                          ; preds = %for.cond
  %6 = load i32, ptr %s, align 4, !dbg !41, !tbaa !5
  ret i32 %6, !dbg !42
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
!9 = distinct !DISubprogram(name: "hash", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !18}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "i", scope: !17, file: !1, line: 3, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!18 = !DILocalVariable(name: "j", scope: !19, file: !1, line: 4, type: !12)
!19 = distinct !DILexicalBlock(scope: !20, file: !1, line: 3, column: 32)
!20 = distinct !DILexicalBlock(scope: !17, file: !1, line: 3, column: 3)
!21 = !DILocation(line: 1, column: 14, scope: !9)
!22 = !DILocation(line: 2, column: 7, scope: !9)
!23 = !DILocation(line: 2, column: 11, scope: !9)
!24 = !DILocation(line: 3, column: 12, scope: !17)
!25 = !DILocation(line: 3, column: 8, scope: !17)
!26 = !DILocation(line: 3, column: 19, scope: !20)
!27 = !DILocation(line: 3, column: 21, scope: !20)
!28 = !DILocation(line: 3, column: 3, scope: !17)
!29 = !DILocation(line: 4, column: 9, scope: !19)
!30 = !DILocation(line: 4, column: 18, scope: !19)
!31 = !DILocation(line: 4, column: 16, scope: !19)
!32 = !DILocation(line: 4, column: 20, scope: !19)
!33 = !DILocation(line: 5, column: 10, scope: !19)
!34 = !DILocation(line: 5, column: 7, scope: !19)
!35 = !DILocation(line: 6, column: 3, scope: !19)
!36 = !DILocation(line: 3, column: 28, scope: !20)
!37 = !DILocation(line: 3, column: 3, scope: !20)
!38 = distinct !{!38, !28, !39, !40}
!39 = !DILocation(line: 6, column: 3, scope: !17)
!40 = !{!"llvm.loop.mustprogress"}
!41 = !DILocation(line: 7, column: 10, scope: !9)
!42 = !DILocation(line: 7, column: 3, scope: !9)
