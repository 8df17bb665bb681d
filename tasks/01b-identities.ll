; title: Algebraic identities
; topic: Local optimization
; task: `same` only ever returns `x`. Write peephole rules that find this out. One rule is given.
; answer: rules
; prepare: mem2reg
; goal: count(instructions) == 1
; starter: add %x, 0 -> %x    ; adding zero changes nothing

;| int same(int x, int y) {
;|   int a = x * 1 + (y - y);
;|   return (a | a) + (y & 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @same(i32 noundef %x, i32 noundef %y) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %a = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !17)
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !15, !DIExpression(), !18)
    #dbg_declare(ptr %a, !16, !DIExpression(), !19)
  %0 = load i32, ptr %x.addr, align 4, !dbg !20, !tbaa !5
  %mul = mul nsw i32 %0, 1, !dbg !21
  %1 = load i32, ptr %y.addr, align 4, !dbg !22, !tbaa !5
  %2 = load i32, ptr %y.addr, align 4, !dbg !23, !tbaa !5
  %sub = sub nsw i32 %1, %2, !dbg !24
  %add = add nsw i32 %mul, %sub, !dbg !25
  store i32 %add, ptr %a, align 4, !dbg !19, !tbaa !5
  %3 = load i32, ptr %a, align 4, !dbg !26, !tbaa !5
  %4 = load i32, ptr %a, align 4, !dbg !27, !tbaa !5
  %or = or i32 %3, %4, !dbg !28
  %5 = load i32, ptr %y.addr, align 4, !dbg !29, !tbaa !5
  %and = and i32 %5, 0, !dbg !30
  %add1 = add nsw i32 %or, %and, !dbg !31
  ret i32 %add1, !dbg !32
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
!9 = distinct !DISubprogram(name: "same", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "y", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "a", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 14, scope: !9)
!18 = !DILocation(line: 1, column: 21, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 2, column: 11, scope: !9)
!21 = !DILocation(line: 2, column: 13, scope: !9)
!22 = !DILocation(line: 2, column: 20, scope: !9)
!23 = !DILocation(line: 2, column: 24, scope: !9)
!24 = !DILocation(line: 2, column: 22, scope: !9)
!25 = !DILocation(line: 2, column: 17, scope: !9)
!26 = !DILocation(line: 3, column: 11, scope: !9)
!27 = !DILocation(line: 3, column: 15, scope: !9)
!28 = !DILocation(line: 3, column: 13, scope: !9)
!29 = !DILocation(line: 3, column: 21, scope: !9)
!30 = !DILocation(line: 3, column: 23, scope: !9)
!31 = !DILocation(line: 3, column: 18, scope: !9)
!32 = !DILocation(line: 3, column: 3, scope: !9)
