; title: Functions that nothing reaches
; topic: Calls
; keywords: dead function elimination, global dead code elimination (DCE), unreachable procedures, tree
;   shaking, call graph, interprocedural optimization (IPO)
; pipeline: mem2reg,globaldce
; watch: `even` and `odd` each have a caller, but only in each other. Marking from what other files can call
;   never reaches them.
; try: Delete `static` from `even`. Another file may then call it, and both stay.
; expect: -@even( | -@odd( | +@twice(
; try-edit: static int even => int even
; try-expect: +@even( | +@odd(

;| static int odd(int n);
;| static int even(int n) { return !odd(n); }
;| static int odd(int n) {
;|   return n > 0 && even(n - 1);
;| }
;| static int twice(int n) { return n + n; }
;|
;| int api(int n) {
;|   (void)even; // Or clang would drop it.
;|   return twice(n);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @api(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !15)
  %0 = load i32, ptr %n.addr, align 4, !dbg !16, !tbaa !5
  %call = call i32 @twice(i32 noundef %0), !dbg !17
  ret i32 %call, !dbg !18
}

; Function Attrs: nounwind
define internal i32 @even(i32 noundef %n) #0 !dbg !19 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !21, !DIExpression(), !22)
  %0 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %call = call i32 @odd(i32 noundef %0), !dbg !24
  %tobool = icmp ne i32 %call, 0, !dbg !25
  %lnot = xor i1 %tobool, true, !dbg !25
  %lnot.ext = zext i1 %lnot to i32, !dbg !25
  ret i32 %lnot.ext, !dbg !26
}

; Function Attrs: nounwind
define internal i32 @twice(i32 noundef %n) #0 !dbg !27 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !29, !DIExpression(), !30)
  %0 = load i32, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %1 = load i32, ptr %n.addr, align 4, !dbg !32, !tbaa !5
  %add = add nsw i32 %0, %1, !dbg !33
  ret i32 %add, !dbg !34
}

; Function Attrs: nounwind
define internal i32 @odd(i32 noundef %n) #0 !dbg !35 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !37, !DIExpression(), !38)
  %0 = load i32, ptr %n.addr, align 4, !dbg !39, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !40
  br i1 %cmp, label %land.rhs, label %land.end, !dbg !41

land.rhs:                                         ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !42, !tbaa !5
  %sub = sub nsw i32 %1, 1, !dbg !43
  %call = call i32 @even(i32 noundef %sub), !dbg !44
  %tobool = icmp ne i32 %call, 0, !dbg !41
  br label %land.end

land.end:                                         ; preds = %land.rhs, %entry
  %2 = phi i1 [ false, %entry ], [ %tobool, %land.rhs ], !dbg !45
  %land.ext = zext i1 %2 to i32, !dbg !41
  ret i32 %land.ext, !dbg !46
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
!9 = distinct !DISubprogram(name: "api", scope: !1, file: !1, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 8, type: !12)
!15 = !DILocation(line: 8, column: 13, scope: !9)
!16 = !DILocation(line: 10, column: 16, scope: !9)
!17 = !DILocation(line: 10, column: 10, scope: !9)
!18 = !DILocation(line: 10, column: 3, scope: !9)
!19 = distinct !DISubprogram(name: "even", scope: !1, file: !1, line: 2, type: !10, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !20)
!20 = !{!21}
!21 = !DILocalVariable(name: "n", arg: 1, scope: !19, file: !1, line: 2, type: !12)
!22 = !DILocation(line: 2, column: 21, scope: !19)
!23 = !DILocation(line: 2, column: 38, scope: !19)
!24 = !DILocation(line: 2, column: 34, scope: !19)
!25 = !DILocation(line: 2, column: 33, scope: !19)
!26 = !DILocation(line: 2, column: 26, scope: !19)
!27 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 6, type: !10, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !28)
!28 = !{!29}
!29 = !DILocalVariable(name: "n", arg: 1, scope: !27, file: !1, line: 6, type: !12)
!30 = !DILocation(line: 6, column: 22, scope: !27)
!31 = !DILocation(line: 6, column: 34, scope: !27)
!32 = !DILocation(line: 6, column: 38, scope: !27)
!33 = !DILocation(line: 6, column: 36, scope: !27)
!34 = !DILocation(line: 6, column: 27, scope: !27)
!35 = distinct !DISubprogram(name: "odd", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !36)
!36 = !{!37}
!37 = !DILocalVariable(name: "n", arg: 1, scope: !35, file: !1, line: 3, type: !12)
!38 = !DILocation(line: 3, column: 20, scope: !35)
!39 = !DILocation(line: 4, column: 10, scope: !35)
!40 = !DILocation(line: 4, column: 12, scope: !35)
!41 = !DILocation(line: 4, column: 16, scope: !35)
!42 = !DILocation(line: 4, column: 24, scope: !35)
!43 = !DILocation(line: 4, column: 26, scope: !35)
!44 = !DILocation(line: 4, column: 19, scope: !35)
!45 = !DILocation(line: 0, scope: !35)
!46 = !DILocation(line: 4, column: 3, scope: !35)
