; title: Inlining from the bottom up
; topic: Calls
; keywords: function inlining, procedure inlining, inline expansion, inline substitution, procedure
;   integration, call graph, interprocedural optimization (IPO), cost model
; pipeline: mem2reg,inline
; watch: `square` goes into `power` first. At the call in `area`, `cube` is the constant 0, so the ledger
;   charges only for the side that remains, and the other is folded away.
; try: Write `__attribute__((noinline))` before `int power`. `square` still goes into it.
; expect: -call i32 @power | -@square( | +mul nsw i32 %r, %r
; try-edit: int power => __attribute__((noinline)) int power
; try-expect: +call i32 @power | -@square(

;| int slow_cube(int);
;|
;| static int square(int x) { return x * x; }
;|
;| int power(int x, int cube) {
;|   return cube ? slow_cube(x) : square(x);
;| }
;|
;| int area(int r) { return 3 * power(r, 0); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @power(i32 noundef %x, i32 noundef %cube) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %cube.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !16)
  store i32 %cube, ptr %cube.addr, align 4, !tbaa !5
    #dbg_declare(ptr %cube.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %cube.addr, align 4, !dbg !18, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !18
  br i1 %tobool, label %cond.true, label %cond.false, !dbg !18

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !19, !tbaa !5
  %call = call i32 @slow_cube(i32 noundef %1), !dbg !20
  br label %cond.end, !dbg !18

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !21, !tbaa !5
  %call1 = call i32 @square(i32 noundef %2), !dbg !22
  br label %cond.end, !dbg !18

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %call, %cond.true ], [ %call1, %cond.false ], !dbg !18
  ret i32 %cond, !dbg !23
}

declare i32 @slow_cube(i32 noundef) #1

; Function Attrs: nounwind
define internal i32 @square(i32 noundef %x) #0 !dbg !24 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !28, !DIExpression(), !29)
  %0 = load i32, ptr %x.addr, align 4, !dbg !30, !tbaa !5
  %1 = load i32, ptr %x.addr, align 4, !dbg !31, !tbaa !5
  %mul = mul nsw i32 %0, %1, !dbg !32
  ret i32 %mul, !dbg !33
}

; Function Attrs: nounwind
define dso_local i32 @area(i32 noundef %r) #0 !dbg !34 {
entry:
  %r.addr = alloca i32, align 4
  store i32 %r, ptr %r.addr, align 4, !tbaa !5
    #dbg_declare(ptr %r.addr, !36, !DIExpression(), !37)
  %0 = load i32, ptr %r.addr, align 4, !dbg !38, !tbaa !5
  %call = call i32 @power(i32 noundef %0, i32 noundef 0), !dbg !39
  %mul = mul nsw i32 3, %call, !dbg !40
  ret i32 %mul, !dbg !41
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
!9 = distinct !DISubprogram(name: "power", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 5, type: !12)
!15 = !DILocalVariable(name: "cube", arg: 2, scope: !9, file: !1, line: 5, type: !12)
!16 = !DILocation(line: 5, column: 15, scope: !9)
!17 = !DILocation(line: 5, column: 22, scope: !9)
!18 = !DILocation(line: 6, column: 10, scope: !9)
!19 = !DILocation(line: 6, column: 27, scope: !9)
!20 = !DILocation(line: 6, column: 17, scope: !9)
!21 = !DILocation(line: 6, column: 39, scope: !9)
!22 = !DILocation(line: 6, column: 32, scope: !9)
!23 = !DILocation(line: 6, column: 3, scope: !9)
!24 = distinct !DISubprogram(name: "square", scope: !1, file: !1, line: 3, type: !25, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !27)
!25 = !DISubroutineType(types: !26)
!26 = !{!12, !12}
!27 = !{!28}
!28 = !DILocalVariable(name: "x", arg: 1, scope: !24, file: !1, line: 3, type: !12)
!29 = !DILocation(line: 3, column: 23, scope: !24)
!30 = !DILocation(line: 3, column: 35, scope: !24)
!31 = !DILocation(line: 3, column: 39, scope: !24)
!32 = !DILocation(line: 3, column: 37, scope: !24)
!33 = !DILocation(line: 3, column: 28, scope: !24)
!34 = distinct !DISubprogram(name: "area", scope: !1, file: !1, line: 9, type: !25, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !35)
!35 = !{!36}
!36 = !DILocalVariable(name: "r", arg: 1, scope: !34, file: !1, line: 9, type: !12)
!37 = !DILocation(line: 9, column: 14, scope: !34)
!38 = !DILocation(line: 9, column: 36, scope: !34)
!39 = !DILocation(line: 9, column: 30, scope: !34)
!40 = !DILocation(line: 9, column: 28, scope: !34)
!41 = !DILocation(line: 9, column: 19, scope: !34)
