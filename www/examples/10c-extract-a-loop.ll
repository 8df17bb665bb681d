; title: A loop becomes a function
; topic: Cold code and code size
; keywords: loop extraction, code extraction, loop outlining, live-in and live-out variables
; pipeline: mem2reg,loop-extract
; watch: The loop reads `a`, `n` and `wanted`, which become arguments. `i` is needed afterwards, and comes
;   back through a pointer. There are two exits, so the new function's result says which was taken.
; try: Return 1 in place of `i`. The new function then needs no pointer for it.
; expect: +call i1 @find.while.cond( | +%i.0.loc
; try-edit: return i; => return 1;
; try-expect: +@find.while.cond( | -%i.0.loc

;| int find(int *a, int n, int wanted) {
;|   int i = 0;
;|   if (n <= 0) return -1;
;|   while (a[i] != wanted)
;|     if (++i == n) return -1;
;|   return i;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @find(ptr noundef %a, i32 noundef %n, i32 noundef %wanted) #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %a.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %wanted.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %a, ptr %a.addr, align 8, !tbaa !19
    #dbg_declare(ptr %a.addr, !15, !DIExpression(), !22)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !23)
  store i32 %wanted, ptr %wanted.addr, align 4, !tbaa !5
    #dbg_declare(ptr %wanted.addr, !17, !DIExpression(), !24)
    #dbg_declare(ptr %i, !18, !DIExpression(), !25)
  store i32 0, ptr %i, align 4, !dbg !25, !tbaa !5
  %0 = load i32, ptr %n.addr, align 4, !dbg !26, !tbaa !5
  %cmp = icmp sle i32 %0, 0, !dbg !28
  br i1 %cmp, label %if.then, label %if.end, !dbg !28

if.then:                                          ; preds = %entry
  store i32 -1, ptr %retval, align 4, !dbg !29
  br label %return, !dbg !29

if.end:                                           ; preds = %entry
  br label %while.cond, !dbg !30

while.cond:                                       ; preds = %if.end4, %if.end
  %1 = load ptr, ptr %a.addr, align 8, !dbg !31, !tbaa !19
  %2 = load i32, ptr %i, align 4, !dbg !32, !tbaa !5
  %idxprom = sext i32 %2 to i64, !dbg !31
  %arrayidx = getelementptr inbounds i32, ptr %1, i64 %idxprom, !dbg !31
  %3 = load i32, ptr %arrayidx, align 4, !dbg !31, !tbaa !5
  %4 = load i32, ptr %wanted.addr, align 4, !dbg !33, !tbaa !5
  %cmp1 = icmp ne i32 %3, %4, !dbg !34
  br i1 %cmp1, label %while.body, label %while.end, !dbg !30

while.body:                                       ; preds = %while.cond
  %5 = load i32, ptr %i, align 4, !dbg !35, !tbaa !5
  %inc = add nsw i32 %5, 1, !dbg !35
  store i32 %inc, ptr %i, align 4, !dbg !35, !tbaa !5
  %6 = load i32, ptr %n.addr, align 4, !dbg !37, !tbaa !5
  %cmp2 = icmp eq i32 %inc, %6, !dbg !38
  br i1 %cmp2, label %if.then3, label %if.end4, !dbg !38

if.then3:                                         ; preds = %while.body
  store i32 -1, ptr %retval, align 4, !dbg !39
  br label %return, !dbg !39

if.end4:                                          ; preds = %while.body
  br label %while.cond, !dbg !30, !llvm.loop !40

while.end:                                        ; preds = %while.cond
  %7 = load i32, ptr %i, align 4, !dbg !43, !tbaa !5
  store i32 %7, ptr %retval, align 4, !dbg !44
  br label %return, !dbg !44

return:                                           ; preds = %while.end, %if.then3, %if.then
  %8 = load i32, ptr %retval, align 4, !dbg !45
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
!9 = distinct !DISubprogram(name: "find", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17, !18}
!15 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !13)
!16 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "wanted", arg: 3, scope: !9, file: !1, line: 1, type: !12)
!18 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 2, type: !12)
!19 = !{!20, !20, i64 0}
!20 = !{!"p1 int", !21, i64 0}
!21 = !{!"any pointer", !7, i64 0}
!22 = !DILocation(line: 1, column: 15, scope: !9)
!23 = !DILocation(line: 1, column: 22, scope: !9)
!24 = !DILocation(line: 1, column: 29, scope: !9)
!25 = !DILocation(line: 2, column: 7, scope: !9)
!26 = !DILocation(line: 3, column: 7, scope: !27)
!27 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!28 = !DILocation(line: 3, column: 9, scope: !27)
!29 = !DILocation(line: 3, column: 15, scope: !27)
!30 = !DILocation(line: 4, column: 3, scope: !9)
!31 = !DILocation(line: 4, column: 10, scope: !9)
!32 = !DILocation(line: 4, column: 12, scope: !9)
!33 = !DILocation(line: 4, column: 18, scope: !9)
!34 = !DILocation(line: 4, column: 15, scope: !9)
!35 = !DILocation(line: 5, column: 9, scope: !36)
!36 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 9)
!37 = !DILocation(line: 5, column: 16, scope: !36)
!38 = !DILocation(line: 5, column: 13, scope: !36)
!39 = !DILocation(line: 5, column: 19, scope: !36)
!40 = distinct !{!40, !30, !41, !42}
!41 = !DILocation(line: 5, column: 27, scope: !9)
!42 = !{!"llvm.loop.mustprogress"}
!43 = !DILocation(line: 6, column: 10, scope: !9)
!44 = !DILocation(line: 6, column: 3, scope: !9)
!45 = !DILocation(line: 7, column: 1, scope: !9)
