; title: Unswitch a loop
; topic: Branches and unswitching
; task: `twice` never changes, yet the loop tests it in every iteration. Test it once, and give each outcome a loop of
;   its own.
; answer: transformation
; prepare: mem2reg
; goal: executed(branches) <= 22 on sum(20, 1)
; goal: executed(branches) <= 22 on sum(20, 0)
; goal: count(select) == 0

;| unsigned sum(unsigned n, int twice) {
;|   unsigned s = 0;
;|   for (unsigned i = 0; i < n; i++) {
;|     if (twice) s += i;
;|     s += i;
;|   }
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @sum(i32 noundef %n, i32 noundef %twice) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %twice.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !20)
  store i32 %twice, ptr %twice.addr, align 4, !tbaa !5
    #dbg_declare(ptr %twice.addr, !16, !DIExpression(), !21)
    #dbg_declare(ptr %s, !17, !DIExpression(), !22)
  store i32 0, ptr %s, align 4, !dbg !22, !tbaa !5
    #dbg_declare(ptr %i, !18, !DIExpression(), !23)
  store i32 0, ptr %i, align 4, !dbg !23, !tbaa !5
  br label %for.cond, !dbg !24

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !25, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !27, !tbaa !5
  %cmp = icmp ult i32 %0, %1, !dbg !28
  br i1 %cmp, label %for.body, label %for.end, !dbg !29

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %twice.addr, align 4, !dbg !30, !tbaa !5
  %tobool = icmp ne i32 %2, 0, !dbg !30
  br i1 %tobool, label %if.then, label %if.end, !dbg !30

if.then:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !33, !tbaa !5
  %4 = load i32, ptr %s, align 4, !dbg !34, !tbaa !5
  %add = add i32 %4, %3, !dbg !34
  store i32 %add, ptr %s, align 4, !dbg !34, !tbaa !5
  br label %if.end, !dbg !35

if.end:                                           ; preds = %if.then, %for.body
  %5 = load i32, ptr %i, align 4, !dbg !36, !tbaa !5
  %6 = load i32, ptr %s, align 4, !dbg !37, !tbaa !5
  %add1 = add i32 %6, %5, !dbg !37
  store i32 %add1, ptr %s, align 4, !dbg !37, !tbaa !5
  br label %for.inc, !dbg !38

for.inc:                                          ; preds = %if.end
  %7 = load i32, ptr %i, align 4, !dbg !39, !tbaa !5
  %inc = add i32 %7, 1, !dbg !39
  store i32 %inc, ptr %i, align 4, !dbg !39, !tbaa !5
  br label %for.cond, !dbg !40, !llvm.loop !41

for.end:                                          ; preds = %for.cond
  %8 = load i32, ptr %s, align 4, !dbg !44, !tbaa !5
  ret i32 %8, !dbg !45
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
!9 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !13}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !{!15, !16, !17, !18}
!15 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "twice", arg: 2, scope: !9, file: !1, line: 1, type: !13)
!17 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "i", scope: !19, file: !1, line: 3, type: !12)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 3)
!20 = !DILocation(line: 1, column: 23, scope: !9)
!21 = !DILocation(line: 1, column: 30, scope: !9)
!22 = !DILocation(line: 2, column: 12, scope: !9)
!23 = !DILocation(line: 3, column: 17, scope: !19)
!24 = !DILocation(line: 3, column: 8, scope: !19)
!25 = !DILocation(line: 3, column: 24, scope: !26)
!26 = distinct !DILexicalBlock(scope: !19, file: !1, line: 3, column: 3)
!27 = !DILocation(line: 3, column: 28, scope: !26)
!28 = !DILocation(line: 3, column: 26, scope: !26)
!29 = !DILocation(line: 3, column: 3, scope: !19)
!30 = !DILocation(line: 4, column: 9, scope: !31)
!31 = distinct !DILexicalBlock(scope: !32, file: !1, line: 4, column: 9)
!32 = distinct !DILexicalBlock(scope: !26, file: !1, line: 3, column: 36)
!33 = !DILocation(line: 4, column: 21, scope: !31)
!34 = !DILocation(line: 4, column: 18, scope: !31)
!35 = !DILocation(line: 4, column: 16, scope: !31)
!36 = !DILocation(line: 5, column: 10, scope: !32)
!37 = !DILocation(line: 5, column: 7, scope: !32)
!38 = !DILocation(line: 6, column: 3, scope: !32)
!39 = !DILocation(line: 3, column: 32, scope: !26)
!40 = !DILocation(line: 3, column: 3, scope: !26)
!41 = distinct !{!41, !29, !42, !43}
!42 = !DILocation(line: 6, column: 3, scope: !19)
!43 = !{!"llvm.loop.mustprogress"}
!44 = !DILocation(line: 7, column: 10, scope: !9)
!45 = !DILocation(line: 7, column: 3, scope: !9)
