//! Arranges one region in rows: which row each item is in, and which lanes each arc runs through.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::drawing::Drawing;
use super::nest::{Item, Nest, Region};
use super::passages::{Gate, Passage};
use super::rows::{End, Rows, Vertex};
use super::{Digraph, ranks, untangle};
use crate::ir::Sort;

/// The least distance between two arcs that leave a node.
const PORT_SPACING: i32 = 16;
/// Bundles are split in two at most this many times.
const MAX_SPLITS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Down,
    /// The arc closes an irreducible cycle, and runs up a lane between the items.
    Up,
    /// The arc goes to the loop's own header, first down to the bottom and then up the gutter.
    Back,
}

/// The path of a passage through the rows.
#[derive(Clone)]
pub struct Path {
    pub direction: Direction,
    /// Where it leaves an item, if it does.
    pub start: Option<End>,
    /// The vertices of its lane that it runs through.
    pub lane: Range<usize>,
    /// Where it enters an item, if it does.
    pub end: Option<End>,
}

/// Passages that share a lane.
#[derive(Clone)]
struct Bundle {
    direction: Direction,
    members: Vec<usize>,
}

#[derive(Clone)]
pub struct Plan<'a> {
    graph: &'a Digraph,
    region: &'a Region,
    passages: &'a [Passage],
    inner: &'a [Drawing],
    pub rows: Rows,
    /// For each item, its vertex and the passages that leave it.
    pub vertex_of: Vec<usize>,
    leaving: Vec<Vec<usize>>,
    /// For each passage, its path and the index of the segment by which it leaves its item.
    pub paths: Vec<Path>,
    first_segments: Vec<usize>,
}

impl<'a> Plan<'a> {
    /// Returns the plan with the fewest crossings. One lane for each target is tidiest, but forces crossings
    /// where arcs come from both sides of something. Such a bundle is split, as long as that helps.
    pub fn best(
        graph: &'a Digraph,
        nest: &Nest,
        region: &'a Region,
        passages: &'a [Passage],
        inner: &'a [Drawing],
    ) -> Self {
        let bare = Self::new(graph, nest, region, passages, inner);
        let mut bundles = bare.bundles();
        let mut best = bare.clone().routed(&bundles);
        let Some(mut crossings) = untangle::crossings(&best.rows) else { return best };
        for _ in 0..MAX_SPLITS {
            let split: Vec<Bundle> =
                bundles.iter().flat_map(|bundle| best.split_bundle(bundle, &crossings)).collect();
            if split.len() == bundles.len() {
                break;
            }
            let plan = bare.clone().routed(&split);
            match untangle::crossings(&plan.rows) {
                Some(fewer) if fewer.values().sum::<usize>() < crossings.values().sum() => {
                    bundles = split;
                    best = plan;
                    crossings = fewer;
                }
                _ => break,
            }
        }
        best
    }

    /// Puts the items in their rows.
    fn new(
        graph: &'a Digraph,
        nest: &Nest,
        region: &'a Region,
        passages: &'a [Passage],
        inner: &'a [Drawing],
    ) -> Self {
        let items = &region.items;
        let node_of = |item: usize| match items[item] {
            Item::Node(node) | Item::Loop { header: node, .. } => node,
        };
        let is_reachable: Vec<bool> = (0..items.len())
            .map(|item| region.header.is_some() || nest.visits[node_of(item)].root == 0)
            .collect();
        let between_items = passages.iter().filter_map(|passage| match (passage.from, passage.to) {
            (Gate::Item(from), Gate::Item(to)) if region.header != Some(graph.arcs[passage.arc].to) => {
                Some((from, to))
            }
            _ => None,
        });
        let ranks = ranks::rank(&is_reachable, between_items);

        let mut leaving = vec![Vec::new(); items.len()];
        for (index, passage) in passages.iter().enumerate() {
            if let Gate::Item(item) = passage.from {
                leaving[item].push(index);
            }
        }
        let mut rows = Rows::new(ranks.iter().max().unwrap_or(&0) + 2);
        let mut vertex_of = vec![0; items.len()];
        let mut left_to_right: Vec<usize> = (0..items.len()).collect();
        left_to_right.order_by_key(|&item| graph.nodes[node_of(item)].side);
        for item in left_to_right {
            let (width, spine) = match items[item] {
                Item::Node(node) => {
                    let labels =
                        leaving[item].iter().map(|&index| graph.arcs[passages[index].arc].label_width);
                    (graph.nodes[node].width.max(labels.map(|label| label + PORT_SPACING).sum()), None)
                }
                Item::Loop { region, .. } => {
                    let header = inner[region].rects[0];
                    (inner[region].width, Some(header.x + header.width / 2))
                }
            };
            vertex_of[item] = rows.add_vertex(Vertex { row: ranks[item], width, spine, ..Vertex::default() });
        }
        let unplanned = Path { direction: Direction::Down, start: None, lane: 0..0, end: None };
        let paths = vec![unplanned; passages.len()];
        let first_segments = vec![0; passages.len()];
        Self { graph, region, passages, inner, rows, vertex_of, leaving, paths, first_segments }
    }

    /// Passages share a lane if they have one target and one direction, and are all ghosts or none.
    fn bundles(&self) -> Vec<Bundle> {
        let mut bundles: IndexMap<_, Vec<usize>, FxBuildHasher> = IndexMap::default();
        for (index, passage) in self.passages.iter().enumerate() {
            let arc = &self.graph.arcs[passage.arc];
            let direction = match (passage.from, passage.to) {
                (Gate::Item(_), _) if self.region.header == Some(arc.to) => Direction::Back,
                (Gate::Item(from), Gate::Item(to)) if self.row_of(from) >= self.row_of(to) => Direction::Up,
                _ => Direction::Down,
            };
            bundles.entry((direction, arc.to, arc.is_ghost)).or_default().push(index);
        }
        bundles.into_iter().map(|((direction, ..), members)| Bundle { direction, members }).collect()
    }

