; title: Signs
; topic: Constants and dead code
; task: Give each variable its sign: `"neg"`, `"zero"`, `"pos"` or `"any"`. Write `join`, and `evaluate` for sums,
;   differences and products, as exactly as these four allow. Nothing overflows.
; answer: analysis
; goal: facts == reference
; starter: // Joins what two paths know of one variable.
; starter: function join(a, b) {
; starter:   return "any";
; starter: }
; starter:
; starter: // The opcode is "add", "sub", "mul" or another.
; starter: function evaluate(opcode, a, b) {
; starter:   return "any";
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
; starter:     typeof it === "number" ? (it < 0 ? "neg" : it > 0 ? "pos" : "zero") :
; starter:     fn.parameters.includes(it) ? "any" : results[it];
; starter:   for (const inst of block.instructions) {
; starter:     const [a, b] = inst.operands.map(valueOf);
; starter:     if (inst.writes) fact[inst.writes] = a;
; starter:     else if (inst.reads[0]) results[inst.name] = fact[inst.reads[0]];
; starter:     else if (a && b) results[inst.name] = evaluate(inst.opcode, a, b);
; starter:   }
; starter:   return fact;
; starter: }
; reference: for program d8fd3d95
; reference: @signs direction: forward
; reference: @signs %entry in: {}
; reference: @signs %entry out: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.cond in: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.cond out: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.body in: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.body out: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.end in: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @signs %while.end out: {%m=neg, %n.addr=any, %p=pos, %z=zero}
; reference: @mixed direction: forward
; reference: @mixed %entry in: {}
; reference: @mixed %entry out: {%a=pos, %b=neg, %c=any, %n.addr=any}
; reference: @mixed %if.then in: {%a=pos, %b=neg, %c=any, %n.addr=any}
; reference: @mixed %if.then out: {%a=neg, %b=neg, %c=any, %n.addr=any}
; reference: @mixed %if.else in: {%a=pos, %b=neg, %c=any, %n.addr=any}
; reference: @mixed %if.else out: {%a=pos, %b=neg, %c=zero, %n.addr=any}
; reference: @mixed %if.end in: {%a=any, %b=neg, %c=any, %n.addr=any}
; reference: @mixed %if.end out: {%a=any, %b=neg, %c=any, %n.addr=any}

;| int signs(int n) {
;|   int p = 1, m = -2, z = 0;
;|   while (n > 0) {
;|     p = p * m * m + z;
;|     m = m - p;
;|     z = z * n;
;|   }
;|   return p;
;| }
;|
;| int mixed(int n) {
;|   int a = 3, b = 0 - a, c = a + b;
;|   if (n > 0) a = b + b;
;|   else c = 0;
;|   return a - c;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @signs(i32 noundef %n) #0 !dbg !9 {
entry:
  %n.addr = alloca i32, align 4
  %p = alloca i32, align 4
  %m = alloca i32, align 4
  %z = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !14, !DIExpression(), !18)
    #dbg_declare(ptr %p, !15, !DIExpression(), !19)
  store i32 1, ptr %p, align 4, !dbg !19, !tbaa !5
    #dbg_declare(ptr %m, !16, !DIExpression(), !20)
  store i32 -2, ptr %m, align 4, !dbg !20, !tbaa !5
    #dbg_declare(ptr %z, !17, !DIExpression(), !21)
  store i32 0, ptr %z, align 4, !dbg !21, !tbaa !5
  br label %while.cond, !dbg !22

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i32, ptr %n.addr, align 4, !dbg !23, !tbaa !5
  %cmp = icmp sgt i32 %0, 0, !dbg !24
  br i1 %cmp, label %while.body, label %while.end, !dbg !22

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %p, align 4, !dbg !25, !tbaa !5
  %2 = load i32, ptr %m, align 4, !dbg !27, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !28
  %3 = load i32, ptr %m, align 4, !dbg !29, !tbaa !5
  %mul1 = mul nsw i32 %mul, %3, !dbg !30
  %4 = load i32, ptr %z, align 4, !dbg !31, !tbaa !5
  %add = add nsw i32 %mul1, %4, !dbg !32
  store i32 %add, ptr %p, align 4, !dbg !33, !tbaa !5
  %5 = load i32, ptr %m, align 4, !dbg !34, !tbaa !5
  %6 = load i32, ptr %p, align 4, !dbg !35, !tbaa !5
  %sub = sub nsw i32 %5, %6, !dbg !36
  store i32 %sub, ptr %m, align 4, !dbg !37, !tbaa !5
  %7 = load i32, ptr %z, align 4, !dbg !38, !tbaa !5
  %8 = load i32, ptr %n.addr, align 4, !dbg !39, !tbaa !5
  %mul2 = mul nsw i32 %7, %8, !dbg !40
  store i32 %mul2, ptr %z, align 4, !dbg !41, !tbaa !5
  br label %while.cond, !dbg !22, !llvm.loop !42

