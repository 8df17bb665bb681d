; title: Constants that differ
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: The two regions differ in one constant, which becomes a parameter. The 2 that both have stays in the
;   body. `d + h` and `m + h` add quotient and remainder in opposite orders, and that is no obstacle.
; try: Write 24 for both 60s. The constant then stays in the body.
; expect: +@outlined_ir_func_0(i32 %t, i32 24) | +@outlined_ir_func_0(i32 %t, i32 60)
; try-edit: t / 60, m = t % 60 => t / 24, m = t % 24
; try-expect: +@outlined_ir_func_0(i32 %t) | +udiv i32 %0, 24

;| void show(unsigned);
;|
;| void days(unsigned t) {
;|   unsigned d = t / 24, h = t % 24;
;|   show(d); show(h); show(h >> 2);
;|   show(d + h); show(t);
;| }
;| void hours(unsigned t) {
;|   unsigned h = t / 60, m = t % 60;
;|   show(h); show(m); show(m >> 2);
;|   show(m + h); show(t);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @days(i32 noundef %t) #0 !dbg !9 {
entry:
  %t.addr = alloca i32, align 4
  %d = alloca i32, align 4
  %h = alloca i32, align 4
  store i32 %t, ptr %t.addr, align 4, !tbaa !5
    #dbg_declare(ptr %t.addr, !14, !DIExpression(), !17)
    #dbg_declare(ptr %d, !15, !DIExpression(), !18)
  %0 = load i32, ptr %t.addr, align 4, !dbg !19, !tbaa !5
  %div = udiv i32 %0, 24, !dbg !20
  store i32 %div, ptr %d, align 4, !dbg !18, !tbaa !5
    #dbg_declare(ptr %h, !16, !DIExpression(), !21)
  %1 = load i32, ptr %t.addr, align 4, !dbg !22, !tbaa !5
  %rem = urem i32 %1, 24, !dbg !23
  store i32 %rem, ptr %h, align 4, !dbg !21, !tbaa !5
  %2 = load i32, ptr %d, align 4, !dbg !24, !tbaa !5
  call void @show(i32 noundef %2), !dbg !25
  %3 = load i32, ptr %h, align 4, !dbg !26, !tbaa !5
  call void @show(i32 noundef %3), !dbg !27
  %4 = load i32, ptr %h, align 4, !dbg !28, !tbaa !5
  %shr = lshr i32 %4, 2, !dbg !29
  call void @show(i32 noundef %shr), !dbg !30
  %5 = load i32, ptr %d, align 4, !dbg !31, !tbaa !5
  %6 = load i32, ptr %h, align 4, !dbg !32, !tbaa !5
  %add = add i32 %5, %6, !dbg !33
  call void @show(i32 noundef %add), !dbg !34
  %7 = load i32, ptr %t.addr, align 4, !dbg !35, !tbaa !5
  call void @show(i32 noundef %7), !dbg !36
  ret void, !dbg !37
}

declare void @show(i32 noundef) #1

