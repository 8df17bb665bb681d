; title: Rules for `select`
; topic: Branches and unswitching
; task: The branches of these functions have become `select`s. Write rules that turn them into `smin`, `smax` and
;   `abs`.
; answer: rules
; prepare: mem2reg,simplifycfg
; goal: count(select) == 0
; goal: count(instructions) <= 5

;| int clamp(int x, int low, int high) {
;|   int y = x < high ? x : high;
;|   return y > low ? y : low;
;| }
;|
;| int size(int x) {
;|   return x < 0 ? -x : x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @clamp(i32 noundef %x, i32 noundef %low, i32 noundef %high) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %low.addr = alloca i32, align 4
  %high.addr = alloca i32, align 4
  %y = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !18)
  store i32 %low, ptr %low.addr, align 4, !tbaa !5
    #dbg_declare(ptr %low.addr, !15, !DIExpression(), !19)
  store i32 %high, ptr %high.addr, align 4, !tbaa !5
    #dbg_declare(ptr %high.addr, !16, !DIExpression(), !20)
    #dbg_declare(ptr %y, !17, !DIExpression(), !21)
  %0 = load i32, ptr %x.addr, align 4, !dbg !22, !tbaa !5
  %1 = load i32, ptr %high.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !24
  br i1 %cmp, label %cond.true, label %cond.false, !dbg !22

cond.true:                                        ; preds = %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !25, !tbaa !5
  br label %cond.end, !dbg !22

cond.false:                                       ; preds = %entry
  %3 = load i32, ptr %high.addr, align 4, !dbg !26, !tbaa !5
  br label %cond.end, !dbg !22

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %2, %cond.true ], [ %3, %cond.false ], !dbg !22
  store i32 %cond, ptr %y, align 4, !dbg !21, !tbaa !5
  %4 = load i32, ptr %y, align 4, !dbg !27, !tbaa !5
  %5 = load i32, ptr %low.addr, align 4, !dbg !28, !tbaa !5
  %cmp1 = icmp sgt i32 %4, %5, !dbg !29
  br i1 %cmp1, label %cond.true2, label %cond.false3, !dbg !27

cond.true2:                                       ; preds = %cond.end
  %6 = load i32, ptr %y, align 4, !dbg !30, !tbaa !5
  br label %cond.end4, !dbg !27

cond.false3:                                      ; preds = %cond.end
  %7 = load i32, ptr %low.addr, align 4, !dbg !31, !tbaa !5
  br label %cond.end4, !dbg !27

cond.end4:                                        ; preds = %cond.false3, %cond.true2
  %cond5 = phi i32 [ %6, %cond.true2 ], [ %7, %cond.false3 ], !dbg !27
  ret i32 %cond5, !dbg !32
}

; Function Attrs: nounwind
define dso_local i32 @size(i32 noundef %x) #0 !dbg !33 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !37, !DIExpression(), !38)
  %0 = load i32, ptr %x.addr, align 4, !dbg !39, !tbaa !5
  %cmp = icmp slt i32 %0, 0, !dbg !40
  br i1 %cmp, label %cond.true, label %cond.false, !dbg !39

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !41, !tbaa !5
  %sub = sub nsw i32 0, %1, !dbg !42
  br label %cond.end, !dbg !39

cond.false:                                       ; preds = %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !43, !tbaa !5
  br label %cond.end, !dbg !39

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %sub, %cond.true ], [ %2, %cond.false ], !dbg !39
  ret i32 %cond, !dbg !44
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
!9 = distinct !DISubprogram(name: "clamp", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "low", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "high", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "y", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocation(line: 1, column: 15, scope: !9)
!19 = !DILocation(line: 1, column: 22, scope: !9)
!20 = !DILocation(line: 1, column: 31, scope: !9)
!21 = !DILocation(line: 2, column: 7, scope: !9)
!22 = !DILocation(line: 2, column: 11, scope: !9)
!23 = !DILocation(line: 2, column: 15, scope: !9)
!24 = !DILocation(line: 2, column: 13, scope: !9)
!25 = !DILocation(line: 2, column: 22, scope: !9)
!26 = !DILocation(line: 2, column: 26, scope: !9)
!27 = !DILocation(line: 3, column: 10, scope: !9)
!28 = !DILocation(line: 3, column: 14, scope: !9)
!29 = !DILocation(line: 3, column: 12, scope: !9)
!30 = !DILocation(line: 3, column: 20, scope: !9)
!31 = !DILocation(line: 3, column: 24, scope: !9)
!32 = !DILocation(line: 3, column: 3, scope: !9)
!33 = distinct !DISubprogram(name: "size", scope: !1, file: !1, line: 6, type: !34, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !36)
!34 = !DISubroutineType(types: !35)
!35 = !{!12, !12}
!36 = !{!37}
!37 = !DILocalVariable(name: "x", arg: 1, scope: !33, file: !1, line: 6, type: !12)
!38 = !DILocation(line: 6, column: 14, scope: !33)
!39 = !DILocation(line: 7, column: 10, scope: !33)
!40 = !DILocation(line: 7, column: 12, scope: !33)
!41 = !DILocation(line: 7, column: 19, scope: !33)
!42 = !DILocation(line: 7, column: 18, scope: !33)
!43 = !DILocation(line: 7, column: 23, scope: !33)
!44 = !DILocation(line: 7, column: 3, scope: !33)
