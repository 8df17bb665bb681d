//! The dominator tree, after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
//!
//! Each reachable block also has its place in a depth-first search, which gives the reverse postorder.

use std::cell::OnceCell;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};

use super::interval::{Interval, Place};
use crate::analysis::OrderedSet;
use crate::ir::{Block, Body};

const USUAL_BLOCKS: usize = 64;

/// Lists the blocks that the entry reaches, each before its successors except along back edges.
pub fn reverse_postorder(body: &Body) -> Vec<Block> {
    let search = search_from(body.entry(), |block| body.successors(block));
    search.into_iter().map(|(block, _)| block).collect()
}

/// Searches depth first. Gives the blocks in reverse postorder, each with its interval in the search's tree.
fn search_from<Next: Iterator<Item = Block>>(
    root: Block,
    next: impl Fn(Block) -> Next,
) -> Vec<(Block, Interval)> {
    let mut finished = Vec::with_capacity(USUAL_BLOCKS);
    let mut seen = EntitySet::with_capacity(USUAL_BLOCKS);
    let mut stack = Vec::with_capacity(USUAL_BLOCKS);
    // The clock runs backwards, so that the block which is finished last comes first.
    let mut clock = u32::MAX;
    seen.insert(root);
    stack.push((root, next(root), clock));
    while let Some((block, successors, discovered)) = stack.last_mut() {
        clock -= 1;
        match successors.find(|&successor| !seen.contains(successor)) {
            Some(successor) => {
                seen.insert(successor);
                stack.push((successor, next(successor), clock));
            }
            None => {
                finished.push((*block, Interval::new(clock, *discovered)));
                stack.pop();
            }
        }
    }
    finished.reverse();
    finished
}

/// Lists the blocks that the entry reaches, in the order in which a depth-first search meets them.
pub fn depth_first(body: &Body) -> OrderedSet<Block> {
    let mut met = OrderedSet::default();
    let mut pending = vec![body.entry()];
    while let Some(block) = pending.pop() {
        if met.insert(block) {
            pending.extend(body.successors(block).rev());
        }
    }
    met
}

/// A reachable block.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub parent: PackedOption<Block>,
    /// Its interval in the tree of the depth-first search. These begin in reverse postorder.
    pub searched: Interval,
    /// Its interval in the dominator tree, which holds those of the blocks that it dominates.
    pub dominated: Interval,
}

#[derive(Clone)]
pub struct DomTree {
    root: Block,
    pub(super) nodes: SecondaryMap<Block, Option<Node>>,
    /// This list and the next follow from the intervals. They are made when someone asks, and a repair drops them.
    reverse_postorder: OnceCell<Vec<Block>>,
    preorder: OnceCell<Vec<Block>>,
}

impl DomTree {
    pub fn new(body: &Body) -> Self {
        Self::of_graph(body.entry(), |block| body.successors(block), |block| body.predecessors(block))
    }

    pub(in crate::analysis) fn of_graph<Next: Iterator<Item = Block>, Previous: Iterator<Item = Block>>(
        root: Block,
        successors: impl Fn(Block) -> Next,
        predecessors: impl Fn(Block) -> Previous,
    ) -> Self {
        let search = search_from(root, successors);
        let order: Vec<Block> = search.iter().map(|&(block, _)| block).collect();
        let capacity = order.iter().max().map_or(0, |last| last.as_u32() as usize + 1);
        let parents = immediate_dominators(&order, capacity, predecessors);
        let intervals = Interval::of_tree(&parents);
        let mut nodes = SecondaryMap::new();
        nodes.resize(capacity);
        for (index, (block, searched)) in search.into_iter().enumerate() {
            let parent = (index > 0).then(|| order[parents[index]]).into();
            nodes[block] = Some(Node { parent, searched, dominated: intervals[index] });
        }
        Self { root, nodes, reverse_postorder: order.into(), preorder: OnceCell::new() }
    }

    pub fn root(&self) -> Block {
        self.root
    }

    pub fn reverse_postorder(&self) -> &[Block] {
        self.reverse_postorder.get_or_init(|| self.sorted_by(|node| node.searched))
    }

    pub(super) fn forget_lists(&mut self) {
        self.reverse_postorder.take();
        self.preorder.take();
    }

    fn sorted_by(&self, interval: impl Fn(Node) -> Interval) -> Vec<Block> {
        let reachable = self.nodes.iter().filter_map(|(block, node)| Some((interval((*node)?).start, block)));
        let mut places: Vec<(Place, Block)> = reachable.collect();
        places.sort_unstable();
        places.into_iter().map(|(_, block)| block).collect()
    }

    /// Gives a key that sorts blocks into reverse postorder, or `None` if `block` is unreachable.
    pub fn place(&self, block: Block) -> Option<Place> {
        self.nodes[block].map(|node| node.searched.start)
    }

