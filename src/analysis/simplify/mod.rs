//! Recognises instructions whose result is a constant, or a value that exists already.
//!
//! No rule makes a new instruction. A result may be more defined than the instruction, but never less: poison
//! and undef may become a number, and not the other way round.

mod arithmetic;
mod comparisons;
mod conditions;
mod memory;
mod others;

pub use arithmetic::simplify_binary;
pub use conditions::*;

use super::{DomTree, Operand};
use crate::ir::*;

pub struct Simplification {
    /// The law that was used, as in "x + 0 = x".
    pub rule: &'static str,
    pub result: Simpler,
}

pub enum Simpler {
    Value(Value),
    Datum(Datum),
    /// An address this many bytes after a constant address.
    Address {
        base: Constant,
        offset: i64,
        flags: Flags,
    },
}

impl Operand {
    fn itself(&self, rule: &'static str) -> Option<Simplification> {
        let result = self.datum.clone().map_or(Simpler::Value(self.value), Simpler::Datum);
        Some(Simplification { rule, result })
    }
}

fn existing(rule: &'static str, value: Value) -> Option<Simplification> {
    Some(Simplification { rule, result: Simpler::Value(value) })
}

/// Simplifies to a value of type `ty` with `lane` in every lane.
fn filled(f: Function, ty: Type, rule: &'static str, lane: Datum) -> Option<Simplification> {
    Some(Simplification { rule, result: Simpler::Datum(Datum::filled(f.module, ty, &|_| lane.clone())?) })
}

/// Finds a simpler value for `inst`, which must be reachable.
pub fn simplify(f: Function, dom: &DomTree, inst: Inst) -> Option<Simplification> {
    let instruction = &f[inst];
    let operand = |index: usize| Operand::of(f, instruction.operands[index]);
    if let Some(datum) = fold_like_llvm(f, inst, |value| f.datum(value)) {
        return Some(Simplification { rule: "constant folding", result: Simpler::Datum(datum) });
    }
    match instruction.opcode {
        Opcode::Phi => {
            let value = simplify_phi(f, dom, inst)?;
            let is_unanimous = instruction.incoming().all(|(entry, _)| entry == value);
            let rule = if is_unanimous {
                "every edge brings the same value"
            } else {
                "an edge that brings undef, poison or the phi itself may as well bring the others' value"
            };
            existing(rule, value)
        }
        Opcode::ICmp => comparisons::integers(f, inst),
        Opcode::FCmp => comparisons::floats(f, instruction),
        Opcode::Select => others::select(f, dom, inst),
        Opcode::GetElementPtr => memory::address(f, instruction),
        Opcode::Load => memory::load(f, instruction),
        opcode if opcode.is_binary() => simplify_binary(f, instruction, operand(0), operand(1)),
        _ => others::by_operand(f, dom, inst),
    }
}

/// Folds `inst` as LLVM's constant folder does: a constant may wrap whatever the flags say, and hints are left to their
/// pass.
pub fn fold_like_llvm(f: Function, inst: Inst, known: impl Fn(Value) -> Option<Datum>) -> Option<Datum> {
    let operands: Vec<Datum> = f[inst].inputs().iter().map(|&value| known(value)).collect::<Option<_>>()?;
    let mut operation = Operation::of(f, inst)?;
    match &mut operation {
        Operation::Lanewise(Scalar::Int(_, flags, _) | Scalar::ICmp(_, flags, _)) => *flags = Flags::empty(),
        Operation::Copy if f[inst].opcode.is_call() => return None,
        _ => {}
    }
    operation.fold(f, inst, &operands)
}
