//! Finds the candidates: the branches in a loop whose outcome can be known, wholly or in part, before the loop.

use super::invariance::{Invariance, invariance_of};
use super::options::GUARDS;
use super::{inject, invariant_load};
use crate::analysis::{Loop, unanimous};
use crate::ir::{Inst, Intrinsic, Opcode, Type};
use crate::pass::Context;

pub(super) struct Candidate {
    /// A branch, a switch, a select or a guard.
    pub inst: Inst,
    pub kind: Kind,
}

pub(super) enum Kind {
    Known(Invariance),
    /// Nothing is invariant yet, but a comparison of two bounds would be.
    Injectable(inject::Bounds),
}

pub(super) fn collect(cx: &Context, the_loop: Loop) -> Vec<Candidate> {
    let f = cx.function();
    let invariance = |inst: Inst| {
        let condition = f[inst].operands.first().copied()?;
        let is_conditional = match f[inst].opcode {
            Opcode::Br | Opcode::Switch => {
                unanimous(f[inst].blocks()).is_none() && f[inst].blocks().next().is_some()
            }
            // A select of `i1` is an `and` or an `or`, and is left to the branch that it feeds.
            Opcode::Select => f.type_of(condition) == Type::I1 && f[inst].ty != Type::I1,
            Opcode::Call => f.intrinsic(inst) == Some(Intrinsic::Guard) && cx.is_on(&GUARDS),
            _ => false,
        };
        let can_be_partial = matches!(f[inst].opcode, Opcode::Br | Opcode::Select);
        if !is_conditional {
            return None;
        }
        invariance_of(f, the_loop, condition).filter(|found| can_be_partial || found.one_sided().is_none())
    };
    let own_insts = the_loop.own_blocks().flat_map(|block| f.insts(block));
    let mut candidates: Vec<Candidate> =
        own_insts.filter_map(|inst| Some(Candidate { inst, kind: Kind::Known(invariance(inst)?) })).collect();

    let inst = f.terminator(the_loop.header());
    if cx.is_on(&crate::pass::MEMORY_SSA)
        && candidates.iter().all(|candidate| candidate.inst != inst)
        && let Ok(invariance) = invariant_load::find(cx, the_loop)
    {
        candidates.push(Candidate { inst, kind: Kind::Known(invariance) });
    }
    for (inst, bounds) in inject::find(cx, the_loop) {
        candidates.push(Candidate { inst, kind: Kind::Injectable(bounds) });
    }
    candidates
}
