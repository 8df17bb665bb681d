; title: A chain of guards
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: mem2reg,partial-inliner
; watch: `on && n > 0` is two branches in a row, and each can return early. Both are inlined, and only the
;   loop behind them stays out of line.
; try: Set max-num-inline-blocks to 2. Only the test of `on` is then inlined.
; expect: +call void @ring.1.if.then | +land.lhs.true.i: | -call void @ring(
; try-pipeline: mem2reg,partial-inliner<max-num-inline-blocks=2>
; try-expect: +call void @ring.1.land.lhs.true

;| void beep(void), rest(void);
;|
;| void ring(int on, int n) {
;|   if (on && n > 0) {
;|     do {
;|       beep(); rest();
;|     } while (--n > 0);
;|   }
;| }
;|
;| void wake(int b, int k) { ring(b, k); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @ring(i32 noundef %on, i32 noundef %n) #0 !dbg !9 {
entry:
  %on.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %on, ptr %on.addr, align 4, !tbaa !5
    #dbg_declare(ptr %on.addr, !14, !DIExpression(), !16)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %on.addr, align 4, !dbg !18, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !18
  br i1 %tobool, label %land.lhs.true, label %if.end, !dbg !20

land.lhs.true:                                    ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !21, !tbaa !5
  %cmp = icmp sgt i32 %1, 0, !dbg !22
  br i1 %cmp, label %if.then, label %if.end, !dbg !20

if.then:                                          ; preds = %land.lhs.true
  br label %do.body, !dbg !23

do.body:                                          ; preds = %do.cond, %if.then
  call void @beep(), !dbg !25
  call void @rest(), !dbg !27
  br label %do.cond, !dbg !28

do.cond:                                          ; preds = %do.body
  %2 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %dec = add nsw i32 %2, -1, !dbg !29
  store i32 %dec, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %cmp1 = icmp sgt i32 %dec, 0, !dbg !30
  br i1 %cmp1, label %do.body, label %do.end, !dbg !28, !llvm.loop !31

do.end:                                           ; preds = %do.cond
  br label %if.end, !dbg !34

if.end:                                           ; preds = %do.end, %land.lhs.true, %entry
  ret void, !dbg !35
}

declare void @beep() #1

declare void @rest() #1

; Function Attrs: nounwind
define dso_local void @wake(i32 noundef %b, i32 noundef %k) #0 !dbg !36 {
entry:
  %b.addr = alloca i32, align 4
  %k.addr = alloca i32, align 4
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !38, !DIExpression(), !40)
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !39, !DIExpression(), !41)
  %0 = load i32, ptr %b.addr, align 4, !dbg !42, !tbaa !5
  %1 = load i32, ptr %k.addr, align 4, !dbg !43, !tbaa !5
  call void @ring(i32 noundef %0, i32 noundef %1), !dbg !44
  ret void, !dbg !45
}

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
!9 = distinct !DISubprogram(name: "ring", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "on", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 15, scope: !9)
!17 = !DILocation(line: 3, column: 23, scope: !9)
!18 = !DILocation(line: 4, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!20 = !DILocation(line: 4, column: 10, scope: !19)
!21 = !DILocation(line: 4, column: 13, scope: !19)
!22 = !DILocation(line: 4, column: 15, scope: !19)
!23 = !DILocation(line: 5, column: 5, scope: !24)
!24 = distinct !DILexicalBlock(scope: !19, file: !1, line: 4, column: 20)
!25 = !DILocation(line: 6, column: 7, scope: !26)
!26 = distinct !DILexicalBlock(scope: !24, file: !1, line: 5, column: 8)
!27 = !DILocation(line: 6, column: 15, scope: !26)
!28 = !DILocation(line: 7, column: 5, scope: !26)
!29 = !DILocation(line: 7, column: 14, scope: !24)
!30 = !DILocation(line: 7, column: 18, scope: !24)
!31 = distinct !{!31, !23, !32, !33}
!32 = !DILocation(line: 7, column: 21, scope: !24)
!33 = !{!"llvm.loop.mustprogress"}
!34 = !DILocation(line: 8, column: 3, scope: !24)
!35 = !DILocation(line: 9, column: 1, scope: !9)
!36 = distinct !DISubprogram(name: "wake", scope: !1, file: !1, line: 11, type: !10, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !37)
!37 = !{!38, !39}
!38 = !DILocalVariable(name: "b", arg: 1, scope: !36, file: !1, line: 11, type: !12)
!39 = !DILocalVariable(name: "k", arg: 2, scope: !36, file: !1, line: 11, type: !12)
!40 = !DILocation(line: 11, column: 15, scope: !36)
!41 = !DILocation(line: 11, column: 22, scope: !36)
!42 = !DILocation(line: 11, column: 32, scope: !36)
!43 = !DILocation(line: 11, column: 35, scope: !36)
!44 = !DILocation(line: 11, column: 27, scope: !36)
!45 = !DILocation(line: 11, column: 39, scope: !36)
