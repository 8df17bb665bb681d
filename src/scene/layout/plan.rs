//! Arranges one region in rows: which row each item is in, and which lanes each arc runs through.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::nest::{Nest, Region};
use super::region::{Drawing, Gate, Item, Passage};
use super::rows::{End, Rows, Vertex};
use super::{Digraph, ranks, untangle};

/// The least distance between two arcs that leave a node.
const PORT_SPACING: i32 = 16;
/// How often bundles may be parted in two.
const PARTINGS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Course {
    Down,
    /// Round an irreducible cycle, in a lane between the items.
    Up,
    /// To the loop's own header: down to the bottom, then up the gutter.
    Back,
}

/// A passage's way through the rows.
#[derive(Clone)]
pub struct Way {
    pub course: Course,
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
    course: Course,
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
    /// For each passage, its way and the index of the segment by which it leaves its item.
    pub ways: Vec<Way>,
    first_segments: Vec<usize>,
}

impl<'a> Plan<'a> {
    /// One lane for each target is tidiest, but forces crossings where arcs come from both sides of
    /// something. Such a bundle is parted, as long as that helps.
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
        for _ in 0..PARTINGS {
            let parted: Vec<Bundle> =
                bundles.iter().flat_map(|bundle| best.part(bundle, &crossings)).collect();
            if parted.len() == bundles.len() {
                break;
            }
            let plan = bare.clone().routed(&parted);
            match untangle::crossings(&plan.rows) {
                Some(fewer) if fewer.values().sum::<usize>() < crossings.values().sum() => {
                    (bundles, best, crossings) = (parted, plan, fewer);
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
        left_to_right.sort_by_key(|&item| graph.nodes[node_of(item)].side);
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
        let unplanned = Way { course: Course::Down, start: None, lane: 0..0, end: None };
        let (ways, first_segments) = (vec![unplanned; passages.len()], vec![0; passages.len()]);
        Self { graph, region, passages, inner, rows, vertex_of, leaving, ways, first_segments }
    }

    /// Passages share a lane if they have one target and one course, and are all ghosts or none.
    fn bundles(&self) -> Vec<Bundle> {
        let mut bundles: IndexMap<_, Vec<usize>, FxBuildHasher> = IndexMap::default();
        for (index, passage) in self.passages.iter().enumerate() {
            let arc = &self.graph.arcs[passage.arc];
            let course = match (passage.from, passage.to) {
                (Gate::Item(_), _) if self.region.header == Some(arc.to) => Course::Back,
                (Gate::Item(from), Gate::Item(to)) if self.row_of(from) >= self.row_of(to) => Course::Up,
                _ => Course::Down,
            };
            bundles.entry((course, arc.to, arc.is_ghost)).or_default().push(index);
        }
        bundles.into_iter().map(|((course, ..), members)| Bundle { course, members }).collect()
    }

    /// The members that cross the least, and the rest. What comes in over the border has one port, so stays whole.
    fn part(&self, bundle: &Bundle, crossings: &FxHashMap<End, usize>) -> Vec<Bundle> {
        let crossed = |member: usize| -> usize {
            let ends = self.ways[member].lane.clone().map(End::of_lane).chain(self.ways[member].start);
            ends.filter_map(|end| crossings.get(&end)).sum()
        };
        if crossings.is_empty() || bundle.members.iter().any(|&member| self.ways[member].start.is_none()) {
            return vec![bundle.clone()];
        }
        let least = bundle.members.iter().map(|&member| crossed(member)).min();
        let parts: (Vec<usize>, Vec<usize>) =
            bundle.members.iter().partition(|&&it| Some(crossed(it)) == least);
        let parts = [parts.0, parts.1].into_iter().filter(|members| !members.is_empty());
        parts.map(|members| Bundle { members, course: bundle.course }).collect()
    }

    fn routed(mut self, bundles: &[Bundle]) -> Self {
        (0..self.region.items.len()).for_each(|item| self.spread_ports(item));
        bundles.iter().for_each(|bundle| self.add_lane(bundle));
        untangle::untangle(&mut self.rows);
        self.sort_ports();
        self
    }

    /// Gives a bundle its lane, and joins that to the items at its ends.
    fn add_lane(&mut self, &Bundle { course, ref members }: &Bundle) {
        let end = match self.passages[members[0]].to {
            Gate::Item(item) if course != Course::Back => {
                Some(self.entrance(item, self.passages[members[0]].arc))
            }
            _ => None,
        };
        let end_row = end.map_or(self.rows.rows.len(), |end| self.rows.vertices[end.vertex].row);
        // The row in which each member joins the lane.
        let row_below =
            |start: Option<End>| start.map_or(0, |start| self.rows.vertices[start.vertex].row + 1);
        let joins: Vec<usize> = members.iter().map(|&member| row_below(self.ways[member].start)).collect();
        let span = match course {
            // It overshoots by a row at either end, which keeps room for its turns.
            Course::Up => end_row - 1..joins.iter().fold(0, |last, &join| last.max(join)) + 1,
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
            if let Some(start) = self.ways[member].start {
                let next = end.filter(|_| join == end_row).unwrap_or(End::of_lane(vertex));
                self.first_segments[member] =
                    *segments.entry(start).or_insert_with(|| self.rows.add_segment(start, next));
            }
            let lane = if course == Course::Up { lane.start + 1..vertex } else { vertex..lane.end };
            self.ways[member] = Way { course, lane, end, ..self.ways[member] };
        }
    }

    fn entrance(&self, item: usize, arc: usize) -> End {
        let vertex = self.vertex_of[item];
        match self.region.items[item] {
            Item::Node(_) => End { vertex, offset: self.rows.vertices[vertex].width / 2 },
            Item::Loop { region, .. } => End { vertex, offset: self.inner[region].ports[&arc] },
        }
    }

    /// Sets where each arc leaves an item: a node shares its width out, a loop has decided already.
    fn spread_ports(&mut self, item: usize) {
        let (vertex, leaving) = (self.vertex_of[item], &self.leaving[item]);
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
            self.ways[passage].start = Some(End { vertex, offset });
        }
    }

    /// Where a node's arcs would cross right below it, they trade places instead.
    fn sort_ports(&mut self) {
        for item in (0..self.leaving.len()).filter(|&item| matches!(self.region.items[item], Item::Node(_))) {
            let row = self.row_of(item);
            let (rows, first_segments) = (&self.rows, &self.first_segments);
            self.leaving[item]
                .sort_by_key(|&passage| rows.position(rows.gaps[row][first_segments[passage]].lower));
            self.spread_ports(item);
            for &passage in &self.leaving[item] {
                let segment = &mut self.rows.gaps[row][self.first_segments[passage]];
                segment.upper = self.ways[passage].start.unwrap_or(segment.upper);
            }
        }
    }

    fn row_of(&self, item: usize) -> usize {
        self.rows.vertices[self.vertex_of[item]].row
    }
}
