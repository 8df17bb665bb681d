//! Merges two branches that share a target, and drops the edges that lead to `unreachable`.

use crate::analysis::{is_speculatable, memory_access, only};
use crate::edit::{
    BranchPair, fold_terminator, has_loop_options, merge_branches, narrow_terminator, remove_if_dead, switch,
};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::name;
use crate::trace::Explanation;

/// Besides the second condition, this many instructions may run where they did not before.
const MAX_SPECULATED: usize = 1;

pub(super) fn merge(cx: &mut Context, block: Block) -> bool {
    let f = cx.function();
    let Some(pair) = BranchPair::ending_at(&f, block) else { return false };
    let work: Vec<Inst> =
        f.insts(block).take(MAX_SPECULATED + 3).filter(|&it| !f.opcode(it).is_terminator()).collect();
    let is_harmless = |&inst: &Inst| {
        is_speculatable(f, inst)
            && memory_access(f, inst).is_empty()
            && f.opcode(inst) != Opcode::Call
            && f.users(inst).all(|user| f.block_of(user) == block)
    };
    // One branch cannot carry the options of two loops.
    let has_options = |block| has_loop_options(f, f.terminator(block));
    if work.len() > MAX_SPECULATED + 1
        || !work.iter().all(is_harmless)
        || f.has_address_taken(block)
        || f.has_attr(Attr::PresplitCoroutine)
        || f.successors(block).any(|to| to == block)
        || has_options(pair.before) && has_options(block)
    {
        return false;
    }
    let dom = cx.dom();
    if !dom.is_reachable(block) {
        return false;
    }
    let both = merge_branches(&mut cx.edit, &dom, pair);
    cx.step("simplifycfg.merge-conditions", |f| {
        let text = format!(
            "{} and {} each tested whether to go to {}, and the second test is cheap and safe. One branch on {} now does both.",
            name(f, pair.before),
            name(f, block),
            name(f, pair.common),
            name(f, both)
        );
        Explanation::new("Merge two conditions", text).focus([both, f.terminator(pair.before)])
    });
    true
}

/// Takes the edges to a block that starts with `unreachable` out of the branch or switch of `block`.
pub(super) fn avoid_unreachable(cx: &mut Context, block: Block) -> bool {
    let branch = cx.terminator(block);
    let is_dead_end = |to: Block| cx.opcode(cx.first_non_phi(to)) == Opcode::Unreachable;
    let is_conditional = cx[branch].as_branch().is_some() || cx.opcode(branch) == Opcode::Switch;
    let Some(dead_end) = cx.successors(block).find(|&to| is_conditional && is_dead_end(to)) else {
        return false;
    };
    let condition = cx[branch].operands[0];
    let others: Vec<Block> = cx.successors(block).filter(|&to| !is_dead_end(to)).collect();
    if let Some(target) = only(others.iter().copied()) {
        fold_terminator(&mut cx.edit, block, target);
        remove_if_dead(&mut cx.edit, condition);
    } else if let [first, _] = others[..] {
        // With two targets left, the first can be the default, and then a branch will do.
        let cases = Vec::from_iter(cx[branch].cases().filter(|&(_, to)| !is_dead_end(to)));
        let default = cx.successors(block).next().filter(|&to| !is_dead_end(to));
        let kept = &cases[usize::from(default.is_none())..];
        narrow_terminator(
            &mut cx.edit,
            block,
            switch(condition, default.unwrap_or(first), kept.iter().copied()),
        );
    } else {
        return false;
    }
    cx.step("simplifycfg.avoid-unreachable", |f| {
        let text = format!(
            "To reach {} is undefined behavior, so {} may be taken never to go there.",
            name(f, dead_end),
            name(f, block)
        );
        Explanation::new("Drop an edge to unreachable", text).focus([branch]).focus([dead_end])
    });
    true
}
