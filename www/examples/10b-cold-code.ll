; title: Cold code moves out
; topic: Cold code and code size
; keywords: hot/cold splitting, function splitting, procedure splitting, code extraction, code layout, code
;   placement
; pipeline: mem2reg,hotcoldsplit
; watch: `complain` is marked cold, so each block that calls it is. For `x < 0` the region grows to the whole
;   body of the `if`, and moves out because it is larger than its call. The second call of `complain` is too
;   small to be worth it.
; try: Delete `__attribute__((cold))`, and nothing moves.
; expect: +call void @scale.cold.1 | -@scale.cold.2
; try-edit: __attribute__((cold)) =>
; try-expect: -@scale.cold.1

;| void note(int, int);
;| __attribute__((cold)) void complain(void);
;|
;| int scale(int x, int limit) {
;|   if (x < 0) {
;|     note(x, limit);
;|     if (limit < 0) note(limit, 0);
;|     complain();
;|   }
;|   if (x > limit) complain();
;|   return x * 3;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @scale(i32 noundef %x, i32 noundef %limit) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %limit.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !16)
  store i32 %limit, ptr %limit.addr, align 4, !tbaa !5
    #dbg_declare(ptr %limit.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %x.addr, align 4, !dbg !18, !tbaa !5
  %cmp = icmp slt i32 %0, 0, !dbg !20
  br i1 %cmp, label %if.then, label %if.end3, !dbg !20

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !21, !tbaa !5
  %2 = load i32, ptr %limit.addr, align 4, !dbg !23, !tbaa !5
  call void @note(i32 noundef %1, i32 noundef %2), !dbg !24
  %3 = load i32, ptr %limit.addr, align 4, !dbg !25, !tbaa !5
  %cmp1 = icmp slt i32 %3, 0, !dbg !27
  br i1 %cmp1, label %if.then2, label %if.end, !dbg !27

if.then2:                                         ; preds = %if.then
  %4 = load i32, ptr %limit.addr, align 4, !dbg !28, !tbaa !5
  call void @note(i32 noundef %4, i32 noundef 0), !dbg !29
  br label %if.end, !dbg !29

if.end:                                           ; preds = %if.then2, %if.then
  call void @complain() #3, !dbg !30
  br label %if.end3, !dbg !31

if.end3:                                          ; preds = %if.end, %entry
  %5 = load i32, ptr %x.addr, align 4, !dbg !32, !tbaa !5
  %6 = load i32, ptr %limit.addr, align 4, !dbg !34, !tbaa !5
  %cmp4 = icmp sgt i32 %5, %6, !dbg !35
  br i1 %cmp4, label %if.then5, label %if.end6, !dbg !35

if.then5:                                         ; preds = %if.end3
  call void @complain() #3, !dbg !36
  br label %if.end6, !dbg !36

if.end6:                                          ; preds = %if.then5, %if.end3
  %7 = load i32, ptr %x.addr, align 4, !dbg !37, !tbaa !5
  %mul = mul nsw i32 %7, 3, !dbg !38
  ret i32 %mul, !dbg !39
}

declare void @note(i32 noundef, i32 noundef) #1

; Function Attrs: cold
declare void @complain() #2

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #2 = { cold "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #3 = { cold }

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
!9 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 4, type: !12)
!15 = !DILocalVariable(name: "limit", arg: 2, scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocation(line: 4, column: 15, scope: !9)
!17 = !DILocation(line: 4, column: 22, scope: !9)
!18 = !DILocation(line: 5, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!20 = !DILocation(line: 5, column: 9, scope: !19)
!21 = !DILocation(line: 6, column: 10, scope: !22)
!22 = distinct !DILexicalBlock(scope: !19, file: !1, line: 5, column: 14)
!23 = !DILocation(line: 6, column: 13, scope: !22)
!24 = !DILocation(line: 6, column: 5, scope: !22)
!25 = !DILocation(line: 7, column: 9, scope: !26)
!26 = distinct !DILexicalBlock(scope: !22, file: !1, line: 7, column: 9)
!27 = !DILocation(line: 7, column: 15, scope: !26)
!28 = !DILocation(line: 7, column: 25, scope: !26)
!29 = !DILocation(line: 7, column: 20, scope: !26)
!30 = !DILocation(line: 8, column: 5, scope: !22)
!31 = !DILocation(line: 9, column: 3, scope: !22)
!32 = !DILocation(line: 10, column: 7, scope: !33)
!33 = distinct !DILexicalBlock(scope: !9, file: !1, line: 10, column: 7)
!34 = !DILocation(line: 10, column: 11, scope: !33)
!35 = !DILocation(line: 10, column: 9, scope: !33)
!36 = !DILocation(line: 10, column: 18, scope: !33)
!37 = !DILocation(line: 11, column: 10, scope: !9)
!38 = !DILocation(line: 11, column: 12, scope: !9)
!39 = !DILocation(line: 11, column: 3, scope: !9)
