//! Lists the fields of the specialised metadata nodes, so that equal nodes are stored and printed alike.

use super::spelling::BitWords;

pub struct NodeSchema {
    pub kind: &'static str,
    /// The fields in the order of printing, each in the notation of [`FieldSchema::parse`].
    fields: &'static str,
    /// LLVM numbers the nodes in these fields first, then the others in the order of printing.
    pub numbered_first: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub struct FieldSchema {
    pub name: &'static str,
    pub is_required: bool,
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The field is omitted where it is zero, null, false or empty.
    UnlessEmpty,
    /// The field is omitted where it has this value.
    Unless(&'static str),
    /// The field is printed even where the source leaves it out, with this value.
    Always(&'static str),
}

impl FieldSchema {
    /// Parses `name`, `name?omitted` or `name=default`. A leading `!` means that the source must give the
    /// field, which is therefore always printed.
    fn parse(text: &'static str) -> Self {
        let (is_required, text) = text.strip_prefix('!').map_or((false, text), |rest| (true, rest));
        let (name, presence) = match (text.split_once('='), text.split_once('?')) {
            (Some((name, default)), _) => (name, Presence::Always(default)),
            (_, Some((name, omitted))) => (name, Presence::Unless(omitted)),
            _ => (text, Presence::UnlessEmpty),
        };
        Self { name, is_required, presence }
    }
}

impl NodeSchema {
    pub fn of(kind: &[u8]) -> Option<&'static Self> {
        SCHEMAS.iter().find(|schema| schema.kind.as_bytes() == kind)
    }

    pub fn fields(&self) -> impl Iterator<Item = FieldSchema> {
        self.fields.split_ascii_whitespace().map(FieldSchema::parse)
    }
}

const fn node(
    kind: &'static str,
    numbered_first: &'static [&'static str],
    fields: &'static str,
) -> NodeSchema {
    NodeSchema { kind, fields, numbered_first }
}

/// The fields that only other versions of LLVM have, each after its kind of node.
pub const FOREIGN_FIELDS: &[(&str, &str)] = &[
    ("DICompileUnit", "subprograms"),
    ("DICompileUnit", "gnuPubnames"),
    ("DICompileUnit", "dialect"),
    ("DISubprogram", "function"),
    ("DISubprogram", "variables"),
    ("DILocalVariable", "tag"),
    ("DIGlobalVariable", "variable"),
    ("DIGlobalVariable", "expr"),
    ("DINamespace", "file"),
    ("DINamespace", "line"),
    ("DIModule", "isysroot"),
];

const TYPE_ORDER: &[&str] = &["file", "scope", "size", "offset"];

#[rustfmt::skip]
pub const SCHEMAS: &[NodeSchema] = &[
    node("DILocation", &[], "line=0 column !scope inlinedAt isImplicitCode atomGroup atomRank"),
    node("DIExpression", &[], ""),
    node("DILocalVariable", &[], "name arg !scope file line type flags align annotations"),
    node("DIDerivedType", TYPE_ORDER,
        "!tag name scope file line !baseType size align offset flags extraData dwarfAddressSpace?null
         annotations ptrAuthKey?null ptrAuthIsAddressDiscriminated?null ptrAuthExtraDiscriminator?null
         ptrAuthIsaPointer?null ptrAuthAuthenticatesNullValues?null"),
    node("DISubprogram", &["file", "scope", "type", "unit", "declaration", "retainedNodes"],
        "name linkageName scope=null file line type scopeLine containingType virtualIndex?null
         thisAdjustment flags spFlags?null unit templateParams declaration retainedNodes thrownTypes
         annotations targetFuncName keyInstructions isLocal isDefinition?true isOptimized virtuality"),
    node("DILexicalBlock", &["file"], "!scope file line column"),
    node("DILexicalBlockFile", &["file"], "!scope file !discriminator"),
    node("DISubroutineType", &[], "flags cc !types"),
    node("DICompositeType", TYPE_ORDER,
        "!tag name scope file line baseType size align offset num_extra_inhabitants flags elements
         runtimeLang vtableHolder templateParams identifier discriminator dataLocation associated allocated
         rank?null annotations specification enumKind?null bitStride?null"),
    node("DIBasicType", &[],
        "tag?DW_TAG_base_type name size align dataSize encoding num_extra_inhabitants flags"),
    node("DIAssignID", &[], ""),
    node("DIFile", &[], "!filename !directory checksumkind checksum?null source?null"),
    node("DINamespace", &[], "name !scope exportSymbols"),
    node("DITemplateTypeParameter", &[], "name !type defaulted"),
    node("DITemplateValueParameter", &[], "tag?DW_TAG_template_value_parameter name type defaulted !value"),
    node("DIImportedEntity", &[], "!tag name !scope entity file line elements"),
    node("DIEnumerator", &[], "!name !value isUnsigned"),
    node("DISubrange", &[], "count?null lowerBound?null upperBound?null stride?null"),
    node("DIGenericSubrange", &[], "count?null lowerBound?null upperBound?null stride?null"),
    node("DIGlobalVariableExpression", &[], "!var !expr"),
    node("DIGlobalVariable", &[],
        "name linkageName scope=null file line type isLocal=false isDefinition=true declaration
         templateParams align annotations"),
    node("DILabel", &[], "!scope !name !file !line column isArtificial coroSuspendIdx?null"),
    node("DICompileUnit", &[],
        "language sourceLanguageName sourceLanguageVersion !file producer isOptimized=false flags
         runtimeVersion=0 splitDebugFilename emissionKind=NoDebug enums retainedTypes globals imports macros
         dwoId splitDebugInlining?true debugInfoForProfiling nameTableKind?Default rangesBaseAddress sysroot
         sdk"),
    node("DIModule", &["file"], "!scope !name configMacros includePath apinotes file line isDecl"),
    node("DIMacro", &[], "!type line !name value"),
    node("DIMacroFile", &[], "type?DW_MACINFO_start_file line !file nodes"),
    node("DICommonBlock", &[], "!scope declaration=null name file line"),
    node("DIObjCProperty", &[], "name file line setter getter attributes type"),
    node("DIStringType", &["size"],
        "tag?DW_TAG_string_type name stringLength stringLengthExpression stringLocationExpression size align
         encoding"),
    node("DISubrangeType", TYPE_ORDER,
        "name scope file line size align flags baseType lowerBound?null upperBound?null stride?null bias?null"),
    node("DIFixedPointType", &[],
        "tag?DW_TAG_base_type name size align encoding flags kind=Binary factor numerator denominator"),
    node("GenericDINode", &[], "!tag header operands"),
];

/// Returns the word for a field's value that older files give as a number.
pub fn numbered_word(field: &str, number: &str) -> Option<&'static str> {
    let words = match field {
        "emissionKind" => ["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"],
        "nameTableKind" => ["Default", "GNU", "None", "Apple"],
        _ => return None,
    };
    words.get(number.parse::<usize>().ok()?).copied()
}

#[rustfmt::skip]
pub const FLAGS: BitWords = &[
    ("DIFlagZero", 0), ("DIFlagPublic", 3), ("DIFlagPrivate", 1), ("DIFlagProtected", 2),
    ("DIFlagVirtualInheritance", 3 << 16), ("DIFlagSingleInheritance", 1 << 16),
    ("DIFlagMultipleInheritance", 2 << 16), ("DIFlagIndirectVirtualBase", 1 << 2 | 1 << 5),
    ("DIFlagFwdDecl", 1 << 2), ("DIFlagAppleBlock", 1 << 3), ("DIFlagReservedBit4", 1 << 4),
    ("DIFlagVirtual", 1 << 5), ("DIFlagArtificial", 1 << 6), ("DIFlagExplicit", 1 << 7),
    ("DIFlagPrototyped", 1 << 8), ("DIFlagObjcClassComplete", 1 << 9), ("DIFlagObjectPointer", 1 << 10),
    ("DIFlagVector", 1 << 11), ("DIFlagStaticMember", 1 << 12), ("DIFlagLValueReference", 1 << 13),
    ("DIFlagRValueReference", 1 << 14), ("DIFlagExportSymbols", 1 << 15),
    ("DIFlagIntroducedVirtual", 1 << 18), ("DIFlagBitField", 1 << 19), ("DIFlagNoReturn", 1 << 20),
    ("DIFlagTypePassByValue", 1 << 22), ("DIFlagTypePassByReference", 1 << 23), ("DIFlagEnumClass", 1 << 24),
    ("DIFlagThunk", 1 << 25), ("DIFlagNonTrivial", 1 << 26), ("DIFlagBigEndian", 1 << 27),
    ("DIFlagLittleEndian", 1 << 28), ("DIFlagAllCallsDescribed", 1 << 29),
];

#[rustfmt::skip]
pub const SUBPROGRAM_FLAGS: BitWords = &[
    ("DISPFlagZero", 0), ("DISPFlagVirtual", 1), ("DISPFlagPureVirtual", 2), ("DISPFlagLocalToUnit", 1 << 2),
    ("DISPFlagDefinition", 1 << 3), ("DISPFlagOptimized", 1 << 4), ("DISPFlagPure", 1 << 5),
    ("DISPFlagElemental", 1 << 6), ("DISPFlagRecursive", 1 << 7), ("DISPFlagMainSubprogram", 1 << 8),
    ("DISPFlagDeleted", 1 << 9), ("DISPFlagObjCDirect", 1 << 11),
];
