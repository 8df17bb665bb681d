//! Removes a counter that only the loop's test still needs, by testing a variable of its family instead.
//!
//! `i < n` and `12 × i < 12 × n` agree only if neither product overflows. So all the values must be known.

use super::family::Reduced;
use crate::analysis::{Induction, Loop, OrderedSet, TripCount, trip_count};
use crate::edit::{located_at, wrapped_integer};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, spelt};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub fn retire(cx: &mut Context, the_loop: Loop, counter: Induction, relatives: &[&Reduced]) {
    let Induction { phi, next, .. } = counter;
    let users = cx.users(phi).chain(cx.users(next)).filter(|&user| user != phi && user != next);
    match Vec::from_iter(users.collect::<OrderedSet<_>>())[..] {
        _ if relatives.is_empty() => return,
        [] => {}
        [compare] if cx.opcode(compare) == Opcode::ICmp => {
            if !replace_test(cx, the_loop, counter, compare, relatives) {
                return cx.decide(|f| {
                    let text = format!(
                        "Only `{}` still needs {}, but it stays. Testing a multiple is safe only if that cannot overflow, \
                         and the constants here do not show that.",
                        spelt(f, compare),
                        name(f, phi)
                    );
                    Decision::new(Subject::Instruction(compare), Verdict::LeftAlone, "strength.may-overflow", text)
                });
            }
        }
        _ => return,
    }
    cx.edit.remove(phi);
    cx.edit.remove(next);
    cx.step("strength.remove-counter", |f| {
        let text = format!("{} is only used to compute its own next value, so both go.", name(f, phi));
        Explanation::new("Remove the old counter", text).focus([phi, next])
    });
}

fn replace_test(
    cx: &mut Context,
    the_loop: Loop,
    counter: Induction,
    compare: Inst,
    relatives: &[&Reduced],
) -> bool {
    let f = cx.function();
    let Some(trips) = trip_count(f, &cx.dom(), the_loop).filter(|it| it.compare == compare) else {
        return false;
    };
    let test_of = |relative: &&Reduced| Some((relative.phi, equivalent_test(f, trips, relative)?));
    let Some((phi, (predicate, bound))) = relatives.iter().find_map(test_of) else { return false };
    let ty = cx[phi].ty;
    let limit = wrapped_integer(cx.edit.module, ty, bound as u128);
    let test = located_at(Instruction::icmp(predicate, phi.into(), limit), &cx[compare]);
    cx.edit.update(compare, |instruction| *instruction = test);
    cx.step("strength.replace-test", |f| {
        let text = format!(
            "Only the test still needs {}. It can compare {} with {bound} instead, since the loop's bounds are constants \
             and none of its values overflows.",
            name(f, counter.phi),
            name(f, phi)
        );
        Explanation::new("Replace the test", text).focus([compare, phi])
    });
    true
}

/// Gives the predicate and the bound with which a test of `relative` agrees with the loop's, on every iteration.
fn equivalent_test(f: Function, trips: TripCount, relative: &Reduced) -> Option<(IntPredicate, i128)> {
    use IntPredicate::*;
    let TripCount { counter, compare, count, .. } = trips;
    let Payload::ICmp(predicate) = f[compare].payload else { return None };
    let (compared, predicate, bound) = match f[compare].operands[..] {
        [compared, bound] if bound.is_const() => (compared, predicate, f.signed_int(bound)?),
        [bound, compared] => (compared, predicate.swapped(), f.signed_int(bound)?),
        _ => return None,
    };
    // From here on the arithmetic is that of mathematics, so each value must be seen to fit the type.
    let width = relative.triple.factor.width;
    let fits = |number: &i128| sign_extend(truncate(*number as u128, width), width) == *number;
    let ahead = if compared == counter.next.into() { counter.step } else { 0 };
    let first = f.signed_int(counter.start)?;
    let last = counter.step.checked_mul(i128::try_from(count - 1).ok()?)?.checked_add(first).filter(fits)?;
    let tested = [first + ahead, last + ahead, bound];
    let signed = match predicate {
        Ult | Ule | Ugt | Uge if tested.iter().any(|&number| number < 0) => return None,
        Ult => Slt,
        Ule => Sle,
        Ugt => Sgt,
        Uge => Sge,
        other => other,
    };
    let factor = relative.triple.factor.as_constant().filter(|&factor| factor != 0)?;
    let offset = relative.triple.offset.as_constant()?;
    let image = |number: i128| factor.checked_mul(number)?.checked_add(offset).filter(fits);
    let is_safe = tested.iter().all(fits) && image(first).is_some() && image(last).is_some();
    let predicate = if factor < 0 { signed.swapped() } else { signed };
    Some((predicate, image(bound - ahead).filter(|_| is_safe)?))
}
