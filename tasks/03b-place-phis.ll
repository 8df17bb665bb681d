; title: Into SSA form
; topic: SSA form
; task: Each variable lives in a stack slot, made by `alloca`. Do away with the slots, their loads and their stores.
;   Where two values of `m` meet, you need a `phi`.
; answer: transformation
; goal: count(alloca) == 0
; goal: count(phi) == 1

;| int larger(int a, int b) {
;|   int m = a;
;|   if (b > a) m = b;
;|   return m;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @larger(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %m = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !17)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !18)
    #dbg_declare(ptr %m, !16, !DIExpression(), !19)
  %0 = load i32, ptr %a.addr, align 4, !dbg !20, !tbaa !5
  store i32 %0, ptr %m, align 4, !dbg !19, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !21, !tbaa !5
  %2 = load i32, ptr %a.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp sgt i32 %1, %2, !dbg !24
  br i1 %cmp, label %if.then, label %if.end, !dbg !24

if.then:                                          ; preds = %entry
  %3 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  store i32 %3, ptr %m, align 4, !dbg !26, !tbaa !5
  br label %if.end, !dbg !27

if.end:                                           ; preds = %if.then, %entry
  %4 = load i32, ptr %m, align 4, !dbg !28, !tbaa !5
  ret i32 %4, !dbg !29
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
!9 = distinct !DISubprogram(name: "larger", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "m", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocation(line: 1, column: 16, scope: !9)
!18 = !DILocation(line: 1, column: 23, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 2, column: 11, scope: !9)
!21 = !DILocation(line: 3, column: 7, scope: !22)
!22 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!23 = !DILocation(line: 3, column: 11, scope: !22)
!24 = !DILocation(line: 3, column: 9, scope: !22)
!25 = !DILocation(line: 3, column: 18, scope: !22)
!26 = !DILocation(line: 3, column: 16, scope: !22)
!27 = !DILocation(line: 3, column: 14, scope: !22)
!28 = !DILocation(line: 4, column: 10, scope: !9)
!29 = !DILocation(line: 4, column: 3, scope: !9)
