//! Decides which instructions can be written inside their user, as the load and the address are in `s + a[i]`.
//!
//! A statement reads as if all of it ran at once. So an instruction is nested only if running it that late
//! would change nothing.

use super::names::Names;
use super::slots::{assigned_slot, is_variable_load, variable_type};
use crate::analysis::dataflow::is_variable;
use crate::analysis::{has_side_effects, is_speculatable, only};
use crate::ir::{Function, Inst, Opcode};
use crate::scene::names::id_of;

/// A statement holds instructions of at most this weight in all, so that it stays short.
const MOST_WEIGHT: usize = 7;
/// Only this many instructions before a statement are considered for it, which also bounds its depth.
const REACH: usize = 32;

/// Lists the instructions that can be written inside `root`, each with its user. A user comes before its operands.
pub fn nested_in(f: Function, names: &Names, root: Inst) -> Vec<(Inst, Inst)> {
    let mut nested: Vec<(Inst, Inst)> = Vec::new();
    let mut total_weight = weight(f, root);
    // These have side effects, and run after the instruction at hand but before the statement.
    let mut effects: Vec<Inst> = Vec::new();
    let earlier = std::iter::successors(f.previous_line(root), |&line| f.previous_line(line));
    let earlier = earlier.filter(|&line| !f[line].opcode.is_debug_record());
    for (distance, inst) in earlier.take(REACH).enumerate() {
        let is_in_statement = |&user: &Inst| user == root || nested.iter().any(|&(other, _)| other == user);
        match only(f.users(inst)).filter(is_in_statement) {
            Some(user)
                if is_readable_inside(f, names, inst, user)
                    && total_weight + weight(f, inst) <= MOST_WEIGHT
                    && can_wait(f, inst, &effects, distance) =>
            {
                total_weight += weight(f, inst);
                nested.push((inst, user));
            }
            _ if has_side_effects(f, inst) => effects.push(inst),
            _ => {}
        }
    }
    nested
}

fn weight(f: Function, inst: Inst) -> usize {
    match f[inst].opcode {
        Opcode::Load if is_variable_load(f, inst) => 0,
        Opcode::Load => 1,
        Opcode::Select => 3,
        Opcode::ICmp | Opcode::FCmp => 2,
        opcode if opcode.is_binary() => 2,
        _ => 0,
    }
}

fn is_readable_inside(f: Function, names: &Names, inst: Inst, user: Inst) -> bool {
    let opcode = f[inst].opcode;
    let is_assigned = assigned_slot(f, user).is_some();
    let is_named = names.is_version(id_of(f, inst));
    match opcode {
        _ if f[user].opcode == Opcode::Phi => false,
        Opcode::Load if is_variable_load(f, inst) => !is_named || is_assigned,
        // The order in which C evaluates operands is open, so a call stands only where there is no other.
        Opcode::Call => is_assigned || f[user].opcode == Opcode::Ret && !is_named,
        Opcode::Load if f[inst].plain_access().is_none() => false,
        Opcode::ICmp | Opcode::FCmp if f[user].opcode == Opcode::Br => true,
        Opcode::GetElementPtr if f[user].address() == Some(inst.into()) => true,
        Opcode::Load
        | Opcode::ICmp
        | Opcode::FCmp
        | Opcode::GetElementPtr
        | Opcode::Select
        | Opcode::FNeg => is_assigned || !is_named,
        _ => (opcode.is_binary() || opcode.is_cast()) && (is_assigned || !is_named),
    }
}

/// Tells whether `inst` could run after `effects`, and `distance` instructions later, to the same end.
fn can_wait(f: Function, inst: Inst, effects: &[Inst], distance: usize) -> bool {
    match f[inst].opcode {
        Opcode::Call => distance == 0,
        _ if effects.is_empty() => true,
        Opcode::Load => {
            let address = f[inst].operands[0];
            address.as_inst().is_some_and(|slot| is_variable(f, slot))
                && effects.iter().all(|&it| !f[it].operands.contains(&address))
        }
        _ => is_speculatable(f, inst),
    }
}

/// Tells whether `inst` is one that a textbook leaves out: a jump, which its edge shows, the declaration or the
/// lifetime of a simple variable, or the copy of a parameter into its variable.
pub fn is_bookkeeping(f: Function, names: &Names, inst: Inst) -> bool {
    match f[inst].opcode {
        Opcode::Br => f[inst].as_jump().is_some(),
        Opcode::Alloca => {
            variable_type(f, inst.into()).is_some_and(|ty| f.module.types.member(ty, 0).is_none())
        }
        Opcode::Store => is_parameter_copy(f, names, inst),
        _ => f.is_lifetime_marker(inst),
    }
}

/// Tells whether `store` puts a parameter into a slot of the same name.
pub fn is_parameter_copy(f: Function, names: &Names, store: Inst) -> bool {
    let value = f[store].operands[0];
    let slot = assigned_slot(f, store).filter(|_| value.as_arg().is_some());
    slot.is_some_and(|slot| names.local(f, value).trim_end_matches('₀') == names.local(f, slot.into()))
}
