; title: Merging is quick, and coarse
; topic: Pointers and memory
; keywords: Steensgaard, unification, union-find, equality constraints, points-to analysis, precision
; pipeline: steensgaard
; watch: `p` may point to `a` and to `b`, so the two become one node. Then `q`, which only ever had `&b`, points to
;   both. The last step sets Andersen's result beside that.
; try: Let `q` point to `c`. It no longer shares a target with `p`, and both analyses agree.
; expect: +The price here
; try-edit: q = &b => q = &c
; try-expect: +both find the same

;| int pick(int k) {
;|   int a = 1, b = 2, c = 3;
;|   int *p = &a;
;|   int *q = &b;
;|   int *r = &c;
;|   if (k) p = &b;
;|   return *p + *q + *r;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @pick(i32 noundef %k) #0 !dbg !9 {
entry:
  %k.addr = alloca i32, align 4
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  %c = alloca i32, align 4
  %p = alloca ptr, align 8
  %q = alloca ptr, align 8
  %r = alloca ptr, align 8
  store i32 %k, ptr %k.addr, align 4, !tbaa !5
    #dbg_declare(ptr %k.addr, !14, !DIExpression(), !22)
    #dbg_declare(ptr %a, !15, !DIExpression(), !23)
  store i32 1, ptr %a, align 4, !dbg !23, !tbaa !5
    #dbg_declare(ptr %b, !16, !DIExpression(), !24)
  store i32 2, ptr %b, align 4, !dbg !24, !tbaa !5
    #dbg_declare(ptr %c, !17, !DIExpression(), !25)
  store i32 3, ptr %c, align 4, !dbg !25, !tbaa !5
    #dbg_declare(ptr %p, !18, !DIExpression(), !26)
  store ptr %a, ptr %p, align 8, !dbg !26, !tbaa !27
    #dbg_declare(ptr %q, !20, !DIExpression(), !30)
  store ptr %b, ptr %q, align 8, !dbg !30, !tbaa !27
    #dbg_declare(ptr %r, !21, !DIExpression(), !31)
  store ptr %c, ptr %r, align 8, !dbg !31, !tbaa !27
  %0 = load i32, ptr %k.addr, align 4, !dbg !32, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !32
  br i1 %tobool, label %if.then, label %if.end, !dbg !32

if.then:                                          ; preds = %entry
  store ptr %b, ptr %p, align 8, !dbg !34, !tbaa !27
  br label %if.end, !dbg !35

if.end:                                           ; preds = %if.then, %entry
  %1 = load ptr, ptr %p, align 8, !dbg !36, !tbaa !27
  %2 = load i32, ptr %1, align 4, !dbg !37, !tbaa !5
  %3 = load ptr, ptr %q, align 8, !dbg !38, !tbaa !27
  %4 = load i32, ptr %3, align 4, !dbg !39, !tbaa !5
  %add = add nsw i32 %2, %4, !dbg !40
  %5 = load ptr, ptr %r, align 8, !dbg !41, !tbaa !27
  %6 = load i32, ptr %5, align 4, !dbg !42, !tbaa !5
  %add1 = add nsw i32 %add, %6, !dbg !43
  ret i32 %add1, !dbg !44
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
!9 = distinct !DISubprogram(name: "pick", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18, !20, !21}
!14 = !DILocalVariable(name: "k", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "a", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "b", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocalVariable(name: "c", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 3, type: !19)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!20 = !DILocalVariable(name: "q", scope: !9, file: !1, line: 4, type: !19)
!21 = !DILocalVariable(name: "r", scope: !9, file: !1, line: 5, type: !19)
!22 = !DILocation(line: 1, column: 14, scope: !9)
!23 = !DILocation(line: 2, column: 7, scope: !9)
!24 = !DILocation(line: 2, column: 14, scope: !9)
!25 = !DILocation(line: 2, column: 21, scope: !9)
!26 = !DILocation(line: 3, column: 8, scope: !9)
!27 = !{!28, !28, i64 0}
!28 = !{!"p1 int", !29, i64 0}
!29 = !{!"any pointer", !7, i64 0}
!30 = !DILocation(line: 4, column: 8, scope: !9)
!31 = !DILocation(line: 5, column: 8, scope: !9)
!32 = !DILocation(line: 6, column: 7, scope: !33)
!33 = distinct !DILexicalBlock(scope: !9, file: !1, line: 6, column: 7)
!34 = !DILocation(line: 6, column: 12, scope: !33)
!35 = !DILocation(line: 6, column: 10, scope: !33)
!36 = !DILocation(line: 7, column: 11, scope: !9)
!37 = !DILocation(line: 7, column: 10, scope: !9)
!38 = !DILocation(line: 7, column: 16, scope: !9)
!39 = !DILocation(line: 7, column: 15, scope: !9)
!40 = !DILocation(line: 7, column: 13, scope: !9)
!41 = !DILocation(line: 7, column: 21, scope: !9)
!42 = !DILocation(line: 7, column: 20, scope: !9)
!43 = !DILocation(line: 7, column: 18, scope: !9)
!44 = !DILocation(line: 7, column: 3, scope: !9)
