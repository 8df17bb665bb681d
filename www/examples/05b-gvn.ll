; title: One number for equal values
; topic: Redundancy
; keywords: global value numbering, global common subexpression elimination (CSE), available expressions,
;   redundancy elimination, redundant loads, congruence, alias analysis
; pipeline: mem2reg,gvn
; watch: Assigning to `count` cannot change `size`, so the second read of `size` gets the number of the first,
;   although paths join between them. Then `before` and `after` have equal operands, and their difference is
;   0.
; try: Assign to `size` in place of `count`. The second read may then see another value.
; expect: +ret i32 0
; try-edit: count = before => size = before
; try-expect: -ret i32 0

;| int size = 4, count;
;|
;| int growth(int x, int c) {
;|   int before = size + x;
;|   if (c) count = before;
;|   int after = x + size;
;|   return after - before;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@size = global i32 4, align 4, !dbg !0
@count = global i32 0, align 4, !dbg !5

; Function Attrs: nounwind
define dso_local i32 @growth(i32 noundef %x, i32 noundef %c) #0 !dbg !15 {
entry:
  %x.addr = alloca i32, align 4
  %c.addr = alloca i32, align 4
  %before = alloca i32, align 4
  %after = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !11
    #dbg_declare(ptr %x.addr, !19, !DIExpression(), !23)
  store i32 %c, ptr %c.addr, align 4, !tbaa !11
    #dbg_declare(ptr %c.addr, !20, !DIExpression(), !24)
    #dbg_declare(ptr %before, !21, !DIExpression(), !25)
  %0 = load i32, ptr @size, align 4, !dbg !26, !tbaa !11
  %1 = load i32, ptr %x.addr, align 4, !dbg !27, !tbaa !11
  %add = add nsw i32 %0, %1, !dbg !28
  store i32 %add, ptr %before, align 4, !dbg !25, !tbaa !11
  %2 = load i32, ptr %c.addr, align 4, !dbg !29, !tbaa !11
  %tobool = icmp ne i32 %2, 0, !dbg !29
  br i1 %tobool, label %if.then, label %if.end, !dbg !29

if.then:                                          ; preds = %entry
  %3 = load i32, ptr %before, align 4, !dbg !31, !tbaa !11
  store i32 %3, ptr @count, align 4, !dbg !32, !tbaa !11
  br label %if.end, !dbg !33

if.end:                                           ; preds = %if.then, %entry
    #dbg_declare(ptr %after, !22, !DIExpression(), !34)
  %4 = load i32, ptr %x.addr, align 4, !dbg !35, !tbaa !11
  %5 = load i32, ptr @size, align 4, !dbg !36, !tbaa !11
  %add1 = add nsw i32 %4, %5, !dbg !37
  store i32 %add1, ptr %after, align 4, !dbg !34, !tbaa !11
  %6 = load i32, ptr %after, align 4, !dbg !38, !tbaa !11
  %7 = load i32, ptr %before, align 4, !dbg !39, !tbaa !11
  %sub = sub nsw i32 %6, %7, !dbg !40
  ret i32 %sub, !dbg !41
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!8, !9, !10}
!llvm.errno.tbaa = !{!11}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "size", scope: !2, file: !3, line: 1, type: !7, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "main.c", directory: ".")
!4 = !{!0, !5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "count", scope: !2, file: !3, line: 1, type: !7, isLocal: false, isDefinition: true)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !{i32 7, !"Dwarf Version", i32 4}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{i32 1, !"wchar_size", i32 4}
!11 = !{!12, !12, i64 0}
!12 = !{!"int", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C/C++ TBAA"}
!15 = distinct !DISubprogram(name: "growth", scope: !3, file: !3, line: 3, type: !16, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !18)
!16 = !DISubroutineType(types: !17)
!17 = !{!7, !7, !7}
!18 = !{!19, !20, !21, !22}
!19 = !DILocalVariable(name: "x", arg: 1, scope: !15, file: !3, line: 3, type: !7)
!20 = !DILocalVariable(name: "c", arg: 2, scope: !15, file: !3, line: 3, type: !7)
!21 = !DILocalVariable(name: "before", scope: !15, file: !3, line: 4, type: !7)
!22 = !DILocalVariable(name: "after", scope: !15, file: !3, line: 6, type: !7)
!23 = !DILocation(line: 3, column: 16, scope: !15)
!24 = !DILocation(line: 3, column: 23, scope: !15)
!25 = !DILocation(line: 4, column: 7, scope: !15)
!26 = !DILocation(line: 4, column: 16, scope: !15)
!27 = !DILocation(line: 4, column: 23, scope: !15)
!28 = !DILocation(line: 4, column: 21, scope: !15)
!29 = !DILocation(line: 5, column: 7, scope: !30)
!30 = distinct !DILexicalBlock(scope: !15, file: !3, line: 5, column: 7)
!31 = !DILocation(line: 5, column: 18, scope: !30)
!32 = !DILocation(line: 5, column: 16, scope: !30)
!33 = !DILocation(line: 5, column: 10, scope: !30)
!34 = !DILocation(line: 6, column: 7, scope: !15)
!35 = !DILocation(line: 6, column: 15, scope: !15)
!36 = !DILocation(line: 6, column: 19, scope: !15)
!37 = !DILocation(line: 6, column: 17, scope: !15)
!38 = !DILocation(line: 7, column: 10, scope: !15)
!39 = !DILocation(line: 7, column: 18, scope: !15)
!40 = !DILocation(line: 7, column: 16, scope: !15)
!41 = !DILocation(line: 7, column: 3, scope: !15)
