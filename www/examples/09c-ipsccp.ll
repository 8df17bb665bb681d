; title: Constants across calls
; topic: Calls
; keywords: interprocedural constant propagation, IPSCCP, interprocedural analysis, meet over calls, static functions
; pipeline: mem2reg,ipsccp
; watch: `scale` is `static`, so all its calls are known, and each passes 4 for `k`. That decides its branch, although
;   nothing is inlined.
; try: Take `static` away. Another file may now call `scale` with any `k`.
; expect: +mul nsw i32 %x, 4
; try-edit: static int => int
; try-expect: -mul nsw i32 %x, 4

;| static int scale(int x, int k) {
;|   return k ? x * k : x;
;| }
;|
;| int both(int a, int b) {
;|   return scale(a, 4) + scale(b, 4);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @both(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !16)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %a.addr, align 4, !dbg !18, !tbaa !5
  %call = call i32 @scale(i32 noundef %0, i32 noundef 4), !dbg !19
  %1 = load i32, ptr %b.addr, align 4, !dbg !20, !tbaa !5
  %call1 = call i32 @scale(i32 noundef %1, i32 noundef 4), !dbg !21
  %add = add nsw i32 %call, %call1, !dbg !22
  ret i32 %add, !dbg !23
}

; Function Attrs: nounwind
define internal i32 @scale(i32 noundef %x, i32 noundef %k) #0 !dbg !24 {
entry:
  %x.addr = alloca i32, align 4
  %k.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !26, !DIExpression(), !28)
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !27, !DIExpression(), !29)
  %0 = load i32, ptr %k.addr, align 4, !dbg !30, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !30
  br i1 %tobool, label %cond.true, label %cond.false, !dbg !30

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !31, !tbaa !5
  %2 = load i32, ptr %k.addr, align 4, !dbg !32, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !33
  br label %cond.end, !dbg !30

cond.false:                                       ; preds = %entry
  %3 = load i32, ptr %x.addr, align 4, !dbg !34, !tbaa !5
  br label %cond.end, !dbg !30

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %mul, %cond.true ], [ %3, %cond.false ], !dbg !30
  ret i32 %cond, !dbg !35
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
!9 = distinct !DISubprogram(name: "both", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 5, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 5, type: !12)
!16 = !DILocation(line: 5, column: 14, scope: !9)
!17 = !DILocation(line: 5, column: 21, scope: !9)
!18 = !DILocation(line: 6, column: 16, scope: !9)
!19 = !DILocation(line: 6, column: 10, scope: !9)
!20 = !DILocation(line: 6, column: 30, scope: !9)
!21 = !DILocation(line: 6, column: 24, scope: !9)
!22 = !DILocation(line: 6, column: 22, scope: !9)
!23 = !DILocation(line: 6, column: 3, scope: !9)
!24 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25)
!25 = !{!26, !27}
!26 = !DILocalVariable(name: "x", arg: 1, scope: !24, file: !1, line: 1, type: !12)
!27 = !DILocalVariable(name: "k", arg: 2, scope: !24, file: !1, line: 1, type: !12)
!28 = !DILocation(line: 1, column: 22, scope: !24)
!29 = !DILocation(line: 1, column: 29, scope: !24)
!30 = !DILocation(line: 2, column: 10, scope: !24)
!31 = !DILocation(line: 2, column: 14, scope: !24)
!32 = !DILocation(line: 2, column: 18, scope: !24)
!33 = !DILocation(line: 2, column: 16, scope: !24)
!34 = !DILocation(line: 2, column: 22, scope: !24)
!35 = !DILocation(line: 2, column: 3, scope: !24)
