; title: Computed before
; topic: Redundancy
; keywords: common subexpression elimination (CSE), available expressions, local and dominator-based value
;   numbering, redundancy elimination, redundant loads, dominator tree, dominance
; pipeline: mem2reg,early-cse
; watch: `if.then` may reuse `x + y` and `*p` from `entry`, since every path to it goes through there: `entry`
;   dominates it. `if.end` may not reuse the product from `if.then`, and since paths join there, it reads `*p`
;   again.
; try: Declare `p` as `volatile int *p`, and every read of `*p` stays.
; expect: +if.then: %mul = mul nsw i32 %add, %0 | +%1 = load | +%mul2 = mul
; try-edit: int *p => volatile int *p
; try-expect: +%2 = load volatile

;| int again(int x, int y, int *p) {
;|   int sum = x + y;
;|   int r = *p;
;|   if (r < sum)
;|     r = (y + x) * *p;
;|   return r + sum * *p;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @again(i32 noundef %x, i32 noundef %y, ptr noundef %p) #0 !dbg !9 {
entry:
  %x.addr = alloca i32, align 4
  %y.addr = alloca i32, align 4
  %p.addr = alloca ptr, align 8
  %sum = alloca i32, align 4
  %r = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !5
    #dbg_declare(ptr %x.addr, !15, !DIExpression(), !20)
  store i32 %y, ptr %y.addr, align 4, !tbaa !5
    #dbg_declare(ptr %y.addr, !16, !DIExpression(), !21)
  store ptr %p, ptr %p.addr, align 8, !tbaa !22
    #dbg_declare(ptr %p.addr, !17, !DIExpression(), !25)
    #dbg_declare(ptr %sum, !18, !DIExpression(), !26)
  %0 = load i32, ptr %x.addr, align 4, !dbg !27, !tbaa !5
  %1 = load i32, ptr %y.addr, align 4, !dbg !28, !tbaa !5
  %add = add nsw i32 %0, %1, !dbg !29
  store i32 %add, ptr %sum, align 4, !dbg !26, !tbaa !5
    #dbg_declare(ptr %r, !19, !DIExpression(), !30)
  %2 = load ptr, ptr %p.addr, align 8, !dbg !31, !tbaa !22
  %3 = load i32, ptr %2, align 4, !dbg !32, !tbaa !5
  store i32 %3, ptr %r, align 4, !dbg !30, !tbaa !5
  %4 = load i32, ptr %r, align 4, !dbg !33, !tbaa !5
  %5 = load i32, ptr %sum, align 4, !dbg !35, !tbaa !5
  %cmp = icmp slt i32 %4, %5, !dbg !36
  br i1 %cmp, label %if.then, label %if.end, !dbg !36

if.then:                                          ; preds = %entry
  %6 = load i32, ptr %y.addr, align 4, !dbg !37, !tbaa !5
  %7 = load i32, ptr %x.addr, align 4, !dbg !38, !tbaa !5
  %add1 = add nsw i32 %6, %7, !dbg !39
  %8 = load ptr, ptr %p.addr, align 8, !dbg !40, !tbaa !22
  %9 = load i32, ptr %8, align 4, !dbg !41, !tbaa !5
  %mul = mul nsw i32 %add1, %9, !dbg !42
  store i32 %mul, ptr %r, align 4, !dbg !43, !tbaa !5
  br label %if.end, !dbg !44

if.end:                                           ; preds = %if.then, %entry
  %10 = load i32, ptr %r, align 4, !dbg !45, !tbaa !5
  %11 = load i32, ptr %sum, align 4, !dbg !46, !tbaa !5
  %12 = load ptr, ptr %p.addr, align 8, !dbg !47, !tbaa !22
  %13 = load i32, ptr %12, align 4, !dbg !48, !tbaa !5
  %mul2 = mul nsw i32 %11, %13, !dbg !49
  %add3 = add nsw i32 %10, %mul2, !dbg !50
  ret i32 %add3, !dbg !51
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
!9 = distinct !DISubprogram(name: "again", scope: !1, file: !1, line: 1, type: !10, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12, !13}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!14 = !{!15, !16, !17, !18, !19}
!15 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !1, line: 1, type: !12)
!16 = !DILocalVariable(name: "y", arg: 2, scope: !9, file: !1, line: 1, type: !12)
!17 = !DILocalVariable(name: "p", arg: 3, scope: !9, file: !1, line: 1, type: !13)
!18 = !DILocalVariable(name: "sum", scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocalVariable(name: "r", scope: !9, file: !1, line: 3, type: !12)
!20 = !DILocation(line: 1, column: 15, scope: !9)
!21 = !DILocation(line: 1, column: 22, scope: !9)
!22 = !{!23, !23, i64 0}
!23 = !{!"p1 int", !24, i64 0}
!24 = !{!"any pointer", !7, i64 0}
!25 = !DILocation(line: 1, column: 30, scope: !9)
!26 = !DILocation(line: 2, column: 7, scope: !9)
!27 = !DILocation(line: 2, column: 13, scope: !9)
!28 = !DILocation(line: 2, column: 17, scope: !9)
!29 = !DILocation(line: 2, column: 15, scope: !9)
!30 = !DILocation(line: 3, column: 7, scope: !9)
!31 = !DILocation(line: 3, column: 12, scope: !9)
!32 = !DILocation(line: 3, column: 11, scope: !9)
!33 = !DILocation(line: 4, column: 7, scope: !34)
!34 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!35 = !DILocation(line: 4, column: 11, scope: !34)
!36 = !DILocation(line: 4, column: 9, scope: !34)
!37 = !DILocation(line: 5, column: 10, scope: !34)
!38 = !DILocation(line: 5, column: 14, scope: !34)
!39 = !DILocation(line: 5, column: 12, scope: !34)
!40 = !DILocation(line: 5, column: 20, scope: !34)
!41 = !DILocation(line: 5, column: 19, scope: !34)
!42 = !DILocation(line: 5, column: 17, scope: !34)
!43 = !DILocation(line: 5, column: 7, scope: !34)
!44 = !DILocation(line: 5, column: 5, scope: !34)
!45 = !DILocation(line: 6, column: 10, scope: !9)
!46 = !DILocation(line: 6, column: 14, scope: !9)
!47 = !DILocation(line: 6, column: 21, scope: !9)
!48 = !DILocation(line: 6, column: 20, scope: !9)
!49 = !DILocation(line: 6, column: 18, scope: !9)
!50 = !DILocation(line: 6, column: 12, scope: !9)
!51 = !DILocation(line: 6, column: 3, scope: !9)
