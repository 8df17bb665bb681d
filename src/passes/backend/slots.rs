//! Edits that keep a value in a stack slot.

use crate::analysis::OrderedSet;
use crate::edit::{alloca, load, located_by_next, store};
use crate::ir::*;

/// Adds a slot to the function's frame.
pub fn add_slot(edit: &mut Editor, ty: Type, name: NewName) -> Inst {
    let slot = alloca(edit.module, ty);
    edit.insert(edit.start_of(edit.entry()), name, slot)
}

pub fn load_at(edit: &mut Editor, at: At, ty: Type, slot: Inst) -> Inst {
    let instruction = located_by_next(edit, load(edit.module, ty, slot.into()), at);
    edit.insert(at, NewName::Unnamed, instruction)
}

pub fn store_at(edit: &mut Editor, at: At, value: Value, slot: Inst) -> Inst {
    let instruction = located_by_next(edit, store(edit.function(), value, slot.into()), at);
    edit.insert(at, NewName::Unnamed, instruction)
}

/// Makes each user of `value` load it from `slot` just before it needs it, and returns the loads. Phis are left alone.
pub fn reload_at_each_use(edit: &mut Editor, value: Value, slot: Inst) -> Vec<Inst> {
    let ty = edit.function().type_of(value);
    let users: OrderedSet<Inst> =
        edit.users(value).filter(|&user| edit.opcode(user) != Opcode::Phi).collect();
    let mut loads = Vec::new();
    for user in users {
        let loaded = load_at(edit, At::Before(user), ty, slot);
        edit.replace_operand(user, value, loaded);
        loads.push(loaded);
    }
    loads
}

/// Finds an instruction around which there is no place for loads and stores.
pub fn find_obstacle(f: Function) -> Option<Inst> {
    let is_obstacle = |opcode| {
        matches!(opcode, Opcode::CallBr | Opcode::CatchSwitch | Opcode::CatchPad | Opcode::CleanupPad)
    };
    f.all_lines().into_iter().find(|&inst| is_obstacle(f.opcode(inst)))
}
