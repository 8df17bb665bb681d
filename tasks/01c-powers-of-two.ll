; title: Powers of two
; topic: Local optimization
; task: Replace each multiplication, unsigned division and unsigned remainder by a power of two with something
;   cheaper. Use `C`, `is_power_of_2(C)` and `log2(C)`, so that a rule serves every power.
; answer: rules
; prepare: mem2reg
; goal: count(mul) == 0
; goal: count(udiv) == 0
; goal: count(urem) == 0

;| unsigned cell(unsigned row, unsigned bit) {
;|   return row * 16 + bit / 8 + bit % 4;
;| }
;|
;| unsigned page(unsigned address) {
;|   return address / 4096 * 2;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @cell(i32 noundef %row, i32 noundef %bit) #0 !dbg !9 {
entry:
  %row.addr = alloca i32, align 4
  %bit.addr = alloca i32, align 4
  store i32 %row, ptr %row.addr, align 4, !tbaa !5
    #dbg_declare(ptr %row.addr, !14, !DIExpression(), !16)
  store i32 %bit, ptr %bit.addr, align 4, !tbaa !5
    #dbg_declare(ptr %bit.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %row.addr, align 4, !dbg !18, !tbaa !5
  %mul = mul i32 %0, 16, !dbg !19
  %1 = load i32, ptr %bit.addr, align 4, !dbg !20, !tbaa !5
  %div = udiv i32 %1, 8, !dbg !21
  %add = add i32 %mul, %div, !dbg !22
  %2 = load i32, ptr %bit.addr, align 4, !dbg !23, !tbaa !5
  %rem = urem i32 %2, 4, !dbg !24
  %add1 = add i32 %add, %rem, !dbg !25
  ret i32 %add1, !dbg !26
}

; Function Attrs: nounwind
define dso_local i32 @page(i32 noundef %address) #0 !dbg !27 {
entry:
  %address.addr = alloca i32, align 4
  store i32 %address, ptr %address.addr, align 4, !tbaa !5
    #dbg_declare(ptr %address.addr, !31, !DIExpression(), !32)
  %0 = load i32, ptr %address.addr, align 4, !dbg !33, !tbaa !5
  %div = udiv i32 %0, 4096, !dbg !34
  %mul = mul i32 %div, 2, !dbg !35
  ret i32 %mul, !dbg !36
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
!9 = distinct !DISubprogram(name: "cell", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "row", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "bit", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocation(line: 1, column: 24, scope: !9)
!17 = !DILocation(line: 1, column: 38, scope: !9)
!18 = !DILocation(line: 2, column: 10, scope: !9)
!19 = !DILocation(line: 2, column: 14, scope: !9)
!20 = !DILocation(line: 2, column: 21, scope: !9)
!21 = !DILocation(line: 2, column: 25, scope: !9)
!22 = !DILocation(line: 2, column: 19, scope: !9)
!23 = !DILocation(line: 2, column: 31, scope: !9)
!24 = !DILocation(line: 2, column: 35, scope: !9)
!25 = !DILocation(line: 2, column: 29, scope: !9)
!26 = !DILocation(line: 2, column: 3, scope: !9)
!27 = distinct !DISubprogram(name: "page", scope: !1, file: !1, line: 5, type: !28, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !30)
!28 = !DISubroutineType(types: !29)
!29 = !{!12, !12}
!30 = !{!31}
!31 = !DILocalVariable(name: "address", arg: 1, scope: !27, file: !1, line: 5, type: !12)
!32 = !DILocation(line: 5, column: 24, scope: !27)
!33 = !DILocation(line: 6, column: 10, scope: !27)
!34 = !DILocation(line: 6, column: 18, scope: !27)
!35 = !DILocation(line: 6, column: 25, scope: !27)
!36 = !DILocation(line: 6, column: 3, scope: !27)
