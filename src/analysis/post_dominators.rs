//! Post-dominators: the dominators of the reversed graph, from one imagined block after all the ends.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::{DomTree, OrderedSet, closure};
use crate::ir::{Block, Body};

pub struct PostDomTree(DomTree);

impl PostDomTree {
    pub fn new(body: &Body) -> Self {
        let ends = ends(body);
        let beyond = Block::new(body.block_capacity());
        let real = |block: Block| Some(block).filter(|&block| block != beyond).into_iter();
        let before = |block| {
            let from_beyond = ends.iter().copied().take(if block == beyond { ends.len() } else { 0 });
            real(block).flat_map(|block| body.predecessors(block)).chain(from_beyond)
        };
        let after = |block| body.successors(block).chain(ends.contains(&block).then_some(beyond));
        Self(DomTree::of_graph(beyond, before, after))
    }

    /// The immediate post-dominator. A block has none if its ways lead to different ends, or it is an end.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.0.parent(block).filter(|&parent| self.0.parent(parent).is_some())
    }

    /// The blocks that `block` post-dominates, itself included.
    pub fn subtree(&self, block: Block) -> &[Block] {
        self.0.subtree(block)
    }

    /// Whether every way from `earlier` to an end of the function passes `later`.
    pub fn post_dominates(&self, later: Block, earlier: Block) -> bool {
        self.0.dominates(later, earlier)
    }
}

/// The blocks without successors, and one block of each endless loop.
fn ends(body: &Body) -> OrderedSet<Block> {
    let mut ends: OrderedSet<Block> =
        body.blocks().filter(|&block| body.successors(block).next().is_none()).collect();
    let mut has_end = EntitySet::new();
    let spread_back = |has_end: &mut EntitySet<Block>, end: Block| {
        has_end.insert(end);
        closure([end], |block| {
            body.predecessors(block).filter(|&from| has_end.insert(from)).collect::<Vec<_>>()
        });
    };
    ends.iter().for_each(|&end| spread_back(&mut has_end, end));

    let mut positions = SecondaryMap::new();
    body.blocks().enumerate().for_each(|(position, block)| positions[block] = position);
    let mut endless = OrderedSet::default();
    for block in body.blocks() {
        if !has_end.contains(block) {
            let end = farthest(body, block, &positions);
            spread_back(&mut has_end, end);
            endless.insert(end);
        }
    }
    // One that leads to another was no end after all.
    let leads_on = |end: Block| {
        closure([end], |block| body.successors(block)).iter().skip(1).any(|block| endless.contains(block))
    };
    ends.extend(endless.iter().filter(|&&end| !leads_on(end)));
    ends
}

/// Any block would do. LLVM takes the last that a depth-first walk meets, trying later blocks first.
fn farthest(body: &Body, start: Block, positions: &SecondaryMap<Block, usize>) -> Block {
    let mut met = OrderedSet::default();
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        if met.insert(block) {
            let known = pending.len();
            pending.extend(body.successors(block));
            pending[known..].sort_by_key(|&next| positions[next]);
        }
    }
    met.pop().unwrap_or(start)
}
