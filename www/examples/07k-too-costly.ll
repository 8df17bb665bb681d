; title: A loop too costly to copy
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, cost model, code growth
; pipeline: mem2reg,licm,simple-loop-unswitch<nontrivial>
; watch: `loud` is invariant, yet the branch on it stays in the loop. The ledger shows what a copy of the loop
;   would cost, and each `/` and `%` weighs four.
; try: Delete the last call of `show`, or slide the threshold up, and the verdict flips.
; expect: +unswitch.too-costly | -do.body.us:
; try-edit: show(t / 7, t % 7, 0); =>
; try-expect: +do.body.us:

;| void beep(void), show(int, int, int);
;|
;| void timer(int t, int loud) {
;|   do {
;|     if (loud) beep();
;|     show(t / 3600, t / 60 % 60, t % 60);
;|     show(t / 100, t / 10 % 10, t % 10);
;|     show(t / 7, t % 7, 0);
;|   } while (--t > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @timer(i32 noundef %t, i32 noundef %loud) #0 !dbg !9 {
entry:
  %t.addr = alloca i32, align 4
  %loud.addr = alloca i32, align 4
  store i32 %t, ptr %t.addr, align 4, !tbaa !5
    #dbg_declare(ptr %t.addr, !14, !DIExpression(), !16)
  store i32 %loud, ptr %loud.addr, align 4, !tbaa !5
    #dbg_declare(ptr %loud.addr, !15, !DIExpression(), !17)
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %loud.addr, align 4, !dbg !19, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !19
  br i1 %tobool, label %if.then, label %if.end, !dbg !19

if.then:                                          ; preds = %do.body
  call void @beep(), !dbg !22
  br label %if.end, !dbg !22

if.end:                                           ; preds = %if.then, %do.body
  %1 = load i32, ptr %t.addr, align 4, !dbg !23, !tbaa !5
  %div = sdiv i32 %1, 3600, !dbg !24
  %2 = load i32, ptr %t.addr, align 4, !dbg !25, !tbaa !5
  %div1 = sdiv i32 %2, 60, !dbg !26
  %rem = srem i32 %div1, 60, !dbg !27
  %3 = load i32, ptr %t.addr, align 4, !dbg !28, !tbaa !5
  %rem2 = srem i32 %3, 60, !dbg !29
  call void @show(i32 noundef %div, i32 noundef %rem, i32 noundef %rem2), !dbg !30
  %4 = load i32, ptr %t.addr, align 4, !dbg !31, !tbaa !5
  %div3 = sdiv i32 %4, 100, !dbg !32
  %5 = load i32, ptr %t.addr, align 4, !dbg !33, !tbaa !5
  %div4 = sdiv i32 %5, 10, !dbg !34
  %rem5 = srem i32 %div4, 10, !dbg !35
  %6 = load i32, ptr %t.addr, align 4, !dbg !36, !tbaa !5
  %rem6 = srem i32 %6, 10, !dbg !37
  call void @show(i32 noundef %div3, i32 noundef %rem5, i32 noundef %rem6), !dbg !38
  %7 = load i32, ptr %t.addr, align 4, !dbg !39, !tbaa !5
  %div7 = sdiv i32 %7, 7, !dbg !40
  %8 = load i32, ptr %t.addr, align 4, !dbg !41, !tbaa !5
  %rem8 = srem i32 %8, 7, !dbg !42
  call void @show(i32 noundef %div7, i32 noundef %rem8, i32 noundef 0), !dbg !43
  br label %do.cond, !dbg !44

do.cond:                                          ; preds = %if.end
  %9 = load i32, ptr %t.addr, align 4, !dbg !45, !tbaa !5
  %dec = add nsw i32 %9, -1, !dbg !45
  store i32 %dec, ptr %t.addr, align 4, !dbg !45, !tbaa !5
  %cmp = icmp sgt i32 %dec, 0, !dbg !46
  br i1 %cmp, label %do.body, label %do.end, !dbg !44, !llvm.loop !47

do.end:                                           ; preds = %do.cond
  ret void, !dbg !50
}

declare void @beep() #1

declare void @show(i32 noundef, i32 noundef, i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "timer", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "t", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "loud", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 16, scope: !9)
!17 = !DILocation(line: 3, column: 23, scope: !9)
!18 = !DILocation(line: 4, column: 3, scope: !9)
!19 = !DILocation(line: 5, column: 9, scope: !20)
!20 = distinct !DILexicalBlock(scope: !21, file: !1, line: 5, column: 9)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!22 = !DILocation(line: 5, column: 15, scope: !20)
!23 = !DILocation(line: 6, column: 10, scope: !21)
!24 = !DILocation(line: 6, column: 12, scope: !21)
!25 = !DILocation(line: 6, column: 20, scope: !21)
!26 = !DILocation(line: 6, column: 22, scope: !21)
!27 = !DILocation(line: 6, column: 27, scope: !21)
!28 = !DILocation(line: 6, column: 33, scope: !21)
!29 = !DILocation(line: 6, column: 35, scope: !21)
!30 = !DILocation(line: 6, column: 5, scope: !21)
!31 = !DILocation(line: 7, column: 10, scope: !21)
!32 = !DILocation(line: 7, column: 12, scope: !21)
!33 = !DILocation(line: 7, column: 19, scope: !21)
!34 = !DILocation(line: 7, column: 21, scope: !21)
!35 = !DILocation(line: 7, column: 26, scope: !21)
!36 = !DILocation(line: 7, column: 32, scope: !21)
!37 = !DILocation(line: 7, column: 34, scope: !21)
!38 = !DILocation(line: 7, column: 5, scope: !21)
!39 = !DILocation(line: 8, column: 10, scope: !21)
!40 = !DILocation(line: 8, column: 12, scope: !21)
!41 = !DILocation(line: 8, column: 17, scope: !21)
!42 = !DILocation(line: 8, column: 19, scope: !21)
!43 = !DILocation(line: 8, column: 5, scope: !21)
!44 = !DILocation(line: 9, column: 3, scope: !21)
!45 = !DILocation(line: 9, column: 12, scope: !9)
!46 = !DILocation(line: 9, column: 16, scope: !9)
!47 = distinct !{!47, !18, !48, !49}
!48 = !DILocation(line: 9, column: 19, scope: !9)
!49 = !{!"llvm.loop.mustprogress"}
!50 = !DILocation(line: 10, column: 1, scope: !9)
