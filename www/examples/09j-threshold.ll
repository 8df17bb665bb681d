; title: Each call has its own price
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), cost model,
;   inlining heuristic
; pipeline: mem2reg,partial-inliner<inline-threshold=10>
; watch: The guard of `leap` takes some arithmetic, and the threshold is low. With a constant argument the
;   arithmetic folds away, so only `fixed` gets the guard.
; try: Slide the threshold up until `any` gets the guard too.
; expect: -call void @leap(i32 noundef 2023) | +call void @leap(i32 noundef %year)
; try-pipeline: mem2reg,partial-inliner<inline-threshold=100>
; try-expect: -call void @leap(

;| void show(int), cheer(void);
;|
;| void leap(int y) {
;|   int extra = (y % 4 == 0) - (y % 100 == 0)
;|               + (y % 400 == 0);
;|   if (extra) { show(y); cheer(); }
;| }
;|
;| void fixed(void) { leap(2023); }
;| void any(int year) { leap(year); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @leap(i32 noundef %y) #0 !dbg !9 {
entry:
  %y.addr = alloca i32, align 4
  %extra = alloca i32, align 4
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %extra, !15, !DIExpression(), !17)
  %0 = load i32, ptr %y.addr, align 4, !dbg !18, !tbaa !5
  %rem = srem i32 %0, 4, !dbg !19
  %cmp = icmp eq i32 %rem, 0, !dbg !20
  %conv = zext i1 %cmp to i32, !dbg !20
  %1 = load i32, ptr %y.addr, align 4, !dbg !21, !tbaa !5
  %rem1 = srem i32 %1, 100, !dbg !22
  %cmp2 = icmp eq i32 %rem1, 0, !dbg !23
  %conv3 = zext i1 %cmp2 to i32, !dbg !23
  %sub = sub nsw i32 %conv, %conv3, !dbg !24
  %2 = load i32, ptr %y.addr, align 4, !dbg !25, !tbaa !5
  %rem4 = srem i32 %2, 400, !dbg !26
  %cmp5 = icmp eq i32 %rem4, 0, !dbg !27
  %conv6 = zext i1 %cmp5 to i32, !dbg !27
  %add = add nsw i32 %sub, %conv6, !dbg !28
  store i32 %add, ptr %extra, align 4, !dbg !17, !tbaa !5
  %3 = load i32, ptr %extra, align 4, !dbg !29, !tbaa !5
  %tobool = icmp ne i32 %3, 0, !dbg !29
  br i1 %tobool, label %if.then, label %if.end, !dbg !29

if.then:                                          ; preds = %entry
  %4 = load i32, ptr %y.addr, align 4, !dbg !31, !tbaa !5
  call void @show(i32 noundef %4), !dbg !33
  call void @cheer(), !dbg !34
  br label %if.end, !dbg !35

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !36
}

declare void @show(i32 noundef) #1

declare void @cheer() #1

; Function Attrs: nounwind
define dso_local void @fixed() #0 !dbg !37 {
entry:
  call void @leap(i32 noundef 2023), !dbg !40
  ret void, !dbg !41
}

; Function Attrs: nounwind
define dso_local void @any(i32 noundef %year) #0 !dbg !42 {
entry:
  %year.addr = alloca i32, align 4
  store i32 %year, ptr %year.addr, align 4, !tbaa !5
    #dbg_declare(ptr %year.addr, !44, !DIExpression(), !45)
  %0 = load i32, ptr %year.addr, align 4, !dbg !46, !tbaa !5
  call void @leap(i32 noundef %0), !dbg !47
  ret void, !dbg !48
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
!9 = distinct !DISubprogram(name: "leap", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "y", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "extra", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocation(line: 3, column: 15, scope: !9)
!17 = !DILocation(line: 4, column: 7, scope: !9)
!18 = !DILocation(line: 4, column: 16, scope: !9)
!19 = !DILocation(line: 4, column: 18, scope: !9)
!20 = !DILocation(line: 4, column: 22, scope: !9)
!21 = !DILocation(line: 4, column: 31, scope: !9)
!22 = !DILocation(line: 4, column: 33, scope: !9)
!23 = !DILocation(line: 4, column: 39, scope: !9)
!24 = !DILocation(line: 4, column: 28, scope: !9)
!25 = !DILocation(line: 5, column: 18, scope: !9)
!26 = !DILocation(line: 5, column: 20, scope: !9)
!27 = !DILocation(line: 5, column: 26, scope: !9)
!28 = !DILocation(line: 5, column: 15, scope: !9)
!29 = !DILocation(line: 6, column: 7, scope: !30)
!30 = distinct !DILexicalBlock(scope: !9, file: !1, line: 6, column: 7)
!31 = !DILocation(line: 6, column: 21, scope: !32)
!32 = distinct !DILexicalBlock(scope: !30, file: !1, line: 6, column: 14)
!33 = !DILocation(line: 6, column: 16, scope: !32)
!34 = !DILocation(line: 6, column: 25, scope: !32)
!35 = !DILocation(line: 6, column: 34, scope: !32)
!36 = !DILocation(line: 7, column: 1, scope: !9)
!37 = distinct !DISubprogram(name: "fixed", scope: !1, file: !1, line: 9, type: !38, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!38 = !DISubroutineType(types: !39)
!39 = !{null}
!40 = !DILocation(line: 9, column: 20, scope: !37)
!41 = !DILocation(line: 9, column: 32, scope: !37)
!42 = distinct !DISubprogram(name: "any", scope: !1, file: !1, line: 10, type: !10, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !43)
!43 = !{!44}
!44 = !DILocalVariable(name: "year", arg: 1, scope: !42, file: !1, line: 10, type: !12)
!45 = !DILocation(line: 10, column: 14, scope: !42)
!46 = !DILocation(line: 10, column: 27, scope: !42)
!47 = !DILocation(line: 10, column: 22, scope: !42)
!48 = !DILocation(line: 10, column: 34, scope: !42)
