; title: Different outputs, and a switch
; topic: Cold code and code size
; keywords: procedural abstraction, code factoring, function outlining, code size, compaction, deduplication,
;   suffix tree, interprocedural optimization (IPO)
; pipeline: mem2reg,iroutliner
; watch: Both functions compute `s` and `p`, but one returns `s` and the other `p`. The shared function ends
;   in a switch, and an extra argument says which of the two to hand back.
; try: Let `product` return `s` too, and the switch goes.
; expect: +switch i32
; try-edit: return p => return s
; try-expect: +@outlined_ir_func_0 | -switch i32

;| void f(int, int);
;|
;| int sum(int a, int b) {
;|   f(a, b);
;|   int s = a + b, p = a * b;
;|   f(s, a); f(s, b); f(p, a); f(p, b);
;|   f(s, p); f(p, s); f(b, a);
;|   return s;
;| }
;| int product(int a, int b) {
;|   f(a, b);
;|   int s = a + b, p = a * b;
;|   f(s, a); f(s, b); f(p, a); f(p, b);
;|   f(s, p); f(p, s); f(b, a);
;|   return p;
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local i32 @sum(i32 noundef %a, i32 noundef %b) #0 !dbg !9 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %p = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !14, !DIExpression(), !18)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !15, !DIExpression(), !19)
  %0 = load i32, ptr %a.addr, align 4, !dbg !20, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !21, !tbaa !5
  call void @f(i32 noundef %0, i32 noundef %1), !dbg !22
    #dbg_declare(ptr %s, !16, !DIExpression(), !23)
  %2 = load i32, ptr %a.addr, align 4, !dbg !24, !tbaa !5
  %3 = load i32, ptr %b.addr, align 4, !dbg !25, !tbaa !5
  %add = add nsw i32 %2, %3, !dbg !26
  store i32 %add, ptr %s, align 4, !dbg !23, !tbaa !5
    #dbg_declare(ptr %p, !17, !DIExpression(), !27)
  %4 = load i32, ptr %a.addr, align 4, !dbg !28, !tbaa !5
  %5 = load i32, ptr %b.addr, align 4, !dbg !29, !tbaa !5
  %mul = mul nsw i32 %4, %5, !dbg !30
  store i32 %mul, ptr %p, align 4, !dbg !27, !tbaa !5
  %6 = load i32, ptr %s, align 4, !dbg !31, !tbaa !5
  %7 = load i32, ptr %a.addr, align 4, !dbg !32, !tbaa !5
  call void @f(i32 noundef %6, i32 noundef %7), !dbg !33
  %8 = load i32, ptr %s, align 4, !dbg !34, !tbaa !5
  %9 = load i32, ptr %b.addr, align 4, !dbg !35, !tbaa !5
  call void @f(i32 noundef %8, i32 noundef %9), !dbg !36
  %10 = load i32, ptr %p, align 4, !dbg !37, !tbaa !5
  %11 = load i32, ptr %a.addr, align 4, !dbg !38, !tbaa !5
  call void @f(i32 noundef %10, i32 noundef %11), !dbg !39
  %12 = load i32, ptr %p, align 4, !dbg !40, !tbaa !5
  %13 = load i32, ptr %b.addr, align 4, !dbg !41, !tbaa !5
  call void @f(i32 noundef %12, i32 noundef %13), !dbg !42
  %14 = load i32, ptr %s, align 4, !dbg !43, !tbaa !5
  %15 = load i32, ptr %p, align 4, !dbg !44, !tbaa !5
  call void @f(i32 noundef %14, i32 noundef %15), !dbg !45
  %16 = load i32, ptr %p, align 4, !dbg !46, !tbaa !5
  %17 = load i32, ptr %s, align 4, !dbg !47, !tbaa !5
  call void @f(i32 noundef %16, i32 noundef %17), !dbg !48
  %18 = load i32, ptr %b.addr, align 4, !dbg !49, !tbaa !5
  %19 = load i32, ptr %a.addr, align 4, !dbg !50, !tbaa !5
  call void @f(i32 noundef %18, i32 noundef %19), !dbg !51
  %20 = load i32, ptr %s, align 4, !dbg !52, !tbaa !5
  ret i32 %20, !dbg !53
}

declare void @f(i32 noundef, i32 noundef) #1

