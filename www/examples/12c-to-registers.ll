; title: From C to registers
; topic: Whole pipelines
; keywords: whole compiler, phase ordering, register pressure, strength reduction, register allocation
; pipeline: mem2reg,strength-reduce,regalloc<registers=5>
; watch: Strength reduction turns the product into a sum, but its new variable is live all through the loop. So one
;   optimization makes the work of the allocator harder.
; try: Remove `strength-reduce`. The product is back, and is computed anew on each iteration.
; expect: +strength.replace | +regalloc.assign | -= mul
; try-pipeline: mem2reg,regalloc<registers=5>
; try-expect: += mul

;| int stripes(int n) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++) s ^= 5 * i;
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @stripes(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !18)
    #dbg_declare(ptr %s, !15, !DIExpression(), !19)
  store i32 0, ptr %s, align 4, !dbg !19, !tbaa !5
    #dbg_declare(ptr %i, !16, !DIExpression(), !20)
  store i32 0, ptr %i, align 4, !dbg !20, !tbaa !5
  br label %for.cond, !dbg !21

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !22, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !24, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !25
  br i1 %cmp, label %for.body, label %for.end, !dbg !26

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !27, !tbaa !5
  %mul = mul nsw i32 5, %2, !dbg !28
  %3 = load i32, ptr %s, align 4, !dbg !29, !tbaa !5
  %xor = xor i32 %3, %mul, !dbg !29
  store i32 %xor, ptr %s, align 4, !dbg !29, !tbaa !5
  br label %for.inc, !dbg !30

for.inc:                                          ; preds = %for.body
  %4 = load i32, ptr %i, align 4, !dbg !31, !tbaa !5
  %inc = add nsw i32 %4, 1, !dbg !31
  store i32 %inc, ptr %i, align 4, !dbg !31, !tbaa !5
  br label %for.cond, !dbg !32, !llvm.loop !33

for.end:                                          ; preds = %for.cond
  %5 = load i32, ptr %s, align 4, !dbg !36, !tbaa !5
  ret i32 %5, !dbg !37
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
!9 = distinct !DISubprogram(name: "stripes", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "i", scope: !17, file: !1, line: 3, type: !12)
!17 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!18 = !DILocation(line: 1, column: 17, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 3, column: 12, scope: !17)
!21 = !DILocation(line: 3, column: 8, scope: !17)
!22 = !DILocation(line: 3, column: 19, scope: !23)
!23 = distinct !DILexicalBlock(scope: !17, file: !1, line: 3, column: 3)
!24 = !DILocation(line: 3, column: 23, scope: !23)
!25 = !DILocation(line: 3, column: 21, scope: !23)
!26 = !DILocation(line: 3, column: 3, scope: !17)
!27 = !DILocation(line: 3, column: 40, scope: !23)
!28 = !DILocation(line: 3, column: 38, scope: !23)
!29 = !DILocation(line: 3, column: 33, scope: !23)
!30 = !DILocation(line: 3, column: 31, scope: !23)
!31 = !DILocation(line: 3, column: 27, scope: !23)
!32 = !DILocation(line: 3, column: 3, scope: !23)
!33 = distinct !{!33, !26, !34, !35}
!34 = !DILocation(line: 3, column: 40, scope: !17)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !DILocation(line: 4, column: 10, scope: !9)
!37 = !DILocation(line: 4, column: 3, scope: !9)
