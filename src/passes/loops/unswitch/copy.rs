//! Non-trivial unswitching makes one version of the loop for each outcome of the branch.

use super::condition::{InvariantBranch, Preheaders};
use super::explain;
use super::invariance::Invariance;
use super::nest::Nest;
use super::options::DROP_IMPLICIT_NULL_CHECKS;
use super::prepare::{Prepared, is_sure_to_run};
use super::version::{Version, entries};
use crate::analysis::{OrderedMap, OrderedSet, closure, unanimous};
use crate::edit::{
    Copies, add_loop_option, clone_blocks, fold_terminator, forget_values_outside, located_by_next,
    remove_blocks, remove_if_dead, split_off_phis,
};
use crate::ir::*;
use crate::pass::{Context, LoopVisit};

pub(super) fn unswitch(cx: &mut Context, prepared: &Prepared, visit: &mut LoopVisit) {
    let branch = &prepared.branch;
    let nest = Nest::before(cx, branch.header);
    let keeps_null_check = !cx.is_on(&DROP_IMPLICIT_NULL_CHECKS) && is_sure_to_run(cx, branch);
    let mut versions = plan_versions(cx, branch);
    let loop_blocks = cx.with_loop(branch.header, |_, the_loop| the_loop.blocks().to_vec());

    let preheaders = branch.split_preheader(cx);
    let exits = split_exits(cx, branch.header, &mut versions);
    cx.step("unswitch.split", |f| explain::split(f, preheaders, exits.iter().copied()));

    for index in 0..versions.len() {
        let own_exits = versions[index].joins.keys().copied();
        let blocks: Vec<Block> =
            [preheaders.entering].into_iter().chain(loop_blocks.iter().copied()).chain(own_exits).collect();
        versions[index].copies = clone_loop(cx, &blocks, &versions[index]);
        cx.step("unswitch.clone-loop", |f| explain::cloned(f, branch, preheaders, &versions[..=index]));
    }

    let mut merges = Vec::new();
    for version in &versions {
        merges.extend(merge_exit_values(cx, version));
    }
    if !merges.is_empty() {
        cx.step("unswitch.merge-exits", |f| explain::merged(f, branch, preheaders, &versions, &merges));
    }

    forget_values_outside(&mut cx.edit, &loop_blocks);
    let placed = place_before_loop(cx, branch, preheaders, &versions);
    // In the loop this was a null check that hardly ever failed. Here it also runs where that one did not.
    if !keeps_null_check {
        cx.edit.set_metadata(placed, MetadataKind::MAKE_IMPLICIT, None);
    }
    cx.step("unswitch.place-test", |f| explain::placed(f, branch, placed));

    for version in &versions {
        let copy = version.copies.value(branch.inst).as_inst().expect("the branch was copied");
        let condition = cx[copy].operands[0];
        let foreign = version.foreign.iter().map(|&block| version.copies.block(block)).collect();
        let dead = fold_branch(cx, copy, version.copies.block(version.side), &foreign);
        remove_if_dead(&mut cx.edit, condition);
        cx.step("unswitch.delete-dead", |f| explain::folded(f, branch, placed, Some(version), copy, &dead));
    }
    if branch.invariance.one_sided().is_none() {
        let dead = fold_branch(cx, branch.inst, kept_side(cx, branch), &OrderedSet::default());
        cx.step("unswitch.delete-dead", |f| explain::folded(f, branch, placed, None, branch.inst, &dead));
    }

    if cx[placed].opcode == Opcode::Br {
        substitute_constants(cx, branch, preheaders, &versions[0]);
    }

    let copies: Vec<&Copies> = versions.iter().map(|version| &version.copies).collect();
    if let Some(option) = prepared.once_only {
        cx.with_loop(branch.header, |cx, original| add_loop_option(&mut cx.edit, original, option));
    }
    for new_loop in nest.repair(cx, &copies, prepared.once_only).into_iter().rev() {
        cx.with_loop(new_loop, |_, new_loop| visit.add_nest(new_loop));
    }
    if prepared.once_only.is_none() {
        visit.revisit();
    }
}

/// Returns the successor that the original loop keeps: a switch's default, the false side of a branch, or the side that
/// is not known.
fn kept_side(body: &Body, branch: &InvariantBranch) -> Block {
    let is_second = body[branch.inst].opcode == Opcode::Br && branch.invariance.one_sided().unwrap_or(true);
    body[branch.inst].blocks().nth(is_second.into()).expect("a branch has two sides")
}

/// Plans a version for each successor but the one that the original keeps.
fn plan_versions(cx: &Context, branch: &InvariantBranch) -> Vec<Version> {
    let dom = cx.dom();
    let block = cx.block_of(branch.inst);
    let sides: OrderedSet<Block> = cx.successors(block).collect();
    let kept = kept_side(cx, branch);
    let loops = cx.loops();
    let the_loop = loops.with_header(branch.header).expect("the branch is in a loop");
    let exits = the_loop.exits(cx);
    let mut near: Vec<Block> = the_loop.blocks().iter().chain(&exits).copied().collect();
    near.order_by_key(|&block| dom.preorder_place(block));
    // In preorder, the blocks that one block dominates follow it without a gap.
    let private = |side: Block| -> Vec<Block> {
        if !dom.is_only_entered_from(cx, side, block) {
            return Vec::new();
        }
        let start = near.partition_point(|&other| dom.preorder_place(other) < dom.preorder_place(side));
        near[start..].iter().copied().take_while(|&other| dom.dominates(side, other)).collect()
    };
    let private: Vec<(Block, Vec<Block>)> = sides.iter().map(|&side| (side, private(side))).collect();
    let version = |&side: &Block| {
        let of_others = private.iter().filter(|(other, _)| *other != side);
        let foreign = of_others.flat_map(|(_, blocks)| blocks).copied().collect();
        Version { side, foreign, joins: OrderedMap::default(), copies: Copies::default() }
    };
    sides.iter().filter(|&&side| side != kept).map(version).collect()
}

