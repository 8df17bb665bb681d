; title: From a hint to branch weights
; topic: Cold code and code size
; keywords: static branch prediction, branch probability, __builtin_expect, likely, unlikely
; pipeline: mem2reg,lower-expect
; watch: The hint says that the whole condition is usually true. That puts weights on its branch, and also on
;   the earlier test of `p`, since a null `p` could only make the condition false.
; try: Expect 0 in place of 1. The weights of the `if` trade places, and the test of `p` gets none.
; expect: +label %land.end, !prof | +label %if.end, !prof | +i32 2000, i32 1} | -call i64 @llvm.expect
; try-edit: 0, 1) => 0, 0)
; try-expect: +i32 1, i32 2000} | -label %land.end, !prof

;| void work(int *p);
;|
;| void maybe_work(int *p, int n) {
;|   if (__builtin_expect(p && n > 0, 1))
;|     work(p);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind
define dso_local void @maybe_work(ptr noundef %p, i32 noundef %n) #0 !dbg !9 {
entry:
  %p.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  store ptr %p, ptr %p.addr, align 8, !tbaa !17
    #dbg_declare(ptr %p.addr, !15, !DIExpression(), !20)
  store i32 %n, ptr %n.addr, align 4, !tbaa !5
    #dbg_declare(ptr %n.addr, !16, !DIExpression(), !21)
  %0 = load ptr, ptr %p.addr, align 8, !dbg !22, !tbaa !17
  %tobool = icmp ne ptr %0, null, !dbg !22
  br i1 %tobool, label %land.rhs, label %land.end, !dbg !24

land.rhs:                                         ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !dbg !25, !tbaa !5
  %cmp = icmp sgt i32 %1, 0, !dbg !26
  br label %land.end

land.end:                                         ; preds = %land.rhs, %entry
  %2 = phi i1 [ false, %entry ], [ %cmp, %land.rhs ], !dbg !27
  %land.ext = zext i1 %2 to i32, !dbg !24
  %conv = sext i32 %land.ext to i64, !dbg !22
  %expval = call i64 @llvm.expect.i64(i64 %conv, i64 1), !dbg !28
  %tobool1 = icmp ne i64 %expval, 0, !dbg !28
  br i1 %tobool1, label %if.then, label %if.end, !dbg !28

if.then:                                          ; preds = %land.end
  %3 = load ptr, ptr %p.addr, align 8, !dbg !29, !tbaa !17
  call void @work(ptr noundef %3), !dbg !30
  br label %if.end, !dbg !30

if.end:                                           ; preds = %if.then, %land.end
  ret void, !dbg !31
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare i64 @llvm.expect.i64(i64, i64) #1

declare void @work(ptr noundef) #2

attributes #0 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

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
!9 = distinct !DISubprogram(name: "maybe_work", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !14)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !13}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !{!15, !16}
!15 = !DILocalVariable(name: "p", arg: 1, scope: !9, file: !1, line: 3, type: !12)
!16 = !DILocalVariable(name: "n", arg: 2, scope: !9, file: !1, line: 3, type: !13)
!17 = !{!18, !18, i64 0}
!18 = !{!"p1 int", !19, i64 0}
!19 = !{!"any pointer", !7, i64 0}
!20 = !DILocation(line: 3, column: 22, scope: !9)
!21 = !DILocation(line: 3, column: 29, scope: !9)
!22 = !DILocation(line: 4, column: 24, scope: !23)
!23 = distinct !DILexicalBlock(scope: !9, file: !1, line: 4, column: 7)
!24 = !DILocation(line: 4, column: 26, scope: !23)
!25 = !DILocation(line: 4, column: 29, scope: !23)
!26 = !DILocation(line: 4, column: 31, scope: !23)
!27 = !DILocation(line: 0, scope: !23)
!28 = !DILocation(line: 4, column: 7, scope: !23)
!29 = !DILocation(line: 5, column: 10, scope: !23)
!30 = !DILocation(line: 5, column: 5, scope: !23)
!31 = !DILocation(line: 6, column: 1, scope: !9)
