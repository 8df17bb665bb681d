; title: Redundant on one path only
; topic: Redundancy
; keywords: lazy code motion, partial redundancy elimination, PRE, anticipated, earliest, latest, postponable
; pipeline: mem2reg,lazy-code-motion
; watch: One path computes `a + b` twice. The earliest safe point is the entry, but the computation can wait until the
;   edge that lacks it. Then the second one goes.
; try: Return `x` alone. Now no path computes `a + b` twice, so nothing moves.
; expect: +lcm.insert | +lcm.replace
; try-edit: x * (a + b) => x
; try-expect: -lcm.insert

;| int area(int a, int b, int c) {
;|   int x = 1;
;|   if (c) x = a + b;
;|   return x * (a + b);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @area(i32 noundef %a, i32 noundef %b, i32 noundef %c) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %c.addr = alloca i32, align 4
  %x = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !18)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !19)
  store i32 %c, ptr %c.addr, align 4, !tbaa !5
    #dbg_declare(ptr %c.addr, !16, !DIExpression(), !20)
    #dbg_declare(ptr %x, !17, !DIExpression(), !21)
  store i32 1, ptr %x, align 4, !dbg !21, !tbaa !5
  %0 = load i32, ptr %c.addr, align 4, !dbg !22, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !22
  br i1 %tobool, label %if.then, label %if.end, !dbg !22

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !26
  store i32 %add, ptr %x, align 4, !dbg !27, !tbaa !5
  br label %if.end, !dbg !28

if.end:                                           ; preds = %if.then, %entry
  %3 = load i32, ptr %x, align 4, !dbg !29, !tbaa !5
  %4 = load i32, ptr %a.addr, align 4, !dbg !30, !tbaa !5
  %5 = load i32, ptr %b.addr, align 4, !dbg !31, !tbaa !5
  %add1 = add nsw i32 %4, %5, !dbg !32
  %mul = mul nsw i32 %3, %add1, !dbg !33
  ret i32 %mul, !dbg !34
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
!9 = distinct !DISubprogram(name: "area", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "c", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocation(line: 1, column: 14, scope: !9)
!19 = !DILocation(line: 1, column: 21, scope: !9)
!20 = !DILocation(line: 1, column: 28, scope: !9)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 3, column: 7, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!24 = !DILocation(line: 3, column: 14, scope: !23)
!25 = !DILocation(line: 3, column: 18, scope: !23)
!26 = !DILocation(line: 3, column: 16, scope: !23)
!27 = !DILocation(line: 3, column: 12, scope: !23)
!28 = !DILocation(line: 3, column: 10, scope: !23)
!29 = !DILocation(line: 4, column: 10, scope: !9)
!30 = !DILocation(line: 4, column: 15, scope: !9)
!31 = !DILocation(line: 4, column: 19, scope: !9)
!32 = !DILocation(line: 4, column: 17, scope: !9)
!33 = !DILocation(line: 4, column: 12, scope: !9)
!34 = !DILocation(line: 4, column: 3, scope: !9)
