; title: A store that nothing reads
; topic: Pointers and memory
; keywords: dead store elimination, DSE, alias analysis, overwritten store, liveness of memory
; pipeline: mem2reg,dse
; watch: Both paths overwrite `*out` before anything can read it, so the first store is dead. The other two
;   outlive the function, and stay.
; try: Store `*in` in place of `-1`. `in` may point where `out` does, so the first store may now be read.
; expect: -store i32 0
; try-edit: = -1 => = *in
; try-expect: +store i32 0

;| void sign(int *out, int *in, int x) {
;|   *out = 0;
;|   if (x < 0) *out = -1;
;|   else *out = 1;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @sign(ptr noundef %out, ptr noundef %in, i32 noundef %x) #0 !dbg !9 {
entry:
  %out.addr = alloca ptr, align 8
  %in.addr = alloca ptr, align 8
  %x.addr = alloca i32, align 4
  store ptr %out, ptr %out.addr, align 8, !tbaa !18
    #dbg_declare(ptr %out.addr, !15, !DIExpression(), !21)
  store ptr %in, ptr %in.addr, align 8, !tbaa !18
    #dbg_declare(ptr %in.addr, !16, !DIExpression(), !22)
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !17, !DIExpression(), !23)
  %0 = load ptr, ptr %out.addr, align 8, !dbg !24, !tbaa !18
  store i32 0, ptr %0, align 4, !dbg !25, !tbaa !5
  %1 = load i32, ptr %x.addr, align 4, !dbg !26, !tbaa !5
  %cmp = icmp slt i32 %1, 0, !dbg !28
  br i1 %cmp, label %if.then, label %if.else, !dbg !28

if.then:                                          ; preds = %entry
  %2 = load ptr, ptr %out.addr, align 8, !dbg !29, !tbaa !18
  store i32 -1, ptr %2, align 4, !dbg !30, !tbaa !5
  br label %if.end, !dbg !31

if.else:                                          ; preds = %entry
  %3 = load ptr, ptr %out.addr, align 8, !dbg !32, !tbaa !18
  store i32 1, ptr %3, align 4, !dbg !33, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  ret void, !dbg !34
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
!9 = distinct !DISubprogram(name: "sign", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !12, !13}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !{!15, !16, !17}
!15 = !DILocalVariable(name: "out", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "in", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "x", arg: 3, scope: !9, file: !1, line: 1, type: !13)
!18 = !{!19, !19, i64 0}
!19 = !{!"p1 int", !20, i64 0}
!20 = !{!"any pointer", !7, i64 0}
!21 = !DILocation(line: 1, column: 16, scope: !9)
!22 = !DILocation(line: 1, column: 26, scope: !9)
!23 = !DILocation(line: 1, column: 34, scope: !9)
!24 = !DILocation(line: 2, column: 4, scope: !9)
!25 = !DILocation(line: 2, column: 8, scope: !9)
!26 = !DILocation(line: 3, column: 7, scope: !27)
!27 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!28 = !DILocation(line: 3, column: 9, scope: !27)
!29 = !DILocation(line: 3, column: 15, scope: !27)
!30 = !DILocation(line: 3, column: 19, scope: !27)
!31 = !DILocation(line: 3, column: 14, scope: !27)
!32 = !DILocation(line: 4, column: 9, scope: !27)
!33 = !DILocation(line: 4, column: 13, scope: !27)
!34 = !DILocation(line: 5, column: 1, scope: !9)
