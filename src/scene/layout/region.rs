//! Lays out one region, a loop or the whole function, whose inner loops have been laid out.

use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::nest::{Nest, Region};
use super::plan::Plan;
use super::{Digraph, Rect, Route, place};

#[derive(Clone, Copy)]
pub enum Item {
    Node(usize),
    Loop { header: usize, region: usize },
}

/// The part of an arc that lies in one region. Arcs enter by the top border and leave by the bottom.
#[derive(Clone, Copy)]
pub struct Passage {
    pub arc: usize,
    pub from: Gate,
    pub to: Gate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Item(usize),
    Border,
}

/// Coordinates are from the region's top left corner.
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// One for each item.
    pub rects: Vec<Rect>,
    /// One for each passage.
    pub routes: Vec<Route>,
    /// Where each arc that enters or leaves crosses the border.
    pub ports: FxHashMap<usize, i32>,
}

impl Drawing {
    pub fn of(
        graph: &Digraph,
        nest: &Nest,
        region: &Region,
        passages: &[Passage],
        inner: &[Drawing],
    ) -> Self {
        let plan = Plan::best(graph, nest, region, passages, inner);

        let mut heights = vec![0; plan.rows.vertices.len()];
        for (&item, &vertex) in region.items.iter().zip(&plan.vertex_of) {
            heights[vertex] = match item {
                Item::Node(node) => graph.nodes[node].height,
                Item::Loop { region, .. } => inner[region].height,
            };
        }
        let header = region.header.map(|_| plan.vertex_of[0]);
        let frame = Frame::new(&plan.rows, place::place(&plan.rows), heights, &plan.ways, header);
        let routes: Vec<Route> = plan.ways.iter().map(|way| frame.route(way)).collect();

        let mut ports = FxHashMap::default();
        for (passage, Route { points, .. }) in passages.iter().zip(&routes) {
            if passage.from == Gate::Border {
                ports.insert(passage.arc, points[0].x);
            } else if passage.to == Gate::Border {
                ports.insert(passage.arc, points[points.len() - 1].x);
            }
        }
        let rects = plan.vertex_of.iter().map(|&vertex| frame.rect(vertex)).collect();
        Self { width: frame.width, height: frame.height, rects, routes, ports }
    }
}
