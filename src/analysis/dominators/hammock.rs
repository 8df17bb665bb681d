//! Finds a small part of the graph that holds all recent edits, and that is entered and left at one block each.
//!
//! ```text
//!       top          Every path into the hammock begins at its top, and every path out of it ends at its
//!      /   \         bottom, both before the edits and after them. So to the rest of the graph it is one
//!   (the edits)      edge, and what dominators and loops say of the rest still holds. Ferrante, Ottenstein
//!      \   /         and Warren use the name in "The Program Dependence Graph and Its Use in Optimization"
//!      bottom        (1987).
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::DomTree;
use crate::analysis::OrderedSet;
use crate::ir::{Block, Body, ChangedEdge};

pub struct Hammock {
    /// The top comes first. Blocks that the edits have added or removed are among these, and the bottom is not.
    pub blocks: OrderedSet<Block>,
    /// A hammock from which every path ends the function has no bottom.
    pub bottom: Option<Block>,
}

/// Why a search from one top has failed.
enum Failure {
    /// The hammock would have to hold this block, which the top does not dominate.
    Outside(Block),
    TooLarge,
}

struct Search<'a> {
    body: &'a Body,
    dom: &'a DomTree,
    /// For each block whose edges have changed, the targets that it has gained or lost.
    changed: FxHashMap<Block, Vec<Block>>,
    can_bound: &'a dyn Fn(Block) -> bool,
    /// How many more edges may be looked at.
    budget: usize,
}

impl Hammock {
    /// Finds a hammock around the changed `edges`. `dom` is the tree from before the `edges` were added or removed. The
    /// top and the bottom will be blocks that `can_bound` accepts. The search gives up once it has looked at `budget`
    /// edges.
    pub fn around(
        body: &Body,
        dom: &DomTree,
        edges: &[ChangedEdge],
        can_bound: &dyn Fn(Block) -> bool,
        budget: usize,
    ) -> Option<Self> {
        let mut search = Search { body, dom, changed: FxHashMap::default(), can_bound, budget };
        // An edge from a new block matters only if the search gets there.
        let mut sources = Vec::new();
        for edge in edges.iter().filter(|edge| dom.is_reachable(edge.from)) {
            sources.push(edge.from);
            search.changed.entry(edge.from).or_default().push(edge.to);
        }
        let mut top = sources.iter().copied().reduce(|a, b| common_dominator(dom, a, b))?;
        loop {
            top = dom.ancestors(top).find(|&block| can_bound(block))?;
            match search.grow(top, &sources) {
                Ok(hammock) => return Some(hammock),
                Err(Failure::Outside(block)) => top = common_dominator(dom, dom.parent(top)?, block),
                Err(Failure::TooLarge) => return None,
            }
        }
    }

    pub fn top(&self) -> Block {
        self.blocks[0]
    }
}

impl Search<'_> {
    /// Takes in blocks from `top` down, until the edges that leave them all lead to one block.
    fn grow(&mut self, top: Block, sources: &[Block]) -> Result<Hammock, Failure> {
        let mut blocks = OrderedSet::default();
        let mut required: Vec<Block> = sources.iter().copied().chain([top]).collect();
        // The border holds the candidates for the bottom. Of several, the one that dominates the least is
        // taken in first, since the bottom is likely to dominate the rest of the function.
        let mut border = FxHashSet::default();
        let mut by_size = BinaryHeap::new();
        loop {
            let block = match required.pop() {
                Some(block) => block,
                None if border.len() > 1 => {
                    let Reverse((_, smallest)) = by_size.pop().expect("the heap holds the whole border");
                    smallest
                }
                None => return Ok(Hammock { blocks, bottom: border.into_iter().next() }),
            };
            if !blocks.insert(block) {
                continue;
            }
            border.remove(&block);
            for to in self.targets(block) {
                self.budget = self.budget.checked_sub(1).ok_or(Failure::TooLarge)?;
                match self.dom.nodes[to] {
                    Some(_) if !self.dom.dominates(top, to) => return Err(Failure::Outside(to)),
                    _ if blocks.contains(&to) => {}
                    Some(node) if self.body.has_block(to) && (self.can_bound)(to) => {
                        border.insert(to);
                        by_size.push(Reverse((node.dominated.width(), to)));
                    }
                    _ => required.push(to),
                }
            }
            // An edge from below the bottom back into the hammock would be a second entry.
            if block != top {
                for from in self.body.predecessors(block).filter(|&from| self.dom.is_reachable(from)) {
                    self.budget = self.budget.checked_sub(1).ok_or(Failure::TooLarge)?;
                    required.push(from);
                }
            }
        }
    }

    /// Lists the blocks that `block` branches to now, or did before the edits.
    fn targets(&self, block: Block) -> Vec<Block> {
        let mut targets = self.changed.get(&block).cloned().unwrap_or_default();
        if self.body.has_block(block) {
            targets.extend(self.body.successors(block));
        }
        targets
    }
}

/// Both blocks must be reachable.
fn common_dominator(dom: &DomTree, a: Block, b: Block) -> Block {
    dom.ancestors(a).find(|&above| dom.dominates(above, b)).unwrap_or(dom.root())
}
