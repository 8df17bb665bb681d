; title: Nobody needs it
; topic: Constants and dead code
; keywords: dead code elimination (DCE), useless code, dead variables, liveness, def-use chains, worklist
;   algorithm
; pipeline: mem2reg,dce
; watch: Nothing uses `w * height`, and once that is gone nothing uses `height`. The call of `note` stays
;   although its result is unused, since it may have an effect.
; try: Write `__attribute__((const))` before `int note`. That promises no effect, and the call goes too.
; expect: -= mul | -= sub | +call i32 @note
; try-edit: int note => __attribute__((const)) int note
; try-expect: -call i32 @note

;| int note(int);
;|
;| int wider(int w, int top, int low) {
;|   int height = top - low;
;|   int r = w * height;
;|   r = note(w);
;|   r = w + 1;
;|   return r;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @wider(i32 noundef %w, i32 noundef %top, i32 noundef %low) #0 !dbg !9 {
entry:
  %w.addr = alloca i32, align 4
  %top.addr = alloca i32, align 4
  %low.addr = alloca i32, align 4
  %height = alloca i32, align 4
  %r = alloca i32, align 4
  store i32 %w, ptr %w.addr, align 4, !tbaa !5
    #dbg_declare(ptr %w.addr, !14, !DIExpression(), !19)
  store i32 %top, ptr %top.addr, align 4, !tbaa !5
    #dbg_declare(ptr %top.addr, !15, !DIExpression(), !20)
  store i32 %low, ptr %low.addr, align 4, !tbaa !5
    #dbg_declare(ptr %low.addr, !16, !DIExpression(), !21)
    #dbg_declare(ptr %height, !17, !DIExpression(), !22)
  %0 = load i32, ptr %top.addr, align 4, !dbg !23, !tbaa !5
  %1 = load i32, ptr %low.addr, align 4, !dbg !24, !tbaa !5
  %sub = sub nsw i32 %0, %1, !dbg !25
  store i32 %sub, ptr %height, align 4, !dbg !22, !tbaa !5
    #dbg_declare(ptr %r, !18, !DIExpression(), !26)
  %2 = load i32, ptr %w.addr, align 4, !dbg !27, !tbaa !5
  %3 = load i32, ptr %height, align 4, !dbg !28, !tbaa !5
  %mul = mul nsw i32 %2, %3, !dbg !29
  store i32 %mul, ptr %r, align 4, !dbg !26, !tbaa !5
  %4 = load i32, ptr %w.addr, align 4, !dbg !30, !tbaa !5
  %call = call i32 @note(i32 noundef %4), !dbg !31
  store i32 %call, ptr %r, align 4, !dbg !32, !tbaa !5
  %5 = load i32, ptr %w.addr, align 4, !dbg !33, !tbaa !5
  %add = add nsw i32 %5, 1, !dbg !34
  store i32 %add, ptr %r, align 4, !dbg !35, !tbaa !5
  %6 = load i32, ptr %r, align 4, !dbg !36, !tbaa !5
  ret i32 %6, !dbg !37
}

declare i32 @note(i32 noundef) #1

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
!9 = distinct !DISubprogram(name: "wider", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "w", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "top", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "low", arg: 3, scope: !9, file: !1, line: 3, type: !12)
!17 = !DILocalVariable(name: "height", scope: !9, file: !1, line: 4, type: !12)
!18 = !DILocalVariable(name: "r", scope: !9, file: !1, line: 5, type: !12)
!19 = !DILocation(line: 3, column: 15, scope: !9)
!20 = !DILocation(line: 3, column: 22, scope: !9)
!21 = !DILocation(line: 3, column: 31, scope: !9)
!22 = !DILocation(line: 4, column: 7, scope: !9)
!23 = !DILocation(line: 4, column: 16, scope: !9)
!24 = !DILocation(line: 4, column: 22, scope: !9)
!25 = !DILocation(line: 4, column: 20, scope: !9)
!26 = !DILocation(line: 5, column: 7, scope: !9)
!27 = !DILocation(line: 5, column: 11, scope: !9)
!28 = !DILocation(line: 5, column: 15, scope: !9)
!29 = !DILocation(line: 5, column: 13, scope: !9)
!30 = !DILocation(line: 6, column: 12, scope: !9)
!31 = !DILocation(line: 6, column: 7, scope: !9)
!32 = !DILocation(line: 6, column: 5, scope: !9)
!33 = !DILocation(line: 7, column: 7, scope: !9)
!34 = !DILocation(line: 7, column: 9, scope: !9)
!35 = !DILocation(line: 7, column: 5, scope: !9)
!36 = !DILocation(line: 8, column: 10, scope: !9)
!37 = !DILocation(line: 8, column: 3, scope: !9)
