; title: Recursion into a loop
; topic: Calls
; task: The call is the last thing that `gcd` does. Turn it into a jump back, with a `phi` for each parameter. The
;   entry block cannot be jumped to.
; answer: transformation
; prepare: mem2reg
; goal: count(call) == 0

;| unsigned gcd(unsigned a, unsigned b) {
;|   if (b == 0) return a;
;|   return gcd(b, a % b);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @gcd(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !16)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !17)
  %0 = load i32, ptr %b.addr, align 4, !dbg !18, !tbaa !5
  %cmp = icmp eq i32 %0, 0, !dbg !20
  br i1 %cmp, label %if.then, label %if.end, !dbg !20

if.then:                                          ; preds = %entry
  %1 = load i32, ptr %a.addr, align 4, !dbg !21, !tbaa !5
  store i32 %1, ptr %retval, align 4, !dbg !22
  br label %return, !dbg !22

if.end:                                           ; preds = %entry
  %2 = load i32, ptr %b.addr, align 4, !dbg !23, !tbaa !5
  %3 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %4 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  %rem = urem i32 %3, %4, !dbg !26
  %call = call i32 @gcd(i32 noundef %2, i32 noundef %rem), !dbg !27
  store i32 %call, ptr %retval, align 4, !dbg !28
  br label %return, !dbg !28

return:                                           ; preds = %if.end, %if.then
  %5 = load i32, ptr %retval, align 4, !dbg !29
  ret i32 %5, !dbg !29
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
!9 = distinct !DISubprogram(name: "gcd", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocation(line: 1, column: 23, scope: !9)
!17 = !DILocation(line: 1, column: 35, scope: !9)
!18 = !DILocation(line: 2, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 2, column: 7)
!20 = !DILocation(line: 2, column: 9, scope: !19)
!21 = !DILocation(line: 2, column: 22, scope: !19)
!22 = !DILocation(line: 2, column: 15, scope: !19)
!23 = !DILocation(line: 3, column: 14, scope: !9)
!24 = !DILocation(line: 3, column: 17, scope: !9)
!25 = !DILocation(line: 3, column: 21, scope: !9)
!26 = !DILocation(line: 3, column: 19, scope: !9)
!27 = !DILocation(line: 3, column: 10, scope: !9)
!28 = !DILocation(line: 3, column: 3, scope: !9)
!29 = !DILocation(line: 4, column: 1, scope: !9)
