; title: Where the fixed point loses to the paths
; topic: Constants and dead code
; keywords: constant propagation, lattice, meet over all paths, MOP, MFP, distributive framework, monotone
; pipeline: constant-propagation
; watch: `z` is 5 on both paths, so the meet over all paths knows it. But the fixed point meets `x` and `y` at the
;   join first, finds ⊥ for each, and so for `z`. Constant propagation is not distributive.
; try: Let the second branch assign `x = 2` and `y = 3` too. The constants now agree at the join, and `z` is found to
;   be 5.
; expect: +%z=⊥
; try-edit: x = 3; y = 2; => x = 2; y = 3;
; try-expect: +%z=5

;| int five(int c) {
;|   int x, y;
;|   if (c) { x = 2; y = 3; }
;|   else   { x = 3; y = 2; }
;|   int z = x + y;
;|   return z;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @five(i32 noundef %c) #0 !dbg !9 {
entry:
  %c.addr = alloca i32, align 4
  %x = alloca i32, align 4
  %y = alloca i32, align 4
  %z = alloca i32, align 4
  store i32 %c, ptr %c.addr, align 4, !tbaa !5
    #dbg_declare(ptr %c.addr, !14, !DIExpression(), !18)
    #dbg_declare(ptr %x, !15, !DIExpression(), !19)
    #dbg_declare(ptr %y, !16, !DIExpression(), !20)
  %0 = load i32, ptr %c.addr, align 4, !dbg !21, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !21
  br i1 %tobool, label %if.then, label %if.else, !dbg !21

if.then:                                          ; preds = %entry
  store i32 2, ptr %x, align 4, !dbg !23, !tbaa !5
  store i32 3, ptr %y, align 4, !dbg !25, !tbaa !5
  br label %if.end, !dbg !26

if.else:                                          ; preds = %entry
  store i32 3, ptr %x, align 4, !dbg !27, !tbaa !5
  store i32 2, ptr %y, align 4, !dbg !29, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
    #dbg_declare(ptr %z, !17, !DIExpression(), !30)
  %1 = load i32, ptr %x, align 4, !dbg !31, !tbaa !5
  %2 = load i32, ptr %y, align 4, !dbg !32, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !33
  store i32 %add, ptr %z, align 4, !dbg !30, !tbaa !5
  %3 = load i32, ptr %z, align 4, !dbg !34, !tbaa !5
  ret i32 %3, !dbg !35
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
!9 = distinct !DISubprogram(name: "five", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "c", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "x", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocalVariable(name: "z", scope: !9, file: !1, line: 5, type: !12)
!18 = !DILocation(line: 1, column: 14, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 2, column: 10, scope: !9)
!21 = !DILocation(line: 3, column: 7, scope: !22)
!22 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!23 = !DILocation(line: 3, column: 14, scope: !24)
!24 = distinct !DILexicalBlock(scope: !22, file: !1, line: 3, column: 10)
!25 = !DILocation(line: 3, column: 21, scope: !24)
!26 = !DILocation(line: 3, column: 26, scope: !24)
!27 = !DILocation(line: 4, column: 14, scope: !28)
!28 = distinct !DILexicalBlock(scope: !22, file: !1, line: 4, column: 10)
!29 = !DILocation(line: 4, column: 21, scope: !28)
!30 = !DILocation(line: 5, column: 7, scope: !9)
!31 = !DILocation(line: 5, column: 11, scope: !9)
!32 = !DILocation(line: 5, column: 15, scope: !9)
!33 = !DILocation(line: 5, column: 13, scope: !9)
!34 = !DILocation(line: 6, column: 10, scope: !9)
!35 = !DILocation(line: 6, column: 3, scope: !9)