    /// Splits a bundle into the members that cross the least, and the rest. A bundle that comes in over the
    /// border has one port, so it stays whole.
    fn split_bundle(&self, bundle: &Bundle, crossings: &FxHashMap<End, usize>) -> Vec<Bundle> {
        let crossed = |member: usize| -> usize {
            let ends = self.paths[member].lane.clone().map(End::of_lane).chain(self.paths[member].start);
            ends.filter_map(|end| crossings.get(&end)).sum()
        };
        if crossings.is_empty() || bundle.members.iter().any(|&member| self.paths[member].start.is_none()) {
            return vec![bundle.clone()];
        }
        let least = bundle.members.iter().map(|&member| crossed(member)).min();
        let parts: (Vec<usize>, Vec<usize>) =
            bundle.members.iter().partition(|&&it| Some(crossed(it)) == least);
        let parts = [parts.0, parts.1].into_iter().filter(|members| !members.is_empty());
        parts.map(|members| Bundle { members, direction: bundle.direction }).collect()
    }

    fn routed(mut self, bundles: &[Bundle]) -> Self {
        for item in 0..self.region.items.len() {
            self.spread_ports(item);
        }
        for bundle in bundles {
            self.add_lane(bundle);
        }
        untangle::untangle(&mut self.rows);
        self.sort_ports();
        self
    }

    /// Gives a bundle its lane, and joins that to the items at its ends.
    fn add_lane(&mut self, &Bundle { direction, ref members }: &Bundle) {
        let end = match self.passages[members[0]].to {
            Gate::Item(item) if direction != Direction::Back => {
                Some(self.entrance(item, self.passages[members[0]].arc))
            }
            _ => None,
        };
        let end_row = end.map_or(self.rows.rows.len(), |end| self.rows.vertices[end.vertex].row);
        // The row in which each member joins the lane.
        let row_below =
            |start: Option<End>| start.map_or(0, |start| self.rows.vertices[start.vertex].row + 1);
        let joins: Vec<usize> = members.iter().map(|&member| row_below(self.paths[member].start)).collect();
        let span = match direction {
            // It overshoots by a row at either end, which keeps room for its turns.
            Direction::Up => end_row - 1..joins.iter().fold(0, |last, &join| last.max(join)) + 1,
            _ => joins.iter().fold(end_row, |first, &join| first.min(join))..end_row,
        };
        let lane = self.rows.add_lane(span.clone());
        if let Some(end) = end.filter(|_| !lane.is_empty()) {
            self.rows.add_segment(End::of_lane(lane.start + end_row - 1 - span.start), end);
        }

        // Arcs that leave a loop together are one segment.
        let mut segments = FxHashMap::default();
        for (&member, join) in members.iter().zip(joins) {
            let vertex = lane.start + join - span.start;
            if let Some(start) = self.paths[member].start {
                let next = end.filter(|_| join == end_row).unwrap_or(End::of_lane(vertex));
                self.first_segments[member] =
                    *segments.entry(start).or_insert_with(|| self.rows.add_segment(start, next));
            }
            let lane = if direction == Direction::Up { lane.start + 1..vertex } else { vertex..lane.end };
            self.paths[member] = Path { direction, lane, end, ..self.paths[member] };
        }
    }

    fn entrance(&self, item: usize, arc: usize) -> End {
        let vertex = self.vertex_of[item];
        match self.region.items[item] {
            Item::Node(_) => End { vertex, offset: self.rows.vertices[vertex].width / 2 },
            Item::Loop { region, .. } => End { vertex, offset: self.inner[region].ports[&arc] },
        }
    }

    /// Sets where each arc leaves an item: a node spreads its arcs over its width, and a loop has placed them
    /// already.
    fn spread_ports(&mut self, item: usize) {
        let vertex = self.vertex_of[item];
        let leaving = &self.leaving[item];
        let arc_of = |passage: usize| &self.graph.arcs[self.passages[passage].arc];
        let spare =
            self.rows.vertices[vertex].width - leaving.iter().map(|&it| arc_of(it).label_width).sum::<i32>();
        let mut labels = 0;
        for (index, &passage) in leaving.iter().enumerate() {
            let offset = match self.region.items[item] {
                Item::Node(_) => {
                    labels + (i64::from(spare) * (2 * index as i64 + 1) / (2 * leaving.len() as i64)) as i32
                }
                Item::Loop { region, .. } => self.inner[region].ports[&self.passages[passage].arc],
            };
            labels += arc_of(passage).label_width;
            self.paths[passage].start = Some(End { vertex, offset });
        }
    }

    /// Where a node's arcs would cross right below it, they trade places instead.
    fn sort_ports(&mut self) {
        for item in (0..self.leaving.len()).filter(|&item| matches!(self.region.items[item], Item::Node(_))) {
            let row = self.row_of(item);
            let rows = &self.rows;
            let first_segments = &self.first_segments;
            self.leaving[item]
                .order_by_key(|&passage| rows.position(rows.gaps[row][first_segments[passage]].lower));
            self.spread_ports(item);
            for &passage in &self.leaving[item] {
                let segment = &mut self.rows.gaps[row][self.first_segments[passage]];
                segment.upper = self.paths[passage].start.unwrap_or(segment.upper);
            }
        }
    }

    fn row_of(&self, item: usize) -> usize {
        self.rows.vertices[self.vertex_of[item]].row
    }
}
