; title: A near miss
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: The two functions have the same operations, but `left` subtracts its first parameter and `right` its
;   second, so their values do not correspond.
; try: In `right`, subtract `x` in place of `y`, and the two are outlined.
; expect: -@outlined_ir_func_0
; try-edit: y - y => y - x
; try-expect: +@outlined_ir_func_0

;| void f(int, int), show(int);
;|
;| void left(int a, int b) {
;|   f(a, b); show(a + b);
;|   show(a * b - a);
;|   f(b, a); show(a ^ b);
;| }
;| void right(int x, int y) {
;|   f(x, y); show(x + y);
;|   show(x * y - y);
;|   f(y, x); show(x ^ y);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @left(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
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
  %2 = load i32, ptr %a.addr, align 4, !dbg !21, !tbaa !5
  %3 = load i32, ptr %b.addr, align 4, !dbg !22, !tbaa !5
  %add = add nsw i32 %2, %3, !dbg !23
  call void @show(i32 noundef %add), !dbg !24
  %4 = load i32, ptr %a.addr, align 4, !dbg !25, !tbaa !5
  %5 = load i32, ptr %b.addr, align 4, !dbg !26, !tbaa !5
  %mul = mul nsw i32 %4, %5, !dbg !27
  %6 = load i32, ptr %a.addr, align 4, !dbg !28, !tbaa !5
  %sub = sub nsw i32 %mul, %6, !dbg !29
  call void @show(i32 noundef %sub), !dbg !30
  %7 = load i32, ptr %b.addr, align 4, !dbg !31, !tbaa !5
  %8 = load i32, ptr %a.addr, align 4, !dbg !32, !tbaa !5
  call void @f(i32 noundef %7, i32 noundef %8), !dbg !33
  %9 = load i32, ptr %a.addr, align 4, !dbg !34, !tbaa !5
  %10 = load i32, ptr %b.addr, align 4, !dbg !35, !tbaa !5
  %xor = xor i32 %9, %10, !dbg !36
  call void @show(i32 noundef %xor), !dbg !37
  ret void, !dbg !38
}

declare void @f(i32 noundef, i32 noundef) #1

declare void @show(i32 noundef) #1

; Function Attrs: nounwind
define dso_local void @right(i32 noundef %x, i32 noundef %y) #0 !dbg !39 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !41, !DIExpression(), !43)
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !42, !DIExpression(), !44)
  %0 = load i32, ptr %x.addr, align 4, !dbg !45, !tbaa !5
  %1 = load i32, ptr %y.addr, align 4, !dbg !46, !tbaa !5
  call void @f(i32 noundef %0, i32 noundef %1), !dbg !47
  %2 = load i32, ptr %x.addr, align 4, !dbg !48, !tbaa !5
  %3 = load i32, ptr %y.addr, align 4, !dbg !49, !tbaa !5
  %add = add nsw i32 %2, %3, !dbg !50
  call void @show(i32 noundef %add), !dbg !51
  %4 = load i32, ptr %x.addr, align 4, !dbg !52, !tbaa !5
  %5 = load i32, ptr %y.addr, align 4, !dbg !53, !tbaa !5
  %mul = mul nsw i32 %4, %5, !dbg !54
  %6 = load i32, ptr %y.addr, align 4, !dbg !55, !tbaa !5
  %sub = sub nsw i32 %mul, %6, !dbg !56
  call void @show(i32 noundef %sub), !dbg !57
  %7 = load i32, ptr %y.addr, align 4, !dbg !58, !tbaa !5
  %8 = load i32, ptr %x.addr, align 4, !dbg !59, !tbaa !5
  call void @f(i32 noundef %7, i32 noundef %8), !dbg !60
  %9 = load i32, ptr %x.addr, align 4, !dbg !61, !tbaa !5
  %10 = load i32, ptr %y.addr, align 4, !dbg !62, !tbaa !5
  %xor = xor i32 %9, %10, !dbg !63
  call void @show(i32 noundef %xor), !dbg !64
  ret void, !dbg !65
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
!9 = distinct !DISubprogram(name: "left", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 15, scope: !9)
!17 = !DILocation(line: 3, column: 22, scope: !9)
!18 = !DILocation(line: 4, column: 5, scope: !9)
!19 = !DILocation(line: 4, column: 8, scope: !9)
!20 = !DILocation(line: 4, column: 3, scope: !9)
!21 = !DILocation(line: 4, column: 17, scope: !9)
!22 = !DILocation(line: 4, column: 21, scope: !9)
!23 = !DILocation(line: 4, column: 19, scope: !9)
!24 = !DILocation(line: 4, column: 12, scope: !9)
!25 = !DILocation(line: 5, column: 8, scope: !9)
!26 = !DILocation(line: 5, column: 12, scope: !9)
!27 = !DILocation(line: 5, column: 10, scope: !9)
!28 = !DILocation(line: 5, column: 16, scope: !9)
!29 = !DILocation(line: 5, column: 14, scope: !9)
!30 = !DILocation(line: 5, column: 3, scope: !9)
!31 = !DILocation(line: 6, column: 5, scope: !9)
!32 = !DILocation(line: 6, column: 8, scope: !9)
!33 = !DILocation(line: 6, column: 3, scope: !9)
!34 = !DILocation(line: 6, column: 17, scope: !9)
!35 = !DILocation(line: 6, column: 21, scope: !9)
!36 = !DILocation(line: 6, column: 19, scope: !9)
!37 = !DILocation(line: 6, column: 12, scope: !9)
!38 = !DILocation(line: 7, column: 1, scope: !9)
!39 = distinct !DISubprogram(name: "right", scope: !1, file: !1, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !40)
!40 = !{!41, !42}
!41 = !DILocalVariable(name: "x", arg: 1, scope: !39, file: !1, line: 8, type: !12)
!42 = !DILocalVariable(name: "y", arg: 2, scope: !39, file: !1, line: 8, type: !12)
!43 = !DILocation(line: 8, column: 16, scope: !39)
!44 = !DILocation(line: 8, column: 23, scope: !39)
!45 = !DILocation(line: 9, column: 5, scope: !39)
!46 = !DILocation(line: 9, column: 8, scope: !39)
!47 = !DILocation(line: 9, column: 3, scope: !39)
!48 = !DILocation(line: 9, column: 17, scope: !39)
!49 = !DILocation(line: 9, column: 21, scope: !39)
!50 = !DILocation(line: 9, column: 19, scope: !39)
!51 = !DILocation(line: 9, column: 12, scope: !39)
!52 = !DILocation(line: 10, column: 8, scope: !39)
!53 = !DILocation(line: 10, column: 12, scope: !39)
!54 = !DILocation(line: 10, column: 10, scope: !39)
!55 = !DILocation(line: 10, column: 16, scope: !39)
!56 = !DILocation(line: 10, column: 14, scope: !39)
!57 = !DILocation(line: 10, column: 3, scope: !39)
!58 = !DILocation(line: 11, column: 5, scope: !39)
!59 = !DILocation(line: 11, column: 8, scope: !39)
!60 = !DILocation(line: 11, column: 3, scope: !39)
!61 = !DILocation(line: 11, column: 17, scope: !39)
!62 = !DILocation(line: 11, column: 21, scope: !39)
!63 = !DILocation(line: 11, column: 19, scope: !39)
!64 = !DILocation(line: 11, column: 12, scope: !39)
!65 = !DILocation(line: 12, column: 1, scope: !39)