    /// Gives a key that sorts blocks into the preorder of this tree, or `None` if `block` is unreachable.
    pub fn preorder_place(&self, block: Block) -> Option<Place> {
        self.nodes[block].map(|node| node.dominated.start)
    }

    /// Lists the blocks that close a cycle, whether or not it is a natural loop.
    pub fn back_edge_sources(&self, body: &Body) -> impl Iterator<Item = Block> {
        let blocks = self.reverse_postorder().iter().copied();
        blocks.filter(|&from| body.successors(from).any(|to| self.place(to) <= self.place(from)))
    }

    /// Tells whether every cycle is a natural loop.
    pub fn is_reducible(&self, body: &Body) -> bool {
        let is_natural = |from, to| self.place(to) > self.place(from) || self.dominates(to, from);
        self.reverse_postorder().iter().all(|&from| body.successors(from).all(|to| is_natural(from, to)))
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].is_some()
    }

    /// Gives the immediate dominator. The entry and unreachable blocks have none.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block]?.parent.expand()
    }

    /// Lists `block`, and then each of its dominators up to the entry.
    pub fn ancestors(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(block), |&block| self.parent(block))
    }

    /// Lists the blocks whose immediate dominator `block` is.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> {
        let mut rest = self.subtree(block).get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.subtree(child).len()..];
            Some(child)
        })
    }

    /// Lists the reachable blocks that `block` dominates, in preorder and so with itself first.
    pub fn subtree(&self, block: Block) -> &[Block] {
        let Some(Node { dominated, .. }) = self.nodes[block] else { return &[] };
        let preorder = self.preorder.get_or_init(|| self.sorted_by(|node| node.dominated));
        let index_of = |place| preorder.partition_point(|&other| self.preorder_place(other) < Some(place));
        &preorder[index_of(dominated.start)..index_of(dominated.end)]
    }

    /// As in LLVM, a block dominates itself and every unreachable block.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let Some(below) = self.nodes[below] else { return true };
        self.nodes[above].is_some_and(|above| above.dominated.contains(below.dominated))
    }

    /// Tells whether every edge into `to` comes from `from`, or back from a block that `to` dominates.
    pub fn is_only_entered_from(&self, body: &Body, to: Block, from: Block) -> bool {
        body.predecessors(to).all(|predecessor| predecessor == from || self.dominates(to, predecessor))
    }

    /// Tells whether both give the same answer to every question. Their intervals may be spaced differently.
    pub(in crate::analysis) fn agrees_with(&self, other: &Self) -> bool {
        let agree_on = |&block: &Block| {
            self.parent(block) == other.parent(block)
                && self.subtree(block).len() == other.subtree(block).len()
        };
        self.reverse_postorder() == other.reverse_postorder()
            && self.subtree(self.root) == other.subtree(other.root)
            && self.reverse_postorder().iter().all(agree_on)
    }
}

/// For each block of `order`, which is the reverse postorder, gives the index of its immediate dominator there.
/// The entry is its own parent.
fn immediate_dominators<Previous: Iterator<Item = Block>>(
    order: &[Block],
    capacity: usize,
    predecessors: impl Fn(Block) -> Previous,
) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut indices: SecondaryMap<Block, Option<u32>> = SecondaryMap::new();
    indices.resize(capacity);
    for (index, &block) in (0..).zip(order) {
        indices[block] = Some(index);
    }
    let mut parents = vec![UNKNOWN; order.len()];
    parents[0] = 0;
    // The blocks that a back edge leads to. Only these are judged before all their predecessors have been.
    let mut hasty = Vec::new();
    let judge = |parents: &[usize], index: usize| {
        let mut common = UNKNOWN;
        let mut has_back_edge = false;
        for from in predecessors(order[index]) {
            let Some(from) = indices[from].map(|from| from as usize) else { continue };
            has_back_edge |= from >= index;
            if parents[from] != UNKNOWN {
                common = if common == UNKNOWN { from } else { common_ancestor(parents, common, from) };
            }
        }
        (common, has_back_edge)
    };
    loop {
        for index in 1..order.len() {
            let (parent, has_back_edge) = judge(&parents, index);
            parents[index] = parent;
            if has_back_edge {
                hasty.push(index);
            }
        }
        // Only an irreducible graph needs another round.
        if hasty.drain(..).all(|index| judge(&parents, index).0 == parents[index]) {
            return parents;
        }
    }
}

/// Finds the nearest common ancestor. A parent comes before its children, so the later of the two cannot be the
/// ancestor, and climbs.
fn common_ancestor(parents: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        if a > b {
            a = parents[a];
        } else {
            b = parents[b];
        }
    }
    a
}