; Function Attrs: nounwind
define dso_local void @hours(i32 noundef %t) #0 !dbg !38 {
entry:
  %t.addr = alloca i32, align 4
  %h = alloca i32, align 4
  %m = alloca i32, align 4
  store i32 %t, ptr %t.addr, align 4, !tbaa !5
    #dbg_declare(ptr %t.addr, !40, !DIExpression(), !43)
    #dbg_declare(ptr %h, !41, !DIExpression(), !44)
  %0 = load i32, ptr %t.addr, align 4, !dbg !45, !tbaa !5
  %div = udiv i32 %0, 60, !dbg !46
  store i32 %div, ptr %h, align 4, !dbg !44, !tbaa !5
    #dbg_declare(ptr %m, !42, !DIExpression(), !47)
  %1 = load i32, ptr %t.addr, align 4, !dbg !48, !tbaa !5
  %rem = urem i32 %1, 60, !dbg !49
  store i32 %rem, ptr %m, align 4, !dbg !47, !tbaa !5
  %2 = load i32, ptr %h, align 4, !dbg !50, !tbaa !5
  call void @show(i32 noundef %2), !dbg !51
  %3 = load i32, ptr %m, align 4, !dbg !52, !tbaa !5
  call void @show(i32 noundef %3), !dbg !53
  %4 = load i32, ptr %m, align 4, !dbg !54, !tbaa !5
  %shr = lshr i32 %4, 2, !dbg !55
  call void @show(i32 noundef %shr), !dbg !56
  %5 = load i32, ptr %m, align 4, !dbg !57, !tbaa !5
  %6 = load i32, ptr %h, align 4, !dbg !58, !tbaa !5
  %add = add i32 %5, %6, !dbg !59
  call void @show(i32 noundef %add), !dbg !60
  %7 = load i32, ptr %t.addr, align 4, !dbg !61, !tbaa !5
  call void @show(i32 noundef %7), !dbg !62
  ret void, !dbg !63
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
!9 = distinct !DISubprogram(name: "days", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "t", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "d", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocalVariable(name: "h", scope: !9, file: !1, line: 4, type: !12)
!17 = !DILocation(line: 3, column: 20, scope: !9)
!18 = !DILocation(line: 4, column: 12, scope: !9)
!19 = !DILocation(line: 4, column: 16, scope: !9)
!20 = !DILocation(line: 4, column: 18, scope: !9)
!21 = !DILocation(line: 4, column: 24, scope: !9)
!22 = !DILocation(line: 4, column: 28, scope: !9)
!23 = !DILocation(line: 4, column: 30, scope: !9)
!24 = !DILocation(line: 5, column: 8, scope: !9)
!25 = !DILocation(line: 5, column: 3, scope: !9)
!26 = !DILocation(line: 5, column: 17, scope: !9)
!27 = !DILocation(line: 5, column: 12, scope: !9)
!28 = !DILocation(line: 5, column: 26, scope: !9)
!29 = !DILocation(line: 5, column: 28, scope: !9)
!30 = !DILocation(line: 5, column: 21, scope: !9)
!31 = !DILocation(line: 6, column: 8, scope: !9)
!32 = !DILocation(line: 6, column: 12, scope: !9)
!33 = !DILocation(line: 6, column: 10, scope: !9)
!34 = !DILocation(line: 6, column: 3, scope: !9)
!35 = !DILocation(line: 6, column: 21, scope: !9)
!36 = !DILocation(line: 6, column: 16, scope: !9)
!37 = !DILocation(line: 7, column: 1, scope: !9)
!38 = distinct !DISubprogram(name: "hours", scope: !1, file: !1, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !39)
!39 = !{!40, !41, !42}
!40 = !DILocalVariable(name: "t", arg: 1, scope: !38, file: !1, line: 8, type: !12)
!41 = !DILocalVariable(name: "h", scope: !38, file: !1, line: 9, type: !12)
!42 = !DILocalVariable(name: "m", scope: !38, file: !1, line: 9, type: !12)
!43 = !DILocation(line: 8, column: 21, scope: !38)
!44 = !DILocation(line: 9, column: 12, scope: !38)
!45 = !DILocation(line: 9, column: 16, scope: !38)
!46 = !DILocation(line: 9, column: 18, scope: !38)
!47 = !DILocation(line: 9, column: 24, scope: !38)
!48 = !DILocation(line: 9, column: 28, scope: !38)
!49 = !DILocation(line: 9, column: 30, scope: !38)
!50 = !DILocation(line: 10, column: 8, scope: !38)
!51 = !DILocation(line: 10, column: 3, scope: !38)
!52 = !DILocation(line: 10, column: 17, scope: !38)
!53 = !DILocation(line: 10, column: 12, scope: !38)
!54 = !DILocation(line: 10, column: 26, scope: !38)
!55 = !DILocation(line: 10, column: 28, scope: !38)
!56 = !DILocation(line: 10, column: 21, scope: !38)
!57 = !DILocation(line: 11, column: 8, scope: !38)
!58 = !DILocation(line: 11, column: 12, scope: !38)
!59 = !DILocation(line: 11, column: 10, scope: !38)
!60 = !DILocation(line: 11, column: 3, scope: !38)
!61 = !DILocation(line: 11, column: 21, scope: !38)
!62 = !DILocation(line: 11, column: 16, scope: !38)
!63 = !DILocation(line: 12, column: 1, scope: !38)
