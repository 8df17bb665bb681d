; title: One rule feeds the next
; topic: Local optimization
; keywords: constant folding, algebraic simplification, algebraic identities, peephole optimization, local
;   optimization
; pipeline: mem2reg,instsimplify
; watch: Each step names its rule. `one` is the constant 1, so `same` is `x`, so `back` is `y`. `c` has only
;   eight bits, so `wide < 256` is always true. No rule makes a new instruction.
; try: Compare with 200 in place of 256. `c` may be larger, so the comparison and the last product stay.
; expect: +entry: ret i32 %y
; try-edit: 256 => 200
; try-expect: +icmp slt | +mul nsw i32 %y,

;| int detour(int x, int y, unsigned char c) {
;|   int three = 3;
;|   int one = three - 2;
;|   int same = x * one;
;|   int back = (same + y) - x;
;|   int wide = c;
;|   return back * (wide < 256);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @detour(i32 noundef %x, i32 noundef %y, i8 noundef zeroext %c) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %c.addr = alloca i8, align 1
  %three = alloca i32, align 4
  %one = alloca i32, align 4
  %same = alloca i32, align 4
  %back = alloca i32, align 4
  %wide = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !15, !DIExpression(), !23)
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !16, !DIExpression(), !24)
  store i8 %c, ptr %c.addr, align 1, !tbaa !25
    #dbg_declare(ptr %c.addr, !17, !DIExpression(), !26)
    #dbg_declare(ptr %three, !18, !DIExpression(), !27)
  store i32 3, ptr %three, align 4, !dbg !27, !tbaa !5
    #dbg_declare(ptr %one, !19, !DIExpression(), !28)
  %0 = load i32, ptr %three, align 4, !dbg !29, !tbaa !5
  %sub = sub nsw i32 %0, 2, !dbg !30
  store i32 %sub, ptr %one, align 4, !dbg !28, !tbaa !5
    #dbg_declare(ptr %same, !20, !DIExpression(), !31)
  %1 = load i32, ptr %x.addr, align 4, !dbg !32, !tbaa !5
  %2 = load i32, ptr %one, align 4, !dbg !33, !tbaa !5
  %mul = mul nsw i32 %1, %2, !dbg !34
  store i32 %mul, ptr %same, align 4, !dbg !31, !tbaa !5
    #dbg_declare(ptr %back, !21, !DIExpression(), !35)
  %3 = load i32, ptr %same, align 4, !dbg !36, !tbaa !5
  %4 = load i32, ptr %y.addr, align 4, !dbg !37, !tbaa !5
  %add = add nsw i32 %3, %4, !dbg !38
  %5 = load i32, ptr %x.addr, align 4, !dbg !39, !tbaa !5
  %sub1 = sub nsw i32 %add, %5, !dbg !40
  store i32 %sub1, ptr %back, align 4, !dbg !35, !tbaa !5
    #dbg_declare(ptr %wide, !22, !DIExpression(), !41)
  %6 = load i8, ptr %c.addr, align 1, !dbg !42, !tbaa !25
  %conv = zext i8 %6 to i32, !dbg !42
  store i32 %conv, ptr %wide, align 4, !dbg !41, !tbaa !5
  %7 = load i32, ptr %back, align 4, !dbg !43, !tbaa !5
  %8 = load i32, ptr %wide, align 4, !dbg !44, !tbaa !5
  %cmp = icmp slt i32 %8, 256, !dbg !45
  %conv2 = zext i1 %cmp to i32, !dbg !45
  %mul3 = mul nsw i32 %7, %conv2, !dbg !46
  ret i32 %mul3, !dbg !47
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
!9 = distinct !DISubprogram(name: "detour", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!14 = !{!15, !16, !17, !18, !19, !20, !21, !22}
!15 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "y", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "c", arg: 3, scope: !9, file: !1, line: 1, type: !13)
!18 = !DILocalVariable(name: "three", scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocalVariable(name: "one", scope: !9, file: !1, line: 3, type: !12)
!20 = !DILocalVariable(name: "same", scope: !9, file: !1, line: 4, type: !12)
!21 = !DILocalVariable(name: "back", scope: !9, file: !1, line: 5, type: !12)
!22 = !DILocalVariable(name: "wide", scope: !9, file: !1, line: 6, type: !12)
!23 = !DILocation(line: 1, column: 16, scope: !9)
!24 = !DILocation(line: 1, column: 23, scope: !9)
!25 = !{!7, !7, i64 0}
!26 = !DILocation(line: 1, column: 40, scope: !9)
!27 = !DILocation(line: 2, column: 7, scope: !9)
!28 = !DILocation(line: 3, column: 7, scope: !9)
!29 = !DILocation(line: 3, column: 13, scope: !9)
!30 = !DILocation(line: 3, column: 19, scope: !9)
!31 = !DILocation(line: 4, column: 7, scope: !9)
!32 = !DILocation(line: 4, column: 14, scope: !9)
!33 = !DILocation(line: 4, column: 18, scope: !9)
!34 = !DILocation(line: 4, column: 16, scope: !9)
!35 = !DILocation(line: 5, column: 7, scope: !9)
!36 = !DILocation(line: 5, column: 15, scope: !9)
!37 = !DILocation(line: 5, column: 22, scope: !9)
!38 = !DILocation(line: 5, column: 20, scope: !9)
!39 = !DILocation(line: 5, column: 27, scope: !9)
!40 = !DILocation(line: 5, column: 25, scope: !9)
!41 = !DILocation(line: 6, column: 7, scope: !9)
!42 = !DILocation(line: 6, column: 14, scope: !9)
!43 = !DILocation(line: 7, column: 10, scope: !9)
!44 = !DILocation(line: 7, column: 18, scope: !9)
!45 = !DILocation(line: 7, column: 23, scope: !9)
!46 = !DILocation(line: 7, column: 15, scope: !9)
!47 = !DILocation(line: 7, column: 3, scope: !9)
