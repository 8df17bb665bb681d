; title: What a function never does
; topic: Calls
; keywords: function attributes, pure functions, side-effect analysis, mod/ref, interprocedural analysis, summaries
; pipeline: mem2reg,cgscc(function-attrs),early-cse
; watch: `early-cse` sees only a call, and must fear the worst. Once `square` is known to touch no memory, two calls
;   with one argument are the same value.
; try: Let `square` count its calls, with `calls++`. Now both must be made.
; expect: +add nsw i32 %call, %call ret
; try-edit: return x * x; => calls++; return x * x;
; try-expect: +%call1 = call

;| int calls;
;|
;| int square(int x) { return x * x; }
;|
;| int twice(int a) {
;|   return square(a) + square(a);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@calls = global i32 0, align 4, !dbg !0

; Function Attrs: nounwind
define dso_local i32 @square(i32 noundef %x) #0 !dbg !13 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !9
    #dbg_declare(ptr %x.addr, !17, !DIExpression(), !18)
  %0 = load i32, ptr %x.addr, align 4, !dbg !19, !tbaa !9
  %1 = load i32, ptr %x.addr, align 4, !dbg !20, !tbaa !9
  %mul = mul nsw i32 %0, %1, !dbg !21
  ret i32 %mul, !dbg !22
}

; Function Attrs: nounwind
define dso_local i32 @twice(i32 noundef %a) #0 !dbg !23 {
entry:
  %a.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !9
    #dbg_declare(ptr %a.addr, !25, !DIExpression(), !26)
  %0 = load i32, ptr %a.addr, align 4, !dbg !27, !tbaa !9
  %call = call i32 @square(i32 noundef %0), !dbg !28
  %1 = load i32, ptr %a.addr, align 4, !dbg !29, !tbaa !9
  %call1 = call i32 @square(i32 noundef %1), !dbg !30
  %add = add nsw i32 %call, %call1, !dbg !31
  ret i32 %add, !dbg !32
}

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8}
!llvm.errno.tbaa = !{!9}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "calls", scope: !2, file: !3, line: 1, type: !5, isLocal: false, isDefinition: true)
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
!13 = distinct !DISubprogram(name: "square", scope: !3, file: !3, line: 3, type: !14, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !16)
!14 = !DISubroutineType(types: !15)
!15 = !{!5, !5}
!16 = !{!17}
!17 = !DILocalVariable(name: "x", arg: 1, scope: !13, file: !3, line: 3, type: !5)
!18 = !DILocation(line: 3, column: 16, scope: !13)
!19 = !DILocation(line: 3, column: 28, scope: !13)
!20 = !DILocation(line: 3, column: 32, scope: !13)
!21 = !DILocation(line: 3, column: 30, scope: !13)
!22 = !DILocation(line: 3, column: 21, scope: !13)
!23 = distinct !DISubprogram(name: "twice", scope: !3, file: !3, line: 5, type: !14, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !24)
!24 = !{!25}
!25 = !DILocalVariable(name: "a", arg: 1, scope: !23, file: !3, line: 5, type: !5)
!26 = !DILocation(line: 5, column: 15, scope: !23)
!27 = !DILocation(line: 6, column: 17, scope: !23)
!28 = !DILocation(line: 6, column: 10, scope: !23)
!29 = !DILocation(line: 6, column: 29, scope: !23)
!30 = !DILocation(line: 6, column: 22, scope: !23)
!31 = !DILocation(line: 6, column: 20, scope: !23)
!32 = !DILocation(line: 6, column: 3, scope: !23)
