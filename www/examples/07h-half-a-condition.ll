; title: Half a condition, and a freeze
; topic: Branches and unswitching
; keywords: loop-invariant conditional branch, control-flow loop optimization, undefined behavior
; pipeline: mem2reg,simplifycfg,instsimplify,simple-loop-unswitch<nontrivial>
; watch: Two passes first make `both` a single condition. Only its half `on` is invariant, but when that is
;   false it decides the whole. It comes from `level`, whose value might be undefined for all the pass knows,
;   so a `freeze` pins it down before anything branches on it.
; try: Make `level` a parameter of `check`. A caller must pass a defined value, so the `freeze` is not needed.
; expect: += freeze i1 %cmp | +do.body.us:
; try-edit: check(int n) => check(int n, int level)
; try-expect: -= freeze | +do.body.us:

;| #include <stdbool.h>
;| void warn(int);
;| int level = 1;
;|
;| void check(int n) {
;|   bool on = level > 0;
;|   do {
;|     bool both = n > 2 && on;
;|     if (both) warn(n);
;|   } while (--n > 0);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@level = global i32 1, align 4, !dbg !0

; Function Attrs: nounwind
define dso_local void @check(i32 noundef %n) #0 !dbg !13 {
entry:
  %n.addr = alloca i32, align 4
  %on = alloca i8, align 1
  %both = alloca i8, align 1
  store i32 %n, ptr %n.addr, align 4, !tbaa !9
    #dbg_declare(ptr %n.addr, !17, !DIExpression(), !22)
    #dbg_declare(ptr %on, !18, !DIExpression(), !23)
  %0 = load i32, ptr @level, align 4, !dbg !24, !tbaa !9
  %cmp = icmp sgt i32 %0, 0, !dbg !25
  %storedv = zext i1 %cmp to i8, !dbg !23
  store i8 %storedv, ptr %on, align 1, !dbg !23, !tbaa !26
  br label %do.body, !dbg !28

do.body:                                          ; preds = %do.cond, %entry
    #dbg_declare(ptr %both, !20, !DIExpression(), !29)
  %1 = load i32, ptr %n.addr, align 4, !dbg !30, !tbaa !9
  %cmp1 = icmp sgt i32 %1, 2, !dbg !31
  br i1 %cmp1, label %land.rhs, label %land.end, !dbg !32

land.rhs:                                         ; preds = %do.body
  %2 = load i8, ptr %on, align 1, !dbg !33, !tbaa !26, !range !34, !noundef !35
  %loadedv = trunc i8 %2 to i1, !dbg !33
  br label %land.end

land.end:                                         ; preds = %land.rhs, %do.body
  %3 = phi i1 [ false, %do.body ], [ %loadedv, %land.rhs ], !dbg !36
  %storedv2 = zext i1 %3 to i8, !dbg !29
  store i8 %storedv2, ptr %both, align 1, !dbg !29, !tbaa !26
  %4 = load i8, ptr %both, align 1, !dbg !37, !tbaa !26, !range !34, !noundef !35
  %loadedv3 = trunc i8 %4 to i1, !dbg !37
  br i1 %loadedv3, label %if.then, label %if.end, !dbg !37

if.then:                                          ; preds = %land.end
  %5 = load i32, ptr %n.addr, align 4, !dbg !39, !tbaa !9
  call void @warn(i32 noundef %5), !dbg !40
  br label %if.end, !dbg !40

if.end:                                           ; preds = %if.then, %land.end
  br label %do.cond, !dbg !41

do.cond:                                          ; preds = %if.end
  %6 = load i32, ptr %n.addr, align 4, !dbg !42, !tbaa !9
  %dec = add nsw i32 %6, -1, !dbg !42
  store i32 %dec, ptr %n.addr, align 4, !dbg !42, !tbaa !9
  %cmp4 = icmp sgt i32 %dec, 0, !dbg !43
  br i1 %cmp4, label %do.body, label %do.end, !dbg !41, !llvm.loop !44

do.end:                                           ; preds = %do.cond
  ret void, !dbg !47
}

declare void @warn(i32 noundef) #1

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8}
!llvm.errno.tbaa = !{!9}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "level", scope: !2, file: !3, line: 3, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "main.c", directory: ".")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 4}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "check", scope: !3, file: !3, line: 5, type: !14, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !16)
!14 = !DISubroutineType(types: !15)
!15 = !{null, !5}
!16 = !{!17, !18, !20}
!17 = !DILocalVariable(name: "n", arg: 1, scope: !13, file: !3, line: 5, type: !5)
!18 = !DILocalVariable(name: "on", scope: !13, file: !3, line: 6, type: !19)
!19 = !DIBasicType(name: "_Bool", size: 8, encoding: DW_ATE_boolean)
!20 = !DILocalVariable(name: "both", scope: !21, file: !3, line: 8, type: !19)
!21 = distinct !DILexicalBlock(scope: !13, file: !3, line: 7, column: 6)
!22 = !DILocation(line: 5, column: 16, scope: !13)
!23 = !DILocation(line: 6, column: 8, scope: !13)
!24 = !DILocation(line: 6, column: 13, scope: !13)
!25 = !DILocation(line: 6, column: 19, scope: !13)
!26 = !{!27, !27, i64 0}
!27 = !{!"_Bool", !11, i64 0}
!28 = !DILocation(line: 7, column: 3, scope: !13)
!29 = !DILocation(line: 8, column: 10, scope: !21)
!30 = !DILocation(line: 8, column: 17, scope: !21)
!31 = !DILocation(line: 8, column: 19, scope: !21)
!32 = !DILocation(line: 8, column: 23, scope: !21)
!33 = !DILocation(line: 8, column: 26, scope: !21)
!34 = !{i8 0, i8 2}
!35 = !{}
!36 = !DILocation(line: 0, scope: !21)
!37 = !DILocation(line: 9, column: 9, scope: !38)
!38 = distinct !DILexicalBlock(scope: !21, file: !3, line: 9, column: 9)
!39 = !DILocation(line: 9, column: 20, scope: !38)
!40 = !DILocation(line: 9, column: 15, scope: !38)
!41 = !DILocation(line: 10, column: 3, scope: !21)
!42 = !DILocation(line: 10, column: 12, scope: !13)
!43 = !DILocation(line: 10, column: 16, scope: !13)
!44 = distinct !{!44, !28, !45, !46}
!45 = !DILocation(line: 10, column: 19, scope: !13)
!46 = !{!"llvm.loop.mustprogress"}
!47 = !DILocation(line: 11, column: 1, scope: !13)
