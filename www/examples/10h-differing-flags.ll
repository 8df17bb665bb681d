; title: Flags that differ
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: C lets `exact` assume that its `int` never overflows, and LLVM marks that promise `nsw`. The
;   `unsigned` of `wrapping` may wrap around, so the shared body must drop the promise. LLVM 22 keeps it, and
;   so can break `wrapping`.
; try: Make `u` an `int` too, and the shared body keeps the promise.
; expect: +@outlined_ir_func_0 | -nsw
; try-edit: unsigned u => int u
; try-expect: +@outlined_ir_func_0 | +add nsw

;| void show(int);
;|
;| void exact(int x) {
;|   show(x); show(x + 1);
;|   show(x * x); show(x - 7);
;| }
;|
;| void wrapping(unsigned u) {
;|   show(u); show(u + 1);
;|   show(u * u); show(u - 7);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @exact(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %x.addr, align 4, !dbg !16, !tbaa !5
  call void @show(i32 noundef %0), !dbg !17
  %1 = load i32, ptr %x.addr, align 4, !dbg !18, !tbaa !5
  %add = add nsw i32 %1, 1, !dbg !19
  call void @show(i32 noundef %add), !dbg !20
  %2 = load i32, ptr %x.addr, align 4, !dbg !21, !tbaa !5
  %3 = load i32, ptr %x.addr, align 4, !dbg !22, !tbaa !5
  %mul = mul nsw i32 %2, %3, !dbg !23
  call void @show(i32 noundef %mul), !dbg !24
  %4 = load i32, ptr %x.addr, align 4, !dbg !25, !tbaa !5
  %sub = sub nsw i32 %4, 7, !dbg !26
  call void @show(i32 noundef %sub), !dbg !27
  ret void, !dbg !28
}

declare void @show(i32 noundef) #1

; Function Attrs: nounwind
define dso_local void @wrapping(i32 noundef %u) #0 !dbg !29 {
entry:
  %u.addr = alloca i32, align 4
  store i32 %u, ptr %u.addr, align 4, !tbaa !5
    #dbg_declare(ptr %u.addr, !34, !DIExpression(), !35)
  %0 = load i32, ptr %u.addr, align 4, !dbg !36, !tbaa !5
  call void @show(i32 noundef %0), !dbg !37
  %1 = load i32, ptr %u.addr, align 4, !dbg !38, !tbaa !5
  %add = add i32 %1, 1, !dbg !39
  call void @show(i32 noundef %add), !dbg !40
  %2 = load i32, ptr %u.addr, align 4, !dbg !41, !tbaa !5
  %3 = load i32, ptr %u.addr, align 4, !dbg !42, !tbaa !5
  %mul = mul i32 %2, %3, !dbg !43
  call void @show(i32 noundef %mul), !dbg !44
  %4 = load i32, ptr %u.addr, align 4, !dbg !45, !tbaa !5
  %sub = sub i32 %4, 7, !dbg !46
  call void @show(i32 noundef %sub), !dbg !47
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
!9 = distinct !DISubprogram(name: "exact", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocation(line: 3, column: 16, scope: !9)
!16 = !DILocation(line: 4, column: 8, scope: !9)
!17 = !DILocation(line: 4, column: 3, scope: !9)
!18 = !DILocation(line: 4, column: 17, scope: !9)
!19 = !DILocation(line: 4, column: 19, scope: !9)
!20 = !DILocation(line: 4, column: 12, scope: !9)
!21 = !DILocation(line: 5, column: 8, scope: !9)
!22 = !DILocation(line: 5, column: 12, scope: !9)
!23 = !DILocation(line: 5, column: 10, scope: !9)
!24 = !DILocation(line: 5, column: 3, scope: !9)
!25 = !DILocation(line: 5, column: 21, scope: !9)
!26 = !DILocation(line: 5, column: 23, scope: !9)
!27 = !DILocation(line: 5, column: 16, scope: !9)
!28 = !DILocation(line: 6, column: 1, scope: !9)
!29 = distinct !DISubprogram(name: "wrapping", scope: !1, file: !1, line: 8, type: !30, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !33)
!30 = !DISubroutineType(types: !31)
!31 = !{null, !32}
!32 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!33 = !{!34}
!34 = !DILocalVariable(name: "u", arg: 1, scope: !29, file: !1, line: 8, type: !32)
!35 = !DILocation(line: 8, column: 24, scope: !29)
!36 = !DILocation(line: 9, column: 8, scope: !29)
!37 = !DILocation(line: 9, column: 3, scope: !29)
!38 = !DILocation(line: 9, column: 17, scope: !29)
!39 = !DILocation(line: 9, column: 19, scope: !29)
!40 = !DILocation(line: 9, column: 12, scope: !29)
!41 = !DILocation(line: 10, column: 8, scope: !29)
!42 = !DILocation(line: 10, column: 12, scope: !29)
!43 = !DILocation(line: 10, column: 10, scope: !29)
!44 = !DILocation(line: 10, column: 3, scope: !29)
!45 = !DILocation(line: 10, column: 21, scope: !29)
!46 = !DILocation(line: 10, column: 23, scope: !29)
!47 = !DILocation(line: 10, column: 16, scope: !29)
!48 = !DILocation(line: 11, column: 1, scope: !29)
