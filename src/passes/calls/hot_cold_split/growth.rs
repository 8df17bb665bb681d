//! Grows a cold block into a region of all that is as cold, and cuts that into pieces with one entry each.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::analysis::{DomTree, PostDomTree};
use crate::ir::*;

pub(super) enum Growth {
    /// Each piece starts with its entry, which is reachable and dominates the rest.
    Pieces(Vec<Vec<Block>>),
    /// `start` has no predecessors, and must lead to the cold block.
    WholeFunction { start: Block },
}

/// Finds an instruction that keeps `block` from being extracted, and the reason.
pub(super) fn obstacle(f: Function, block: Block) -> Option<(Inst, &'static str)> {
    if f.has_address_taken(block) {
        return Some((f.first_non_phi(block), "its address is taken"));
    }
    f.insts(block).find_map(|inst| match f[inst].opcode {
        opcode if opcode.is_exception_pad() => Some((inst, "exception tables name it")),
        Opcode::Invoke | Opcode::Resume => Some((inst, "it may unwind, and exception handling stays here")),
        _ => (f[inst].ty == Type::TOKEN)
            .then_some((inst, "it makes a token, which cannot be passed to a function")),
    })
}

pub(super) fn grow(f: Function, seed: Block, dom: &DomTree, post_dom: &PostDomTree) -> Growth {
    let can_move = |block| obstacle(f, block).is_none();
    let is_start = |block| f.predecessors(block).next().is_none();
    let mut start = None;
    let before = depth_first(
        seed,
        |block| f.body.predecessors(block),
        |block| {
            let must_lead_here = post_dom.post_dominates(seed, block);
            start = start.or(Some(block).filter(|&block| must_lead_here && is_start(block)));
            start.is_none() && must_lead_here && can_move(block)
        },
    );
    if let Some(start) = start.or(Some(seed).filter(|&seed| can_move(seed) && is_start(seed))) {
        // With nothing in hand that could move, LLVM drops the matter.
        let is_dropped = before.is_empty() && !can_move(seed);
        return if is_dropped { Growth::Pieces(Vec::new()) } else { Growth::WholeFunction { start } };
    }
    let taken: FxHashSet<Block> = before.iter().map(|&(block, _)| block).collect();
    let after = depth_first(
        seed,
        |block| f.body.successors(block),
        |block| dom.dominates(seed, block) && can_move(block) && !taken.contains(&block),
    );
    // The further before the seed a block is, the more of the region it is likely to dominate.
    let after = after.into_iter().map(|(block, _)| (block, 0));
    Growth::Pieces(match can_move(seed) {
        true => cut(dom, before.into_iter().chain([(seed, 0)]).chain(after).collect()),
        false => [cut(dom, before), cut(dom, after.collect())].concat(),
    })
}

/// Lists the blocks that a walk from `root` meets, in preorder and with their depth. It goes on only from those that
/// `admits` accepts.
fn depth_first<Next: Iterator<Item = Block>>(
    root: Block,
    next: impl Fn(Block) -> Next,
    mut admits: impl FnMut(Block) -> bool,
) -> Vec<(Block, usize)> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::from_iter([root]);
    let mut path = vec![next(root)];
    while let Some(neighbours) = path.last_mut() {
        match neighbours.find(|&block| seen.insert(block) && admits(block)) {
            Some(block) => {
                found.push((block, path.len()));
                path.push(next(block));
            }
            None => _ = path.pop(),
        }
    }
    found
}

/// Takes the first block of the highest rank, with all that it dominates, until none is left.
fn cut(dom: &DomTree, mut ranked: Vec<(Block, usize)>) -> Vec<Vec<Block>> {
    let mut pieces = Vec::new();
    while let Some(&(entry, _)) = ranked.iter().min_by_key(|&&(_, rank)| Reverse(rank)) {
        let inside = ranked.extract_if(.., |&mut (block, _)| dom.dominates(entry, block));
        let others = inside.map(|(block, _)| block).filter(|&block| block != entry);
        let piece = [entry].into_iter().chain(others).collect();
        if dom.is_reachable(entry) {
            pieces.push(piece);
        }
    }
    pieces
}
