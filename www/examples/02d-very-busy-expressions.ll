; title: Needed on every path
; topic: Data-flow analysis
; keywords: very busy expressions, anticipated expressions, code hoisting, backward must analysis
; pipeline: very-busy-expressions
; watch: Both branches compute `a - b` before anything changes it, so it is very busy at the test, and could be
;   computed there once. `a * b` is not.
; try: Assign `a` in place of `y`. Now that branch changes `a` first, so nothing is very busy at the test.
; expect: +{%a.addr - %b.addr} ∩ {
; try-edit: y = a * b => a = a * b
; try-expect: +∩ {%a.addr * %b.addr}

;| int gap(int a, int b, int c) {
;|   int x, y = 1;
;|   if (c) {
;|     x = a - b;
;|   } else {
;|     y = a * b;
;|     x = a - b;
;|   }
;|   return x + y;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @gap(i32 noundef %a, i32 noundef %b, i32 noundef %c) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %c.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %y = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !19)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !20)
  store i32 %c, ptr %c.addr, align 4, !tbaa !5
    #dbg_declare(ptr %c.addr, !16, !DIExpression(), !21)
    #dbg_declare(ptr %x, !17, !DIExpression(), !22)
    #dbg_declare(ptr %y, !18, !DIExpression(), !23)
  store i32 1, ptr %y, align 4, !dbg !23, !tbaa !5
  %0 = load i32, ptr %c.addr, align 4, !dbg !24, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !24
  br i1 %tobool, label %if.then, label %if.else, !dbg !24

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %a.addr, align 4, !dbg !26, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !28, !tbaa !5
  %sub = sub nsw i32 %1, %2, !dbg !29
  store i32 %sub, ptr %x, align 4, !dbg !30, !tbaa !5
  br label %if.end, !dbg !31

if.else:                                          ; preds = %entry
  %3 = load i32, ptr %a.addr, align 4, !dbg !32, !tbaa !5
  %4 = load i32, ptr %b.addr, align 4, !dbg !34, !tbaa !5
  %mul = mul nsw i32 %3, %4, !dbg !35
  store i32 %mul, ptr %y, align 4, !dbg !36, !tbaa !5
  %5 = load i32, ptr %a.addr, align 4, !dbg !37, !tbaa !5
  %6 = load i32, ptr %b.addr, align 4, !dbg !38, !tbaa !5
  %sub1 = sub nsw i32 %5, %6, !dbg !39
  store i32 %sub1, ptr %x, align 4, !dbg !40, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %7 = load i32, ptr %x, align 4, !dbg !41, !tbaa !5
  %8 = load i32, ptr %y, align 4, !dbg !42, !tbaa !5
  %add = add nsw i32 %7, %8, !dbg !43
  ret i32 %add, !dbg !44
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
!9 = distinct !DISubprogram(name: "gap", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "c", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocation(line: 1, column: 13, scope: !9)
!20 = !DILocation(line: 1, column: 20, scope: !9)
!21 = !DILocation(line: 1, column: 27, scope: !9)
!22 = !DILocation(line: 2, column: 7, scope: !9)
!23 = !DILocation(line: 2, column: 10, scope: !9)
!24 = !DILocation(line: 3, column: 7, scope: !25)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!26 = !DILocation(line: 4, column: 9, scope: !27)
!27 = distinct !DILexicalBlock(scope: !25, file: !1, line: 3, column: 10)
!28 = !DILocation(line: 4, column: 13, scope: !27)
!29 = !DILocation(line: 4, column: 11, scope: !27)
!30 = !DILocation(line: 4, column: 7, scope: !27)
!31 = !DILocation(line: 5, column: 3, scope: !27)
!32 = !DILocation(line: 6, column: 9, scope: !33)
!33 = distinct !DILexicalBlock(scope: !25, file: !1, line: 5, column: 10)
!34 = !DILocation(line: 6, column: 13, scope: !33)
!35 = !DILocation(line: 6, column: 11, scope: !33)
!36 = !DILocation(line: 6, column: 7, scope: !33)
!37 = !DILocation(line: 7, column: 9, scope: !33)
!38 = !DILocation(line: 7, column: 13, scope: !33)
!39 = !DILocation(line: 7, column: 11, scope: !33)
!40 = !DILocation(line: 7, column: 7, scope: !33)
!41 = !DILocation(line: 9, column: 10, scope: !9)
!42 = !DILocation(line: 9, column: 14, scope: !9)
!43 = !DILocation(line: 9, column: 12, scope: !9)
!44 = !DILocation(line: 9, column: 3, scope: !9)
