; title: A region with two exits
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: The repeated region ends in the branch on `b - a < 0`. The shared function returns which exit it
;   took, and each caller branches on that.
; try: Turn no-ir-sim-branch-matching on. The region then ends before the branch, and is too small to be worth
;   a function.
; expect: +br i1 %targetBlock | +call i1 @outlined_ir_func_0(i32 %a, i32 %b)
; try-pipeline: mem2reg,iroutliner<no-ir-sim-branch-matching>
; try-expect: -@outlined_ir_func_0 | +outline.no-smaller

;| void f(int, int), stop(void);
;|
;| int width(int a, int b) {
;|   f(a, b); f(b, a); f(a, a); f(b, b);
;|   if (b - a < 0) b = 2 * a;
;|   return b;
;| }
;| int height(int a, int b) {
;|   f(a, b); f(b, a); f(a, a); f(b, b);
;|   if (b - a < 0) stop();
;|   return a;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @width(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !16)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %a.addr, align 4, !dbg !18, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !19, !tbaa !5
  call void @f(i32 noundef %0, i32 noundef %1), !dbg !20
  %2 = load i32, ptr %b.addr, align 4, !dbg !21, !tbaa !5
  %3 = load i32, ptr %a.addr, align 4, !dbg !22, !tbaa !5
  call void @f(i32 noundef %2, i32 noundef %3), !dbg !23
  %4 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %5 = load i32, ptr %a.addr, align 4, !dbg !25, !tbaa !5
  call void @f(i32 noundef %4, i32 noundef %5), !dbg !26
  %6 = load i32, ptr %b.addr, align 4, !dbg !27, !tbaa !5
  %7 = load i32, ptr %b.addr, align 4, !dbg !28, !tbaa !5
  call void @f(i32 noundef %6, i32 noundef %7), !dbg !29
  %8 = load i32, ptr %b.addr, align 4, !dbg !30, !tbaa !5
  %9 = load i32, ptr %a.addr, align 4, !dbg !32, !tbaa !5
  %sub = sub nsw i32 %8, %9, !dbg !33
  %cmp = icmp slt i32 %sub, 0, !dbg !34
  br i1 %cmp, label %if.then, label %if.end, !dbg !34

if.then:                                          ; preds = %entry
  %10 = load i32, ptr %a.addr, align 4, !dbg !35, !tbaa !5
  %mul = mul nsw i32 2, %10, !dbg !36
  store i32 %mul, ptr %b.addr, align 4, !dbg !37, !tbaa !5
  br label %if.end, !dbg !38

if.end:                                           ; preds = %if.then, %entry
  %11 = load i32, ptr %b.addr, align 4, !dbg !39, !tbaa !5
  ret i32 %11, !dbg !40
}

declare void @f(i32 noundef, i32 noundef) #1

; Function Attrs: nounwind
define dso_local i32 @height(i32 noundef %a, i32 noundef %b) #0 !dbg !41 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !43, !DIExpression(), !45)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !44, !DIExpression(), !46)
  %0 = load i32, ptr %a.addr, align 4, !dbg !47, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !48, !tbaa !5
  call void @f(i32 noundef %0, i32 noundef %1), !dbg !49
  %2 = load i32, ptr %b.addr, align 4, !dbg !50, !tbaa !5
  %3 = load i32, ptr %a.addr, align 4, !dbg !51, !tbaa !5
  call void @f(i32 noundef %2, i32 noundef %3), !dbg !52
  %4 = load i32, ptr %a.addr, align 4, !dbg !53, !tbaa !5
  %5 = load i32, ptr %a.addr, align 4, !dbg !54, !tbaa !5
  call void @f(i32 noundef %4, i32 noundef %5), !dbg !55
  %6 = load i32, ptr %b.addr, align 4, !dbg !56, !tbaa !5
  %7 = load i32, ptr %b.addr, align 4, !dbg !57, !tbaa !5
  call void @f(i32 noundef %6, i32 noundef %7), !dbg !58
  %8 = load i32, ptr %b.addr, align 4, !dbg !59, !tbaa !5
  %9 = load i32, ptr %a.addr, align 4, !dbg !61, !tbaa !5
  %sub = sub nsw i32 %8, %9, !dbg !62
  %cmp = icmp slt i32 %sub, 0, !dbg !63
  br i1 %cmp, label %if.then, label %if.end, !dbg !63

