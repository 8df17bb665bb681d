//! Replacing an instruction by a value that is already there.

use crate::analysis::{DomTree, simplify_phi};
use crate::ir::*;

/// What `inst` can be replaced by.
pub fn simplified(edit: &mut Editor, dom: &DomTree, inst: Inst) -> Option<Value> {
    let f = edit.function();
    if f[inst].opcode == Opcode::Phi {
        return simplify_phi(f, dom, inst);
    }
    let ty = f[inst].ty;
    let kind = match (fold(f, inst, |operand| f.datum(operand))?, &f.module.types[ty]) {
        (Datum::Bits(bits), TypeData::Int { .. }) => ConstantKind::Int(bits),
        (Datum::Bits(bits), TypeData::Float(_)) => ConstantKind::Float(bits),
        (Datum::Poison, _) => ConstantKind::Poison,
        _ => return None,
    };
    Some(edit.module.constants.intern(ty, kind).into())
}
