; title: Peephole rules
; topic: Local optimization
; keywords: peephole optimization, algebraic simplification, strength reduction, rewrite rules, known bits, worklist
; pipeline: mem2reg,instcombine
; watch: Each step applies one rule, and shows what its variables stand for. One rule's result is the next one's
;   pattern: the constants combine, the product becomes a shift, and then its low bits are known to be 0.
; try: Multiply by 7 in place of 8. Now nothing is known of the low bits, so the remainder stays.
; expect: +shl i32 | -urem | -= mul
; try-edit: * 8 => * 7
; try-expect: +and i32

;| unsigned scale(unsigned x) {
;|   unsigned y = (x + 1 + 2) * 8;
;|   return y + y % 4;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @scale(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %y, !15, !DIExpression(), !17)
  %0 = load i32, ptr %x.addr, align 4, !dbg !18, !tbaa !5
  %add = add i32 %0, 1, !dbg !19
  %add1 = add i32 %add, 2, !dbg !20
  %mul = mul i32 %add1, 8, !dbg !21
  store i32 %mul, ptr %y, align 4, !dbg !17, !tbaa !5
  %1 = load i32, ptr %y, align 4, !dbg !22, !tbaa !5
  %2 = load i32, ptr %y, align 4, !dbg !23, !tbaa !5
  %rem = urem i32 %2, 4, !dbg !24
  %add2 = add i32 %1, %rem, !dbg !25
  ret i32 %add2, !dbg !26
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
!9 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocation(line: 1, column: 25, scope: !9)
!17 = !DILocation(line: 2, column: 12, scope: !9)
!18 = !DILocation(line: 2, column: 17, scope: !9)
!19 = !DILocation(line: 2, column: 19, scope: !9)
!20 = !DILocation(line: 2, column: 23, scope: !9)
!21 = !DILocation(line: 2, column: 28, scope: !9)
!22 = !DILocation(line: 3, column: 10, scope: !9)
!23 = !DILocation(line: 3, column: 14, scope: !9)
!24 = !DILocation(line: 3, column: 16, scope: !9)
!25 = !DILocation(line: 3, column: 12, scope: !9)
!26 = !DILocation(line: 3, column: 3, scope: !9)
