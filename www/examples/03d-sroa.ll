; title: A struct in registers
; topic: SSA form
; keywords: scalar replacement of aggregates, SROA, slices, struct, memcpy, register promotion
; pipeline: sroa
; watch: `mem2reg` would leave `p` and `q` in memory, since each is used in parts. `sroa` finds the bytes that each
;   access touches, and cuts there. Then each member is a variable of its own, and even the copy goes.
; try: Return `((int *)&q)[a]`. An index that is no constant may touch any byte, so `q` stays in memory.
; expect: -alloca | -@llvm.memcpy.p0.p0.i64(ptr align
; try-edit: q.x + q.y => ((int *)&q)[a]
; try-expect: +%q = alloca

;| struct point { int x, y; };
;|
;| int sum(int a, int b) {
;|   struct point p = {a, b};
;|   struct point q = p;
;|   return q.x + q.y;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.point = type { i32, i32 }

; Function Attrs: nounwind
define dso_local i32 @sum(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %p = alloca %struct.point, align 4
  %q = alloca %struct.point, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !22)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !23)
    #dbg_declare(ptr %p, !16, !DIExpression(), !24)
  %x = getelementptr inbounds nuw %struct.point, ptr %p, i32 0, i32 0, !dbg !25
  %0 = load i32, ptr %a.addr, align 4, !dbg !26, !tbaa !5
  store i32 %0, ptr %x, align 4, !dbg !25, !tbaa !27
  %y = getelementptr inbounds nuw %struct.point, ptr %p, i32 0, i32 1, !dbg !25
  %1 = load i32, ptr %b.addr, align 4, !dbg !29, !tbaa !5
  store i32 %1, ptr %y, align 4, !dbg !25, !tbaa !30
    #dbg_declare(ptr %q, !21, !DIExpression(), !31)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %q, ptr align 4 %p, i64 8, i1 false), !dbg !32, !tbaa.struct !33
  %x1 = getelementptr inbounds nuw %struct.point, ptr %q, i32 0, i32 0, !dbg !34
  %2 = load i32, ptr %x1, align 4, !dbg !34, !tbaa !27
  %y2 = getelementptr inbounds nuw %struct.point, ptr %q, i32 0, i32 1, !dbg !35
  %3 = load i32, ptr %y2, align 4, !dbg !35, !tbaa !30
  %add = add nsw i32 %2, %3, !dbg !36
  ret i32 %add, !dbg !37
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
!9 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !21}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 4, type: !17)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !1, line: 1, size: 64, elements: !18)
!18 = !{!19, !20}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !17, file: !1, line: 1, baseType: !12, size: 32)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !17, file: !1, line: 1, baseType: !12, size: 32, offset: 32)
!21 = !DILocalVariable(name: "q", scope: !9, file: !1, line: 5, type: !17)
!22 = !DILocation(line: 3, column: 13, scope: !9)
!23 = !DILocation(line: 3, column: 20, scope: !9)
!24 = !DILocation(line: 4, column: 16, scope: !9)
!25 = !DILocation(line: 4, column: 20, scope: !9)
!26 = !DILocation(line: 4, column: 21, scope: !9)
!27 = !{!28, !6, i64 0}
!28 = !{!"point", !6, i64 0, !6, i64 4}
!29 = !DILocation(line: 4, column: 24, scope: !9)
!30 = !{!28, !6, i64 4}
!31 = !DILocation(line: 5, column: 16, scope: !9)
!32 = !DILocation(line: 5, column: 20, scope: !9)
!33 = !{i64 0, i64 4, !5, i64 4, i64 4, !5}
!34 = !DILocation(line: 6, column: 12, scope: !9)
!35 = !DILocation(line: 6, column: 18, scope: !9)
!36 = !DILocation(line: 6, column: 14, scope: !9)
!37 = !DILocation(line: 6, column: 3, scope: !9)
