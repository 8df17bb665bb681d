; title: The same code twice
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: Both functions show a number in the same way, under other names. The region becomes one shared
;   function, and each copy becomes a call.
; try: Change `n * n` to `n / n`. Only the code before it is then shared.
; expect: +call void @outlined_ir_func_0(i32 %x) | +call void @outlined_ir_func_0(i32 %n) | -mul nsw i32 %x
; try-edit: n * n => n / n
; try-expect: +@outlined_ir_func_0 | +mul nsw i32 %x, %x

;| void begin(void), show(int), end(void);
;|
;| void hello(int x) {
;|   begin(); show(x); show(x + x);
;|   show(x * x); end();
;| }
;|
;| int again(int n) {
;|   begin(); show(n); show(n + n);
;|   show(n * n); end();
;|   return n;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @hello(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !15)
  call void @begin(), !dbg !16
  %0 = load i32, ptr %x.addr, align 4, !dbg !17, !tbaa !5
  call void @show(i32 noundef %0), !dbg !18
  %1 = load i32, ptr %x.addr, align 4, !dbg !19, !tbaa !5
  %2 = load i32, ptr %x.addr, align 4, !dbg !20, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !21
  call void @show(i32 noundef %add), !dbg !22
  %3 = load i32, ptr %x.addr, align 4, !dbg !23, !tbaa !5
  %4 = load i32, ptr %x.addr, align 4, !dbg !24, !tbaa !5
  %mul = mul nsw i32 %3, %4, !dbg !25
  call void @show(i32 noundef %mul), !dbg !26
  call void @end(), !dbg !27
  ret void, !dbg !28
}

declare void @begin() #1

declare void @show(i32 noundef) #1

declare void @end() #1

; Function Attrs: nounwind
define dso_local i32 @again(i32 noundef %n) #0 !dbg !29 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !33, !DIExpression(), !34)
  call void @begin(), !dbg !35
  %0 = load i32, ptr %n.addr, align 4, !dbg !36, !tbaa !5
  call void @show(i32 noundef %0), !dbg !37
  %1 = load i32, ptr %n.addr, align 4, !dbg !38, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !39, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !40
  call void @show(i32 noundef %add), !dbg !41
  %3 = load i32, ptr %n.addr, align 4, !dbg !42, !tbaa !5
  %4 = load i32, ptr %n.addr, align 4, !dbg !43, !tbaa !5
  %mul = mul nsw i32 %3, %4, !dbg !44
  call void @show(i32 noundef %mul), !dbg !45
  call void @end(), !dbg !46
  %5 = load i32, ptr %n.addr, align 4, !dbg !47, !tbaa !5
  ret i32 %5, !dbg !48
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
!9 = distinct !DISubprogram(name: "hello", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocation(line: 3, column: 16, scope: !9)
!16 = !DILocation(line: 4, column: 3, scope: !9)
!17 = !DILocation(line: 4, column: 17, scope: !9)
!18 = !DILocation(line: 4, column: 12, scope: !9)
!19 = !DILocation(line: 4, column: 26, scope: !9)
!20 = !DILocation(line: 4, column: 30, scope: !9)
!21 = !DILocation(line: 4, column: 28, scope: !9)
!22 = !DILocation(line: 4, column: 21, scope: !9)
!23 = !DILocation(line: 5, column: 8, scope: !9)
!24 = !DILocation(line: 5, column: 12, scope: !9)
!25 = !DILocation(line: 5, column: 10, scope: !9)
!26 = !DILocation(line: 5, column: 3, scope: !9)
!27 = !DILocation(line: 5, column: 16, scope: !9)
!28 = !DILocation(line: 6, column: 1, scope: !9)
!29 = distinct !DISubprogram(name: "again", scope: !1, file: !1, line: 8, type: !30, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !32)
!30 = !DISubroutineType(types: !31)
!31 = !{!12, !12}
!32 = !{!33}
!33 = !DILocalVariable(name: "n", arg: 1, scope: !29, file: !1, line: 8, type: !12)
!34 = !DILocation(line: 8, column: 15, scope: !29)
!35 = !DILocation(line: 9, column: 3, scope: !29)
!36 = !DILocation(line: 9, column: 17, scope: !29)
!37 = !DILocation(line: 9, column: 12, scope: !29)
!38 = !DILocation(line: 9, column: 26, scope: !29)
!39 = !DILocation(line: 9, column: 30, scope: !29)
!40 = !DILocation(line: 9, column: 28, scope: !29)
!41 = !DILocation(line: 9, column: 21, scope: !29)
!42 = !DILocation(line: 10, column: 8, scope: !29)
!43 = !DILocation(line: 10, column: 12, scope: !29)
!44 = !DILocation(line: 10, column: 10, scope: !29)
!45 = !DILocation(line: 10, column: 3, scope: !29)
!46 = !DILocation(line: 10, column: 16, scope: !29)
!47 = !DILocation(line: 11, column: 10, scope: !29)
!48 = !DILocation(line: 11, column: 3, scope: !29)