while.end:                                        ; preds = %while.cond
  %9 = load i32, ptr %p, align 4, !dbg !45, !tbaa !5
  ret i32 %9, !dbg !46
}

; Function Attrs: nounwind
define dso_local i32 @mixed(i32 noundef %n) #0 !dbg !47 {
entry:
  %n.addr = alloca i32, align 4
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  %c = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !49, !DIExpression(), !53)
    #dbg_declare(ptr %a, !50, !DIExpression(), !54)
  store i32 3, ptr %a, align 4, !dbg !54, !tbaa !5
    #dbg_declare(ptr %b, !51, !DIExpression(), !55)
  %0 = load i32, ptr %a, align 4, !dbg !56, !tbaa !5
  %sub = sub nsw i32 0, %0, !dbg !57
  store i32 %sub, ptr %b, align 4, !dbg !55, !tbaa !5
    #dbg_declare(ptr %c, !52, !DIExpression(), !58)
  %1 = load i32, ptr %a, align 4, !dbg !59, !tbaa !5
  %2 = load i32, ptr %b, align 4, !dbg !60, !tbaa !5
  %add = add nsw i32 %1, %2, !dbg !61
  store i32 %add, ptr %c, align 4, !dbg !58, !tbaa !5
  %3 = load i32, ptr %n.addr, align 4, !dbg !62, !tbaa !5
  %cmp = icmp sgt i32 %3, 0, !dbg !64
  br i1 %cmp, label %if.then, label %if.else, !dbg !64

if.then:                                          ; preds = %entry
  %4 = load i32, ptr %b, align 4, !dbg !65, !tbaa !5
  %5 = load i32, ptr %b, align 4, !dbg !66, !tbaa !5
  %add1 = add nsw i32 %4, %5, !dbg !67
  store i32 %add1, ptr %a, align 4, !dbg !68, !tbaa !5
  br label %if.end, !dbg !69

