; title: An early return
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: mem2reg,partial-inliner
; watch: `trace` returns at once unless `loud` is true. That cheap guard moves into the caller, and the costly
;   rest becomes a function of its own.
; try: Write `__attribute__((noinline))` before `void trace`, and read why nothing happens.
; expect: +call void @trace.1.if.then | -call void @trace(
; try-edit: void trace => __attribute__((noinline)) void trace
; try-expect: +partial.noinline

;| void begin(void), show(int), end(void);
;|
;| void trace(int loud, int x) {
;|   if (loud) {
;|     begin(); show(x); end();
;|   }
;| }
;|
;| void work(int v, int n) { trace(v, n); }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @trace(i32 noundef %loud, i32 noundef %x) #0 !dbg !9 {
entry:
  %loud.addr = alloca i32, align 4
  %x.addr = alloca i32, align 4
  store i32 %loud, ptr %loud.addr, align 4, !tbaa !5
    #dbg_declare(ptr %loud.addr, !14, !DIExpression(), !16)
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %loud.addr, align 4, !dbg !18, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !18
  br i1 %tobool, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  call void @begin(), !dbg !20
  %1 = load i32, ptr %x.addr, align 4, !dbg !22, !tbaa !5
  call void @show(i32 noundef %1), !dbg !23
  call void @end(), !dbg !24
  br label %if.end, !dbg !25

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !26
}

declare void @begin() #1

declare void @show(i32 noundef) #1

declare void @end() #1

; Function Attrs: nounwind
define dso_local void @work(i32 noundef %v, i32 noundef %n) #0 !dbg !27 {
entry:
  %v.addr = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %v, ptr %v.addr, align 4, !tbaa !5
    #dbg_declare(ptr %v.addr, !29, !DIExpression(), !31)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !30, !DIExpression(), !32)
  %0 = load i32, ptr %v.addr, align 4, !dbg !33, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !34, !tbaa !5
  call void @trace(i32 noundef %0, i32 noundef %1), !dbg !35
  ret void, !dbg !36
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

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
!9 = distinct !DISubprogram(name: "trace", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "loud", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "x", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocation(line: 3, column: 16, scope: !9)
!17 = !DILocation(line: 3, column: 26, scope: !9)
!18 = !DILocation(line: 4, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!20 = !DILocation(line: 5, column: 5, scope: !21)
!21 = distinct !DILexicalBlock(scope: !19, file: !1, line: 4, column: 13)
!22 = !DILocation(line: 5, column: 19, scope: !21)
!23 = !DILocation(line: 5, column: 14, scope: !21)
!24 = !DILocation(line: 5, column: 23, scope: !21)
!25 = !DILocation(line: 6, column: 3, scope: !21)
!26 = !DILocation(line: 7, column: 1, scope: !9)
!27 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 9, type: !10, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !28)
!28 = !{!29, !30}
!29 = !DILocalVariable(name: "v", arg: 1, scope: !27, file: !1, line: 9, type: !12)
!30 = !DILocalVariable(name: "n", arg: 2, scope: !27, file: !1, line: 9, type: !12)
!31 = !DILocation(line: 9, column: 15, scope: !27)
!32 = !DILocation(line: 9, column: 22, scope: !27)
!33 = !DILocation(line: 9, column: 33, scope: !27)
!34 = !DILocation(line: 9, column: 36, scope: !27)
!35 = !DILocation(line: 9, column: 27, scope: !27)
!36 = !DILocation(line: 9, column: 40, scope: !27)
