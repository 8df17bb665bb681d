; title: What does -O2 do?
; topic: Whole pipelines
; keywords: optimization levels, pass ordering, phase ordering, pass pipeline, -O2, default pipeline
; pipeline: default<O2>
; watch: No one pass does much, and each makes work for the next: a call is inlined, its product becomes a shift,
;   and the loop gives way to a formula. The plot below shows the size along the run.
; try: Choose LLVM above the C, and `-O2`, to see LLVM's own passes at the same work. Or add `i` to the sum.
; expect: -call i32 @area | -for.body:
; try-edit: s += area => s += i + area
; try-expect: +for.body:

;| static int area(int w, int h) {
;|   return w * h;
;| }
;|
;| int total(int n, int w) {
;|   int s = 0;
;|   for (int i = 0; i < n; i++)
;|     s += area(w, 4);
;|   return s;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @total(i32 noundef %n, i32 noundef %w) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %w.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !19)
  store i32 %w, ptr %w.addr, align 4, !tbaa !5
    #dbg_declare(ptr %w.addr, !15, !DIExpression(), !20)
    #dbg_declare(ptr %s, !16, !DIExpression(), !21)
  store i32 0, ptr %s, align 4, !dbg !21, !tbaa !5
    #dbg_declare(ptr %i, !17, !DIExpression(), !22)
  store i32 0, ptr %i, align 4, !dbg !22, !tbaa !5
  br label %for.cond, !dbg !23

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !24, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %cmp = icmp slt i32 %0, %1, !dbg !27
  br i1 %cmp, label %for.body, label %for.end, !dbg !28

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %w.addr, align 4, !dbg !29, !tbaa !5
  %call = call i32 @area(i32 noundef %2, i32 noundef 4), !dbg !30
  %3 = load i32, ptr %s, align 4, !dbg !31, !tbaa !5
  %add = add nsw i32 %3, %call, !dbg !31
  store i32 %add, ptr %s, align 4, !dbg !31, !tbaa !5
  br label %for.inc, !dbg !32

for.inc:                                          ; preds = %for.body
  %4 = load i32, ptr %i, align 4, !dbg !33, !tbaa !5
  %inc = add nsw i32 %4, 1, !dbg !33
  store i32 %inc, ptr %i, align 4, !dbg !33, !tbaa !5
  br label %for.cond, !dbg !34, !llvm.loop !35

for.end:                                          ; preds = %for.cond
  %5 = load i32, ptr %s, align 4, !dbg !38, !tbaa !5
  ret i32 %5, !dbg !39
}

; Function Attrs: nounwind
define internal i32 @area(i32 noundef %w, i32 noundef %h) #0 !dbg !40 {
entry:
  %w.addr = alloca i32, align 4
  %h.addr = alloca i32, align 4
  store i32 %w, ptr %w.addr, align 4, !tbaa !5
    #dbg_declare(ptr %w.addr, !42, !DIExpression(), !44)
  store i32 %h, ptr %h.addr, align 4, !tbaa !5
    #dbg_declare(ptr %h.addr, !43, !DIExpression(), !45)
  %0 = load i32, ptr %w.addr, align 4, !dbg !46, !tbaa !5
  %1 = load i32, ptr %h.addr, align 4, !dbg !47, !tbaa !5
  %mul = mul nsw i32 %0, %1, !dbg !48
  ret i32 %mul, !dbg !49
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
!9 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 5, type: !12)
!15 = !DILocalVariable(name: "w", arg: 2, scope: !9, file: !1, line: 5, type: !12)
!16 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 6, type: !12)
!17 = !DILocalVariable(name: "i", scope: !18, file: !1, line: 7, type: !12)
!18 = distinct !DILexicalBlock(scope: !9, file: !1, line: 7, column: 3)
!19 = !DILocation(line: 5, column: 15, scope: !9)
!20 = !DILocation(line: 5, column: 22, scope: !9)
!21 = !DILocation(line: 6, column: 7, scope: !9)
!22 = !DILocation(line: 7, column: 12, scope: !18)
!23 = !DILocation(line: 7, column: 8, scope: !18)
!24 = !DILocation(line: 7, column: 19, scope: !25)
!25 = distinct !DILexicalBlock(scope: !18, file: !1, line: 7, column: 3)
!26 = !DILocation(line: 7, column: 23, scope: !25)
!27 = !DILocation(line: 7, column: 21, scope: !25)
!28 = !DILocation(line: 7, column: 3, scope: !18)
!29 = !DILocation(line: 8, column: 15, scope: !25)
!30 = !DILocation(line: 8, column: 10, scope: !25)
!31 = !DILocation(line: 8, column: 7, scope: !25)
!32 = !DILocation(line: 8, column: 5, scope: !25)
!33 = !DILocation(line: 7, column: 27, scope: !25)
!34 = !DILocation(line: 7, column: 3, scope: !25)
!35 = distinct !{!35, !28, !36, !37}
!36 = !DILocation(line: 8, column: 19, scope: !18)
!37 = !{!"llvm.loop.mustprogress"}
!38 = !DILocation(line: 9, column: 10, scope: !9)
!39 = !DILocation(line: 9, column: 3, scope: !9)
!40 = distinct !DISubprogram(name: "area", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !41)
!41 = !{!42, !43}
!42 = !DILocalVariable(name: "w", arg: 1, scope: !40, file: !1, line: 1, type: !12)
!43 = !DILocalVariable(name: "h", arg: 2, scope: !40, file: !1, line: 1, type: !12)
!44 = !DILocation(line: 1, column: 21, scope: !40)
!45 = !DILocation(line: 1, column: 28, scope: !40)
!46 = !DILocation(line: 2, column: 10, scope: !40)
!47 = !DILocation(line: 2, column: 14, scope: !40)
!48 = !DILocation(line: 2, column: 12, scope: !40)
!49 = !DILocation(line: 2, column: 3, scope: !40)
