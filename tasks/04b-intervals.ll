; title: Intervals, with widening
; topic: Constants and dead code
; task: Give each variable an interval `[low, high]`. Write `join`, and `evaluate` for sums and differences. Nothing
;   overflows.
; task: Then the loop never settles. In `widen`, send each bound that has moved outwards to `-Infinity` or `Infinity`.
; answer: analysis
; goal: facts == reference
; starter: // Joins what two paths know of one variable.
; starter: function join(a, b) {
; starter:   return a;
; starter: }
; starter:
; starter: // The opcode is "add", "sub", "mul" or another.
; starter: function evaluate(opcode, a, b) {
; starter:   return [-Infinity, Infinity];
; starter: }
; starter:
; starter: // Gets the last and next whole fact of a loop's head.
; starter: function widen(old, next) {
; starter:   for (const v in old) {
; starter:     // Set next[v], from old[v] and next[v].
; starter:   }
; starter:   return next;
; starter: }
; starter:
; starter: // The rest is done. A variable that has no value
; starter: // yet is absent from the fact.
; starter: const direction = "forward";
; starter: const boundary = {};
; starter: const start = {};
; starter:
; starter: function meet(a, b) {
; starter:   for (const v in b) a[v] = a[v] ? join(a[v], b[v]) : b[v];
; starter:   return a;
; starter: }
; starter:
; starter: function transfer(block, fact) {
; starter:   const results = {};
; starter:   const valueOf = (it) =>
; starter:     typeof it === "number" ? [it, it] :
; starter:     fn.parameters.includes(it) ? [-Infinity, Infinity] : results[it];
; starter:   for (const inst of block.instructions) {
; starter:     const [a, b] = inst.operands.map(valueOf);
; starter:     if (inst.writes) fact[inst.writes] = a;
; starter:     else if (inst.reads[0]) results[inst.name] = fact[inst.reads[0]];
; starter:     else if (a && b) results[inst.name] = evaluate(inst.opcode, a, b);
; starter:   }
; starter:   return fact;
; starter: }
; reference: for program 26dc653e
; reference: @walk direction: forward
; reference: @walk %entry in: {}
; reference: @walk %entry out: {%down=[9, 9], %n.addr=[-∞, ∞], %step=[1, 1], %up=[0, 0]}
; reference: @walk %if.then in: {%down=[9, 9], %n.addr=[-∞, ∞], %step=[1, 1], %up=[0, 0]}
; reference: @walk %if.then out: {%down=[9, 9], %n.addr=[-∞, ∞], %step=[3, 3], %up=[0, 0]}
; reference: @walk %if.end in: {%down=[9, 9], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, 0]}
; reference: @walk %if.end out: {%down=[9, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, 0]}
; reference: @walk %while.cond in: {%down=[-∞, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, ∞]}
; reference: @walk %while.cond out: {%down=[-∞, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, ∞]}
; reference: @walk %while.body in: {%down=[-∞, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, ∞]}
; reference: @walk %while.body out: {%down=[-∞, 7], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[1, ∞]}
; reference: @walk %while.end in: {%down=[-∞, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, ∞]}
; reference: @walk %while.end out: {%down=[-∞, 9], %gap=[6, 8], %n.addr=[-∞, ∞], %step=[1, 3], %up=[0, ∞]}

