//! An expression is a key for what an instruction computes. Two instructions with equal keys give the same result.

use smallvec::SmallVec;

use super::{depends_on_its_place, memory_access};
use crate::ir::*;

/// `Operand` is a value, or a value's number. Flags are left out: whoever reuses a result drops those that differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expression<Operand> {
    pub opcode: Opcode,
    ty: Type,
    pub payload: Payload,
    pub operands: SmallVec<[Operand; 3]>,
}

impl<Operand: Ord> Expression<Operand> {
    /// Builds the key of `inst`, or `None` unless its result depends on its operands alone. Operands that commute are
    /// sorted.
    pub fn of(f: Function, inst: Inst, operand: impl FnMut(Value) -> Operand) -> Option<Self> {
        let Instruction { opcode, ty, operands, payload, .. } = &f[inst];
        let is_pure = match opcode {
            Opcode::Phi | Opcode::Alloca => false,
            Opcode::Call if depends_on_its_place(f, inst) => false,
            Opcode::Call if f[inst].as_call()?.tail == Some(TailKind::MustTail) => false,
            _ => !opcode.is_terminator() && !opcode.is_exception_pad() && memory_access(f, inst).is_empty(),
        };
        if !is_pure || [Type::VOID, Type::TOKEN].contains(ty) {
            return None;
        }
        let operands = operands.iter().copied().map(operand).collect();
        let mut expression = Self { opcode: *opcode, ty: *ty, payload: payload.clone(), operands };
        if opcode.is_commutative() {
            expression.operands.order();
        } else if let Payload::ICmp(predicate) = &mut expression.payload
            && !expression.operands.is_sorted()
        {
            *predicate = predicate.swapped();
            expression.operands.reverse();
        }
        Some(expression)
    }
}
