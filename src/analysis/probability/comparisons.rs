//! Predicts a branch from the comparison that is its condition.

use super::{Heuristic, Shares, shares_of};
use crate::analysis::{Loop, callee_name, closure};
use crate::ir::*;

/// The weights of the usual outcome and of the other.
const USUALLY: [u64; 2] = [20, 12];
const ALMOST_ALWAYS: [u64; 2] = [(1 << 20) - 1, 1];

pub(super) fn predict(f: Function, block: Block) -> Option<(Heuristic, Shares)> {
    let (condition, _) = f[f.terminator(block)].as_branch()?;
    let compare = f.definition(condition)?;
    let (heuristic, outcome) = match compare.payload {
        Payload::ICmp(predicate) => integers(f, predicate, compare.operands[0], compare.operands[1])?,
        Payload::FCmp(predicate) => floats(predicate)?,
        _ => return None,
    };
    let mut shares = shares_of(&if heuristic == Heuristic::NotANumber { ALMOST_ALWAYS } else { USUALLY }, 0);
    if !outcome {
        shares.reverse();
    }
    Some((heuristic, shares))
}

/// Returns the rule that applies, and the outcome that it expects.
fn integers(f: Function, predicate: IntPredicate, left: Value, right: Value) -> Option<(Heuristic, bool)> {
    use IntPredicate::*;
    let differs = matches!(predicate, Eq | Ne).then_some(predicate == Ne);
    if f.module.types.is_pointer(f.type_of(left)) {
        return Some((Heuristic::Pointer, differs?));
    }
    let without_cast = |value| match f.definition(value) {
        Some(cast) if cast.opcode == Opcode::BitCast => cast.operands[0],
        _ => value,
    };
    let right = without_cast(right);
    let bound = if right == Constant::TRUE.into() { 1 } else { f.signed_int(right)? };
    // A single bit may as well be set as clear.
    let tests_a_bit = f.definition(left).is_some_and(|mask| {
        mask.opcode == Opcode::And && f.int(without_cast(mask.operands[1])).is_some_and(u128::is_power_of_two)
    });
    if tests_a_bit {
        return None;
    }
    if left.as_inst().is_some_and(|call| compares_memory(f, call)) {
        return Some((Heuristic::LibraryCompare, differs?));
    }
    let outcome = match (predicate, bound) {
        (Eq, 0 | -1) | (Slt, 0 | 1) => false,
        (Ne | Sgt, 0 | -1) => true,
        _ => return None,
    };
    Some((Heuristic::Zero, outcome))
}

/// Tells whether `call` is to `strcmp` or a similar function, with the signature that C gives it.
fn compares_memory(f: Function, call: Inst) -> bool {
    let size_bits = Some(f.module.data_layout.pointer_bits(0) as u32);
    let types = &f.module.types;
    let is_pointer = |value| types.is_pointer(f.type_of(value));
    let has_signature = match (callee_name(f, call), f[call].arguments()) {
        ("strcmp" | "strcasecmp", &[a, b]) => is_pointer(a) && is_pointer(b),
        ("strncmp" | "strncasecmp" | "memcmp" | "bcmp", &[a, b, size]) => {
            is_pointer(a) && is_pointer(b) && types.int_bits(f.type_of(size)) == size_bits
        }
        _ => false,
    };
    has_signature && f[call].opcode == Opcode::Call && f[call].ty == Type::I32
}

fn floats(predicate: FloatPredicate) -> Option<(Heuristic, bool)> {
    use FloatPredicate::*;
    match predicate {
        // The rule is that floats usually differ, but LLVM expects `oeq` to hold.
        Oeq | One | Une | Ueq => Some((Heuristic::FloatEquality, predicate != Ueq)),
        Ord | Uno => Some((Heuristic::NotANumber, predicate == Ord)),
        _ => None,
    }
}

/// Finds the successors that give the compared variable a value which leads elsewhere on the next iteration, as the
/// reset does in `if (++n >= 10) n = 0`.
pub(super) fn self_defeating(f: Function, block: Block, the_loop: Loop) -> Vec<Block> {
    let find = || {
        let (condition, targets) = f[f.terminator(block)].as_branch()?;
        let compare =
            condition.as_inst().filter(|&it| matches!(f[it].opcode, Opcode::ICmp | Opcode::FCmp))?;
        let with_constant =
            |inst: Inst| f[inst].operands[0].as_inst().filter(|_| f[inst].operands[1].is_const());
        let is_inside = |inst: &Inst| the_loop.contains(f.block_of(*inst));
        let mut computation = vec![compare];
        let mut variable = with_constant(compare).filter(is_inside)?;
        while f[variable].opcode.is_binary() {
            computation.push(variable);
            variable = with_constant(variable).filter(is_inside)?;
        }
        let is_phi = |inst: &Inst| f[*inst].opcode == Opcode::Phi;
        let entries = |phi: Inst| f.body[phi].incoming().filter(|&(_, from)| the_loop.contains(from));
        let phis = closure(Some(variable).filter(is_phi), |phi| {
            entries(phi).filter_map(|(value, _)| value.as_inst()).filter(is_phi)
        });
        let leads_elsewhere = |&(value, from): &(Value, Block)| {
            targets.contains(&from)
                && outcome(f, &computation, value).is_some_and(|holds| from == targets[usize::from(holds)])
        };
        Some(phis.into_iter().flat_map(entries).filter(leads_elsewhere).map(|(_, from)| from).collect())
    };
    find().unwrap_or_default()
}

/// Evaluates a comparison from the value `start`. `computation` lists the comparison, then each instruction that feeds
/// the one before it.
fn outcome(f: Function, computation: &[Inst], start: Value) -> Option<bool> {
    let step =
        |so_far: Datum, &inst: &Inst| fold(f, inst, |operand| f.datum(operand).or(Some(so_far.clone())));
    Some(computation.iter().rev().try_fold(f.datum(start)?, step)?.bits()? == 1)
}
