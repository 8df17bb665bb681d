//! Turns the chosen candidate into a branch or switch whose condition is safe to branch on before the loop.

use super::candidates::{Candidate, Kind};
use super::condition::{InvariantBranch, insert_freeze};
use super::invariance::Invariance;
use super::options::ESTIMATE_PROFILE;
use super::{PASS_NAME, inject};
use crate::analysis::{Loop, is_safe_to_branch_on, runs_on_first_iteration};
use crate::edit::{located_at, mark_weights_unknown, set_branch_weights, split_block, with_metadata_of};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::name;
use crate::passes::loops::lcssa::close_loop;
use crate::trace::Explanation;

/// LLVM gives the likely side of a guard this weight, against 1 for the other.
const GUARD_WEIGHT: u64 = (1 << 20) - 1;

/// A branch, and the loop option that keeps the original loop from being chosen for it again.
pub(super) struct Prepared {
    pub branch: InvariantBranch,
    pub once_only: Option<&'static str>,
}

pub(super) fn make_branch(cx: &mut Context, the_loop: Loop, candidate: &Candidate) -> Prepared {
    let header = the_loop.header();
    let (mut chosen, once_only) = match &candidate.kind {
        Kind::Known(invariance) => {
            let once_only =
                matches!(invariance, Invariance::Load { .. }).then_some(super::invariant_load::DONE);
            (InvariantBranch::new(cx, the_loop, candidate.inst, invariance.clone()), once_only)
        }
        &Kind::Injectable(bounds) => {
            let branch = inject::apply(cx, the_loop, candidate.inst, bounds);
            let invariance = Invariance::Whole(cx[branch].operands[0]);
            let injected =
                cx.with_loop(header, |cx, grown| InvariantBranch::new(cx, grown, branch, invariance));
            (injected, Some(inject::DONE))
        }
    };
    let preheader = Some(chosen.preheader);
    if cx[chosen.inst].opcode == Opcode::Select {
        chosen.freeze(cx, preheader);
        chosen.inst = select_to_branch(cx, the_loop, &chosen);
        return Prepared { branch: chosen, once_only };
    }
    if cx[chosen.inst].opcode == Opcode::Call {
        chosen.inst = guard_to_branch(cx, header, chosen.inst);
    }
    let was_sure_to_branch = chosen.invariance.one_sided().is_none() && is_sure_to_run(cx, &chosen);
    if !was_sure_to_branch {
        chosen.freeze_if_asked(cx, preheader);
    }
    Prepared { branch: chosen, once_only }
}

pub(super) fn is_sure_to_run(cx: &mut Context, chosen: &InvariantBranch) -> bool {
    cx.with_loop(chosen.header, |cx, the_loop| {
        runs_on_first_iteration(cx.function(), &cx.dom(), the_loop, chosen.inst)
    })
}

fn select_to_branch(cx: &mut Context, the_loop: Loop, chosen: &InvariantBranch) -> Inst {
    let select = chosen.inst;
    // A select on poison only gives poison, but a branch on it is undefined.
    for (&value, &frozen) in &chosen.frozen {
        for user in cx.users(value).filter(|&user| the_loop.contains(cx.block_of(user))).collect::<Vec<_>>() {
            cx.edit.replace_operand(user, value, frozen);
        }
    }
    let [mut condition, if_true, if_false] = cx[select].operands[..] else {
        unreachable!("a select has three operands")
    };
    let is_doubtful = chosen.invariance.one_sided().is_some()
        && !is_safe_to_branch_on(cx.function(), &cx.dom(), condition, select);
    if is_doubtful {
        condition = insert_freeze(cx, At::Before(select), condition);
    }

    let head = cx.block_of(select);
    let tail = split_block(&mut cx.edit, select, NewName::Unnamed);
    let taken = cx.edit.insert_block(BlockAt::Before(tail), NewName::Unnamed);
    cx.edit.insert(At::EndOf(taken), NewName::Unnamed, located_at(Instruction::jump(tail), &cx[select]));
    let branch = with_metadata_of(
        Instruction::branch(condition, taken, tail),
        &cx[select],
        &[MetadataKind::DBG, MetadataKind::PROF],
    );
    let jump = cx.terminator(head);
    cx.edit.update(jump, |jump| *jump = branch);
    let phi = located_at(Instruction::phi(cx[select].ty, [(if_true, taken), (if_false, head)]), &cx[select]);
    let phi = cx.edit.insert(cx.start_of(tail), NewName::Text("unswitched.select"), phi);
    cx.edit.replace(select, phi.into());
    cx.step("unswitch.select-to-branch", |f| {
        let mut text = format!(
            "Unswitching needs edges to choose between, so the select {} becomes a branch on {} and the phi {}.",
            name(f, select),
            name(f, condition),
            name(f, phi)
        );
        if is_doubtful {
            text += " The condition is frozen, since its varying part might be poison; LLVM 22 omits that.";
        }
        Explanation::new("Turn the select into a branch", text).focus([jump, phi])
    });
    jump
}

fn guard_to_branch(cx: &mut Context, header: Block, guard: Inst) -> Inst {
    let head = cx.block_of(guard);
    let condition = cx[guard].operands[0];
    let guarded = split_block(&mut cx.edit, guard, NewName::Text("guarded"));
    let failing = cx.edit.insert_block(BlockAt::Before(guarded), NewName::Text("deopt"));
    cx.edit.move_inst(guard, At::EndOf(failing));
    cx.edit.set_operand(guard, 0, Constant::FALSE);
    let end = located_at(Instruction::new(Opcode::Unreachable, Type::VOID, []), &cx[guard]);
    cx.edit.insert(At::EndOf(failing), NewName::Unnamed, end);
    let branch = cx.terminator(head);
    cx.edit.update(branch, |jump| *jump = located_at(Instruction::branch(condition, guarded, failing), jump));
    if cx.is_on(&ESTIMATE_PROFILE) {
        set_branch_weights(&mut cx.edit, branch, &[GUARD_WEIGHT, 1]);
    } else {
        mark_weights_unknown(&mut cx.edit, branch, PASS_NAME);
    }
    cx.step("unswitch.guard-to-branch", |f| {
        let text = format!("A guard leaves the function when {} is false. Spell that as a branch to {}, where the guard always fails.", name(f, condition), name(f, failing));
        Explanation::new("Turn the guard into a branch", text).focus([branch, guard])
    });
    // The guard's other operands are now used outside the loops around it.
    for around in cx.loops().around(header) {
        close_loop(cx, around);
    }
    branch
}
