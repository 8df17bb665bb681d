//! Finds induction variables, which gain a constant on each iteration, and the trip counts that follow from them.
//!
//! ```text
//! loop: %i = phi [2, %entry], [%next, %loop]      %i is 2, 5, 8
//!       %next = add %i, 3                          %next is 5, 8, 11
//!       br (icmp slt %next, 10), %loop, %exit      so the loop runs 3 times
//! ```

use super::{DomTree, Loop};
use crate::ir::*;

/// Counters are at most this wide, so that products of two fit in 128 bits.
const MAX_BITS: u32 = 64;

/// A phi in a loop's header that is `start + step × n` on iteration n, counted from 0. It wraps around.
#[derive(Clone, Copy)]
pub struct Induction {
    pub phi: Inst,
    /// The sum that the back edge brings.
    pub next: Inst,
    pub start: Value,
    pub step: i128,
    bits: u32,
}

impl Induction {
    /// Returns the variable's value on iteration `n`, read as signed, if it starts at a constant.
    pub fn value_in(self, f: Function, n: u128) -> Option<i128> {
        Some(sign_extend(f.int(self.start)?.wrapping_add(n.wrapping_mul(self.step as u128)), self.bits))
    }
}

/// How often a loop's header runs, unless another exit is taken sooner.
#[derive(Clone, Copy)]
pub struct TripCount {
    pub count: u128,
    pub counter: Induction,
    pub compare: Inst,
    /// This block dominates the latch. Only the last iteration goes from it to `exit`.
    pub exiting: Block,
    pub exit: Block,
    pub is_only_exit: bool,
}

/// Finds the loop's induction variables. There are none unless the loop has a preheader and one latch.
pub fn induction_variables(f: Function, the_loop: Loop) -> Vec<Induction> {
    let Some((preheader, latch)) = the_loop.preheader(&f).zip(the_loop.latch(&f)) else { return Vec::new() };
    let induction = |phi: Inst| {
        let bits = f.module.types.int_bits(f[phi].ty).filter(|&bits| bits <= MAX_BITS)?;
        let next = f[phi].incoming_from(latch)?.as_inst()?;
        let step = match (f[next].opcode, &f[next].operands[..]) {
            (Opcode::Add, &[own, step] | &[step, own]) if own == phi.into() => f.signed_int(step)?,
            (Opcode::Sub, &[own, step]) if own == phi.into() => -f.signed_int(step)?,
            _ => return None,
        };
        Some(Induction { phi, next, start: f[phi].incoming_from(preheader)?, step, bits })
    };
    f.phis(the_loop.header()).filter_map(induction).collect()
}

/// Returns the least count of any exit that compares an induction variable with a constant.
pub fn trip_count(f: Function, dom: &DomTree, the_loop: Loop) -> Option<TripCount> {
    let latch = the_loop.latch(&f)?;
    let counters = induction_variables(f, the_loop);
    let always_passed = the_loop.own_blocks().filter(|&block| dom.dominates(block, latch));
    let counts = always_passed
        .flat_map(|block| counters.iter().filter_map(move |&counter| count_at(f, the_loop, block, counter)));
    counts.min_by_key(|trips| trips.count)
}

fn count_at(f: Function, the_loop: Loop, exiting: Block, counter: Induction) -> Option<TripCount> {
    let (condition, [yes, no]) = f[f.terminator(exiting)].as_branch()?;
    let compare = condition.as_inst()?;
    let Payload::ICmp(predicate) = f[compare].payload else { return None };
    let (stays_while, exit) = match (the_loop.contains(yes), the_loop.contains(no)) {
        (true, false) => (predicate, no),
        (false, true) => (predicate.negated(), yes),
        _ => return None,
    };
    let (compared, stays_while, bound) = match f[compare].operands[..] {
        [Value::Inst(compared), bound] => (compared, stays_while, f.int(bound)?),
        [bound, Value::Inst(compared)] => (compared, stays_while.swapped(), f.int(bound)?),
        _ => return None,
    };
    let Induction { step, bits, .. } = counter;
    let steps_ahead = [counter.phi, counter.next].iter().position(|&it| it == compared)?;
    let first = truncate(counter.value_in(f, steps_ahead as u128)? as u128, bits);
    let count = steps_until_false(stays_while, first, step, bound, bits)? + 1;
    let is_only_exit = the_loop.exit_edges(&f).all(|(from, _)| from == exiting);
    Some(TripCount { count, counter, compare, exiting, exit, is_only_exit })
}

/// Returns the least n for which `first + step × n` fails the comparison with `bound`. Returns `None` if there is no
/// such n, or if the counter steps over all the values that fail and wraps around.
fn steps_until_false(
    predicate: IntPredicate,
    first: u128,
    step: i128,
    bound: u128,
    bits: u32,
) -> Option<u128> {
    use IntPredicate::*;
    if !predicate.holds(first, bound, bits) {
        return Some(0);
    }
    if step == 0 {
        return None;
    }
    // Flipping the sign bit turns the signed order into the unsigned one.
    let rank = |value: u128| if predicate.is_signed() { value ^ (1 << (bits - 1)) } else { value };
    let greatest = truncate(u128::MAX, bits);
    let (lowest, highest) = match predicate {
        Ne => return divide_with_wrap(bound.wrapping_sub(first), step as u128, bits),
        Eq => (bound, bound),
        Ult | Slt => (0, rank(bound) - 1),
        Ule | Sle => (0, rank(bound)),
        Ugt | Sgt => (rank(bound) + 1, greatest),
        Uge | Sge => (rank(bound), greatest),
    };
    let room = if step > 0 { highest - rank(first) } else { rank(first) - lowest };
    let steps = room / step.unsigned_abs() + 1;
    let last = truncate(first.wrapping_add(steps.wrapping_mul(step as u128)), bits);
    (!predicate.holds(last, bound, bits)).then_some(steps)
}

/// Returns the least n for which `step × n` is `distance`, in `bits` bits. It is found from the lowest bit up: each bit
/// of n is the last that can still change one bit of the product.
fn divide_with_wrap(distance: u128, step: u128, bits: u32) -> Option<u128> {
    let twos = step.trailing_zeros();
    let missing = |n: u128| truncate(distance.wrapping_sub(step.wrapping_mul(n)), bits);
    let n = (0..bits.saturating_sub(twos)).fold(0, |n, bit| n | ((missing(n) >> twos) & (1 << bit)));
    (missing(n) == 0).then_some(n)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_count_in_five_bits_is_what_counting_gives() {
        const BITS: u32 = 5;
        for &predicate in IntPredicate::ALL {
            for (first, bound) in (0..32).flat_map(|first| (0..32).map(move |bound| (first, bound))) {
                for step in -16..=16 {
                    let value = |n: u128| truncate(u128::wrapping_add_signed(first, step * n as i128), BITS);
                    let counted = (0..32).find(|&n| !predicate.holds(value(n), bound, BITS));
                    let solved = steps_until_false(predicate, first, step, bound, BITS);
                    let may_leap =
                        step.abs() > 1 && !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
                    assert!(
                        solved == counted || (may_leap && solved.is_none()),
                        "{predicate:?} {first} {step} {bound}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_widest_counters_do_not_overflow() {
        let greatest = u128::from(u64::MAX);
        assert_eq!(steps_until_false(IntPredicate::Ne, 1, 1, 0, 64), Some(greatest));
        assert_eq!(steps_until_false(IntPredicate::Ugt, greatest, -1, 0, 64), Some(greatest));
        assert_eq!(steps_until_false(IntPredicate::Ule, 0, 1, greatest, 64), None);
    }
}