; Function Attrs: nounwind
define dso_local i32 @product(i32 noundef %a, i32 noundef %b) #0 !dbg !54 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  %s = alloca i32, align 4
  %p = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4, !tbaa !5
    #dbg_declare(ptr %a.addr, !56, !DIExpression(), !60)
  store i32 %b, ptr %b.addr, align 4, !tbaa !5
    #dbg_declare(ptr %b.addr, !57, !DIExpression(), !61)
  %0 = load i32, ptr %a.addr, align 4, !dbg !62, !tbaa !5
  %1 = load i32, ptr %b.addr, align 4, !dbg !63, !tbaa !5
  call void @f(i32 noundef %0, i32 noundef %1), !dbg !64
    #dbg_declare(ptr %s, !58, !DIExpression(), !65)
  %2 = load i32, ptr %a.addr, align 4, !dbg !66, !tbaa !5
  %3 = load i32, ptr %b.addr, align 4, !dbg !67, !tbaa !5
  %add = add nsw i32 %2, %3, !dbg !68
  store i32 %add, ptr %s, align 4, !dbg !65, !tbaa !5
    #dbg_declare(ptr %p, !59, !DIExpression(), !69)
  %4 = load i32, ptr %a.addr, align 4, !dbg !70, !tbaa !5
  %5 = load i32, ptr %b.addr, align 4, !dbg !71, !tbaa !5
  %mul = mul nsw i32 %4, %5, !dbg !72
  store i32 %mul, ptr %p, align 4, !dbg !69, !tbaa !5
  %6 = load i32, ptr %s, align 4, !dbg !73, !tbaa !5
  %7 = load i32, ptr %a.addr, align 4, !dbg !74, !tbaa !5
  call void @f(i32 noundef %6, i32 noundef %7), !dbg !75
  %8 = load i32, ptr %s, align 4, !dbg !76, !tbaa !5
  %9 = load i32, ptr %b.addr, align 4, !dbg !77, !tbaa !5
  call void @f(i32 noundef %8, i32 noundef %9), !dbg !78
  %10 = load i32, ptr %p, align 4, !dbg !79, !tbaa !5
  %11 = load i32, ptr %a.addr, align 4, !dbg !80, !tbaa !5
  call void @f(i32 noundef %10, i32 noundef %11), !dbg !81
  %12 = load i32, ptr %p, align 4, !dbg !82, !tbaa !5
  %13 = load i32, ptr %b.addr, align 4, !dbg !83, !tbaa !5
  call void @f(i32 noundef %12, i32 noundef %13), !dbg !84
  %14 = load i32, ptr %s, align 4, !dbg !85, !tbaa !5
  %15 = load i32, ptr %p, align 4, !dbg !86, !tbaa !5
  call void @f(i32 noundef %14, i32 noundef %15), !dbg !87
  %16 = load i32, ptr %p, align 4, !dbg !88, !tbaa !5
  %17 = load i32, ptr %s, align 4, !dbg !89, !tbaa !5
  call void @f(i32 noundef %16, i32 noundef %17), !dbg !90
  %18 = load i32, ptr %b.addr, align 4, !dbg !91, !tbaa !5
  %19 = load i32, ptr %a.addr, align 4, !dbg !92, !tbaa !5
  call void @f(i32 noundef %18, i32 noundef %19), !dbg !93
  %20 = load i32, ptr %p, align 4, !dbg !94, !tbaa !5
  ret i32 %20, !dbg !95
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
!9 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !15, !16, !17}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "s", scope: !9, file: !1, line: 5, type: !12)
!17 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 5, type: !12)
!18 = !DILocation(line: 3, column: 13, scope: !9)
!19 = !DILocation(line: 3, column: 20, scope: !9)
!20 = !DILocation(line: 4, column: 5, scope: !9)
!21 = !DILocation(line: 4, column: 8, scope: !9)
!22 = !DILocation(line: 4, column: 3, scope: !9)
!23 = !DILocation(line: 5, column: 7, scope: !9)
!24 = !DILocation(line: 5, column: 11, scope: !9)
!25 = !DILocation(line: 5, column: 15, scope: !9)
!26 = !DILocation(line: 5, column: 13, scope: !9)
!27 = !DILocation(line: 5, column: 18, scope: !9)
!28 = !DILocation(line: 5, column: 22, scope: !9)
!29 = !DILocation(line: 5, column: 26, scope: !9)
!30 = !DILocation(line: 5, column: 24, scope: !9)
!31 = !DILocation(line: 6, column: 5, scope: !9)
!32 = !DILocation(line: 6, column: 8, scope: !9)
!33 = !DILocation(line: 6, column: 3, scope: !9)
!34 = !DILocation(line: 6, column: 14, scope: !9)
!35 = !DILocation(line: 6, column: 17, scope: !9)
!36 = !DILocation(line: 6, column: 12, scope: !9)
!37 = !DILocation(line: 6, column: 23, scope: !9)
!38 = !DILocation(line: 6, column: 26, scope: !9)
!39 = !DILocation(line: 6, column: 21, scope: !9)
!40 = !DILocation(line: 6, column: 32, scope: !9)
!41 = !DILocation(line: 6, column: 35, scope: !9)
!42 = !DILocation(line: 6, column: 30, scope: !9)
!43 = !DILocation(line: 7, column: 5, scope: !9)
!44 = !DILocation(line: 7, column: 8, scope: !9)
!45 = !DILocation(line: 7, column: 3, scope: !9)
!46 = !DILocation(line: 7, column: 14, scope: !9)
!47 = !DILocation(line: 7, column: 17, scope: !9)
!48 = !DILocation(line: 7, column: 12, scope: !9)
!49 = !DILocation(line: 7, column: 23, scope: !9)
!50 = !DILocation(line: 7, column: 26, scope: !9)
!51 = !DILocation(line: 7, column: 21, scope: !9)
!52 = !DILocation(line: 8, column: 10, scope: !9)
!53 = !DILocation(line: 8, column: 3, scope: !9)
!54 = distinct !DISubprogram(name: "product", scope: !1, file: !1, line: 10, type: !10, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !55)
!55 = !{!56, !57, !58, !59}
!56 = !DILocalVariable(name: "a", arg: 1, scope: !54, file: !1, line: 10, type: !12)
!57 = !DILocalVariable(name: "b", arg: 2, scope: !54, file: !1, line: 10, type: !12)
!58 = !DILocalVariable(name: "s", scope: !54, file: !1, line: 12, type: !12)
!59 = !DILocalVariable(name: "p", scope: !54, file: !1, line: 12, type: !12)
!60 = !DILocation(line: 10, column: 17, scope: !54)
!61 = !DILocation(line: 10, column: 24, scope: !54)
!62 = !DILocation(line: 11, column: 5, scope: !54)
!63 = !DILocation(line: 11, column: 8, scope: !54)
!64 = !DILocation(line: 11, column: 3, scope: !54)
!65 = !DILocation(line: 12, column: 7, scope: !54)
!66 = !DILocation(line: 12, column: 11, scope: !54)
!67 = !DILocation(line: 12, column: 15, scope: !54)
!68 = !DILocation(line: 12, column: 13, scope: !54)
!69 = !DILocation(line: 12, column: 18, scope: !54)
!70 = !DILocation(line: 12, column: 22, scope: !54)
!71 = !DILocation(line: 12, column: 26, scope: !54)
!72 = !DILocation(line: 12, column: 24, scope: !54)
!73 = !DILocation(line: 13, column: 5, scope: !54)
!74 = !DILocation(line: 13, column: 8, scope: !54)
!75 = !DILocation(line: 13, column: 3, scope: !54)
!76 = !DILocation(line: 13, column: 14, scope: !54)
!77 = !DILocation(line: 13, column: 17, scope: !54)
!78 = !DILocation(line: 13, column: 12, scope: !54)
!79 = !DILocation(line: 13, column: 23, scope: !54)
!80 = !DILocation(line: 13, column: 26, scope: !54)
!81 = !DILocation(line: 13, column: 21, scope: !54)
!82 = !DILocation(line: 13, column: 32, scope: !54)
!83 = !DILocation(line: 13, column: 35, scope: !54)
!84 = !DILocation(line: 13, column: 30, scope: !54)
!85 = !DILocation(line: 14, column: 5, scope: !54)
!86 = !DILocation(line: 14, column: 8, scope: !54)
!87 = !DILocation(line: 14, column: 3, scope: !54)
!88 = !DILocation(line: 14, column: 14, scope: !54)
!89 = !DILocation(line: 14, column: 17, scope: !54)
!90 = !DILocation(line: 14, column: 12, scope: !54)
!91 = !DILocation(line: 14, column: 23, scope: !54)
!92 = !DILocation(line: 14, column: 26, scope: !54)
!93 = !DILocation(line: 14, column: 21, scope: !54)
!94 = !DILocation(line: 15, column: 10, scope: !54)
!95 = !DILocation(line: 15, column: 3, scope: !54)