/// Splits each exit's phis off from the rest of it, once for each version that can get there, since only the phis need
/// copying. Returns the blocks that the loop now exits to.
fn split_exits(cx: &mut Context, header: Block, versions: &mut [Version]) -> Vec<Block> {
    let mut heads = Vec::new();
    for exit in cx.with_loop(header, |cx, the_loop| the_loop.exits(cx)) {
        let mut head = exit;
        let mut joins = Vec::new();
        for version in versions.iter_mut().filter(|version| !version.foreign.contains(&exit)) {
            joins.push((version, head));
            head = split_off_phis(&mut cx.edit, head, NewName::Suffixed(head.into(), ".split"));
        }
        if head != exit {
            heads.push(head);
        }
        for (version, join) in joins {
            version.joins.insert(head, join);
        }
        // The branch may lead straight to this exit.
        for version in versions.iter_mut().filter(|version| version.side == exit) {
            version.side = head;
        }
    }
    heads
}

fn clone_loop(cx: &mut Context, blocks: &[Block], version: &Version) -> Copies {
    let copies = clone_blocks(&mut cx.edit, blocks, BlockAt::Before(blocks[0]), ".us");
    for (&exit, &join) in &version.joins {
        cx.edit.set_operand(cx.terminator(copies.block(exit)), 0, join);
    }
    copies
}

/// Adds a phi where the versions join for each value that leaves the loop, since it may now come from either.
fn merge_exit_values(cx: &mut Context, version: &Version) -> Vec<Inst> {
    let mut merges = Vec::new();
    for (&exit, &join) in &version.joins {
        let exit_copy = version.copies.block(exit);
        let from_original =
            cx.predecessors(join).find(|&from| from != exit_copy).expect("the original gets there too");
        for value in cx.insts(exit).filter(|&inst| inst != cx.terminator(exit)).collect::<Vec<_>>() {
            let at = cx.after_phis(join);
            let merge = located_by_next(cx, Instruction::phi(cx[value].ty, []), at);
            let merge = cx.edit.insert(at, NewName::Text(".us-phi"), merge);
            cx.edit.replace_all_uses(value.into(), merge.into());
            cx.edit.add_incoming(merge, value.into(), from_original);
            cx.edit.add_incoming(merge, version.copies.value(value), exit_copy);
            merges.push(merge);
        }
    }
    merges
}

fn place_before_loop(
    cx: &mut Context,
    branch: &InvariantBranch,
    preheaders: Preheaders,
    versions: &[Version],
) -> Inst {
    let entries = entries(cx, branch, preheaders, versions);
    let placed = match branch.invariance {
        Invariance::Whole(value) if cx[branch.inst].opcode == Opcode::Switch => {
            let cases = cx[branch.inst]
                .cases()
                .zip(&entries[1..])
                .flat_map(|((case, _), &entry)| [case, entry.into()]);
            let operands = [branch.safe(value), entries[0].into()].into_iter().chain(cases).collect();
            branch.place(cx, preheaders.branching, operands)
        }
        _ => branch.place_branch(cx, preheaders.branching, [entries[0], entries[1]]),
    };
    // The branch no longer runs where its source line does.
    cx.edit.set_metadata(placed, MetadataKind::DBG, None);
    placed
}

/// Folds one version's branch into a jump to `side`, and deletes the blocks that become unreachable.
///
/// A phi that this leaves with one value is replaced by it, except for the loss of an edge from `foreign`
/// blocks. LLVM never copies those and so keeps such phis, which decides what is invariant later.
fn fold_branch(
    cx: &mut Context,
    branch: Inst,
    side: Block,
    foreign: &OrderedSet<Block>,
) -> OrderedSet<Block> {
    let block = cx.block_of(branch);
    let sides: Vec<Block> = cx.successors(block).collect();
    fold_terminator(&mut cx.edit, block, side);
    let dom = cx.dom();
    let is_dead = |block: &Block| !dom.is_reachable(*block);
    let body: &Body = cx;
    let mut dead = closure(sides.into_iter().filter(is_dead), |block| body.successors(block).filter(is_dead));
    // Code that was unreachable all along may branch into what has just died, and then has to go with it.
    dead = closure(dead, |block| body.predecessors(block).chain(body.successors(block).filter(is_dead)));
    let losing =
        dead.iter().filter(|block| !foreign.contains(*block)).flat_map(|&block| cx.successors(block));
    let losing: OrderedSet<Block> = losing.filter(|block| !is_dead(block)).collect();
    remove_blocks(&mut cx.edit, &dead);
    for phi in losing.into_iter().flat_map(|block| cx.phis(block)).collect::<Vec<_>>() {
        if let Some(value) =
            unanimous(cx[phi].incoming().map(|(value, _)| value).filter(|&value| value != phi.into()))
        {
            cx.edit.replace(phi, value);
        }
    }
    dead
}

fn substitute_constants(cx: &mut Context, branch: &InvariantBranch, preheaders: Preheaders, copy: &Version) {
    let dom = cx.dom();
    let in_copy = branch.invariance.one_sided().unwrap_or(true);
    // Of several leaves, the copy knows only that one of them decided, not which.
    let copy_knows = branch.invariance.values().len() == 1;
    branch.substitute(cx, |block| match block {
        _ if !dom.is_reachable(block) => None,
        _ if dom.dominates(preheaders.entering, block) => Some(!in_copy),
        _ => (copy_knows && dom.dominates(copy.copies.block(preheaders.entering), block)).then_some(in_copy),
    });
}
