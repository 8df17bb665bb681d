; title: Fold a branch
; topic: Constants and dead code
; task: The condition is the same on every call. Work it out, and remove all that is then dead. One block and two
;   instructions are enough.
; answer: transformation
; prepare: mem2reg
; goal: count(blocks) == 1
; goal: count(instructions) <= 2

;| int limit(int x) {
;|   int size = 4 * 5, half = size / 2;
;|   if (half > 10) x = x * half;
;|   else x = x + half;
;|   return x;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @limit(i32 noundef %x) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %size = alloca i32, align 4
  %half = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !14, !DIExpression(), !17)
    #dbg_declare(ptr %size, !15, !DIExpression(), !18)
  store i32 20, ptr %size, align 4, !dbg !18, !tbaa !5
    #dbg_declare(ptr %half, !16, !DIExpression(), !19)
  %0 = load i32, ptr %size, align 4, !dbg !20, !tbaa !5
  %div = sdiv i32 %0, 2, !dbg !21
  store i32 %div, ptr %half, align 4, !dbg !19, !tbaa !5
  %1 = load i32, ptr %half, align 4, !dbg !22, !tbaa !5
  %cmp = icmp sgt i32 %1, 10, !dbg !24
  br i1 %cmp, label %if.then, label %if.else, !dbg !24

if.then:                                          ; preds = %entry
  %2 = load i32, ptr %x.addr, align 4, !dbg !25, !tbaa !5
  %3 = load i32, ptr %half, align 4, !dbg !26, !tbaa !5
  %mul = mul nsw i32 %2, %3, !dbg !27
  store i32 %mul, ptr %x.addr, align 4, !dbg !28, !tbaa !5
  br label %if.end, !dbg !29

if.else:                                          ; preds = %entry
  %4 = load i32, ptr %x.addr, align 4, !dbg !30, !tbaa !5
  %5 = load i32, ptr %half, align 4, !dbg !31, !tbaa !5
  %add = add nsw i32 %4, %5, !dbg !32
  store i32 %add, ptr %x.addr, align 4, !dbg !33, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %6 = load i32, ptr %x.addr, align 4, !dbg !34, !tbaa !5
  ret i32 %6, !dbg !35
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
!9 = distinct !DISubprogram(name: "limit", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "size", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "half", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 15, scope: !9)
!18 = !DILocation(line: 2, column: 7, scope: !9)
!19 = !DILocation(line: 2, column: 21, scope: !9)
!20 = !DILocation(line: 2, column: 28, scope: !9)
!21 = !DILocation(line: 2, column: 33, scope: !9)
!22 = !DILocation(line: 3, column: 7, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!24 = !DILocation(line: 3, column: 12, scope: !23)
!25 = !DILocation(line: 3, column: 22, scope: !23)
!26 = !DILocation(line: 3, column: 26, scope: !23)
!27 = !DILocation(line: 3, column: 24, scope: !23)
!28 = !DILocation(line: 3, column: 20, scope: !23)
!29 = !DILocation(line: 3, column: 18, scope: !23)
!30 = !DILocation(line: 4, column: 12, scope: !23)
!31 = !DILocation(line: 4, column: 16, scope: !23)
!32 = !DILocation(line: 4, column: 14, scope: !23)
!33 = !DILocation(line: 4, column: 10, scope: !23)
!34 = !DILocation(line: 5, column: 10, scope: !9)
!35 = !DILocation(line: 5, column: 3, scope: !9)
