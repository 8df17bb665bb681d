; title: A load that is invariant on one path
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, alias analysis, MemorySSA
; pipeline: mem2reg,loop-mssa(simple-loop-unswitch<nontrivial>)
; watch: `refill` may change `*fuel`, but it is called only when that is zero. Any other value stays as it is,
;   so that case gets a loop of its own without the branch.
; try: Call `refill(fuel)` after the `if` as well. `*fuel` may then change on both paths, and the loop stays.
; expect: +do.body.us: | -if.then.us:
; try-edit: refill(fuel); => refill(fuel); refill(fuel);
; try-expect: -do.body.us:

;| void refill(int *fuel);
;|
;| void fly(int n, int *fuel) {
;|   do {
;|     if (*fuel == 0) refill(fuel);
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @fly(i32 noundef %n, ptr noundef %fuel) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %fuel.addr = alloca ptr, align 8
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !15, !DIExpression(), !17)
  store ptr %fuel, ptr %fuel.addr, align 8, !tbaa !18
    #dbg_declare(ptr %fuel.addr, !16, !DIExpression(), !21)
  br label %do.body, !dbg !22

do.body:                                          ; preds = %do.cond, %entry
  %0 = load ptr, ptr %fuel.addr, align 8, !dbg !23, !tbaa !18
  %1 = load i32, ptr %0, align 4, !dbg !26, !tbaa !5
  %cmp = icmp eq i32 %1, 0, !dbg !27
  br i1 %cmp, label %if.then, label %if.end, !dbg !27

if.then:                                          ; preds = %do.body
  %2 = load ptr, ptr %fuel.addr, align 8, !dbg !28, !tbaa !18
  call void @refill(ptr noundef %2), !dbg !29
  br label %if.end, !dbg !29

if.end:                                           ; preds = %if.then, %do.body
  br label %do.cond, !dbg !30

do.cond:                                          ; preds = %if.end
  %3 = load i32, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %dec = add nsw i32 %3, -1, !dbg !31
  store i32 %dec, ptr %n.addr, align 4, !dbg !31, !tbaa !5
  %cmp1 = icmp sgt i32 %dec, 0, !dbg !32
  br i1 %cmp1, label %do.body, label %do.end, !dbg !30, !llvm.loop !33

do.end:                                           ; preds = %do.cond
  ret void, !dbg !36
}

declare void @refill(ptr noundef) #1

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
!9 = distinct !DISubprogram(name: "fly", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16}
!15 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "fuel", arg: 2, scope: !9, file: !1, line: 3, type: !13)
!17 = !DILocation(line: 3, column: 14, scope: !9)
!18 = !{!19, !19, i64 0}
!19 = !{!"p1 int", !20, i64 0}
!20 = !{!"any pointer", !7, i64 0}
!21 = !DILocation(line: 3, column: 22, scope: !9)
!22 = !DILocation(line: 4, column: 3, scope: !9)
!23 = !DILocation(line: 5, column: 10, scope: !24)
!24 = distinct !DILexicalBlock(scope: !25, file: !1, line: 5, column: 9)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 6)
!26 = !DILocation(line: 5, column: 9, scope: !24)
!27 = !DILocation(line: 5, column: 15, scope: !24)
!28 = !DILocation(line: 5, column: 28, scope: !24)
!29 = !DILocation(line: 5, column: 21, scope: !24)
!30 = !DILocation(line: 6, column: 3, scope: !25)
!31 = !DILocation(line: 6, column: 12, scope: !9)
!32 = !DILocation(line: 6, column: 16, scope: !9)
!33 = distinct !{!33, !22, !34, !35}
!34 = !DILocation(line: 6, column: 19, scope: !9)
!35 = !{!"llvm.loop.mustprogress"}
!36 = !DILocation(line: 7, column: 1, scope: !9)