if.then:                                          ; preds = %entry
  call void @stop(), !dbg !64
  br label %if.end, !dbg !64

if.end:                                           ; preds = %if.then, %entry
  %10 = load i32, ptr %a.addr, align 4, !dbg !65, !tbaa !5
  ret i32 %10, !dbg !66
}

declare void @stop() #1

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
!9 = distinct !DISubprogram(name: "width", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 15, scope: !9)
!17 = !DILocation(line: 3, column: 22, scope: !9)
!18 = !DILocation(line: 4, column: 5, scope: !9)
!19 = !DILocation(line: 4, column: 8, scope: !9)
!20 = !DILocation(line: 4, column: 3, scope: !9)
!21 = !DILocation(line: 4, column: 14, scope: !9)
!22 = !DILocation(line: 4, column: 17, scope: !9)
!23 = !DILocation(line: 4, column: 12, scope: !9)
!24 = !DILocation(line: 4, column: 23, scope: !9)
!25 = !DILocation(line: 4, column: 26, scope: !9)
!26 = !DILocation(line: 4, column: 21, scope: !9)
!27 = !DILocation(line: 4, column: 32, scope: !9)
!28 = !DILocation(line: 4, column: 35, scope: !9)
!29 = !DILocation(line: 4, column: 30, scope: !9)
!30 = !DILocation(line: 5, column: 7, scope: !31)
!31 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!32 = !DILocation(line: 5, column: 11, scope: !31)
!33 = !DILocation(line: 5, column: 9, scope: !31)
!34 = !DILocation(line: 5, column: 13, scope: !31)
!35 = !DILocation(line: 5, column: 26, scope: !31)
!36 = !DILocation(line: 5, column: 24, scope: !31)
!37 = !DILocation(line: 5, column: 20, scope: !31)
!38 = !DILocation(line: 5, column: 18, scope: !31)
!39 = !DILocation(line: 6, column: 10, scope: !9)
!40 = !DILocation(line: 6, column: 3, scope: !9)
!41 = distinct !DISubprogram(name: "height", scope: !1, file: !1, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !42)
!42 = !{!43, !44}
!43 = !DILocalVariable(name: "a", arg: 1, scope: !41, file: !1, line: 8, type: !12)
!44 = !DILocalVariable(name: "b", arg: 2, scope: !41, file: !1, line: 8, type: !12)
!45 = !DILocation(line: 8, column: 16, scope: !41)
!46 = !DILocation(line: 8, column: 23, scope: !41)
!47 = !DILocation(line: 9, column: 5, scope: !41)
!48 = !DILocation(line: 9, column: 8, scope: !41)
!49 = !DILocation(line: 9, column: 3, scope: !41)
!50 = !DILocation(line: 9, column: 14, scope: !41)
!51 = !DILocation(line: 9, column: 17, scope: !41)
!52 = !DILocation(line: 9, column: 12, scope: !41)
!53 = !DILocation(line: 9, column: 23, scope: !41)
!54 = !DILocation(line: 9, column: 26, scope: !41)
!55 = !DILocation(line: 9, column: 21, scope: !41)
!56 = !DILocation(line: 9, column: 32, scope: !41)
!57 = !DILocation(line: 9, column: 35, scope: !41)
!58 = !DILocation(line: 9, column: 30, scope: !41)
!59 = !DILocation(line: 10, column: 7, scope: !60)
!60 = distinct !DILexicalBlock(scope: !41, file: !1, line: 10, column: 7)
!61 = !DILocation(line: 10, column: 11, scope: !60)
!62 = !DILocation(line: 10, column: 9, scope: !60)
!63 = !DILocation(line: 10, column: 13, scope: !60)
!64 = !DILocation(line: 10, column: 18, scope: !60)
!65 = !DILocation(line: 11, column: 10, scope: !41)
!66 = !DILocation(line: 11, column: 3, scope: !41)
