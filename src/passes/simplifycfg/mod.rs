//! Tidies the control-flow graph by five local rules, until none applies. Each opens the way for the others.
//!
//! ```text
//! entry: br %c, %yes, %no
//! yes:   br %join                        entry: %r = select %c, 1, 2
//! no:    br %join                   →           ret %r
//! join:  %r = phi [1, %yes], [2, %no]
//!        ret %r
//! ```

mod bypass;
mod select;

use super::PassOption;
use super::context::Context;
use super::words::{agree, name, names};
use crate::analysis::{Loop, OrderedSet};
use crate::edit::{merge_into_predecessor, remove_blocks, remove_if_dead, simplify_terminator, sole_jump_to};
use crate::ir::Block;
use crate::trace::{Ruling, Story, Subject, Verdict};

const FOLD: PassOption =
    PassOption::parameter("fold-branches", true, "Turn a test whose outcome is settled into a jump.");
const PRUNE: PassOption =
    PassOption::parameter("remove-unreachable", true, "Remove the blocks that nothing leads to.");
const MERGE: PassOption =
    PassOption::parameter("merge-blocks", true, "Join two blocks that always run one after the other.");
const BYPASS: PassOption =
    PassOption::parameter("remove-empty", true, "Lead past a block that only jumps on.");
const SELECT: PassOption =
    PassOption::parameter("speculate-blocks", true, "Turn a small diamond or triangle into selects.");
pub(super) const OPTIONS: &[&PassOption] = &[&FOLD, &PRUNE, &MERGE, &BYPASS, &SELECT];

pub(super) fn run(cx: &mut Context) {
    let edits_at_start = cx.edit_count();
    loop {
        let edits_before = cx.edit_count();
        if cx.is_on(&PRUNE) {
            remove_unreachable(cx);
        }
        let (dom, headers) = (cx.dom(), cx.loops().inner_first().map(Loop::header).collect());
        for &block in dom.reverse_postorder() {
            simplify(cx, block, &headers);
        }
        if cx.edit_count() == edits_before {
            break;
        }
    }
    if cx.edit_count() == edits_at_start {
        cx.decide(|f| {
            let text = format!("No rule that is switched on fits {}: each block is reached, has work to do, and follows a real fork or join.", f.label());
            Ruling::new(Subject::Function, Verdict::LeftAlone, "simplifycfg.nothing", text)
        });
    }
}

fn simplify(cx: &mut Context, block: Block, loop_headers: &OrderedSet<Block>) {
    if !cx.has_block(block) {
        return;
    }
    let has_folded = cx.is_on(&FOLD) && fold_branch(cx, block);
    let is_gone =
        cx.is_on(&MERGE) && merge(cx, block) || cx.is_on(&BYPASS) && bypass::run(cx, block, loop_headers);
    if !has_folded && !is_gone && cx.is_on(&SELECT) {
        select::run(cx, block);
    }
}

pub(super) fn remove_unreachable(cx: &mut Context) {
    let dom = cx.dom();
    let dead = cx.blocks().filter(|&block| !dom.is_reachable(block)).collect();
    let removed = remove_blocks(&mut cx.edit, &dead);
    if !removed.is_empty() {
        cx.step("simplifycfg.remove-unreachable", |f| {
            let text = format!(
                "No path from the entry leads to {}, so {}.",
                names(f, removed.iter().copied()),
                agree(removed.len(), "it goes", "they go")
            );
            Story::new("Remove unreachable blocks", text).focus(removed.iter().copied())
        });
    }
}

fn fold_branch(cx: &mut Context, block: Block) -> bool {
    let test = cx.terminator(block);
    let Some(&condition) = cx[test].operands.first() else { return false };
    if !simplify_terminator(&mut cx.edit, block) {
        return false;
    }
    remove_if_dead(&mut cx.edit, condition);
    cx.step("simplifycfg.fold-branch", |f| {
        let text = match f[test].as_jump() {
            Some(to) if condition.is_const() => format!(
                "{} tests the constant {}, so it always goes to {}.",
                name(f, block),
                name(f, condition),
                name(f, to)
            ),
            Some(to) => format!(
                "Every way out of {} leads to {}, so there is nothing to test.",
                name(f, block),
                name(f, to)
            ),
            None => format!(
                "The switch in {} needs no case that leads to its default, and with one case it is a branch.",
                name(f, block)
            ),
        };
        Story::new("Fold a test", text).focus([test])
    });
    true
}

fn merge(cx: &mut Context, block: Block) -> bool {
    let Some(first) = sole_jump_to(cx.function(), block) else { return false };
    merge_into_predecessor(&mut cx.edit, first, block);
    cx.step("simplifycfg.merge-blocks", |f| {
        let text = format!(
            "{} always goes on to {}, and nothing else leads there. They are one block.",
            name(f, first),
            name(f, block)
        );
        Story::new("Merge two blocks", text).focus([first, block])
    });
    true
}
