//! The dominator tree, after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).

use cranelift_entity::{EntitySet, SecondaryMap};

use super::OrderedSet;
use crate::ir::{Block, Body};

const USUAL_BLOCKS: usize = 64;

/// The blocks that the entry reaches, each before its successors except along back edges.
pub fn reverse_postorder(body: &Body) -> Vec<Block> {
    reverse_postorder_from(body.entry(), |block| body.successors(block))
}

fn reverse_postorder_from<Next: Iterator<Item = Block>>(
    root: Block,
    next: impl Fn(Block) -> Next,
) -> Vec<Block> {
    // This is `postorder` with a bit for each block in place of two hash sets: every edit to a graph leads here.
    let (mut order, mut seen) = (Vec::with_capacity(USUAL_BLOCKS), EntitySet::with_capacity(USUAL_BLOCKS));
    let mut stack = Vec::with_capacity(USUAL_BLOCKS);
    seen.insert(root);
    stack.push((root, next(root)));
    while let Some((block, following)) = stack.last_mut() {
        match following.find(|&other| seen.insert(other)) {
            Some(other) => stack.push((other, next(other))),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// The blocks that the entry reaches, in the order in which a depth-first search meets them.
pub fn depth_first(body: &Body) -> OrderedSet<Block> {
    let (mut met, mut pending) = (OrderedSet::default(), vec![body.entry()]);
    while let Some(block) = pending.pop() {
        if met.insert(block) {
            pending.extend(body.successors(block).rev());
        }
    }
    met
}

/// A reachable block, at its place in reverse postorder.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// Its place in `preorder`, where its subtree follows it.
    first: usize,
    subtree_size: usize,
}

pub struct DomTree {
    order: Vec<Block>,
    places: SecondaryMap<Block, Option<u32>>,
    nodes: Vec<Node>,
    preorder: Vec<Block>,
}

impl DomTree {
    pub fn new(body: &Body) -> Self {
        Self::of_graph(body.entry(), |block| body.successors(block), |block| body.predecessors(block))
    }

    pub(super) fn of_graph<Next: Iterator<Item = Block>, Previous: Iterator<Item = Block>>(
        root: Block,
        successors: impl Fn(Block) -> Next,
        predecessors: impl Fn(Block) -> Previous,
    ) -> Self {
        let order = reverse_postorder_from(root, successors);
        let mut places = SecondaryMap::new();
        places.resize(order.iter().max().map_or(0, |last| last.as_u32() as usize + 1));
        for (place, &block) in (0..).zip(&order) {
            places[block] = Some(place);
        }
        let parents = immediate_dominators(&order, &places, predecessors);
        let mut nodes: Vec<Node> =
            parents.iter().map(|&parent| Node { parent, first: 0, subtree_size: 1 }).collect();
        for place in (1..order.len()).rev() {
            nodes[parents[place]].subtree_size += nodes[place].subtree_size;
        }
        let mut preorder = order.clone();
        let mut next_free = vec![1; order.len()];
        for place in 1..order.len() {
            let first = next_free[parents[place]];
            next_free[parents[place]] += nodes[place].subtree_size;
            next_free[place] = first + 1;
            nodes[place].first = first;
            preorder[first] = order[place];
        }
        Self { order, places, nodes, preorder }
    }

    pub fn reverse_postorder(&self) -> &[Block] {
        &self.order
    }

    /// Where `block` stands in reverse postorder; `None` if it is unreachable.
    pub fn place(&self, block: Block) -> Option<usize> {
        self.places[block].map(|place| place as usize)
    }

    /// The blocks that close a cycle, whether or not it is a natural loop.
    pub fn back_edge_sources(&self, body: &Body) -> impl Iterator<Item = Block> {
        self.order
            .iter()
            .copied()
            .filter(|&from| body.successors(from).any(|to| self.place(to) <= self.place(from)))
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.places[block].is_some()
    }

    /// The immediate dominator. The entry and unreachable blocks have none.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.place(block).filter(|&place| place > 0).map(|place| self.order[self.nodes[place].parent])
    }

    /// `block`, then each of its dominators up to the entry.
    pub fn ancestors(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(block), |&block| self.parent(block))
    }

    /// The blocks whose immediate dominator `block` is.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> {
        let mut rest = self.subtree(block).get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.subtree(child).len()..];
            Some(child)
        })
    }

    /// The reachable blocks that `block` dominates, in preorder and so itself first.
    pub fn subtree(&self, block: Block) -> &[Block] {
        self.node(block).map_or(&[], |node| &self.preorder[node.first..][..node.subtree_size])
    }

    /// As in LLVM, a block dominates itself and every unreachable block.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let Some(below) = self.node(below) else { return true };
        self.node(above)
            .is_some_and(|above| (above.first..above.first + above.subtree_size).contains(&below.first))
    }

    /// Whether every way into `to` is an edge from `from`, or a way back from a block that `to` dominates.
    pub fn is_only_entered_from(&self, body: &Body, to: Block, from: Block) -> bool {
        body.predecessors(to).all(|predecessor| predecessor == from || self.dominates(to, predecessor))
    }

    fn node(&self, block: Block) -> Option<Node> {
        self.place(block).map(|place| self.nodes[place])
    }
}

/// Both the index and the value are places in reverse postorder. The entry is its own parent.
fn immediate_dominators<Previous: Iterator<Item = Block>>(
    order: &[Block],
    places: &SecondaryMap<Block, Option<u32>>,
    predecessors: impl Fn(Block) -> Previous,
) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut parents = vec![UNKNOWN; order.len()];
    parents[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (place, &block) in order.iter().enumerate().skip(1) {
            let predecessors = predecessors(block).filter_map(|from| places[from]).map(|from| from as usize);
            let common = predecessors.filter(|&from| parents[from] != UNKNOWN).reduce(|mut a, mut b| {
                while a != b {
                    (a, b) = (a.min(b), parents[a.max(b)]);
                }
                a
            });
            let common = common.expect("a block follows one of its predecessors in reverse postorder");
            changed |= std::mem::replace(&mut parents[place], common) != common;
        }
    }
    parents
}
