//! Draws several blocks as one, so that a large graph fits a slide and still has all its paths.
//!
//! The rules are those that reduce a structured program: a block joins its predecessor, two arms of a branch join each
//! other, and an inner loop that has become one block counts as a plain block. No rule makes a cycle that was not there.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Flow;
use super::layout;
use crate::ir::Id;
use crate::trace::Mark;

#[derive(Default)]
pub struct Groups {
    /// The blocks that each group's first block stands for, itself among them.
    pub members: FxHashMap<Id, Vec<Id>>,
    /// These edges stand for several, so no one label is true of them.
    pub merged_edges: FxHashSet<[Id; 2]>,
}

impl Flow<'_> {
    /// Joins the blocks that always run one after the other. Returns each such chain, in order, by its first block.
    pub fn join_chains(&mut self) -> FxHashMap<Id, Vec<Id>> {
        let mut exits: FxHashMap<Id, usize> = FxHashMap::default();
        let mut entries: FxHashMap<Id, usize> = FxHashMap::default();
        for &(from, exit, _) in &self.edges {
            *exits.entry(from).or_default() += 1;
            *entries.entry(exit.to).or_default() += 1;
        }
        let ends = self.edges.iter().map(|&(from, exit, _)| (from, exit.to));
        let next: FxHashMap<Id, Id> =
            ends.filter(|(from, to)| exits[from] == 1 && entries[to] == 1).collect();
        let followers: FxHashSet<Id> = next.values().copied().collect();
        let firsts = next.keys().copied().filter(|block| !followers.contains(block));
        let chain =
            |first| Vec::from_iter(std::iter::successors(Some(first), |block| next.get(block).copied()));
        let chains: FxHashMap<Id, Vec<Id>> = firsts.map(|first| (first, chain(first))).collect();

        let first_of: FxHashMap<Id, Id> = chains
            .iter()
            .flat_map(|(&first, chain)| chain[1..].iter().map(move |&block| (block, first)))
            .collect();
        for (from, ..) in &mut self.edges {
            *from = first_of.get(from).copied().unwrap_or(*from);
        }
        self.retain(|block| !first_of.contains_key(&block));
        chains
    }

    /// Merges blocks as far as the rules allow. `kind` gives a mark for each block that may merge with its like.
    pub fn group(&mut self, kind: impl Fn(Id) -> Option<Mark>) -> Groups {
        let mut groups = Groups::default();
        while let Some(change) = self.next_reduction(&kind) {
            match change {
                [header, same] if header == same => {
                    self.edges.retain(|&(from, exit, _)| [from, exit.to] != change)
                }
                [first, other] => self.merge(first, other, &mut groups),
            }
        }
        groups
    }

    /// Finds two blocks that can merge, or else an inner loop of one block, which it gives twice.
    fn next_reduction(&self, kind: &impl Fn(Id) -> Option<Mark>) -> Option<[Id; 2]> {
        let candidates: Vec<usize> =
            (0..self.blocks.len()).filter(|&at| kind(self.blocks[at]).is_some()).collect();
        if candidates.is_empty() {
            return None;
        }
        let graph = self.digraph();
        let loops = layout::loops_around(&graph);
        let mut predecessors = vec![BTreeSet::new(); self.blocks.len()];
        let mut successors = predecessors.clone();
        let mut has_marked_entry = vec![false; self.blocks.len()];
        for (arc, &(.., mark)) in graph.arcs.iter().zip(&self.edges) {
            predecessors[arc.to].insert(arc.from);
            successors[arc.from].insert(arc.to);
            has_marked_entry[arc.to] |= !matches!(mark, Mark::Kept | Mark::Cloned);
        }
        let can_merge = |first: usize, other: usize| {
            let follows = predecessors[other].contains(&first) || successors[first] == successors[other];
            first != other
                && follows
                && !has_marked_entry[other]
                && loops[first] == loops[other]
                && kind(self.blocks[first]) == kind(self.blocks[other])
                && !predecessors[other].is_empty()
                && predecessors[other].iter().all(|from| *from == first || predecessors[first].contains(from))
                && !loops[other].contains(&other)
        };
        let is_lone_inner_loop = |&&node: &&usize| match loops[node][..] {
            [own, outer, ..] => {
                own == node
                    && candidates.contains(&outer)
                    && loops.iter().filter(|it| it.contains(&node)).count() == 1
            }
            _ => false,
        };
        let mut pairs =
            candidates.iter().flat_map(|&first| candidates.iter().map(move |&other| [first, other]));
        let pair = pairs.find(|&[first, other]| can_merge(first, other));
        let found = pair.or_else(|| candidates.iter().find(is_lone_inner_loop).map(|&node| [node; 2]))?;
        Some(found.map(|node| self.blocks[node]))
    }

    /// Each predecessor of `other` is `first` or leads to it already, so no edge needs a new end.
    fn merge(&mut self, first: Id, other: Id, groups: &mut Groups) {
        let absorbed = groups.members.remove(&other).unwrap_or_else(|| vec![other]);
        groups.members.entry(first).or_insert_with(|| vec![first]).extend(absorbed);
        for (from, exit, _) in &mut self.edges {
            if exit.to == other {
                groups.merged_edges.insert([*from, first]);
            }
            if *from == other {
                *from = first;
            }
        }
        self.retain(|block| block != other);
        self.remove_parallel_edges();
    }
}
