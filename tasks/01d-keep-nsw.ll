; title: A rule that is wrong only for `nsw`
; topic: Local optimization
; task: `nsw` promises that a sum does not overflow, and makes it poison if it does. Without its flags the rule below
;   is right. With them it is wrong.
; task: Read the counterexample, and mend the rule so that each function keeps one `add nsw`.
; answer: rules
; prepare: mem2reg
; goal: count(add) == 2
; goal: count(add nsw) == 2
; starter: add nsw (add nsw %x, C1), C2 -> add nsw %x, C1 + C2

;| int later(int time) {
;|   return time + 60 + 15;
;| }
;|
;| int net(int price) {
;|   return price + 20 + -5 + -30 + 1;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @later(i32 noundef %time) #0 !dbg !9 {
entry:
  %time.addr = alloca i32, align 4
  store i32 %time, ptr %time.addr, align 4, !tbaa !5
    #dbg_declare(ptr %time.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %time.addr, align 4, !dbg !16, !tbaa !5
  %add = add nsw i32 %0, 60, !dbg !17
  %add1 = add nsw i32 %add, 15, !dbg !18
  ret i32 %add1, !dbg !19
}

; Function Attrs: nounwind
define dso_local i32 @net(i32 noundef %price) #0 !dbg !20 {
entry:
  %price.addr = alloca i32, align 4
  store i32 %price, ptr %price.addr, align 4, !tbaa !5
    #dbg_declare(ptr %price.addr, !22, !DIExpression(), !23)
  %0 = load i32, ptr %price.addr, align 4, !dbg !24, !tbaa !5
  %add = add nsw i32 %0, 20, !dbg !25
  %add1 = add nsw i32 %add, -5, !dbg !26
  %add2 = add nsw i32 %add1, -30, !dbg !27
  %add3 = add nsw i32 %add2, 1, !dbg !28
  ret i32 %add3, !dbg !29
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
!9 = distinct !DISubprogram(name: "later", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "time", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocation(line: 1, column: 15, scope: !9)
!16 = !DILocation(line: 2, column: 10, scope: !9)
!17 = !DILocation(line: 2, column: 15, scope: !9)
!18 = !DILocation(line: 2, column: 20, scope: !9)
!19 = !DILocation(line: 2, column: 3, scope: !9)
!20 = distinct !DISubprogram(name: "net", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !21)
!21 = !{!22}
!22 = !DILocalVariable(name: "price", arg: 1, scope: !20, file: !1, line: 5, type: !12)
!23 = !DILocation(line: 5, column: 13, scope: !20)
!24 = !DILocation(line: 6, column: 10, scope: !20)
!25 = !DILocation(line: 6, column: 16, scope: !20)
!26 = !DILocation(line: 6, column: 21, scope: !20)
!27 = !DILocation(line: 6, column: 26, scope: !20)
!28 = !DILocation(line: 6, column: 32, scope: !20)
!29 = !DILocation(line: 6, column: 3, scope: !20)
