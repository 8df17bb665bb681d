//! The variables that facts are about: the source's before `mem2reg`, and SSA values after it.

use crate::analysis::{OrderedSet, fixed_layout};
use crate::ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// Stack slots that are only loaded and stored. No pointer and no call can reach one.
    Slots,
    /// Arguments, and results that are used outside their block. The others never show in a block's sets.
    Values,
}

/// A variable's place in `all` is its number in a set.
pub struct Variables {
    pub kind: VariableKind,
    pub all: OrderedSet<Value>,
}

pub struct Assignment {
    pub variable: usize,
    /// A store to a part of a variable leaves the rest as it was.
    pub is_whole: bool,
}

impl VariableKind {
    /// A function that still has a slot that could be an SSA value is taken to be as the front end wrote it.
    pub fn of(f: Function) -> Self {
        let has_simple_slot = f.insts(f.entry()).any(|inst| is_simple_variable(f, inst));
        if has_simple_slot { Self::Slots } else { Self::Values }
    }
}

impl Variables {
    pub fn new(f: Function, kind: VariableKind) -> Self {
        let insts = f.blocks().flat_map(|block| f.body.insts(block));
        let is_used_elsewhere = |&inst: &Inst| {
            let is_elsewhere = |user| f.block_of(user) != f.block_of(inst) || f.opcode(user) == Opcode::Phi;
            f.opcode(inst) != Opcode::Alloca && f.users(inst).any(is_elsewhere)
        };
        let all = match kind {
            VariableKind::Slots => insts.filter(|&inst| is_variable(f, inst)).map(Value::Inst).collect(),
            VariableKind::Values => {
                f.args().map(Value::Arg).chain(insts.filter(is_used_elsewhere).map(Value::Inst)).collect()
            }
        };
        Self { kind, all }
    }

    pub fn number_of(&self, value: Value) -> Option<usize> {
        self.all.get_index_of(&value)
    }

    /// Lists the variables that `inst` reads. A phi reads its operands on the edges, and so none in its block.
    pub fn read_by(&self, f: Function, inst: Inst) -> Vec<usize> {
        let reads = match self.kind {
            VariableKind::Slots => f.opcode(inst) == Opcode::Load,
            VariableKind::Values => f.opcode(inst) != Opcode::Phi,
        };
        f[inst].operands.iter().filter(|_| reads).filter_map(|&operand| self.number_of(operand)).collect()
    }

    pub fn assigned_by(&self, f: Function, inst: Inst) -> Option<Assignment> {
        match (self.kind, f.opcode(inst)) {
            (VariableKind::Values, _) => {
                Some(Assignment { variable: self.number_of(inst.into())?, is_whole: true })
            }
            (VariableKind::Slots, Opcode::Store) => {
                let variable = self.number_of(f[inst].operands[1])?;
                let declared = declared_type(f, f[inst].operands[1]);
                let stored = f.type_of(f[inst].operands[0]);
                let size = |ty| fixed_layout(f, ty).map(TypeLayout::store_size);
                let covers = |ty| ty == stored || size(ty).is_some() && size(ty) <= size(stored);
                Some(Assignment { variable, is_whole: declared.is_some_and(covers) })
            }
            (VariableKind::Slots, _) => None,
        }
    }
}

/// Gives the type of what the stack slot `slot` holds, if that is one thing.
pub fn declared_type(f: Function, slot: Value) -> Option<Type> {
    let slot = f.definition(slot)?;
    match slot.payload {
        Payload::Alloca { allocated, .. } if f.int(slot.operands[0]) == Some(1) => Some(allocated),
        _ => None,
    }
}

/// Tells whether `slot` is a stack slot that only its own loads and stores can touch.
pub fn is_variable(f: Function, slot: Inst) -> bool {
    let only_accesses = |user: Inst| match f.opcode(user) {
        Opcode::Load => true,
        Opcode::Store => f[user].operands[0] != slot.into(),
        _ => f.is_lifetime_marker(user),
    };
    f.opcode(slot) == Opcode::Alloca && f.users(slot).all(only_accesses)
}

/// Tells whether `slot` is a variable that is always accessed plainly, and with its own type.
pub fn is_simple_variable(f: Function, slot: Inst) -> bool {
    let is_simple = |user: Inst| {
        f.is_lifetime_marker(user)
            || f[user].plain_access().is_some()
                && Some(f.type_of(f.accessed_value(user))) == declared_type(f, slot.into())
    };
    is_variable(f, slot) && f.users(slot).all(is_simple)
}
