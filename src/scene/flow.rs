//! A function's blocks and edges on one side of a step, before they have sizes or places.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::edges::Exit;
use super::layout::{self, Arc, Digraph, Node};
use super::listing::Listing;
use super::{Comparison, Side};
use crate::analysis::OrderedMap;
use crate::ir::{Global, Id};
use crate::trace::Mark;

pub struct Flow<'a> {
    /// The entry is the first.
    pub blocks: IndexSet<Id, FxBuildHasher>,
    /// Each with the block that it leaves, and what the step did to it.
    pub edges: Vec<(Id, &'a Exit, Mark)>,
    side: Side,
}

impl Flow<'_> {
    /// The nodes and the labels have no size yet. The arcs are in the order of `edges`.
    pub fn digraph(&self) -> Digraph {
        let index = |block: Id| self.blocks.get_index_of(&block).expect("an edge joins blocks of its side");
        let arc = |&(from, exit, mark): &(Id, &Exit, Mark)| Arc {
            from: index(from),
            to: index(exit.to),
            label_width: 0,
            is_ghost: self.side == Side::Merged && mark == Mark::Removed,
        };
        Digraph {
            nodes: vec![Node::default(); self.blocks.len()],
            arcs: self.edges.iter().map(arc).collect(),
        }
    }

    /// By header.
    pub fn loop_depths(&self) -> FxHashMap<Id, u32> {
        let depths = layout::loop_depths(&self.digraph());
        depths.into_iter().map(|(header, depth)| (self.blocks[header], depth)).collect()
    }

    pub fn reachable(&self) -> FxHashSet<Id> {
        let mut graph = self.digraph();
        for (arc, (_, exit, _)) in graph.arcs.iter_mut().zip(&self.edges) {
            arc.is_ghost |= exit.is_planned;
        }
        let flags = self.blocks.iter().zip(layout::reachable(&graph));
        flags.filter_map(|(&block, is_reachable)| is_reachable.then_some(block)).collect()
    }

    /// Makes each such loop its header alone, with the loop's exits and one back edge. Gives each header's
    /// hidden blocks.
    pub fn fold_loops(&mut self, headers: &[u32]) -> FxHashMap<Id, Vec<Id>> {
        let mut hidden: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        if headers.is_empty() {
            return hidden;
        }
        let is_folded = |node: usize| headers.contains(&self.blocks[node].as_u32());
        let stand_ins =
            layout::stand_ins(&self.digraph(), is_folded).into_iter().map(|node| self.blocks[node]);
        let stand_in: FxHashMap<Id, Id> = self.blocks.iter().copied().zip(stand_ins).collect();
        for block in self.blocks.iter().filter(|&block| headers.contains(&stand_in[block].as_u32())) {
            hidden.entry(stand_in[block]).or_default().push(*block);
        }
        for (from, ..) in &mut self.edges {
            *from = stand_in[from];
        }
        self.remove_parallel_edges();
        self.retain(|block| stand_in[&block] == block);
        hidden
    }

    /// Keeps the blocks that matter, or else the entry, and the nearest others up to `count` in all.
    pub fn keep_neighbourhood(&mut self, matters: impl Fn(Id) -> bool, count: usize) {
        let mut starts: Vec<(Id, usize)> =
            self.blocks.iter().filter(|&&it| matters(it)).map(|&it| (it, 0)).collect();
        starts.extend(self.blocks.first().filter(|_| starts.is_empty()).map(|&entry| (entry, 0)));
        let count = count.max(starts.len());
        let near =
            self.by_distance(starts).into_iter().take(count).filter(|&(_, distance)| distance < usize::MAX);
        let kept: FxHashSet<Id> = near.map(|(block, _)| block).collect();
        self.retain(|block| kept.contains(&block));
    }

    /// Lists all blocks with how many edges, in either direction, they are from `starts`. The nearest come first.
    pub fn by_distance(&self, starts: Vec<(Id, usize)>) -> Vec<(Id, usize)> {
        let mut neighbours: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        for &(from, exit, _) in &self.edges {
            neighbours.entry(from).or_default().push(exit.to);
            neighbours.entry(exit.to).or_default().push(from);
        }
        let mut distances: OrderedMap<Id, usize> = starts.into_iter().collect();
        let mut done = 0;
        while let Some((block, &distance)) = distances.get_index(done) {
            for &neighbour in neighbours.get(block).into_iter().flatten() {
                distances.entry(neighbour).or_insert(distance + 1);
            }
            done += 1;
        }
        for &block in &self.blocks {
            distances.entry(block).or_insert(usize::MAX);
        }
        distances.into_iter().collect()
    }

    /// Keeps one of the edges from each block to each other.
    pub fn remove_parallel_edges(&mut self) {
        let edges = std::mem::take(&mut self.edges).into_iter().rev();
        let by_ends: OrderedMap<[Id; 2], _> = edges.map(|edge| ([edge.0, edge.1.to], edge)).collect();
        self.edges = by_ends.into_values().rev().collect();
    }

    /// Keeps the edges among the blocks that are kept.
    pub fn retain(&mut self, keep: impl Fn(Id) -> bool) {
        self.blocks.retain(|&block| keep(block));
        self.edges.retain(|(from, exit, _)| self.blocks.contains(from) && self.blocks.contains(&exit.to));
    }
}

impl Comparison<'_> {
    pub(super) fn flow(&self, function: Global, side: Side) -> Flow<'_> {
        let before = self.diff.before.blocks(function);
        let after = self.diff.after.blocks(function);
        let old = self.edges_of(&self.old, before);
        let new = self.edges_of(&self.new, after);
        match side {
            Side::Before => Flow { blocks: before.iter().copied().collect(), edges: old, side },
            Side::After => Flow { blocks: after.iter().copied().collect(), edges: new, side },
            Side::Merged => {
                let ghosts = old.into_iter().filter(|&(_, _, mark)| mark == Mark::Removed);
                let blocks = after.iter().chain(before).copied().collect();
                let mut flow = Flow { blocks, edges: new.into_iter().chain(ghosts).collect(), side };
                // A block that has moved to another function is drawn there alone.
                let stayers: FxHashSet<&Id> = after.iter().collect();
                flow.retain(|block| stayers.contains(&block) || self.diff.block(block) != Mark::Moved);
                flow
            }
        }
    }

    fn edges_of<'a>(&self, listing: &'a Listing, blocks: &[Id]) -> Vec<(Id, &'a Exit, Mark)> {
        let mut edges = Vec::new();
        for &from in blocks {
            let [old, new] = [&self.old, &self.new].map(|listing| -> FxHashMap<Id, &Exit> {
                let exits = listing.blocks.get(&from).into_iter().flat_map(|block| &block.exits);
                exits.filter(|exit| !exit.is_planned).map(|exit| (exit.to, exit)).collect()
            });
            let mark = |exit: &Exit| match [&old, &new].map(|exits| exits.get(&exit.to)) {
                _ if exit.is_planned => Mark::Kept,
                [_, None] => Mark::Removed,
                [None, _] if self.diff.block(from) == Mark::Cloned => Mark::Cloned,
                [None, _] => Mark::Added,
                [old, new] if old != new => Mark::Changed,
                _ => Mark::Kept,
            };
            edges.extend(listing.blocks[&from].exits.iter().map(|exit| (from, exit, mark(exit))));
        }
        edges
    }
}
