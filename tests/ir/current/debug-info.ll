source_filename = "debug.c"

@count = global i32 0, !dbg !0

define i32 @f(i32 %a, i32 %b) !dbg !28 {
  %slot = alloca i32, align 4, !DIAssignID !42
    #dbg_declare(ptr %slot, !32, !DIExpression(), !43)
    #dbg_assign(i1 poison, !32, !DIExpression(), !42, ptr %slot, !DIExpression(), !43)
    #dbg_value(!DIArgList(i32 %a, i32 %sum), !32, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !43)
    #dbg_value(!DIArgList(), !32, !DIExpression(DW_OP_constu, 18446744073709551615, DW_OP_stack_value), !43)
    #dbg_value(!44, !32, !DIExpression(), !43)
    #dbg_label(!33, !43)
  %sum = add i32 %a, %b, !dbg !45
  ret i32 %sum, !dbg !43
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!10}
!kinds = !{!11, !15, !20, !21, !22, !23, !24, !25, !26, !27, !34, !35, !37, !38, !39, !40, !41}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "count", scope: !2, file: !3, line: 1, type: !9, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "test", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, macros: !5, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "debug.c", directory: "/", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!4 = !{!0}
!5 = !{!6}
!6 = !DIMacroFile(file: !3, nodes: !7)
!7 = !{!8}
!8 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "N", value: "2")
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 64, elements: !12)
!12 = !{!13, !14}
!13 = !DISubrange(count: 2, lowerBound: 0)
!14 = !DISubrange(count: -1)
!15 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !17, file: !16, baseType: !9, flags: DIFlagEnumClass, elements: !18)
!16 = !DIFile(filename: "e.h", directory: "", source: "")
!17 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!18 = !{!19}
!19 = !DIEnumerator(name: "big", value: 18446744073709551615, isUnsigned: true)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "bit", baseType: !9, size: 1, offset: 3, flags: DIFlagPublic | DIFlagBitField, extraData: i64 0)
!22 = !DITemplateTypeParameter(name: "T", type: !9, defaulted: true)
!23 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "U", value: !"list")
!24 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !2, entity: !25, file: !3, line: 4)
!25 = !DIModule(scope: null, name: "m", includePath: "/i", isDecl: true)
!26 = !DIStringType(name: "character(4)", size: 32)
!27 = !DICommonBlock(scope: !28, declaration: null, name: "c")
!28 = distinct !DISubprogram(name: "f", scope: !3, file: !3, line: 1, type: !29, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !31)
!29 = !DISubroutineType(cc: DW_CC_normal, types: !30)
!30 = !{!9, null}
!31 = !{!32, !33}
!32 = !DILocalVariable(name: "x", arg: 1, scope: !28, file: !3, line: 1, type: !9)
!33 = !DILabel(scope: !28, name: "out", file: !3, line: 2, column: 1)
!34 = !DIObjCProperty(name: "p", file: !3, line: 1, setter: "set", getter: "get", attributes: 7, type: !9)
!35 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!9, null, !36})
!36 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "u")
!37 = !DISubrangeType(name: "r", size: 32, baseType: !9, lowerBound: i64 0, upperBound: i64 9)
!38 = !DIFixedPointType(name: "q", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!39 = !DIGenericSubrange(count: 3, lowerBound: 0, stride: !DIExpression(DW_OP_push_object_address))
!40 = !DISubprogram(name: "v", scope: null, containingType: !11, virtualIndex: 0, spFlags: DISPFlagVirtual)
!41 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !20, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: false, ptrAuthExtraDiscriminator: 7, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: false)
!42 = distinct !DIAssignID()
!43 = !DILocation(line: 0, scope: !28)
!44 = !{}
!45 = !DILocation(line: 2, column: 3, scope: !46, isImplicitCode: true)
!46 = !DILexicalBlockFile(scope: !47, file: !3, discriminator: 0)
!47 = distinct !DILexicalBlock(scope: !28, file: !3, line: 2, column: 1)
