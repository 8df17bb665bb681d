//! Unswitches a branch with one side that leaves the loop, on an invariant condition or an invariant part of one.

use super::{Stop, announce, check_exit_values, connect, split};
use crate::analysis::Loop;
use crate::edit::fold_terminator;
use crate::ir::Inst;
use crate::pass::Context;
use crate::pass::words::name;
use crate::passes::loops::unswitch::condition::InvariantBranch;
use crate::passes::loops::unswitch::invariance::invariance_of;
use crate::trace::Explanation;

pub(super) fn unswitch(cx: &mut Context, the_loop: Loop, branch: Inst) -> Result<(), Stop> {
    let (condition, targets) = cx[branch].as_branch().ok_or(Stop::NotInvariant(branch))?;
    let invariance = invariance_of(cx.function(), the_loop, condition).ok_or(Stop::NotInvariant(branch))?;
    let side =
        targets.iter().position(|&target| !the_loop.contains(target)).ok_or(Stop::StaysInLoop(branch))?;
    let block = cx.block_of(branch);
    let exit = targets[side];
    let leaves_on = side == 0;
    check_exit_values(cx, the_loop, block, exit)?;
    let is_whole = invariance.one_sided().is_none();
    if invariance.one_sided() == Some(!leaves_on) {
        return Err(Stop::WrongSide(branch));
    }

    let mut chosen = InvariantBranch::new(cx, the_loop, branch, invariance);
    announce(cx, &chosen, |f| {
        let cause = if is_whole {
            format!("When {} is {leaves_on}", chosen.spell(f))
        } else {
            format!(
                "{} is {leaves_on} as soon as {} is. Then",
                name(f, condition),
                chosen.spell_alternatives(f)
            )
        };
        format!(
            "{cause} the loop leaves for {} before it has done anything, so the branch can move before the loop.",
            name(f, exit)
        )
    });
    if !is_whole {
        chosen.freeze_if_asked(cx, None);
    }
    let (preheaders, exit_targets) = split(cx, &chosen, [exit]);

    let mut sides = [preheaders.entering; 2];
    sides[side] = exit_targets[&exit].block;
    let placed = chosen.place_branch(cx, preheaders.branching, sides);
    connect(cx, placed, &exit_targets);
    if is_whole {
        fold_terminator(&mut cx.edit, block, targets[1 - side]);
    }
    cx.step("unswitch.move-test", |f| {
        let rest =
            if is_whole { "now ends in a jump" } else { "still branches on the rest of the condition" };
        let text = format!(
            "{} now branches on {} once, and skips the loop on {leaves_on}. {} {rest}.",
            name(f, preheaders.branching),
            chosen.spell(f),
            name(f, block)
        );
        Explanation::new("Move the branch before the loop", text).focus([placed, branch])
    });

    chosen.substitute(cx, |block| the_loop.contains(block).then_some(!leaves_on));
    Ok(())
}
