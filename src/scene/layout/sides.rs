//! Decides which block stands left of which, once for a whole run.
//!
//! The first graph is ordered depth first, the true edge first. Each later graph only inserts its new
//! blocks, so two blocks never trade places, whatever a pass does to the edges around them.

use std::hash::Hash;

use crate::ir::Sort;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Debug)]
pub struct Sides<K> {
    /// Every block seen so far, the removed ones too, from left to right.
    order: Vec<K>,
    index: FxHashMap<K, usize>,
}

impl<K> Default for Sides<K> {
    fn default() -> Self {
        Self { order: Vec::new(), index: FxHashMap::default() }
    }
}

impl<K: Copy + Eq + Hash> Sides<K> {
    pub fn side(&self, block: K) -> Option<usize> {
        self.index.get(&block).copied()
    }

    /// Takes in the next state of the graph: each block with its successors, the entry first.
    pub fn admit(&mut self, graph: &[(K, Vec<K>)]) {
        let successors: FxHashMap<K, &[K]> = graph.iter().map(|(block, next)| (*block, &next[..])).collect();
        let mut seen = FxHashSet::default();
        // Each new block, with the index of the old block that it goes before.
        let mut new_blocks: Vec<(usize, K)> = Vec::new();
        let mut add_all_from = |first: K, gap: &dyn Fn() -> usize| {
            let is_new = |block: &K| !self.index.contains_key(block);
            if !is_new(&first) || seen.contains(&first) {
                return;
            }
            let gap = gap();
            let mut stack = vec![first];
            while let Some(block) = stack.pop() {
                if seen.insert(block) {
                    new_blocks.push((gap, block));
                    stack.extend(successors[&block].iter().rev().copied().filter(is_new));
                }
            }
        };
        if let Some(&(entry, _)) = graph.first() {
            add_all_from(entry, &|| 0);
        }
        for (at, parent) in self.order.iter().enumerate() {
            for (slot, &child) in successors.get(parent).into_iter().copied().flatten().enumerate() {
                add_all_from(child, &|| self.gap_for(at, slot, &successors));
            }
        }
        for &(unreachable, _) in graph {
            add_all_from(unreachable, &|| self.order.len());
        }

        let old = self.order.iter().copied().enumerate();
        let mut all: Vec<(usize, K)> = new_blocks.into_iter().chain(old).collect();
        all.order_by_key(|&(gap, _)| gap);
        self.order = all.into_iter().map(|(_, block)| block).collect();
        self.index = self.order.iter().enumerate().map(|(index, &block)| (block, index)).collect();
    }

    /// Returns where the new successor number `slot` of the block at `parent` goes, with all that is new
    /// behind it.
    fn gap_for(&self, parent: usize, slot: usize, successors: &FxHashMap<K, &[K]>) -> usize {
        let after_parent = |block: &K| self.side(*block).filter(|&side| side > parent);
        let siblings = successors[&self.order[parent]];
        // A block that splits an edge takes the side of the edge's target.
        if let [target] = successors[&siblings[slot]]
            && let Some(side) = after_parent(target)
        {
            return side;
        }
        // Anything else goes right of the earlier successors, and of their descendants.
        let Some(previous_sibling) = siblings[..slot].iter().filter_map(after_parent).max() else {
            return parent + 1;
        };
        let mut descendants: FxHashSet<K> = FxHashSet::from_iter([self.order[previous_sibling]]);
        for (index, block) in self.order.iter().enumerate().skip(previous_sibling) {
            if !descendants.contains(block) {
                // A block that has been removed does not end the run of descendants.
                if successors.contains_key(block) {
                    return index;
                }
                continue;
            }
            let mut stack = vec![*block];
            while let Some(block) = stack.pop() {
                for &next in successors[&block] {
                    if descendants.insert(next) && !self.index.contains_key(&next) {
                        stack.push(next);
                    }
                }
            }
        }
        self.order.len()
    }
}