;| int walk(int n) {
;|   int step = 1, up = 0, down = 9;
;|   if (n > 5) step = 3;
;|   int gap = down - step;
;|   while (up < n) {
;|     up = up + step;
;|     down = down - 2;
;|   }
;|   return gap;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @walk(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %step = alloca i32, align 4
  %up = alloca i32, align 4
  %down = alloca i32, align 4
  %gap = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !19)
    #dbg_declare(ptr %step, !15, !DIExpression(), !20)
  store i32 1, ptr %step, align 4, !dbg !20, !tbaa !5
    #dbg_declare(ptr %up, !16, !DIExpression(), !21)
  store i32 0, ptr %up, align 4, !dbg !21, !tbaa !5
    #dbg_declare(ptr %down, !17, !DIExpression(), !22)
  store i32 9, ptr %down, align 4, !dbg !22, !tbaa !5
  %0 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp sgt i32 %0, 5, !dbg !25
  br i1 %cmp, label %if.then, label %if.end, !dbg !25

if.then:                                          ; preds = %entry
  store i32 3, ptr %step, align 4, !dbg !26, !tbaa !5
  br label %if.end, !dbg !27

if.end:                                           ; preds = %if.then, %entry
    #dbg_declare(ptr %gap, !18, !DIExpression(), !28)
  %1 = load i32, ptr %down, align 4, !dbg !29, !tbaa !5
  %2 = load i32, ptr %step, align 4, !dbg !30, !tbaa !5
  %sub = sub nsw i32 %1, %2, !dbg !31
  store i32 %sub, ptr %gap, align 4, !dbg !28, !tbaa !5
  br label %while.cond, !dbg !32

while.cond:                                       ; preds = %while.body, %if.end
  %3 = load i32, ptr %up, align 4, !dbg !33, !tbaa !5
  %4 = load i32, ptr %n.addr, align 4, !dbg !34, !tbaa !5
  %cmp1 = icmp slt i32 %3, %4, !dbg !35
  br i1 %cmp1, label %while.body, label %while.end, !dbg !32

while.body:                                       ; preds = %while.cond
  %5 = load i32, ptr %up, align 4, !dbg !36, !tbaa !5
  %6 = load i32, ptr %step, align 4, !dbg !38, !tbaa !5
  %add = add nsw i32 %5, %6, !dbg !39
  store i32 %add, ptr %up, align 4, !dbg !40, !tbaa !5
  %7 = load i32, ptr %down, align 4, !dbg !41, !tbaa !5
  %sub2 = sub nsw i32 %7, 2, !dbg !42
  store i32 %sub2, ptr %down, align 4, !dbg !43, !tbaa !5
  br label %while.cond, !dbg !32, !llvm.loop !44

while.end:                                        ; preds = %while.cond
  %8 = load i32, ptr %gap, align 4, !dbg !47, !tbaa !5
  ret i32 %8, !dbg !48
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
!9 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "step", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "up", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocalVariable(name: "down", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocalVariable(name: "gap", scope: !9, file: !1, line: 4, type: !12)
!19 = !DILocation(line: 1, column: 14, scope: !9)
!20 = !DILocation(line: 2, column: 7, scope: !9)
!21 = !DILocation(line: 2, column: 17, scope: !9)
!22 = !DILocation(line: 2, column: 25, scope: !9)
!23 = !DILocation(line: 3, column: 7, scope: !24)
!24 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 7)
!25 = !DILocation(line: 3, column: 9, scope: !24)
!26 = !DILocation(line: 3, column: 19, scope: !24)
!27 = !DILocation(line: 3, column: 14, scope: !24)
!28 = !DILocation(line: 4, column: 7, scope: !9)
!29 = !DILocation(line: 4, column: 13, scope: !9)
!30 = !DILocation(line: 4, column: 20, scope: !9)
!31 = !DILocation(line: 4, column: 18, scope: !9)
!32 = !DILocation(line: 5, column: 3, scope: !9)
!33 = !DILocation(line: 5, column: 10, scope: !9)
!34 = !DILocation(line: 5, column: 15, scope: !9)
!35 = !DILocation(line: 5, column: 13, scope: !9)
!36 = !DILocation(line: 6, column: 10, scope: !37)
!37 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 18)
!38 = !DILocation(line: 6, column: 15, scope: !37)
!39 = !DILocation(line: 6, column: 13, scope: !37)
!40 = !DILocation(line: 6, column: 8, scope: !37)
!41 = !DILocation(line: 7, column: 12, scope: !37)
!42 = !DILocation(line: 7, column: 17, scope: !37)
!43 = !DILocation(line: 7, column: 10, scope: !37)
!44 = distinct !{!44, !32, !45, !46}
!45 = !DILocation(line: 8, column: 3, scope: !9)
!46 = !{!"llvm.loop.mustprogress"}
!47 = !DILocation(line: 9, column: 10, scope: !9)
!48 = !DILocation(line: 9, column: 3, scope: !9)
