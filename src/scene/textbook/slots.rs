//! Recognizes the variables that live in memory, and the accesses to them as a whole.

use crate::analysis::dataflow::declared_type;
use crate::ir::{Function, Inst, Opcode, Type, Value};

/// Gives the type of the variable whose address `pointer` is, if that is a stack slot or a global.
pub fn variable_type(f: Function, pointer: Value) -> Option<Type> {
    match f.definition(pointer) {
        Some(_) => declared_type(f, pointer),
        None => {
            let global = &f.module[f.module.as_global(pointer)?];
            global.as_variable().map(|_| global.value_type)
        }
    }
}

pub fn is_variable_load(f: Function, inst: Inst) -> bool {
    let address = f[inst].plain_access().filter(|_| f[inst].opcode == Opcode::Load);
    address.is_some_and(|address| variable_type(f, address) == Some(f[inst].ty))
}

/// Gives the stack slot that `inst` assigns as a whole, if it is such a store.
pub fn assigned_slot(f: Function, inst: Inst) -> Option<Inst> {
    let address = f[inst].plain_access().filter(|_| f[inst].opcode == Opcode::Store)?;
    address.as_inst().filter(|_| variable_type(f, address) == Some(f.type_of(f[inst].operands[0])))
}
