//! Imitates the orders in which LLVM happens to keep calls and blocks, where they show in the result.

use super::Inliner;
use super::attempt::Attempt;
use crate::analysis::{DomTree, OrderedSet, Site};
use crate::ir::{Block, Sort};

/// Lists the attempt's calls in the order in which LLVM judges them.
///
/// The order matters, since the last call of an internal function is nearly free. LLVM follows its use list, which has
/// the calls from above the function backwards, then those from below it, then those that the pass made.
pub(super) fn calls_in_use_list_order(pass: &mut Inliner, attempt: &Attempt) -> Vec<Site> {
    let mut calls = attempt.calls(pass);
    let module = &*pass.cx.module;
    let uses = pass.cx.analyses.global_uses();
    let new_id = |&(caller, call): &Site| {
        module.body_of(caller).identity(call).map(|it| it.id).filter(|&id| id >= pass.first_new_id)
    };
    calls.order_by_key(new_id);
    let is_above = |site: &&Site| new_id(site).is_none() && uses.place(site.0) < uses.place(attempt.original);
    let above = calls.iter().take_while(is_above).count();
    calls[..above].reverse();
    calls
}

/// Lists the blocks that `top` dominates, in the order of LLVM's dominator tree: of a block's children, the last that a
/// depth-first search meets comes first. The order decides that of the parameters.
pub(super) fn dominated(dom: &DomTree, depth_first_order: &OrderedSet<Block>, top: Block) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut pending = vec![top];
    while let Some(block) = pending.pop() {
        blocks.push(block);
        let mut children: Vec<Block> = dom.children(block).collect();
        children.order_by_key(|child| depth_first_order.get_index_of(child));
        pending.extend(children);
    }
    blocks
}
