; title: Three ways to be left alone
; topic: Calls
; keywords: partial function inlining, function splitting, interprocedural optimization (IPO)
; pipeline: mem2reg,partial-inliner
; watch: LLVM passes over `marked`, `taken` and `both` without a word. Read each reason.
; try: Delete the line with `noinline` and the assignment to `hook`, and two of the three are split.
; expect: +partial.noinline | +partial.address-taken | -partial.split
; try-edit: __attribute__((noinline)) =>
; try-edit: hook = taken; =>
; try-expect: -call void @marked( | -call void @taken( | +call void @both(

;| void a(void), b(void), (*hook)(int);
;|
;| __attribute__((noinline))
;| void marked(int x) { if (x) { a(); b(); } }
;| void taken(int x) { if (x) { a(); b(); } }
;| void both(int x) { if (x) a(); else b(); }
;|
;| void work(int x) {
;|   hook = taken;
;|   marked(x); taken(x); both(x);
;| }

; ModuleID = 'main.c'
source_filename = "main.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@hook = global ptr null, align 8, !dbg !0

; Function Attrs: noinline nounwind
define dso_local void @marked(i32 noundef %x) #0 !dbg !16 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !12
    #dbg_declare(ptr %x.addr, !18, !DIExpression(), !19)
  %0 = load i32, ptr %x.addr, align 4, !dbg !20, !tbaa !12
  %tobool = icmp ne i32 %0, 0, !dbg !20
  br i1 %tobool, label %if.then, label %if.end, !dbg !20

if.then:                                          ; preds = %entry
  call void @a(), !dbg !22
  call void @b(), !dbg !24
  br label %if.end, !dbg !25

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !26
}

declare void @a() #1

declare void @b() #1

; Function Attrs: nounwind
define dso_local void @taken(i32 noundef %x) #2 !dbg !27 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !12
    #dbg_declare(ptr %x.addr, !29, !DIExpression(), !30)
  %0 = load i32, ptr %x.addr, align 4, !dbg !31, !tbaa !12
  %tobool = icmp ne i32 %0, 0, !dbg !31
  br i1 %tobool, label %if.then, label %if.end, !dbg !31

if.then:                                          ; preds = %entry
  call void @a(), !dbg !33
  call void @b(), !dbg !35
  br label %if.end, !dbg !36

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !37
}

; Function Attrs: nounwind
define dso_local void @both(i32 noundef %x) #2 !dbg !38 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !12
    #dbg_declare(ptr %x.addr, !40, !DIExpression(), !41)
  %0 = load i32, ptr %x.addr, align 4, !dbg !42, !tbaa !12
  %tobool = icmp ne i32 %0, 0, !dbg !42
  br i1 %tobool, label %if.then, label %if.else, !dbg !42

if.then:                                          ; preds = %entry
  call void @a(), !dbg !44
  br label %if.end, !dbg !44

if.else:                                          ; preds = %entry
  call void @b(), !dbg !45
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  ret void, !dbg !46
}

; Function Attrs: nounwind
define dso_local void @work(i32 noundef %x) #2 !dbg !47 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4, !tbaa !12
    #dbg_declare(ptr %x.addr, !49, !DIExpression(), !50)
  store ptr @taken, ptr @hook, align 8, !dbg !51, !tbaa !52
  %0 = load i32, ptr %x.addr, align 4, !dbg !54, !tbaa !12
  call void @marked(i32 noundef %0), !dbg !55
  %1 = load i32, ptr %x.addr, align 4, !dbg !56, !tbaa !12
  call void @taken(i32 noundef %1), !dbg !57
  %2 = load i32, ptr %x.addr, align 4, !dbg !58, !tbaa !12
  call void @both(i32 noundef %2), !dbg !59
  ret void, !dbg !60
}

