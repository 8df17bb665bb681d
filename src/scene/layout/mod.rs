//! Draws a control-flow graph so that loops look like loops and the eye can follow an edit.
//! It knows nothing of the IR. `docs/layout.md` describes the method.
//!
//! Each loop is laid out by itself, innermost first, and is one box in its parent.

mod drawing;
mod frame;
mod nest;
mod passages;
mod place;
mod plan;
mod ranks;
mod region;
mod rows;
mod sides;
mod untangle;

#[cfg(test)]
mod crossings;
#[cfg(test)]
pub mod properties;
#[cfg(test)]
mod tests;

use drawing::Drawing;
pub use frame::STUB;
use nest::{Item, Nest};
use passages::split_arcs;
pub use sides::Sides;

use super::{Point, Rect};

/// Node zero is the entry.
#[derive(Clone, Debug, Default)]
pub struct Digraph {
    pub nodes: Vec<Node>,
    /// There is at most one arc from one node to another. The arcs of one node are in their terminator's
    /// order.
    pub arcs: Vec<Arc>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// A node is widened where its arcs' labels need it.
    pub width: i32,
    pub height: i32,
    /// Of two nodes that stand side by side, the lesser is on the left. [`Sides`] gives it.
    pub side: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    /// The room to keep on the right of the arc's start.
    pub label_width: i32,
    /// A ghost is an arc that the step has just removed. It is drawn, but forms no loop among the nodes that
    /// remain.
    pub is_ghost: bool,
}

/// `nodes` and `routes` are in the order of the graph's nodes and arcs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub nodes: Vec<PlacedNode>,
    pub routes: Vec<Route>,
    /// A loop comes before the loops in it.
    pub loops: Vec<PlacedLoop>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlacedNode {
    pub rect: Rect,
    pub loop_depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLoop {
    pub header: usize,
    pub depth: u32,
    pub rect: Rect,
}

/// No node touches the rectangle that two consecutive points span, so any curve within it is safe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub points: Vec<Point>,
    pub is_back: bool,
}

/// Returns the header and depth of each loop that [`lay_out`] would box.
pub fn loop_depths(graph: &Digraph) -> Vec<(usize, u32)> {
    let regions = Nest::of(graph).regions;
    regions.iter().filter_map(|region| Some((region.header?, region.depth))).collect()
}

/// Returns, for each node, the header of the outermost loop around it that `is_folded`, or else the node
/// itself.
pub fn stand_ins(graph: &Digraph, is_folded: impl Fn(usize) -> bool) -> Vec<usize> {
    let nest = Nest::of(graph);
    let mut of_region = vec![None; nest.regions.len()];
    for (index, region) in nest.regions.iter().enumerate().rev().skip(1) {
        of_region[index] =
            of_region[region.item_in_parent.region].or(region.header.filter(|&header| is_folded(header)));
    }
    nest.item_of_node.iter().enumerate().map(|(node, item)| of_region[item.region].unwrap_or(node)).collect()
}

/// Returns, for each node, the headers of the loops around it, from the innermost outwards.
pub fn loops_around(graph: &Digraph) -> Vec<Vec<usize>> {
    let nest = Nest::of(graph);
    let headers = |item: &nest::ItemRef| {
        let regions = std::iter::successors(Some(&nest.regions[item.region]), |region| {
            Some(&nest.regions[region.item_in_parent.region])
        });
        regions.map_while(|region| region.header).collect()
    };
    nest.item_of_node.iter().map(headers).collect()
}

/// Returns, for each node, whether the entry reaches it along arcs that are not ghosts.
pub fn reachable(graph: &Digraph) -> Vec<bool> {
    let successors =
        adjacency(graph.nodes.len(), graph.arcs.iter().filter(|arc| !arc.is_ghost).map(Arc::ends));
    let mut is_reached = vec![false; graph.nodes.len()];
    let mut stack = Vec::from_iter((!graph.nodes.is_empty()).then_some(0));
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            stack.extend(&successors[node]);
        }
    }
    is_reached
}

pub fn lay_out(graph: &Digraph) -> Layout {
    let nest = Nest::of(graph);
    let (passages, itineraries) = split_arcs(graph, &nest);
    let mut drawings: Vec<Drawing> = Vec::with_capacity(nest.regions.len());
    for (region, passages) in nest.regions.iter().zip(&passages) {
        drawings.push(region::draw(graph, &nest, region, passages, &drawings));
    }

    let mut corners = vec![Point::default(); drawings.len()];
    let mut nodes = vec![PlacedNode::default(); graph.nodes.len()];
    let mut loops = Vec::new();
    for (index, region) in nest.regions.iter().enumerate().rev() {
        for (&item, rect) in region.items.iter().zip(&drawings[index].rects) {
            let rect = rect.moved(corners[index]);
            match item {
                Item::Node(node) => nodes[node] = PlacedNode { rect, loop_depth: region.depth },
                Item::Loop { header, region: inner } => {
                    corners[inner] = rect.corner();
                    loops.push(PlacedLoop { header, depth: region.depth + 1, rect });
                }
            }
        }
    }

    let join = |itinerary: &Vec<(usize, usize)>| {
        let mut route = Route::default();
        for &(region, passage) in itinerary {
            let piece = &drawings[region].routes[passage];
            route.is_back |= piece.is_back;
            for point in &piece.points {
                route.push(point.moved(corners[region]));
            }
        }
        route
    };
    let whole = drawings.last().expect("the function itself is a region");
    Layout {
        width: whole.width,
        height: whole.height,
        nodes,
        routes: itineraries.iter().map(join).collect(),
        loops,
    }
}

fn adjacency(count: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); count];
    for (from, to) in pairs {
        lists[from].push(to);
    }
    lists
}

impl Arc {
    fn ends(&self) -> (usize, usize) {
        (self.from, self.to)
    }
}

impl Route {
    /// Appends a point, and keeps only the points at which the route bends.
    fn push(&mut self, next: Point) {
        match self.points[..] {
            [.., last] if last == next => {}
            [.., before, ref mut last] if before.x == next.x && last.x == next.x => *last = next,
            _ => self.points.push(next),
        }
    }
}
