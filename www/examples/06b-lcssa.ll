; title: Values leave through phis
; topic: Loops
; keywords: loop-closed static single assignment form (SSA), phi function
; pipeline: mem2reg,lcssa
; watch: `p` is computed in the loop and used after it. A φ in the exit block takes over that use, so a pass
;   that copies the loop has only that φ to update.
; try: Return `n` in place of `p - n`. No value leaves the loop, so it needs no φ at its exit.
; expect: +%mul.lcssa = phi | +sub nsw i32 %mul.lcssa
; try-edit: return p - n => return n
; try-expect: -.lcssa = phi

;| int slack(int n) {
;|   int p = 1;
;|   do {
;|     p *= 2;
;|   } while (p < n);
;|   return p - n;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @slack(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %p = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !16)
    #dbg_declare(ptr %p, !15, !DIExpression(), !17)
  store i32 1, ptr %p, align 4, !dbg !17, !tbaa !5
  br label %do.body, !dbg !18

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %p, align 4, !dbg !19, !tbaa !5
  %mul = mul nsw i32 %0, 2, !dbg !19
  store i32 %mul, ptr %p, align 4, !dbg !19, !tbaa !5
  br label %do.cond, !dbg !21

do.cond:                                          ; preds = %do.body
  %1 = load i32, ptr %p, align 4, !dbg !22, !tbaa !5
  %2 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp slt i32 %1, %2, !dbg !24
  br i1 %cmp, label %do.body, label %do.end, !dbg !21, !llvm.loop !25

do.end:                                           ; preds = %do.cond
  %3 = load i32, ptr %p, align 4, !dbg !28, !tbaa !5
  %4 = load i32, ptr %n.addr, align 4, !dbg !29, !tbaa !5
  %sub = sub nsw i32 %3, %4, !dbg !30
  ret i32 %sub, !dbg !31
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
!9 = distinct !DISubprogram(name: "slack", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocation(line: 1, column: 15, scope: !9)
!17 = !DILocation(line: 2, column: 7, scope: !9)
!18 = !DILocation(line: 3, column: 3, scope: !9)
!19 = !DILocation(line: 4, column: 7, scope: !20)
!20 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 6)
!21 = !DILocation(line: 5, column: 3, scope: !20)
!22 = !DILocation(line: 5, column: 12, scope: !9)
!23 = !DILocation(line: 5, column: 16, scope: !9)
!24 = !DILocation(line: 5, column: 14, scope: !9)
!25 = distinct !{!25, !18, !26, !27}
!26 = !DILocation(line: 5, column: 17, scope: !9)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !DILocation(line: 6, column: 10, scope: !9)
!29 = !DILocation(line: 6, column: 14, scope: !9)
!30 = !DILocation(line: 6, column: 12, scope: !9)
!31 = !DILocation(line: 6, column: 3, scope: !9)
