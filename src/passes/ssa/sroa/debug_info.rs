//! Names a piece after the member that it holds, and tells the debugger which part of a variable it is.

use std::iter::successors;
use std::ops::Range;

use super::pieces::{Piece, path_to};
use super::slices::{Slices, size_of};
use crate::ir::*;

const FRAGMENT: &str = "DW_OP_LLVM_fragment";

/// Types of the debug information are followed this far, since they may form a cycle.
const MAX_DEPTH: usize = 16;

fn declarations(f: Function, slot: Inst) -> Vec<(Inst, DebugRecord)> {
    let declaration = |&line: &Inst| match f[line].payload {
        Payload::Debug(record) if f.opcode(line) == Opcode::DbgDeclare => Some((line, record)),
        _ => None,
    };
    f.mentions(slot).iter().filter_map(declaration).collect()
}

/// Looks through typedefs and qualifiers, which have no size of their own.
fn sized_type(module: &Module, ty: Metadata) -> Option<(Metadata, i64)> {
    let chain = successors(Some(ty), |&ty| module.node_field(ty, "baseType"));
    chain.take(MAX_DEPTH).find_map(|ty| Some((ty, module.int_field(ty, "size")?)))
}

/// Gives the end of a piece's name, such as `.sroa.x`, `.sroa.2` or, for bytes that are no member, `.sroa.at4`.
pub(super) fn piece_suffix(f: Function, slices: &Slices, piece: &Piece) -> String {
    let module = f.module;
    let size = piece.bytes.end - piece.bytes.start;
    let by_name = || {
        let &(_, record) = declarations(f, slices.slot).first()?;
        let ty =
            module.node_field(record.variable, "type").filter(|_| start_of(module, record) == Some(0))?;
        member_names(module, ty, 8 * piece.bytes.start as i64, 8 * size as i64)
    };
    let by_index = || {
        let path = Vec::from_iter(path_to(module, slices.ty, piece.bytes.start).skip(1));
        let &(_, ty, rest) = path.last()?;
        (rest == 0 && size_of(module, ty) == size)
            .then(|| Vec::from_iter(path.iter().map(|it| it.0.to_string())))
    };
    let path = by_name().or_else(by_index).unwrap_or_else(|| vec![format!("at{}", piece.bytes.start)]);
    format!(".sroa.{}", path.join("."))
}

/// Lists the names of the nested members of a struct that lead to exactly these bits.
fn member_names(module: &Module, mut ty: Metadata, mut offset: i64, size: i64) -> Option<Vec<String>> {
    let mut names = Vec::new();
    while names.len() < MAX_DEPTH {
        let members = module.metadata.items(module.node_field(sized_type(module, ty)?.0, "elements")?);
        let start = |member| module.int_field(member, "offset").unwrap_or(0);
        let holds = |&member: &Metadata| {
            let own = module.int_field(member, "size").unwrap_or(0);
            start(member) <= offset && offset.saturating_add(size) <= start(member).saturating_add(own)
        };
        let member = members.iter().flatten().copied().find(holds)?;
        let &FieldValue::String(name) = module.field(member, "name")? else { return None };
        names.push(String::from_utf8_lossy(&module.symbols[name]).into());
        if module.int_field(member, "size") == Some(size) {
            return Some(names);
        }
        offset = offset.checked_sub(start(member))?;
        ty = module.node_field(member, "baseType")?;
    }
    None
}

/// Returns the bit of its variable at which the declared slot starts, unless the record's expression says more than that.
fn start_of(module: &Module, record: DebugRecord) -> Option<i64> {
    let MetadataData::Special { fields, .. } = &module.metadata[record.expression?] else { return None };
    match Vec::from_iter(fields.iter().map(|field| &field.value))[..] {
        [] => Some(0),
        [&FieldValue::Word(word), &FieldValue::Int(start), _]
            if module.symbols[word] == *FRAGMENT.as_bytes() =>
        {
            Some(start)
        }
        _ => None,
    }
}

/// Declares that `piece` holds these bytes of each variable that lives in `whole`.
pub(super) fn declare_piece(edit: &mut Editor, whole: Inst, piece: Inst, bytes: &Range<u64>) {
    for (line, record) in declarations(edit.function(), whole) {
        let Some(expression) = fragment(edit.module, record, bytes) else { continue };
        let payload = Payload::Debug(DebugRecord { expression: Some(expression), ..record });
        let declaration = Instruction { operands: [piece.into()][..].into(), payload, ..edit[line].clone() };
        edit.insert(At::Before(line), NewName::Unnamed, declaration);
    }
}

/// LLVM refuses a fragment that is all of its variable, or reaches beyond it.
fn fragment(module: &mut Module, record: DebugRecord, bytes: &Range<u64>) -> Option<Metadata> {
    let (_, variable_size) = sized_type(module, module.node_field(record.variable, "type")?)?;
    let start = start_of(module, record)?.checked_add(8 * bytes.start as i64)?;
    let size = 8 * (bytes.end - bytes.start) as i64;
    if start.checked_add(size)? > variable_size {
        return None;
    }
    let operands =
        [FieldValue::Word(module.symbols.intern(FRAGMENT)), FieldValue::Int(start), FieldValue::Int(size)];
    let fields = operands
        .into_iter()
        .filter(|_| size < variable_size)
        .map(|value| Field { name: None, value })
        .collect();
    let kind = module.symbols.intern("DIExpression");
    Some(module.metadata.intern(MetadataData::Special { distinct: false, kind, fields }))
}
