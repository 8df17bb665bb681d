; title: A partial redundancy
; topic: Redundancy
; task: Where `c` holds, `a / b` is computed twice. Make every path divide only once. You will need a `phi`.
; answer: transformation
; prepare: mem2reg
; goal: executed(sdiv) == 1 on twice(7, 2, 1)
; goal: executed(sdiv) == 1 on twice(7, 2, 0)

;| void note(int);
;|
;| int twice(int a, int b, int c) {
;|   if (c) note(a / b);
;|   else note(0);
;|   return a / b;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @twice(i32 noundef %a, i32 noundef %b, i32 noundef %c) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %c.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !17)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !18)
  store i32 %c, ptr %c.addr, align 4, !tbaa !5
    #dbg_declare(ptr %c.addr, !16, !DIExpression(), !19)
  %0 = load i32, ptr %c.addr, align 4, !dbg !20, !tbaa !5
  %tobool = icmp ne i32 %0, 0, !dbg !20
  br i1 %tobool, label %if.then, label %if.else, !dbg !20

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %a.addr, align 4, !dbg !22, !tbaa !5
  %2 = load i32, ptr %b.addr, align 4, !dbg !23, !tbaa !5
  %div = sdiv i32 %1, %2, !dbg !24
  call void @note(i32 noundef %div), !dbg !25
  br label %if.end, !dbg !25

if.else:                                          ; preds = %entry
  call void @note(i32 noundef 0), !dbg !26
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %3 = load i32, ptr %a.addr, align 4, !dbg !27, !tbaa !5
  %4 = load i32, ptr %b.addr, align 4, !dbg !28, !tbaa !5
  %div1 = sdiv i32 %3, %4, !dbg !29
  ret i32 %div1, !dbg !30
}

declare void @note(i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "c", arg: 3, scope: !9, file: !1, line: 3, type: !12)
!17 = !DILocation(line: 3, column: 15, scope: !9)
!18 = !DILocation(line: 3, column: 22, scope: !9)
!19 = !DILocation(line: 3, column: 29, scope: !9)
!20 = !DILocation(line: 4, column: 7, scope: !21)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!22 = !DILocation(line: 4, column: 15, scope: !21)
!23 = !DILocation(line: 4, column: 19, scope: !21)
!24 = !DILocation(line: 4, column: 17, scope: !21)
!25 = !DILocation(line: 4, column: 10, scope: !21)
!26 = !DILocation(line: 5, column: 8, scope: !21)
!27 = !DILocation(line: 6, column: 10, scope: !9)
!28 = !DILocation(line: 6, column: 14, scope: !9)
!29 = !DILocation(line: 6, column: 12, scope: !9)
!30 = !DILocation(line: 6, column: 3, scope: !9)
