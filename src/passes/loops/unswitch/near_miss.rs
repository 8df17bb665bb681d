//! Finds the condition that comes nearest to being a candidate, in a loop that has none.

use crate::analysis::{
    Aliasing, Loop, OrderedSet, closure, is_speculatable, is_unordered, may_write, memory_access,
};
use crate::ir::{Function, Inst, Opcode, Type, Value};
use crate::passes::ssa::mem2reg::is_promotable;

/// The variants are ordered from the nearest miss to the farthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NearMiss {
    /// This condition is computed in the loop, from invariant values alone.
    NotHoisted(Inst),
    /// This load feeds a condition from a slot that could be a register.
    InSlot(Inst),
    /// This condition is computed from invariant values, and from memory that the loop does not write.
    UnchangedLoad(Inst),
    /// A condition would be invariant if `writer` were known to leave alone what `load` reads.
    Clobbered { load: Inst, writer: Inst },
}

pub(super) fn find(f: Function, the_loop: Loop) -> Option<NearMiss> {
    let is_conditional = |&inst: &Inst| match f[inst].opcode {
        Opcode::Br | Opcode::Switch => f[inst].as_jump().is_none(),
        opcode => opcode == Opcode::Select && f[inst].ty != Type::I1,
    };
    let branches = the_loop.own_blocks().flat_map(|block| f.insts(block)).filter(is_conditional);
    let conditions = branches.filter_map(|branch| in_loop(f, the_loop, f[branch].operands[0]));
    let writers: Vec<Inst> = the_loop.insts(&f).filter(|&inst| may_write(f, inst)).collect();
    let aliasing = Aliasing::new(f);
    let clobber = |load: Inst| {
        let writer = writers.iter().copied().find(|&writer| aliasing.may_clobber(writer, load))?;
        Some(NearMiss::Clobbered { load, writer })
    };
    let reads_slot =
        |&inst: &Inst| f[inst].address().and_then(Value::as_inst).is_some_and(|slot| is_promotable(f, slot));
    let classify = |condition: Inst| {
        let mut impure = sources(f, the_loop, condition);
        impure.retain(|&inst| !is_pure(f, inst));
        if impure.is_empty() {
            Some(NearMiss::NotHoisted(condition))
        } else if let Some(load) = impure.iter().copied().find(reads_slot) {
            Some(NearMiss::InSlot(load))
        } else if impure.iter().all(|&inst| is_plain_load(f, inst)) {
            impure.iter().copied().find_map(clobber).or(Some(NearMiss::UnchangedLoad(condition)))
        } else {
            None
        }
    };
    conditions.filter_map(classify).min()
}

/// Finds all in the loop that `condition` is computed from, through arithmetic and the addresses of loads.
fn sources(f: Function, the_loop: Loop, condition: Inst) -> OrderedSet<Inst> {
    closure([condition], |inst| {
        let is_followed = is_pure(f, inst) || is_plain_load(f, inst);
        let operands = f.body[inst].operands.iter().filter(move |_| is_followed);
        operands.filter_map(move |&operand| in_loop(f, the_loop, operand))
    })
}

fn in_loop(f: Function, the_loop: Loop, value: Value) -> Option<Inst> {
    value.as_inst().filter(|_| !the_loop.is_invariant(&f, value))
}

fn is_pure(f: Function, inst: Inst) -> bool {
    is_speculatable(f, inst) && memory_access(f, inst).is_empty()
}

fn is_plain_load(f: Function, inst: Inst) -> bool {
    f[inst].opcode == Opcode::Load && is_unordered(&f[inst])
}
