; title: Cold regions, from a profile
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), profile-guided
;   optimization (PGO), feedback-directed optimization, profiling
; pipeline: mem2reg,partial-inliner
; profile: main
; watch: `check` has no early return, but this example comes with counts from a run of `main`. They show that
;   the bodies of its two `if`s seldom run. Each becomes a function, and the hot path that is left is inlined.
; try: Set cold-branch-ratio to 0.01. The body for `t >= 985` runs in 15 of 1000 calls, and is then too warm
;   to move.
; expect: +call void @check.1.if.then( | +call void @check.1.if.then2( | -call void @check(
; try-pipeline: mem2reg,partial-inliner<cold-branch-ratio=0.01>
; try-expect: +call void @check.1.if.then( | -@check.1.if.then2

;| void warn(int), heat(void), cool(void);
;| int last;
;|
;| void check(int t) {
;|   if (t < 5) { warn(t); heat(); }
;|   if (t >= 985) { warn(t); cool(); }
;|   last = t;
;| }
;|
;| int main(void) {
;|   for (int t = 0; t < 1000; t++) check(t);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@last = global i32 0, align 4, !dbg !0

; Function Attrs: nounwind
define dso_local void @check(i32 noundef %t) #0 !dbg !13 !prof !58 {
entry:
  %t.addr = alloca i32, align 4
  store i32 %t, ptr %t.addr, align 4, !tbaa !9
    #dbg_declare(ptr %t.addr, !17, !DIExpression(), !18)
  %0 = load i32, ptr %t.addr, align 4, !dbg !19, !tbaa !9
  %cmp = icmp slt i32 %0, 5, !dbg !21
  br i1 %cmp, label %if.then, label %if.end, !dbg !21, !prof !59

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %t.addr, align 4, !dbg !22, !tbaa !9
  call void @warn(i32 noundef %1), !dbg !24
  call void @heat(), !dbg !25
  br label %if.end, !dbg !26

if.end:                                           ; preds = %if.then, %entry
  %2 = load i32, ptr %t.addr, align 4, !dbg !27, !tbaa !9
  %cmp1 = icmp sge i32 %2, 985, !dbg !29
  br i1 %cmp1, label %if.then2, label %if.end3, !dbg !29, !prof !60

if.then2:                                         ; preds = %if.end
  %3 = load i32, ptr %t.addr, align 4, !dbg !30, !tbaa !9
  call void @warn(i32 noundef %3), !dbg !32
  call void @cool(), !dbg !33
  br label %if.end3, !dbg !34

if.end3:                                          ; preds = %if.then2, %if.end
  %4 = load i32, ptr %t.addr, align 4, !dbg !35, !tbaa !9
  store i32 %4, ptr @last, align 4, !dbg !36, !tbaa !9
  ret void, !dbg !37
}

declare void @warn(i32 noundef) #1

declare void @heat() #1

declare void @cool() #1

; Function Attrs: nounwind
define dso_local i32 @main() #0 !dbg !38 !prof !61 {
entry:
  %retval = alloca i32, align 4
  %t = alloca i32, align 4
  store i32 0, ptr %retval, align 4
    #dbg_declare(ptr %t, !42, !DIExpression(), !44)
  store i32 0, ptr %t, align 4, !dbg !44, !tbaa !9
  br label %for.cond, !dbg !45

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %t, align 4, !dbg !46, !tbaa !9
  %cmp = icmp slt i32 %0, 1000, !dbg !48
  br i1 %cmp, label %for.body, label %for.end, !dbg !49, !prof !62

for.body:                                         ; preds = %for.cond
  %1 = load i32, ptr %t, align 4, !dbg !50, !tbaa !9
  call void @check(i32 noundef %1), !dbg !51
  br label %for.inc, !dbg !51

for.inc:                                          ; preds = %for.body
  %2 = load i32, ptr %t, align 4, !dbg !52, !tbaa !9
  %inc = add nsw i32 %2, 1, !dbg !52
  store i32 %inc, ptr %t, align 4, !dbg !52, !tbaa !9
  br label %for.cond, !dbg !53, !llvm.loop !54

for.end:                                          ; preds = %for.cond
  %3 = load i32, ptr %retval, align 4, !dbg !57
  ret i32 %3, !dbg !57
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8, !91}
!llvm.errno.tbaa = !{!9}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "last", scope: !2, file: !3, line: 2, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "main.c", directory: ".")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 4}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "check", scope: !3, file: !3, line: 4, type: !14, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !16)
!14 = !DISubroutineType(types: !15)
!15 = !{null, !5}
!16 = !{!17}
!17 = !DILocalVariable(name: "t", arg: 1, scope: !13, file: !3, line: 4, type: !5)
!18 = !DILocation(line: 4, column: 16, scope: !13)
!19 = !DILocation(line: 5, column: 7, scope: !20)
!20 = distinct !DILexicalBlock(scope: !13, file: !3, line: 5, column: 7)
!21 = !DILocation(line: 5, column: 9, scope: !20)
!22 = !DILocation(line: 5, column: 21, scope: !23)
!23 = distinct !DILexicalBlock(scope: !20, file: !3, line: 5, column: 14)
!24 = !DILocation(line: 5, column: 16, scope: !23)
!25 = !DILocation(line: 5, column: 25, scope: !23)
!26 = !DILocation(line: 5, column: 33, scope: !23)
!27 = !DILocation(line: 6, column: 7, scope: !28)
!28 = distinct !DILexicalBlock(scope: !13, file: !3, line: 6, column: 7)
!29 = !DILocation(line: 6, column: 9, scope: !28)
!30 = !DILocation(line: 6, column: 24, scope: !31)
!31 = distinct !DILexicalBlock(scope: !28, file: !3, line: 6, column: 17)
!32 = !DILocation(line: 6, column: 19, scope: !31)
!33 = !DILocation(line: 6, column: 28, scope: !31)
!34 = !DILocation(line: 6, column: 36, scope: !31)
!35 = !DILocation(line: 7, column: 10, scope: !13)
!36 = !DILocation(line: 7, column: 8, scope: !13)
!37 = !DILocation(line: 8, column: 1, scope: !13)
!38 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 10, type: !39, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !41)
!39 = !DISubroutineType(types: !40)
!40 = !{!5}
!41 = !{!42}
!42 = !DILocalVariable(name: "t", scope: !43, file: !3, line: 11, type: !5)
!43 = distinct !DILexicalBlock(scope: !38, file: !3, line: 11, column: 3)
!44 = !DILocation(line: 11, column: 12, scope: !43)
!45 = !DILocation(line: 11, column: 8, scope: !43)
!46 = !DILocation(line: 11, column: 19, scope: !47)
!47 = distinct !DILexicalBlock(scope: !43, file: !3, line: 11, column: 3)
!48 = !DILocation(line: 11, column: 21, scope: !47)
!49 = !DILocation(line: 11, column: 3, scope: !43)
!50 = !DILocation(line: 11, column: 40, scope: !47)
!51 = !DILocation(line: 11, column: 34, scope: !47)
!52 = !DILocation(line: 11, column: 30, scope: !47)
!53 = !DILocation(line: 11, column: 3, scope: !47)
!54 = distinct !{!54, !49, !55, !56}
!55 = !DILocation(line: 11, column: 41, scope: !43)
!56 = !{!"llvm.loop.mustprogress"}
!57 = !DILocation(line: 12, column: 1, scope: !38)
!58 = !{!"function_entry_count", i64 1000}
!59 = !{!"branch_weights", i32 6, i32 996}
!60 = !{!"branch_weights", i32 16, i32 986}
!61 = !{!"function_entry_count", i64 1}
!62 = !{!"branch_weights", i32 1001, i32 2}
!63 = !{i32 10000, i64 1000, i32 2}
!64 = !{i32 100000, i64 1000, i32 2}
!65 = !{i32 200000, i64 1000, i32 2}
!66 = !{i32 300000, i64 1000, i32 2}
!67 = !{i32 400000, i64 1000, i32 2}
!68 = !{i32 500000, i64 1000, i32 2}
!69 = !{i32 600000, i64 1000, i32 2}
!70 = !{i32 700000, i64 1000, i32 2}
!71 = !{i32 800000, i64 1000, i32 2}
!72 = !{i32 900000, i64 1000, i32 2}
!73 = !{i32 950000, i64 1000, i32 2}
!74 = !{i32 990000, i64 1000, i32 2}
!75 = !{i32 999000, i64 5, i32 4}
!76 = !{i32 999900, i64 5, i32 4}
!77 = !{i32 999990, i64 5, i32 4}
!78 = !{i32 999999, i64 5, i32 4}
!79 = !{!63, !64, !65, !66, !67, !68, !69, !70, !71, !72, !73, !74, !75, !76, !77, !78}
!80 = !{!"ProfileFormat", !"InstrProf"}
!81 = !{!"TotalCount", i64 2021}
!82 = !{!"MaxCount", i64 1000}
!83 = !{!"MaxInternalCount", i64 1000}
!84 = !{!"MaxFunctionCount", i64 1000}
!85 = !{!"NumCounts", i64 5}
!86 = !{!"NumFunctions", i64 2}
!87 = !{!"IsPartialProfile", i64 0}
!88 = !{!"PartialProfileRatio", double 0.000000e+00}
!89 = !{!"DetailedSummary", !79}
!90 = !{!80, !81, !82, !83, !84, !85, !86, !87, !88, !89}
!91 = !{i32 1, !"ProfileSummary", !90}
