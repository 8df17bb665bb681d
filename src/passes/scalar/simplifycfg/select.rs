//! Turns a small diamond or triangle into straight code: both sides are computed, and selects pick the results.

use crate::analysis::{CostModel, Measure, is_speculatable, only, suspends_coroutine};
use crate::edit::{
    fold_terminator, forget_variables, hoist, remove_blocks, remove_if_dead, rename_incoming,
    with_metadata_of,
};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{agree, name, names};
use crate::trace::Explanation;

/// These limit the speculated work and the number of selects that removing one branch is worth.
const MAX_SPECULATED_COST: i64 = 4;
const MAX_SELECTS: usize = 3;

struct Diamond {
    condition: Value,
    /// The blocks from which the true side and the false side enter the join. In a triangle, one is the head, which
    /// holds the branch.
    sides: [Block; 2],
    join: Block,
}

pub(super) fn run(cx: &mut Context, head: Block) {
    let Some(Diamond { condition, sides, join }) = diamond_at(cx.function(), head) else { return };
    let arms = || sides.into_iter().filter(|&side| side != head);
    let f = cx.function();
    let branch = cx.terminator(head);
    let work: Vec<Inst> =
        arms().flat_map(|arm| f.body.insts(arm)).filter(|&inst| !f[inst].opcode.is_terminator()).collect();
    let cost: i64 = work.iter().map(|&inst| CostModel::new(f, Measure::SizeAndLatency).of(inst).max(1)).sum();
    let choices = f
        .phis(join)
        .filter_map(|phi| Some((phi, [f[phi].incoming_from(sides[0])?, f[phi].incoming_from(sides[1])?])));
    let choices: Vec<(Inst, [Value; 2])> = choices.filter(|(_, [yes, no])| yes != no).collect();
    if cost > MAX_SPECULATED_COST
        || choices.len() > MAX_SELECTS
        || !work.iter().all(|&inst| is_speculatable(f, inst))
        // On the path by which a coroutine suspends, its frame may be gone already.
        || f.has_attr(Attr::PresplitCoroutine) && f.insts(head).any(|inst| suspends_coroutine(f, inst))
    {
        return;
    }

    for &inst in work.iter() {
        hoist(&mut cx.edit, inst, head, true);
    }
    let mut selects = Vec::new();
    for (phi, [yes, no]) in choices {
        let select = Instruction::new(Opcode::Select, cx[phi].ty, [condition, yes, no]);
        let select = with_metadata_of(select, &cx[branch], &[MetadataKind::DBG, MetadataKind::PROF]);
        let select = cx.edit.insert(At::Before(branch), NewName::After(phi.into(), ".select"), select);
        cx.edit.retain_incoming(phi, |from| from != sides[0]);
        cx.edit.add_incoming(phi, select.into(), sides[0]);
        selects.push(select);
    }
    let at = cx.after_phis(join);
    forget_variables(&mut cx.edit, arms(), at);
    // All phis now get the right value from the true side, so the head takes that side's place.
    let emptied = arms().collect();
    fold_terminator(&mut cx.edit, head, if sides[0] == head { join } else { sides[0] });
    cx.edit.set_operand(branch, 0, join);
    rename_incoming(&mut cx.edit, join, sides[0], head);
    remove_blocks(&mut cx.edit, &emptied);
    remove_if_dead(&mut cx.edit, condition);
    cx.step("simplifycfg.make-select", |f| {
        let mut text = format!(
            "Both paths out of {} meet again in {}, and neither does anything costly or unsafe.",
            name(f, head),
            name(f, join)
        );
        if !work.is_empty() {
            text += &format!(
                " {} {} computed either way.",
                names(f, work.iter().copied()),
                agree(work.len(), "is", "are")
            );
        }
        if !selects.is_empty() {
            text += &format!(
                " {} {} what the branch did.",
                names(f, selects.iter().copied()),
                agree(selects.len(), "picks", "pick")
            );
        }
        let title =
            if selects.is_empty() { "Remove a needless branch" } else { "Turn a branch into a select" };
        Explanation::new(title, text)
            .focus(work.iter().chain(&selects).copied())
            .focus(emptied.iter().copied())
    });
}

fn diamond_at(f: Function, head: Block) -> Option<Diamond> {
    let (condition, [yes, no]) = f[f.terminator(head)].as_branch()?;
    let leads_to = |arm: Block| {
        let is_arm =
            only(f.predecessors(arm)).is_some() && f.phis(arm).next().is_none() && !f.has_address_taken(arm);
        f[f.terminator(arm)].as_jump().filter(|_| is_arm)
    };
    let (sides, join) = match (leads_to(yes), leads_to(no)) {
        (Some(join), other) if other == Some(join) => ([yes, no], join),
        (Some(join), _) if join == no => ([yes, head], join),
        (_, Some(join)) if join == yes => ([head, no], join),
        _ => return None,
    };
    (yes != no && join != head).then_some(Diamond { condition, sides, join })
}
