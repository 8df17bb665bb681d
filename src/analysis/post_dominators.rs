//! Post-dominators are the dominators of the reversed graph, from one virtual exit block after all the real ends.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::{DomTree, OrderedSet, closure};
use crate::ir::{Block, Body, Sort};

pub struct PostDomTree(DomTree);

impl PostDomTree {
    pub fn new(body: &Body) -> Self {
        let ends = ends(body);
        let virtual_exit = Block::new(body.block_capacity());
        let real = |block: Block| Some(block).filter(|&block| block != virtual_exit).into_iter();
        let before = |block| {
            let from_exit = ends.iter().copied().take(if block == virtual_exit { ends.len() } else { 0 });
            real(block).flat_map(|block| body.predecessors(block)).chain(from_exit)
        };
        let after = |block| body.successors(block).chain(ends.contains(&block).then_some(virtual_exit));
        Self(DomTree::of_graph(virtual_exit, before, after))
    }

    /// Returns the immediate post-dominator. A block has none if its paths lead to different ends, or if it is an end.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.0.parent(block).filter(|&parent| self.0.parent(parent).is_some())
    }

    /// Returns the blocks that `block` post-dominates, itself included.
    pub fn subtree(&self, block: Block) -> &[Block] {
        self.0.subtree(block)
    }

    /// Tells whether every path from `earlier` to an end of the function passes `later`.
    pub fn post_dominates(&self, later: Block, earlier: Block) -> bool {
        self.0.dominates(later, earlier)
    }
}

/// Lists the blocks without successors, and one block of each endless loop.
fn ends(body: &Body) -> OrderedSet<Block> {
    let mut ends: OrderedSet<Block> =
        body.blocks().filter(|&block| body.successors(block).next().is_none()).collect();
    let mut has_end = EntitySet::new();
    let spread_back = |has_end: &mut EntitySet<Block>, end: Block| {
        has_end.insert(end);
        let mut pending = vec![end];
        while let Some(block) = pending.pop() {
            for from in body.predecessors(block) {
                if has_end.insert(from) {
                    pending.push(from);
                }
            }
        }
    };
    for &end in ends.iter() {
        spread_back(&mut has_end, end);
    }

    let mut positions = SecondaryMap::new();
    for (position, block) in body.blocks().enumerate() {
        positions[block] = position;
    }
    let mut endless = OrderedSet::default();
    for block in body.blocks() {
        if !has_end.contains(block) {
            let end = farthest(body, block, &positions);
            spread_back(&mut has_end, end);
            endless.insert(end);
        }
    }
    // A block that leads to another of these is no end after all.
    let leads_on = |end: Block| {
        closure([end], |block| body.successors(block)).iter().skip(1).any(|block| endless.contains(block))
    };
    ends.extend(endless.iter().filter(|&&end| !leads_on(end)));
    ends
}

/// Picks the block that stands for the end of an endless loop. Any would do. LLVM takes the last that a depth-first
/// walk meets, trying later blocks first.
fn farthest(body: &Body, start: Block, positions: &SecondaryMap<Block, usize>) -> Block {
    let mut met = OrderedSet::default();
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        if met.insert(block) {
            let known = pending.len();
            pending.extend(body.successors(block));
            pending[known..].order_by_key(|&next| positions[next]);
        }
    }
    met.pop().unwrap_or(start)
}
