; title: Multiply without `mul`
; topic: Local optimization
; task: A shift is cheaper than a multiplication. Edit the IR so that `scale` gives the same result with no `mul`.
;   `shl i32 %x, 3` is C's `x << 3`.
; answer: transformation
; prepare: mem2reg
; goal: count(mul) == 0
; goal: count(instructions) <= 5

;| unsigned scale(unsigned x, unsigned y) {
;|   return x * 8 + y * 7;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @scale(i32 noundef %x, i32 noundef %y) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !16)
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %x.addr, align 4, !dbg !18, !tbaa !5
  %mul = mul i32 %0, 8, !dbg !19
  %1 = load i32, ptr %y.addr, align 4, !dbg !20, !tbaa !5
  %mul1 = mul i32 %1, 7, !dbg !21
  %add = add i32 %mul, %mul1, !dbg !22
  ret i32 %add, !dbg !23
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
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "y", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocation(line: 1, column: 25, scope: !9)
!17 = !DILocation(line: 1, column: 37, scope: !9)
!18 = !DILocation(line: 2, column: 10, scope: !9)
!19 = !DILocation(line: 2, column: 12, scope: !9)
!20 = !DILocation(line: 2, column: 18, scope: !9)
!21 = !DILocation(line: 2, column: 20, scope: !9)
!22 = !DILocation(line: 2, column: 16, scope: !9)
!23 = !DILocation(line: 2, column: 3, scope: !9)
