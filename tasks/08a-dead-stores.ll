; title: Dead stores
; topic: Pointers and memory
; task: One of these stores is dead, and one of the loads reads what is known already. Remove just those. `p` and `q`
;   may point to the same `int`.
; answer: transformation
; prepare: mem2reg
; goal: count(store) <= 3
; goal: count(load) <= 1

;| int update(int *p, int *q) {
;|   *p = 1;
;|   int a = *q;
;|   *q = 2;
;|   *p = 3;
;|   int b = *p;
;|   *q = a;
;|   return b;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @update(ptr noundef %p, ptr noundef %q) #0 !dbg !9 {
entry:
  %p.addr = alloca ptr, align 8
  %q.addr = alloca ptr, align 8
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store ptr %p, ptr %p.addr, align 8, !tbaa !19
    #dbg_declare(ptr %p.addr, !15, !DIExpression(), !22)
  store ptr %q, ptr %q.addr, align 8, !tbaa !19
    #dbg_declare(ptr %q.addr, !16, !DIExpression(), !23)
  %0 = load ptr, ptr %p.addr, align 8, !dbg !24, !tbaa !19
  store i32 1, ptr %0, align 4, !dbg !25, !tbaa !5
    #dbg_declare(ptr %a, !17, !DIExpression(), !26)
  %1 = load ptr, ptr %q.addr, align 8, !dbg !27, !tbaa !19
  %2 = load i32, ptr %1, align 4, !dbg !28, !tbaa !5
  store i32 %2, ptr %a, align 4, !dbg !26, !tbaa !5
  %3 = load ptr, ptr %q.addr, align 8, !dbg !29, !tbaa !19
  store i32 2, ptr %3, align 4, !dbg !30, !tbaa !5
  %4 = load ptr, ptr %p.addr, align 8, !dbg !31, !tbaa !19
  store i32 3, ptr %4, align 4, !dbg !32, !tbaa !5
    #dbg_declare(ptr %b, !18, !DIExpression(), !33)
  %5 = load ptr, ptr %p.addr, align 8, !dbg !34, !tbaa !19
  %6 = load i32, ptr %5, align 4, !dbg !35, !tbaa !5
  store i32 %6, ptr %b, align 4, !dbg !33, !tbaa !5
  %7 = load i32, ptr %a, align 4, !dbg !36, !tbaa !5
  %8 = load ptr, ptr %q.addr, align 8, !dbg !37, !tbaa !19
  store i32 %7, ptr %8, align 4, !dbg !38, !tbaa !5
  %9 = load i32, ptr %b, align 4, !dbg !39, !tbaa !5
  ret i32 %9, !dbg !40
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
!9 = distinct !DISubprogram(name: "update", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17, !18}
!15 = !DILocalVariable(name: "p", arg: 1, scope: !9, file: !1, line: 1, type: !13)
!16 = !DILocalVariable(name: "q", arg: 2, scope: !9, file: !1, line: 1, type: !13)
!17 = !DILocalVariable(name: "a", scope: !9, file: !1, line: 3, type: !12)
!18 = !DILocalVariable(name: "b", scope: !9, file: !1, line: 6, type: !12)
!19 = !{!20, !20, i64 0}
!20 = !{!"p1 int", !21, i64 0}
!21 = !{!"any pointer", !7, i64 0}
!22 = !DILocation(line: 1, column: 17, scope: !9)
!23 = !DILocation(line: 1, column: 25, scope: !9)
!24 = !DILocation(line: 2, column: 4, scope: !9)
!25 = !DILocation(line: 2, column: 6, scope: !9)
!26 = !DILocation(line: 3, column: 7, scope: !9)
!27 = !DILocation(line: 3, column: 12, scope: !9)
!28 = !DILocation(line: 3, column: 11, scope: !9)
!29 = !DILocation(line: 4, column: 4, scope: !9)
!30 = !DILocation(line: 4, column: 6, scope: !9)
!31 = !DILocation(line: 5, column: 4, scope: !9)
!32 = !DILocation(line: 5, column: 6, scope: !9)
!33 = !DILocation(line: 6, column: 7, scope: !9)
!34 = !DILocation(line: 6, column: 12, scope: !9)
!35 = !DILocation(line: 6, column: 11, scope: !9)
!36 = !DILocation(line: 7, column: 8, scope: !9)
!37 = !DILocation(line: 7, column: 4, scope: !9)
!38 = !DILocation(line: 7, column: 6, scope: !9)
!39 = !DILocation(line: 8, column: 10, scope: !9)
!40 = !DILocation(line: 8, column: 3, scope: !9)
