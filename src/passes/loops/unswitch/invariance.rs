//! Finds how much of a condition is loop-invariant.

use crate::analysis::{Connective, Loop, OrderedSet, plain_condition};
use crate::ir::{Function, Inst, Value};

/// The part of a condition that can be evaluated before the loop.
#[derive(Clone)]
pub(super) enum Invariance {
    Whole(Value),
    /// These leaves of an and-tree or an or-tree. One outcome of theirs decides the whole.
    Leaves(Connective, Vec<Value>),
    /// The condition is computed from memory by `chain`, which lists users before their operands. Once the condition
    /// has the value `stays`, it keeps it.
    Load {
        chain: Vec<Inst>,
        stays: bool,
    },
}

impl Invariance {
    /// Returns the outcome that can be known before the loop, if only one of the two can.
    pub fn one_sided(&self) -> Option<bool> {
        match *self {
            Self::Whole(_) => None,
            Self::Leaves(connective, _) => Some(connective.deciding_value()),
            Self::Load { stays, .. } => Some(stays),
        }
    }

    /// Returns the values from outside the loop that the new branch will use.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::Whole(value) => std::slice::from_ref(value),
            Self::Leaves(_, leaves) => leaves,
            Self::Load { .. } => &[],
        }
    }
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
