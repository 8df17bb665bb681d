; title: Intervals, with widening
; topic: Constants and dead code
; task: Give each variable an interval `[low, high]`. Write `join`, and `evaluate` for sums and differences. Nothing
;   overflows.
; task: Then the loops never settle. In `widen`, send each bound that has moved outwards to `-Infinity` or `Infinity`.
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
; reference: for program 1c247902
; reference: @climb direction: forward
; reference: @climb %entry in: {}
; reference: @climb %entry out: {%i=[0, 0], %k=[1, 1]}
; reference: @climb %if.then in: {%i=[0, 0], %k=[1, 1]}
; reference: @climb %if.then out: {%i=[0, 0], %k=[3, 3]}
; reference: @climb %if.end in: {%i=[0, 0], %k=[1, 3]}
; reference: @climb %if.end out: {%i=[0, 0], %k=[1, 3]}
; reference: @climb %while.cond in: {%i=[0, ∞], %k=[1, 3]}
; reference: @climb %while.cond out: {%i=[0, ∞], %k=[1, 3]}
; reference: @climb %while.body in: {%i=[0, ∞], %k=[1, 3]}
; reference: @climb %while.body out: {%i=[1, ∞], %k=[1, 3]}
; reference: @climb %while.end in: {%i=[0, ∞], %k=[1, 3]}
; reference: @climb %while.end out: {%i=[0, ∞], %k=[1, 3]}
; reference: @fall direction: forward
; reference: @fall %entry in: {}
; reference: @fall %entry out: {%k=[1, 1]}
; reference: @fall %if.then in: {%k=[1, 1]}
; reference: @fall %if.then out: {%k=[3, 3]}
; reference: @fall %if.end in: {%k=[1, 3]}
; reference: @fall %if.end out: {%i=[6, 8], %k=[1, 3]}
; reference: @fall %while.cond in: {%i=[-∞, 8], %k=[1, 3]}
; reference: @fall %while.cond out: {%i=[-∞, 8], %k=[1, 3]}
; reference: @fall %while.body in: {%i=[-∞, 8], %k=[1, 3]}
; reference: @fall %while.body out: {%i=[-∞, 7], %k=[1, 3]}
; reference: @fall %while.end in: {%i=[-∞, 8], %k=[1, 3]}
; reference: @fall %while.end out: {%i=[-∞, 8], %k=[1, 3]}

;| int more(void);
;|
;| int climb(void) {
;|   int k = 1, i = 0;
;|   if (more()) k = 3;
;|   while (more()) i = i + k;
;|   return i;
;| }
;|
;| int fall(void) {
;|   int k = 1;
;|   if (more()) k = 3;
;|   int i = 9 - k;
;|   while (more()) i = i - k;
;|   return i;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @climb() #0 !dbg !9 {
entry:
  %k = alloca i32, align 4
  %i = alloca i32, align 4
    #dbg_declare(ptr %k, !14, !DIExpression(), !16)
  store i32 1, ptr %k, align 4, !dbg !16, !tbaa !5
    #dbg_declare(ptr %i, !15, !DIExpression(), !17)
  store i32 0, ptr %i, align 4, !dbg !17, !tbaa !5
  %call = call i32 @more(), !dbg !18
  %tobool = icmp ne i32 %call, 0, !dbg !18
  br i1 %tobool, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  store i32 3, ptr %k, align 4, !dbg !20, !tbaa !5
  br label %if.end, !dbg !21

if.end:                                           ; preds = %if.then, %entry
  br label %while.cond, !dbg !22

while.cond:                                       ; preds = %while.body, %if.end
  %call1 = call i32 @more(), !dbg !23
  %tobool2 = icmp ne i32 %call1, 0, !dbg !22
  br i1 %tobool2, label %while.body, label %while.end, !dbg !22

while.body:                                       ; preds = %while.cond
  %0 = load i32, ptr %i, align 4, !dbg !24, !tbaa !5
  %1 = load i32, ptr %k, align 4, !dbg !25, !tbaa !5
  %add = add nsw i32 %0, %1, !dbg !26
  store i32 %add, ptr %i, align 4, !dbg !27, !tbaa !5
  br label %while.cond, !dbg !22, !llvm.loop !28

while.end:                                        ; preds = %while.cond
  %2 = load i32, ptr %i, align 4, !dbg !30, !tbaa !5
  ret i32 %2, !dbg !31
}

declare i32 @more() #1

