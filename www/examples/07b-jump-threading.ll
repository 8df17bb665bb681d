; title: A branch that one edge has already decided
; topic: Branches and unswitching
; keywords: jump threading, conditional branch elimination, correlated branches, tail duplication,
;   control-flow optimization
; pipeline: mem2reg,jump-threading
; watch: On the edge that skips `parse`, `code` is -1, which is sure to lead to `complain`. That edge gets its
;   own copy of `if.end`, with the call of `note` but without the branch.
; try: Let `code` start at 1 in place of -1. That edge is then sure to skip `complain`.
; expect: +call void @note(i32 noundef -1) br label %if.then2
; try-edit: code = -1 => code = 1
; try-expect: +call void @note(i32 noundef 1) br label %if.end3

;| int parse(int);
;| void note(int), complain(void);
;|
;| void load(int size) {
;|   int code = -1;
;|   if (size > 0) code = parse(size);
;|   note(code);
;|   if (code < 0) complain();
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @load(i32 noundef %size) #0 !dbg !9 {
entry:
  %size.addr = alloca i32, align 4
  %code = alloca i32, align 4
  store i32 %size, ptr %size.addr, align 4, !tbaa !5
    #dbg_declare(ptr %size.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %code, !15, !DIExpression(), !17)
  store i32 -1, ptr %code, align 4, !dbg !17, !tbaa !5
  %0 = load i32, ptr %size.addr, align 4, !dbg !18, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !20
  br i1 %cmp, label %if.then, label %if.end, !dbg !20

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %size.addr, align 4, !dbg !21, !tbaa !5
  %call = call i32 @parse(i32 noundef %1), !dbg !22
  store i32 %call, ptr %code, align 4, !dbg !23, !tbaa !5
  br label %if.end, !dbg !24

if.end:                                           ; preds = %if.then, %entry
  %2 = load i32, ptr %code, align 4, !dbg !25, !tbaa !5
  call void @note(i32 noundef %2), !dbg !26
  %3 = load i32, ptr %code, align 4, !dbg !27, !tbaa !5
  %cmp1 = icmp slt i32 %3, 0, !dbg !29
  br i1 %cmp1, label %if.then2, label %if.end3, !dbg !29

if.then2:                                         ; preds = %if.end
  call void @complain(), !dbg !30
  br label %if.end3, !dbg !30

if.end3:                                          ; preds = %if.then2, %if.end
  ret void, !dbg !31
}

declare i32 @parse(i32 noundef) #1

declare void @note(i32 noundef) #1

declare void @complain() #1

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
!9 = distinct !DISubprogram(name: "load", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "size", arg: 1, scope: !9, file: !1, line: 4, type: !12)
!15 = !DILocalVariable(name: "code", scope: !9, file: !1, line: 5, type: !12)
!16 = !DILocation(line: 4, column: 15, scope: !9)
!17 = !DILocation(line: 5, column: 7, scope: !9)
!18 = !DILocation(line: 6, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 6, column: 7)
!20 = !DILocation(line: 6, column: 12, scope: !19)
!21 = !DILocation(line: 6, column: 30, scope: !19)
!22 = !DILocation(line: 6, column: 24, scope: !19)
!23 = !DILocation(line: 6, column: 22, scope: !19)
!24 = !DILocation(line: 6, column: 17, scope: !19)
!25 = !DILocation(line: 7, column: 8, scope: !9)
!26 = !DILocation(line: 7, column: 3, scope: !9)
!27 = !DILocation(line: 8, column: 7, scope: !28)
!28 = distinct !DILexicalBlock(scope: !9, file: !1, line: 8, column: 7)
!29 = !DILocation(line: 8, column: 12, scope: !28)
!30 = !DILocation(line: 8, column: 17, scope: !28)
!31 = !DILocation(line: 9, column: 1, scope: !9)
