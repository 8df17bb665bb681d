; Calls of llvm.dbg.*, the fields that came before spFlags, and fields out of order or at their default.
define void @f(i32 %a, i32* %p) !dbg !3 {
  call void @llvm.dbg.declare(metadata i32* %p, metadata !5, metadata !6), !dbg !7
  tail call void @llvm.dbg.value(metadata i32 %a, metadata !5, metadata !DIExpression()) nounwind, !dbg !8
  call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 1), metadata !5, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !7
  call void @llvm.dbg.addr(metadata i32* %p, metadata !5, metadata !DIExpression()), !dbg !7
  call void @llvm.dbg.label(metadata !9), !dbg !7
  ret void, !dbg !8
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!types = !{!10, !11, !12}
!0 = distinct !DICompileUnit(file: !1, language: DW_LANG_C99, emissionKind: 1, splitDebugInlining: true, enums: null, flags: "")
!1 = !DIFile(directory: "", filename: "old.c")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, name: "f", isLocal: true, isDefinition: true, isOptimized: false, virtualIndex: 0, flags: DIFlagPrototyped | DIFlagPrivate)
!5 = !DILocalVariable(scope: !3, name: "a", arg: 0, flags: 64)
!6 = !DIExpression()
!7 = !DILocation(scope: !3, column: 0, line: 4, isImplicitCode: false)
!8 = !DILocation(line: 4, scope: !3)
!9 = !DILabel(name: "l", scope: !3, file: !1, line: 2, column: 0)
!10 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", flags: DIFlagFwdDecl, identifier: "_ZTS1s")
!11 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 8, identifier: "_ZTS1s")
!12 = !DIBasicType(tag: DW_TAG_base_type, name: "int", align: 0)