; Function Attrs: nounwind
define dso_local i32 @fall() #0 !dbg !32 {
entry:
  %k = alloca i32, align 4
  %i = alloca i32, align 4
    #dbg_declare(ptr %k, !34, !DIExpression(), !36)
  store i32 1, ptr %k, align 4, !dbg !36, !tbaa !5
  %call = call i32 @more(), !dbg !37
  %tobool = icmp ne i32 %call, 0, !dbg !37
  br i1 %tobool, label %if.then, label %if.end, !dbg !37

if.then:                                          ; preds = %entry
  store i32 3, ptr %k, align 4, !dbg !39, !tbaa !5
  br label %if.end, !dbg !40

if.end:                                           ; preds = %if.then, %entry
    #dbg_declare(ptr %i, !35, !DIExpression(), !41)
  %0 = load i32, ptr %k, align 4, !dbg !42, !tbaa !5
  %sub = sub nsw i32 9, %0, !dbg !43
  store i32 %sub, ptr %i, align 4, !dbg !41, !tbaa !5
  br label %while.cond, !dbg !44

while.cond:                                       ; preds = %while.body, %if.end
  %call1 = call i32 @more(), !dbg !45
  %tobool2 = icmp ne i32 %call1, 0, !dbg !44
  br i1 %tobool2, label %while.body, label %while.end, !dbg !44

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %i, align 4, !dbg !46, !tbaa !5
  %2 = load i32, ptr %k, align 4, !dbg !47, !tbaa !5
  %sub3 = sub nsw i32 %1, %2, !dbg !48
  store i32 %sub3, ptr %i, align 4, !dbg !49, !tbaa !5
  br label %while.cond, !dbg !44, !llvm.loop !50

while.end:                                        ; preds = %while.cond
  %3 = load i32, ptr %i, align 4, !dbg !51, !tbaa !5
  ret i32 %3, !dbg !52
}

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
!9 = distinct !DISubprogram(name: "climb", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15}
!14 = !DILocalVariable(name: "k", scope: !9, file: !1, line: 4, type: !12)
!15 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 4, type: !12)
!16 = !DILocation(line: 4, column: 7, scope: !9)
!17 = !DILocation(line: 4, column: 14, scope: !9)
!18 = !DILocation(line: 5, column: 7, scope: !19)
!19 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 7)
!20 = !DILocation(line: 5, column: 17, scope: !19)
!21 = !DILocation(line: 5, column: 15, scope: !19)
!22 = !DILocation(line: 6, column: 3, scope: !9)
!23 = !DILocation(line: 6, column: 10, scope: !9)
!24 = !DILocation(line: 6, column: 22, scope: !9)
!25 = !DILocation(line: 6, column: 26, scope: !9)
!26 = !DILocation(line: 6, column: 24, scope: !9)
!27 = !DILocation(line: 6, column: 20, scope: !9)
!28 = distinct !{!28, !22, !25, !29}
!29 = !{!"llvm.loop.mustprogress"}
!30 = !DILocation(line: 7, column: 10, scope: !9)
!31 = !DILocation(line: 7, column: 3, scope: !9)
!32 = distinct !DISubprogram(name: "fall", scope: !1, file: !1, line: 10, type: !10, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !33)
!33 = !{!34, !35}
!34 = !DILocalVariable(name: "k", scope: !32, file: !1, line: 11, type: !12)
!35 = !DILocalVariable(name: "i", scope: !32, file: !1, line: 13, type: !12)
!36 = !DILocation(line: 11, column: 7, scope: !32)
!37 = !DILocation(line: 12, column: 7, scope: !38)
!38 = distinct !DILexicalBlock(scope: !32, file: !1, line: 12, column: 7)
!39 = !DILocation(line: 12, column: 17, scope: !38)
!40 = !DILocation(line: 12, column: 15, scope: !38)
!41 = !DILocation(line: 13, column: 7, scope: !32)
!42 = !DILocation(line: 13, column: 15, scope: !32)
!43 = !DILocation(line: 13, column: 13, scope: !32)
!44 = !DILocation(line: 14, column: 3, scope: !32)
!45 = !DILocation(line: 14, column: 10, scope: !32)
!46 = !DILocation(line: 14, column: 22, scope: !32)
!47 = !DILocation(line: 14, column: 26, scope: !32)
!48 = !DILocation(line: 14, column: 24, scope: !32)
!49 = !DILocation(line: 14, column: 20, scope: !32)
!50 = distinct !{!50, !44, !47, !29}
!51 = !DILocation(line: 15, column: 10, scope: !32)
!52 = !DILocation(line: 15, column: 3, scope: !32)