if.else:                                          ; preds = %entry
  store i32 0, ptr %c, align 4, !dbg !70, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %6 = load i32, ptr %a, align 4, !dbg !71, !tbaa !5
  %7 = load i32, ptr %c, align 4, !dbg !72, !tbaa !5
  %sub2 = sub nsw i32 %6, %7, !dbg !73
  ret i32 %sub2, !dbg !74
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
!9 = distinct !DISubprogram(name: "signs", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "n", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!15 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 2, type: !12)
!16 = !DILocalVariable(name: "m", scope: !9, file: !1, line: 2, type: !12)
!17 = !DILocalVariable(name: "z", scope: !9, file: !1, line: 2, type: !12)
!18 = !DILocation(line: 1, column: 15, scope: !9)
!19 = !DILocation(line: 2, column: 7, scope: !9)
!20 = !DILocation(line: 2, column: 14, scope: !9)
!21 = !DILocation(line: 2, column: 22, scope: !9)
!22 = !DILocation(line: 3, column: 3, scope: !9)
!23 = !DILocation(line: 3, column: 10, scope: !9)
!24 = !DILocation(line: 3, column: 12, scope: !9)
!25 = !DILocation(line: 4, column: 9, scope: !26)
!26 = distinct !DILexicalBlock(scope: !9, file: !1, line: 3, column: 17)
!27 = !DILocation(line: 4, column: 13, scope: !26)
!28 = !DILocation(line: 4, column: 11, scope: !26)
!29 = !DILocation(line: 4, column: 17, scope: !26)
!30 = !DILocation(line: 4, column: 15, scope: !26)
!31 = !DILocation(line: 4, column: 21, scope: !26)
!32 = !DILocation(line: 4, column: 19, scope: !26)
!33 = !DILocation(line: 4, column: 7, scope: !26)
!34 = !DILocation(line: 5, column: 9, scope: !26)
!35 = !DILocation(line: 5, column: 13, scope: !26)
!36 = !DILocation(line: 5, column: 11, scope: !26)
!37 = !DILocation(line: 5, column: 7, scope: !26)
!38 = !DILocation(line: 6, column: 9, scope: !26)
!39 = !DILocation(line: 6, column: 13, scope: !26)
!40 = !DILocation(line: 6, column: 11, scope: !26)
!41 = !DILocation(line: 6, column: 7, scope: !26)
!42 = distinct !{!42, !22, !43, !44}
!43 = !DILocation(line: 7, column: 3, scope: !9)
!44 = !{!"llvm.loop.mustprogress"}
!45 = !DILocation(line: 8, column: 10, scope: !9)
!46 = !DILocation(line: 8, column: 3, scope: !9)
!47 = distinct !DISubprogram(name: "mixed", scope: !1, file: !1, line: 11, type: !10, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !48)
!48 = !{!49, !50, !51, !52}
!49 = !DILocalVariable(name: "n", arg: 1, scope: !47, file: !1, line: 11, type: !12)
!50 = !DILocalVariable(name: "a", scope: !47, file: !1, line: 12, type: !12)
!51 = !DILocalVariable(name: "b", scope: !47, file: !1, line: 12, type: !12)
!52 = !DILocalVariable(name: "c", scope: !47, file: !1, line: 12, type: !12)
!53 = !DILocation(line: 11, column: 15, scope: !47)
!54 = !DILocation(line: 12, column: 7, scope: !47)
!55 = !DILocation(line: 12, column: 14, scope: !47)
!56 = !DILocation(line: 12, column: 22, scope: !47)
!57 = !DILocation(line: 12, column: 20, scope: !47)
!58 = !DILocation(line: 12, column: 25, scope: !47)
!59 = !DILocation(line: 12, column: 29, scope: !47)
!60 = !DILocation(line: 12, column: 33, scope: !47)
!61 = !DILocation(line: 12, column: 31, scope: !47)
!62 = !DILocation(line: 13, column: 7, scope: !63)
!63 = distinct !DILexicalBlock(scope: !47, file: !1, line: 13, column: 7)
!64 = !DILocation(line: 13, column: 9, scope: !63)
!65 = !DILocation(line: 13, column: 18, scope: !63)
!66 = !DILocation(line: 13, column: 22, scope: !63)
!67 = !DILocation(line: 13, column: 20, scope: !63)
!68 = !DILocation(line: 13, column: 16, scope: !63)
!69 = !DILocation(line: 13, column: 14, scope: !63)
!70 = !DILocation(line: 14, column: 10, scope: !63)
!71 = !DILocation(line: 15, column: 10, scope: !47)
!72 = !DILocation(line: 15, column: 14, scope: !47)
!73 = !DILocation(line: 15, column: 12, scope: !47)
!74 = !DILocation(line: 15, column: 3, scope: !47)