attributes #0 = { noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #2 = { nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!9, !10, !11}
!llvm.errno.tbaa = !{!12}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "hook", scope: !2, file: !3, line: 1, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "main.c", directory: ".")
!4 = !{!0}
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = !DISubroutineType(types: !7)
!7 = !{null, !8}
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !{i32 7, !"Dwarf Version", i32 4}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"wchar_size", i32 4}
!12 = !{!13, !13, i64 0}
!13 = !{!"int", !14, i64 0}
!14 = !{!"omnipotent char", !15, i64 0}
!15 = !{!"Simple C/C++ TBAA"}
!16 = distinct !DISubprogram(name: "marked", scope: !3, file: !3, line: 4, type: !6, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !17)
!17 = !{!18}
!18 = !DILocalVariable(name: "x", arg: 1, scope: !16, file: !3, line: 4, type: !8)
!19 = !DILocation(line: 4, column: 17, scope: !16)
!20 = !DILocation(line: 4, column: 26, scope: !21)
!21 = distinct !DILexicalBlock(scope: !16, file: !3, line: 4, column: 26)
!22 = !DILocation(line: 4, column: 31, scope: !23)
!23 = distinct !DILexicalBlock(scope: !21, file: !3, line: 4, column: 29)
!24 = !DILocation(line: 4, column: 36, scope: !23)
!25 = !DILocation(line: 4, column: 41, scope: !23)
!26 = !DILocation(line: 4, column: 43, scope: !16)
!27 = distinct !DISubprogram(name: "taken", scope: !3, file: !3, line: 5, type: !6, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !28)
!28 = !{!29}
!29 = !DILocalVariable(name: "x", arg: 1, scope: !27, file: !3, line: 5, type: !8)
!30 = !DILocation(line: 5, column: 16, scope: !27)
!31 = !DILocation(line: 5, column: 25, scope: !32)
!32 = distinct !DILexicalBlock(scope: !27, file: !3, line: 5, column: 25)
!33 = !DILocation(line: 5, column: 30, scope: !34)
!34 = distinct !DILexicalBlock(scope: !32, file: !3, line: 5, column: 28)
!35 = !DILocation(line: 5, column: 35, scope: !34)
!36 = !DILocation(line: 5, column: 40, scope: !34)
!37 = !DILocation(line: 5, column: 42, scope: !27)
!38 = distinct !DISubprogram(name: "both", scope: !3, file: !3, line: 6, type: !6, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !39)
!39 = !{!40}
!40 = !DILocalVariable(name: "x", arg: 1, scope: !38, file: !3, line: 6, type: !8)
!41 = !DILocation(line: 6, column: 15, scope: !38)
!42 = !DILocation(line: 6, column: 24, scope: !43)
!43 = distinct !DILexicalBlock(scope: !38, file: !3, line: 6, column: 24)
!44 = !DILocation(line: 6, column: 27, scope: !43)
!45 = !DILocation(line: 6, column: 37, scope: !43)
!46 = !DILocation(line: 6, column: 42, scope: !38)
!47 = distinct !DISubprogram(name: "work", scope: !3, file: !3, line: 8, type: !6, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !48)
!48 = !{!49}
!49 = !DILocalVariable(name: "x", arg: 1, scope: !47, file: !3, line: 8, type: !8)
!50 = !DILocation(line: 8, column: 15, scope: !47)
!51 = !DILocation(line: 9, column: 8, scope: !47)
!52 = !{!53, !53, i64 0}
!53 = !{!"any pointer", !14, i64 0}
!54 = !DILocation(line: 10, column: 10, scope: !47)
!55 = !DILocation(line: 10, column: 3, scope: !47)
!56 = !DILocation(line: 10, column: 20, scope: !47)
!57 = !DILocation(line: 10, column: 14, scope: !47)
!58 = !DILocation(line: 10, column: 29, scope: !47)
!59 = !DILocation(line: 10, column: 24, scope: !47)
!60 = !DILocation(line: 11, column: 1, scope: !47)
