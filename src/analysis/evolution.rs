//! Scalar evolution finds what an integer is on iteration n of a loop, where that is `start + step × n`.
//!
//! ```text
//! loop: %i = phi [0, %entry], [%next, %loop]      {0, +, 1}
//!       %s = phi [%a, %entry], [%sum, %loop]      {%a, +, %k}
//!       %sum = add %s, %k                         {%a + %k, +, %k}
//!       %next = add %i, 1                         {1, +, 1}
//!       br (icmp slt %next, %n), %loop, %exit     the last iteration is number max(1, %n) - 1
//! ```

use super::{DomTree, Factor, Loop, Polynomial, only, trip_count};
use crate::ir::*;

/// This many instructions are looked through, and no polynomial has more terms or factors than this.
const MAX_DEPTH: u32 = 5;
const MAX_SIZE: usize = 8;

/// An affine recurrence. Its start and its step hold only values that are defined outside the loop.
#[derive(Clone)]
pub struct Recurrence {
    pub start: Polynomial,
    pub step: Polynomial,
}

impl Recurrence {
    /// Finds the recurrence of `value` in a loop that has a preheader and one latch.
    pub fn of(f: Function, the_loop: Loop, value: Value) -> Option<Self> {
        let polynomial = expand(f, the_loop, value, MAX_DEPTH)?;
        let width = polynomial.width;
        let in_time = polynomial.substituted(|factor| match factor {
            Factor::Value(Value::Inst(inst)) if the_loop.contains(f.block_of(inst)) => {
                Some(Self::of_phi(f, the_loop, inst)?.in_time())
            }
            _ => Some(Polynomial::factor(factor, width)),
        })?;
        let [start, second] = [0, 1].map(|number| in_time.on_iteration(&Polynomial::constant(number, width)));
        let recurrence = Self { step: second.minus(&start), start };
        (recurrence.in_time() == in_time).then_some(recurrence)
    }

    /// A phi of the header is a recurrence if the back edge brings the phi itself plus something invariant.
    fn of_phi(f: Function, the_loop: Loop, phi: Inst) -> Option<Self> {
        if f[phi].opcode != Opcode::Phi || f.block_of(phi) != the_loop.header() {
            return None;
        }
        let from = |block| expand(f, the_loop, f[phi].incoming_from(block)?, MAX_DEPTH);
        let start = from(the_loop.preheader(&f)?)?;
        let step =
            from(the_loop.latch(&f)?)?.minus(&Polynomial::factor(Factor::Value(phi.into()), start.width));
        let is_invariant =
            |factor| matches!(factor, Factor::Value(value) if the_loop.is_invariant(&f, value));
        let is_affine = step.factors().all(is_invariant);
        is_affine.then_some(Self { start, step })
    }

    /// Returns `start + step × n`.
    pub fn in_time(&self) -> Polynomial {
        self.start.plus(&self.step.times(&Polynomial::factor(Factor::Iteration, self.step.width)))
    }
}

/// Writes `value` as a polynomial, by looking through the loop's sums, differences and products.
fn expand(f: Function, the_loop: Loop, value: Value, depth: u32) -> Option<Polynomial> {
    let width = f.module.types.int_bits(f.type_of(value)).filter(|&width| width <= 64)?;
    if let Some(bits) = f.int(value) {
        return Some(Polynomial::constant(bits, width));
    }
    let itself = Polynomial::factor(Factor::Value(value), width);
    let Some(instruction) = f.definition(value).filter(|_| !the_loop.is_invariant(&f, value)) else {
        return Some(itself);
    };
    let operand = |index: usize| expand(f, the_loop, instruction.operands[index], depth.checked_sub(1)?);
    let result = match instruction.opcode {
        Opcode::Add => operand(0)?.plus(&operand(1)?),
        Opcode::Sub => operand(0)?.minus(&operand(1)?),
        Opcode::Mul => operand(0)?.times(&operand(1)?),
        Opcode::Shl => {
            let amount = f.int(instruction.operands[1]).filter(|&amount| amount < width.into())?;
            operand(0)?.times(&Polynomial::constant(1 << amount, width))
        }
        _ => itself,
    };
    (result.terms().len() <= MAX_SIZE && result.factors().count() <= MAX_SIZE).then_some(result)
}

/// The number of a loop's last iteration, which is how often its back edge is taken.
pub enum LastIteration {
    Constant(u128),
    /// A counter goes from `first` towards `bound` by `step`, for as long as the comparison with `bound` holds. That
    /// is `ne` with a step of 1 or -1, or else a strict one that the counter cannot leap over.
    Counted {
        first: Polynomial,
        step: i128,
        stays_while: IntPredicate,
        bound: Polynomial,
    },
}

impl LastIteration {
    /// Finds it for a loop with one way out, whose test runs on every iteration.
    pub fn of(f: Function, dom: &DomTree, the_loop: Loop) -> Option<Self> {
        use IntPredicate::*;
        let (exiting, exit) = only(the_loop.exit_edges(&f))?;
        if let Some(trips) = trip_count(f, dom, the_loop) {
            return Some(Self::Constant(trips.count - 1));
        }
        if !dom.dominates(exiting, the_loop.latch(&f)?) || the_loop.own_blocks().all(|block| block != exiting)
        {
            return None;
        }
        let (condition, [yes, _]) = f[f.terminator(exiting)].as_branch()?;
        let Instruction { payload: Payload::ICmp(predicate), operands, .. } = f.definition(condition)? else {
            return None;
        };
        let holds = if yes == exit { predicate.negated() } else { *predicate };
        let (counter, holds, bound) = match operands[..] {
            [left, right] if the_loop.is_invariant(&f, right) => (left, holds, right),
            [left, right] if the_loop.is_invariant(&f, left) => (right, holds.swapped(), left),
            _ => return None,
        };
        let Recurrence { start: first, step } = Recurrence::of(f, the_loop, counter)?;
        let step = step.as_constant().filter(|_| first.width > 1)?;
        let bound = expand(f, the_loop, bound, 0)?;
        let cannot_wrap = holds.is_signed() && has_no_signed_wrap(f, the_loop, counter, step);
        let one = Polynomial::constant(1, first.width);
        let (stays_while, bound) = match holds {
            Ne if step.abs() == 1 => (Ne, bound),
            Slt | Ult if step == 1 || step > 0 && cannot_wrap => (holds, bound),
            Sgt | Ugt if step == -1 || step < 0 && cannot_wrap => (holds, bound),
            // Were the bound the last integer, the counter would overflow, and to branch on it would be undefined.
            Sle if step > 0 && cannot_wrap => (Slt, bound.plus(&one)),
            Sge if step < 0 && cannot_wrap => (Sgt, bound.minus(&one)),
            _ => return None,
        };
        Some(Self::Counted { first, step, stays_while, bound })
    }
}

/// Tells whether `counter` is a phi of the header or its next value, and that value is `add nsw` of the phi and `step`.
fn has_no_signed_wrap(f: Function, the_loop: Loop, counter: Value, step: i128) -> bool {
    f.phis(the_loop.header()).any(|phi| {
        let next = the_loop.latch(&f).and_then(|latch| f[phi].incoming_from(latch));
        (counter == phi.into() || Some(counter) == next)
            && next.and_then(|next| f.definition(next)).is_some_and(|sum| {
                sum.opcode == Opcode::Add
                    && sum.flags.contains(Flags::NSW)
                    && sum.operands[0] == phi.into()
                    && f.signed_int(sum.operands[1]) == Some(step)
            })
    })
}
