//! Keeps debug records true when the code around them changes. A `#dbg_value` gives its variable a value until the next
//! one does, so removing it would let an older value pass for the present one. Poison says that the value is unknown.

use std::iter::successors;

use crate::analysis::{OrderedMap, OrderedSet, named_by_record};
use crate::ir::*;

/// A source variable, or a part of one, in one inlined copy of its function.
#[derive(PartialEq, Eq, Hash)]
struct Variable {
    record: DebugRecord,
    inlined_at: Option<Metadata>,
}

/// Says at `at` that the variables that `skipped` assign are unknown, for a path that no longer passes those blocks.
pub fn forget_variables(edit: &mut Editor, skipped: impl IntoIterator<Item = Block>, at: At) {
    let f = edit.function();
    let lines = skipped.into_iter().flat_map(|block| f.body.lines(block));
    let mut assigned: OrderedMap<Variable, Inst> =
        lines.filter_map(|line| Some((variable_of(f, line)?, line))).collect();
    if let At::Before(next) = at {
        // A variable that gets a new value at once needs no other record.
        let following = successors(Some(next), |&line| f.next_line(line));
        for variable in following.map_while(|line| variable_of(f, line)) {
            assigned.swap_remove(&variable);
        }
    }
    for model in assigned.into_values() {
        let record = edit.insert(at, NewName::Unnamed, edit[model].clone());
        forget_operands(edit, record, |_, operand| operand.as_metadata().is_none());
    }
}

/// Takes `inst` out of the debug records that name it, since it is about to have another value than they mean.
pub fn forget_value(edit: &mut Editor, inst: Inst) {
    for record in records_naming(edit, inst) {
        forget_operands(edit, record, |_, operand| operand == inst.into());
    }
}

/// Takes the values of `blocks` out of the debug records elsewhere, which cannot tell them from their copies.
pub fn forget_values_outside(edit: &mut Editor, blocks: &[Block]) {
    let inside: OrderedSet<Block> = blocks.iter().copied().collect();
    for inst in blocks.iter().flat_map(|&block| edit.insts(block)).collect::<Vec<_>>() {
        for record in records_naming(edit, inst) {
            if !inside.contains(&edit.block_of(record)) {
                forget_operands(edit, record, |_, operand| operand == inst.into());
            }
        }
    }
}

/// Takes the globals that have been removed out of all debug records.
pub fn forget_removed_globals(module: &mut Module) {
    let is_removed =
        |module: &Module, operand| named_by_record(module, operand).any(|it| !module.has_global(it));
    let mut dangling = Vec::new();
    for f in module.functions() {
        let records = f.all_lines().into_iter().filter(|&line| f[line].opcode.is_debug_record());
        let found = records.filter(|&record| f[record].operands.iter().any(|&it| is_removed(module, it)));
        dangling.extend(found.map(|record| (f.global, record)));
    }
    for (function, record) in dangling {
        forget_operands(&mut module.edit(function), record, is_removed);
    }
}

fn forget_operands(edit: &mut Editor, record: Inst, is_lost: impl Fn(&Module, Value) -> bool) {
    for (index, operand) in edit[record].operands.clone().into_iter().enumerate() {
        if is_lost(edit.module, operand) {
            let poison = edit.poison(edit.function().type_of(operand));
            edit.set_operand(record, index, poison);
        }
    }
}

fn records_naming(body: &Body, inst: Inst) -> Vec<Inst> {
    body.mentions(inst).iter().copied().filter(|&line| body[line].opcode.is_debug_record()).collect()
}

/// Returns the variable to which `line` gives a value, if it is a `#dbg_value`.
fn variable_of(f: Function, line: Inst) -> Option<Variable> {
    let (Opcode::DbgValue, &Payload::Debug(record)) = (f[line].opcode, &f[line].payload) else { return None };
    let location = f[line].metadata.get(MetadataKind::DBG);
    Some(Variable { record, inlined_at: location.and_then(|it| f.module.node_field(it, "inlinedAt")) })
}
