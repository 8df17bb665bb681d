; title: Two pointers that may be one
; topic: Pointers and memory
; keywords: aliasing, restrict, noalias, may-alias, loop-invariant load, memory dependence
; pipeline: mem2reg,loop-rotate,licm
; watch: `*k` looks invariant, but the store to `a[i]` may change it: the caller may pass pointers into one array. So
;   it is loaded on every iteration.
; try: Take the remedy under the decision, or declare `k` as `int *restrict k` yourself. Now the load is hoisted.
; expect: +licm.clobbered | -licm.hoist
; try-edit: int *k => int *restrict k
; try-expect: +licm.hoist

;| void scale(int *a,
;|            int *k, long n) {
;|   for (long i = 0; i < n; i++) a[i] *= *k;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @scale(ptr noundef %a, ptr noundef %k, i64 noundef %n) #0 !dbg !9 {
entry:
  %a.addr = alloca ptr, align 8
  %k.addr = alloca ptr, align 8
  %n.addr = alloca i64, align 8
  %i = alloca i64, align 8
  store ptr %a, ptr %a.addr, align 8, !tbaa !21
    #dbg_declare(ptr %a.addr, !16, !DIExpression(), !24)
  store ptr %k, ptr %k.addr, align 8, !tbaa !21
    #dbg_declare(ptr %k.addr, !17, !DIExpression(), !25)
  store i64 %n, ptr %n.addr, align 8, !tbaa !26
    #dbg_declare(ptr %n.addr, !18, !DIExpression(), !28)
    #dbg_declare(ptr %i, !19, !DIExpression(), !29)
  store i64 0, ptr %i, align 8, !dbg !29, !tbaa !26
  br label %for.cond, !dbg !30

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i64, ptr %i, align 8, !dbg !31, !tbaa !26
  %1 = load i64, ptr %n.addr, align 8, !dbg !33, !tbaa !26
  %cmp = icmp slt i64 %0, %1, !dbg !34
  br i1 %cmp, label %for.body, label %for.end, !dbg !35

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %k.addr, align 8, !dbg !36, !tbaa !21
  %3 = load i32, ptr %2, align 4, !dbg !37, !tbaa !5
  %4 = load ptr, ptr %a.addr, align 8, !dbg !38, !tbaa !21
  %5 = load i64, ptr %i, align 8, !dbg !39, !tbaa !26
  %arrayidx = getelementptr inbounds i32, ptr %4, i64 %5, !dbg !38
  %6 = load i32, ptr %arrayidx, align 4, !dbg !40, !tbaa !5
  %mul = mul nsw i32 %6, %3, !dbg !40
  store i32 %mul, ptr %arrayidx, align 4, !dbg !40, !tbaa !5
  br label %for.inc, !dbg !38

for.inc:                                          ; preds = %for.body
  %7 = load i64, ptr %i, align 8, !dbg !41, !tbaa !26
  %inc = add nsw i64 %7, 1, !dbg !41
  store i64 %inc, ptr %i, align 8, !dbg !41, !tbaa !26
  br label %for.cond, !dbg !42, !llvm.loop !43

for.end:                                          ; preds = %for.cond
  ret void, !dbg !46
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
!9 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !10, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12, !14}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!15 = !{!16, !17, !18, !19}
!16 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "k", arg: 2, scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 2, type: !14)
!19 = !DILocalVariable(name: "i", scope: !20, file: !1, line: 3, type: !14)
!20 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!21 = !{!22, !22, i64 0}
!22 = !{!"p1 int", !23, i64 0}
!23 = !{!"any pointer", !7, i64 0}
!24 = !DILocation(line: 1, column: 17, scope: !9)
!25 = !DILocation(line: 2, column: 17, scope: !9)
!26 = !{!27, !27, i64 0}
!27 = !{!"long", !7, i64 0}
!28 = !DILocation(line: 2, column: 25, scope: !9)
!29 = !DILocation(line: 3, column: 13, scope: !20)
!30 = !DILocation(line: 3, column: 8, scope: !20)
!31 = !DILocation(line: 3, column: 20, scope: !32)
!32 = distinct !DILexicalBlock(scope: !20, file: !1, line: 3, column: 3)
!33 = !DILocation(line: 3, column: 24, scope: !32)
!34 = !DILocation(line: 3, column: 22, scope: !32)
!35 = !DILocation(line: 3, column: 3, scope: !20)
!36 = !DILocation(line: 3, column: 41, scope: !32)
!37 = !DILocation(line: 3, column: 40, scope: !32)
!38 = !DILocation(line: 3, column: 32, scope: !32)
!39 = !DILocation(line: 3, column: 34, scope: !32)
!40 = !DILocation(line: 3, column: 37, scope: !32)
!41 = !DILocation(line: 3, column: 28, scope: !32)
!42 = !DILocation(line: 3, column: 3, scope: !32)
!43 = distinct !{!43, !35, !44, !45}
!44 = !DILocation(line: 3, column: 41, scope: !20)
!45 = !{!"llvm.loop.mustprogress"}
!46 = !DILocation(line: 4, column: 1, scope: !9)
