//! Unswitches a switch on an invariant value: the cases that leave the loop move to a new switch before it.

use super::{Stop, announce, check_exit_values, connect, split};
use crate::analysis::{Loop, OrderedSet, branch_weights, unanimous};
use crate::edit::{fold_terminator, narrow_terminator, set_branch_weights};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::passes::loops::unswitch::condition::InvariantBranch;
use crate::passes::loops::unswitch::invariance::Invariance;
use crate::trace::Explanation;

/// A case, or with no value the default.
#[derive(Clone, Copy)]
struct Arm {
    value: Option<Value>,
    target: Block,
    weight: u64,
}

pub(super) fn unswitch(cx: &mut Context, the_loop: Loop, switch: Inst) -> Result<(), Stop> {
    let block = cx.block_of(switch);
    let condition = cx[switch].operands[0];
    if condition.is_const() || !the_loop.is_invariant(cx, condition) {
        return Err(Stop::NotInvariant(switch));
    }
    // An exit that only says `unreachable` may be what an earlier unswitch left of a case.
    let can_move = |&to: &Block| {
        !the_loop.contains(to)
            && cx[cx.first_non_phi(to)].opcode != Opcode::Unreachable
            && check_exit_values(cx, the_loop, block, to).is_ok()
    };
    let exits: OrderedSet<Block> = cx.successors(block).filter(can_move).collect();
    if exits.is_empty() {
        return Err(Stop::StaysInLoop(switch));
    }
    let arms = arms_of(cx.function(), switch);
    let mut staying = arms.clone();
    // LLVM fills each gap with the last case. That order picks the new default, below.
    for index in (1..arms.len()).rev().filter(|&index| exits.contains(&arms[index].target)) {
        staying.swap_remove(index);
    }

    let chosen = InvariantBranch::new(cx, the_loop, switch, Invariance::Whole(condition));
    announce(cx, &chosen, |f| {
        let exits = names(f, exits.iter().copied());
        format!(
            "For some values of {}, the loop leaves for {exits} before it has done anything, so those cases can move before the loop.",
            name(f, condition)
        )
    });
    let (preheaders, exit_targets) = split(cx, &chosen, exits.iter().copied());

    let redirect = |arm: &Arm| Arm {
        target: exit_targets.get(&arm.target).map_or(preheaders.entering, |exit_target| exit_target.block),
        ..*arm
    };
    let mut outer: Vec<Arm> =
        arms.iter().filter(|arm| arm.value.is_none() || exits.contains(&arm.target)).map(redirect).collect();
    if exits.contains(&arms[0].target) {
        // The default leaves, so the cases that stay must be named; inside, the last of them can be the default.
        outer.extend(staying[1..].iter().map(redirect));
        staying.swap_remove(0);
        staying[0].value = None;
    } else {
        outer[0].weight = staying.iter().map(|arm| arm.weight).sum();
    }

    let placed = chosen.place(cx, preheaders.branching, operands(condition, &outer));
    set_weights(cx, placed, &outer);
    connect(cx, placed, &exit_targets);
    match unanimous(staying.iter().map(|arm| arm.target)) {
        Some(target) => fold_terminator(&mut cx.edit, block, target),
        None => {
            narrow_terminator(
                &mut cx.edit,
                block,
                Instruction::new(Opcode::Switch, Type::VOID, operands(condition, &staying)),
            );
            set_weights(cx, switch, &staying);
        }
    }
    cx.step("unswitch.move-test", |f| {
        let rest = if f[switch].opcode == Opcode::Br {
            "All others go to one block, so its switch is now a jump"
        } else {
            "Its switch keeps the others"
        };
        let text = format!(
            "A new switch in {} takes the cases that leave from {}. {rest}.",
            name(f, preheaders.branching),
            name(f, block)
        );
        Explanation::new("Move the exiting cases before the loop", text).focus([placed, switch])
    });
    Ok(())
}

/// Lists the arms of `switch`, with the default first.
fn arms_of(f: Function, switch: Inst) -> Vec<Arm> {
    let weights = branch_weights(f, switch).unwrap_or_default().into_iter().chain(std::iter::repeat(0));
    let values = [None].into_iter().chain(f[switch].cases().map(|(value, _)| Some(value)));
    values
        .zip(f[switch].blocks())
        .zip(weights)
        .map(|((value, target), weight)| Arm { value, target, weight })
        .collect()
}

fn operands(condition: Value, arms: &[Arm]) -> Operands {
    let mut operands = Operands::from_iter([condition]);
    for arm in arms {
        operands.extend(arm.value);
        operands.push(arm.target.into());
    }
    operands
}

fn set_weights(cx: &mut Context, switch: Inst, arms: &[Arm]) {
    set_branch_weights(&mut cx.edit, switch, &arms.iter().map(|arm| arm.weight).collect::<Vec<_>>());
}
