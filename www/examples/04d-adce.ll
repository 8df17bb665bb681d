; title: Dead until proven live
; topic: Constants and dead code
; keywords: aggressive dead code elimination (DCE), mark and sweep, useless code, control dependence,
;   post-dominators, reverse dominance frontier, liveness
; pipeline: mem2reg,adce
; watch: Each value of `odd` is used, but only to compute the next, so dce would keep them all. Nothing live
;   needs them, nor the branch on `n & 1`. The loop's own test decides whether `*last = n` runs again, so it
;   is live.
; try: Use dce in place of adce, and the cycle stays.
; expect: -%odd | -= and | +store i32
; try-pipeline: mem2reg,dce
; try-expect: +%odd.0 = phi

;| void count(int n, int *last) {
;|   int odd = 0;
;|   do {
;|     if (n & 1) odd = odd + 1;
;|     *last = n;
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @count(i32 noundef %n, ptr noundef %last) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %last.addr = alloca ptr, align 8
  %odd = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !18)
  store ptr %last, ptr %last.addr, align 8, !tbaa !19
    #dbg_declare(ptr %last.addr, !16, !DIExpression(), !22)
    #dbg_declare(ptr %odd, !17, !DIExpression(), !23)
  store i32 0, ptr %odd, align 4, !dbg !23, !tbaa !5
  br label %do.body, !dbg !24

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %and = and i32 %0, 1, !dbg !28
  %tobool = icmp ne i32 %and, 0, !dbg !28
  br i1 %tobool, label %if.then, label %if.end, !dbg !28

if.then:                                          ; preds = %do.body
  %1 = load i32, ptr %odd, align 4, !dbg !29, !tbaa !5
  %add = add nsw i32 %1, 1, !dbg !30
  store i32 %add, ptr %odd, align 4, !dbg !31, !tbaa !5
  br label %if.end, !dbg !32

if.end:                                           ; preds = %if.then, %do.body
  %2 = load i32, ptr %n.addr, align 4, !dbg !33, !tbaa !5
  %3 = load ptr, ptr %last.addr, align 8, !dbg !34, !tbaa !19
  store i32 %2, ptr %3, align 4, !dbg !35, !tbaa !5
  br label %do.cond, !dbg !36

do.cond:                                          ; preds = %if.end
  %4 = load i32, ptr %n.addr, align 4, !dbg !37, !tbaa !5
  %dec = add nsw i32 %4, -1, !dbg !37
  store i32 %dec, ptr %n.addr, align 4, !dbg !37, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !38
  br i1 %cmp, label %do.body, label %do.end, !dbg !36, !llvm.loop !39

do.end:                                           ; preds = %do.cond
  ret void, !dbg !42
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
!9 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17}
!15 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "last", arg: 2, scope: !9, file: !1, line: 1, type: !13)
!17 = !DILocalVariable(name: "odd", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocation(line: 1, column: 16, scope: !9)
!19 = !{!20, !20, i64 0}
!20 = !{!"p1 int", !21, i64 0}
!21 = !{!"any pointer", !7, i64 0}
!22 = !DILocation(line: 1, column: 24, scope: !9)
!23 = !DILocation(line: 2, column: 7, scope: !9)
!24 = !DILocation(line: 3, column: 3, scope: !9)
!25 = !DILocation(line: 4, column: 9, scope: !26)
!26 = distinct !DILexicalBlock(scope: !27, file: !1, line: 4, column: 9)
!27 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 6)
!28 = !DILocation(line: 4, column: 11, scope: !26)
!29 = !DILocation(line: 4, column: 22, scope: !26)
!30 = !DILocation(line: 4, column: 26, scope: !26)
!31 = !DILocation(line: 4, column: 20, scope: !26)
!32 = !DILocation(line: 4, column: 16, scope: !26)
!33 = !DILocation(line: 5, column: 13, scope: !27)
!34 = !DILocation(line: 5, column: 6, scope: !27)
!35 = !DILocation(line: 5, column: 11, scope: !27)
!36 = !DILocation(line: 6, column: 3, scope: !27)
!37 = !DILocation(line: 6, column: 12, scope: !9)
!38 = !DILocation(line: 6, column: 16, scope: !9)
!39 = distinct !{!39, !24, !40, !41}
!40 = !DILocation(line: 6, column: 19, scope: !9)
!41 = !{!"llvm.loop.mustprogress"}
!42 = !DILocation(line: 7, column: 1, scope: !9)
