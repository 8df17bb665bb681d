//! Simplifies conditions and phis, for passes that ask about these by themselves.

use crate::analysis::{DomTree, is_not_poison, unanimous};
use crate::ir::*;

/// Returns the outcome of an `icmp`, where constants settle it.
pub fn compare_constants(f: Function, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
    let width = f.module.types.int_bits(f.type_of(left)).filter(|&width| width <= 128)?;
    // What is not a constant may be any number, just as undef may.
    let [left, right] = [left, right].map(|value| f.int(value).map_or(Datum::undef(width), Datum::Bits));
    let compare = Operation::Lanewise(Scalar::ICmp(predicate, Flags::empty(), width));
    Some(compare.apply(&[&left, &right]).ok()?.bits()? == 1)
}

/// Returns the one value that `phi` can stand for. Entries that are itself, undef or poison may be anything.
pub fn simplify_phi(f: Function, dom: &DomTree, phi: Inst) -> Option<Value> {
    let entries = || f[phi].incoming().map(|(value, _)| value).filter(|&value| value != phi.into());
    let is = |value, kind| f.constant(value) == Some(&kind);
    let undef = entries().find(|&value| is(value, ConstantKind::Undef));
    let poison = entries().find(|&value| is(value, ConstantKind::Poison));
    let mut definite = entries().filter(|&value| Some(value) != undef && Some(value) != poison).peekable();
    if definite.peek().is_none() {
        return undef.or(poison);
    }
    let common = unanimous(definite)?;
    let block = f.block_of(phi);
    let is_available = common.as_inst().is_none_or(|inst| {
        let home = f.block_of(inst);
        let normal_successor = f[inst].blocks().next().filter(|_| f[inst].opcode.is_terminator());
        home != block
            && dom.dominates(home, block)
            && normal_successor
                .is_none_or(|next| dom.dominates(next, block) && dom.is_only_entered_from(&f, next, home))
    });
    // Poison is worse than undef, so it may not take its place.
    (is_available && (undef.is_none() || is_not_poison(f, dom, common, Some(block)))).then_some(common)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

impl Connective {
    /// Returns the value of an operand that settles the result, and the result then.
    pub fn deciding_value(self) -> bool {
        self == Self::Or
    }

    pub fn opcode(self) -> Opcode {
        match self {
            Self::And => Opcode::And,
            Self::Or => Opcode::Or,
        }
    }

    /// Recognises `and` and `or` of `i1`, and the selects that spell them without spreading poison.
    pub fn of(f: Function, value: Value) -> Option<Self> {
        let instruction = f.definition(value).filter(|instruction| instruction.ty == Type::I1)?;
        match (instruction.opcode, &instruction.operands[..]) {
            (Opcode::And, _) | (Opcode::Select, [_, _, Value::Const(Constant::FALSE)]) => Some(Self::And),
            (Opcode::Or, _) | (Opcode::Select, [_, Value::Const(Constant::TRUE), _]) => Some(Self::Or),
            _ => None,
        }
    }
}

/// Looks through `select %c, true, false`, which is `%c`.
pub fn plain_condition(f: Function, mut condition: Value) -> Value {
    while let Some(Instruction { opcode: Opcode::Select, operands, .. }) = f.definition(condition)
        && let [inner, Value::Const(Constant::TRUE), Value::Const(Constant::FALSE)] = operands[..]
    {
        condition = inner;
    }
    condition
}
