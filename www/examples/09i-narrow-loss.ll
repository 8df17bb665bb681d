; title: A call that narrowly loses
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO), cost model
; pipeline: mem2reg,partial-inliner
; watch: The body of the `if` needs `x`, `y` and `h`, and passing all three costs a little more than the saved
;   call. The attempt is undone.
; try: Slide outline-region-freq-percent down, or write `fill(y, x)` so that the body does not need `h`, and
;   the verdict flips.
; expect: +partial.abandon | +call void @box(
; try-edit: fill(y, h) => fill(y, x)
; try-expect: -call void @box(

;| void move(int, int), fill(int, int);
;|
;| void box(int x) {
;|   int y = x + 1, h = x * 3;
;|   if (h != 0) {
;|     move(x, y);
;|     fill(y, h);
;|   }
;| }
;|
;| void draw(int k) { box(k); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @box(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y = alloca i32, align 4
  %h = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !17)
    #dbg_declare(ptr %y, !15, !DIExpression(), !18)
  %0 = load i32, ptr %x.addr, align 4, !dbg !19, !tbaa !5
  %add = add nsw i32 %0, 1, !dbg !20
  store i32 %add, ptr %y, align 4, !dbg !18, !tbaa !5
    #dbg_declare(ptr %h, !16, !DIExpression(), !21)
  %1 = load i32, ptr %x.addr, align 4, !dbg !22, !tbaa !5
  %mul = mul nsw i32 %1, 3, !dbg !23
  store i32 %mul, ptr %h, align 4, !dbg !21, !tbaa !5
  %2 = load i32, ptr %h, align 4, !dbg !24, !tbaa !5
  %cmp = icmp ne i32 %2, 0, !dbg !26
  br i1 %cmp, label %if.then, label %if.end, !dbg !26

if.then:                                          ; preds = %entry
  %3 = load i32, ptr %x.addr, align 4, !dbg !27, !tbaa !5
  %4 = load i32, ptr %y, align 4, !dbg !29, !tbaa !5
  call void @move(i32 noundef %3, i32 noundef %4), !dbg !30
  %5 = load i32, ptr %y, align 4, !dbg !31, !tbaa !5
  %6 = load i32, ptr %h, align 4, !dbg !32, !tbaa !5
  call void @fill(i32 noundef %5, i32 noundef %6), !dbg !33
  br label %if.end, !dbg !34

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !35
}

declare void @move(i32 noundef, i32 noundef) #1

declare void @fill(i32 noundef, i32 noundef) #1

; Function Attrs: nounwind
define dso_local void @draw(i32 noundef %k) #0 !dbg !36 {
entry:
  %k.addr = alloca i32, align 4
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !38, !DIExpression(), !39)
  %0 = load i32, ptr %k.addr, align 4, !dbg !40, !tbaa !5
  call void @box(i32 noundef %0), !dbg !41
  ret void, !dbg !42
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
!9 = distinct !DISubprogram(name: "box", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocalVariable(name: "h", scope: !9, file: !1, line: 4, type: !12)
!17 = !DILocation(line: 3, column: 14, scope: !9)
!18 = !DILocation(line: 4, column: 7, scope: !9)
!19 = !DILocation(line: 4, column: 11, scope: !9)
!20 = !DILocation(line: 4, column: 13, scope: !9)
!21 = !DILocation(line: 4, column: 18, scope: !9)
!22 = !DILocation(line: 4, column: 22, scope: !9)
!23 = !DILocation(line: 4, column: 24, scope: !9)
!24 = !DILocation(line: 5, column: 7, scope: !25)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!26 = !DILocation(line: 5, column: 9, scope: !25)
!27 = !DILocation(line: 6, column: 10, scope: !28)
!28 = distinct !DILexicalBlock(scope: !25, file: !1, line: 5, column: 15)
!29 = !DILocation(line: 6, column: 13, scope: !28)
!30 = !DILocation(line: 6, column: 5, scope: !28)
!31 = !DILocation(line: 7, column: 10, scope: !28)
!32 = !DILocation(line: 7, column: 13, scope: !28)
!33 = !DILocation(line: 7, column: 5, scope: !28)
!34 = !DILocation(line: 8, column: 3, scope: !28)
!35 = !DILocation(line: 9, column: 1, scope: !9)
!36 = distinct !DISubprogram(name: "draw", scope: !1, file: !1, line: 11, type: !10, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !37)
!37 = !{!38}
!38 = !DILocalVariable(name: "k", arg: 1, scope: !36, file: !1, line: 11, type: !12)
!39 = !DILocation(line: 11, column: 15, scope: !36)
!40 = !DILocation(line: 11, column: 24, scope: !36)
!41 = !DILocation(line: 11, column: 20, scope: !36)
!42 = !DILocation(line: 11, column: 28, scope: !36)
