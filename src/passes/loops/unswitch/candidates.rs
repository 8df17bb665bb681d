//! The tests in a loop whose outcome can be told, wholly or in part, before the loop.

use super::options::GUARDS;
use super::{inject, invariant_load};
use crate::analysis::{Connective, Loop, OrderedSet, plain_condition, unanimous};
use crate::ir::{Function, Inst, Intrinsic, Opcode, Type, Value};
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

/// What can be told of a condition before the loop.
#[derive(Clone)]
pub(super) enum Invariance {
    Whole(Value),
    /// These leaves of an and-tree or an or-tree. One outcome of theirs decides the whole.
    Leaves(Connective, Vec<Value>),
    /// The condition is computed from memory by `chain`, last first. Once it is `stays`, it stays so.
    Load {
        chain: Vec<Inst>,
        stays: bool,
    },
}

impl Invariance {
    /// Where only one outcome can be told beforehand, that outcome.
    pub fn one_sided(&self) -> Option<bool> {
        match *self {
            Self::Whole(_) => None,
            Self::Leaves(connective, _) => Some(connective.deciding_value()),
            Self::Load { stays, .. } => Some(stays),
        }
    }

    /// The values from outside the loop that the new test will be about.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::Whole(value) => std::slice::from_ref(value),
            Self::Leaves(_, leaves) => leaves,
            Self::Load { .. } => &[],
        }
    }
}

pub(super) fn collect(cx: &Context, the_loop: Loop) -> Vec<Candidate> {
    let f = cx.function();
    let invariance = |inst: Inst| {
        let condition = f[inst].operands.first().copied()?;
        let is_test = match f[inst].opcode {
            Opcode::Br | Opcode::Switch => {
                unanimous(f[inst].blocks()).is_none() && f[inst].blocks().next().is_some()
            }
            // A select of `i1` is an `and` or an `or`, and is left to the branch that it feeds.
            Opcode::Select => f.type_of(condition) == Type::I1 && f[inst].ty != Type::I1,
            Opcode::Call => f.intrinsic(inst) == Some(Intrinsic::Guard) && cx.is_on(&GUARDS),
            _ => false,
        };
        let can_be_partial = matches!(f[inst].opcode, Opcode::Br | Opcode::Select);
        is_test
            .then(|| invariance_of(f, the_loop, condition))?
            .filter(|found| can_be_partial || found.one_sided().is_none())
    };
    let own_insts = the_loop.own_blocks().flat_map(|block| f.insts(block));
    let mut candidates: Vec<Candidate> =
        own_insts.filter_map(|inst| Some(Candidate { inst, kind: Kind::Known(invariance(inst)?) })).collect();

    let inst = f.terminator(the_loop.header());
    if cx.is_on(&crate::pass::MEMORY_SSA) && candidates.iter().all(|candidate| candidate.inst != inst) {
        candidates.extend(
            invariant_load::find(cx, the_loop).ok().map(|found| Candidate { inst, kind: Kind::Known(found) }),
        );
    }
    candidates.extend(inject::find(cx, the_loop));
    candidates
}

pub(super) fn invariance_of(f: Function, the_loop: Loop, condition: Value) -> Option<Invariance> {
    let condition = plain_condition(f, condition);
    if condition.is_const() {
        return None;
    }
    if the_loop.is_invariant(&f, condition) {
        return Some(Invariance::Whole(condition));
    }
    let connective = Connective::of(f, condition)?;
    let mut leaves = Vec::new();
    let mut seen = OrderedSet::from_iter([condition]);
    let mut pending = vec![condition];
    while let Some(node) = pending.pop() {
        for &operand in f.definition(node)?.operands.iter().filter(|operand| !operand.is_const()) {
            let inner = plain_condition(f, operand);
            if the_loop.is_invariant(&f, operand) {
                leaves.push(operand);
            } else if Connective::of(f, inner) == Some(connective) && seen.insert(inner) {
                pending.push(inner);
            }
        }
    }
    (!leaves.is_empty()).then_some(Invariance::Leaves(connective, leaves))
}
