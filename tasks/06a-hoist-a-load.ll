; title: Hoist a load
; topic: Loops
; task: The loop reads `*factor` in every iteration. Read it once. Mind that `factor` may be null when `n` is 0.
; answer: transformation
; prepare: mem2reg
; run: weigh([1..10], 10, [3])
; goal: executed(load) <= 11

;| int weigh(int *a, int n, int *factor) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++)
;|     s += a[i] * *factor;
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @weigh(ptr noundef %a, i32 noundef %n, ptr noundef %factor) #0 !dbg !9 {
entry:
  %a.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %factor.addr = alloca ptr, align 8
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8, !tbaa !21
    #dbg_declare(ptr %a.addr, !15, !DIExpression(), !24)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !25)
  store ptr %factor, ptr %factor.addr, align 8, !tbaa !21
    #dbg_declare(ptr %factor.addr, !17, !DIExpression(), !26)
    #dbg_declare(ptr %s, !18, !DIExpression(), !27)
  store i32 0, ptr %s, align 4, !dbg !27, !tbaa !5
    #dbg_declare(ptr %i, !19, !DIExpression(), !28)
  store i32 0, ptr %i, align 4, !dbg !28, !tbaa !5
  br label %for.cond, !dbg !29

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !30, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !32, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !33
  br i1 %cmp, label %for.body, label %for.end, !dbg !34

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %a.addr, align 8, !dbg !35, !tbaa !21
  %3 = load i32, ptr %i, align 4, !dbg !36, !tbaa !5
  %idxprom = sext i32 %3 to i64, !dbg !35
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !35
  %4 = load i32, ptr %arrayidx, align 4, !dbg !35, !tbaa !5
  %5 = load ptr, ptr %factor.addr, align 8, !dbg !37, !tbaa !21
  %6 = load i32, ptr %5, align 4, !dbg !38, !tbaa !5
  %mul = mul nsw i32 %4, %6, !dbg !39
  %7 = load i32, ptr %s, align 4, !dbg !40, !tbaa !5
  %add = add nsw i32 %7, %mul, !dbg !40
  store i32 %add, ptr %s, align 4, !dbg !40, !tbaa !5
  br label %for.inc, !dbg !41

for.inc:                                          ; preds = %for.body
  %8 = load i32, ptr %i, align 4, !dbg !42, !tbaa !5
  %inc = add nsw i32 %8, 1, !dbg !42
  store i32 %inc, ptr %i, align 4, !dbg !42, !tbaa !5
  br label %for.cond, !dbg !43, !llvm.loop !44

for.end:                                          ; preds = %for.cond
  %9 = load i32, ptr %s, align 4, !dbg !47, !tbaa !5
  ret i32 %9, !dbg !48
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
!9 = distinct !DISubprogram(name: "weigh", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17, !18, !19}
!15 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !13)
!16 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "factor", arg: 3, scope: !9, file: !1, line: 1, type: !13)
!18 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocalVariable(name: "i", scope: !20, file: !1, line: 3, type: !12)
!20 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!21 = !{!22, !22, i64 0}
!22 = !{!"p1 int", !23, i64 0}
!23 = !{!"any pointer", !7, i64 0}
!24 = !DILocation(line: 1, column: 16, scope: !9)
!25 = !DILocation(line: 1, column: 23, scope: !9)
!26 = !DILocation(line: 1, column: 31, scope: !9)
!27 = !DILocation(line: 2, column: 7, scope: !9)
!28 = !DILocation(line: 3, column: 12, scope: !20)
!29 = !DILocation(line: 3, column: 8, scope: !20)
!30 = !DILocation(line: 3, column: 19, scope: !31)
!31 = distinct !DILexicalBlock(scope: !20, file: !1, line: 3, column: 3)
!32 = !DILocation(line: 3, column: 23, scope: !31)
!33 = !DILocation(line: 3, column: 21, scope: !31)
!34 = !DILocation(line: 3, column: 3, scope: !20)
!35 = !DILocation(line: 4, column: 10, scope: !31)
!36 = !DILocation(line: 4, column: 12, scope: !31)
!37 = !DILocation(line: 4, column: 18, scope: !31)
!38 = !DILocation(line: 4, column: 17, scope: !31)
!39 = !DILocation(line: 4, column: 15, scope: !31)
!40 = !DILocation(line: 4, column: 7, scope: !31)
!41 = !DILocation(line: 4, column: 5, scope: !31)
!42 = !DILocation(line: 3, column: 27, scope: !31)
!43 = !DILocation(line: 3, column: 3, scope: !31)
!44 = distinct !{!44, !34, !45, !46}
!45 = !DILocation(line: 4, column: 18, scope: !20)
!46 = !{!"llvm.loop.mustprogress"}
!47 = !DILocation(line: 5, column: 10, scope: !9)
!48 = !DILocation(line: 5, column: 3, scope: !9)
