//! Lays out one region, a loop or the whole function, whose inner loops have been laid out.

use rustc_hash::FxHashMap;

use super::drawing::Drawing;
use super::frame::Frame;
use super::nest::{Item, Nest, Region};
use super::passages::{Gate, Passage};
use super::plan::Plan;
use super::{Digraph, Route, place};

pub fn draw(
    graph: &Digraph,
    nest: &Nest,
    region: &Region,
    passages: &[Passage],
    inner: &[Drawing],
) -> Drawing {
    let plan = Plan::best(graph, nest, region, passages, inner);

    let mut heights = vec![0; plan.rows.vertices.len()];
    for (&item, &vertex) in region.items.iter().zip(&plan.vertex_of) {
        heights[vertex] = match item {
            Item::Node(node) => graph.nodes[node].height,
            Item::Loop { region, .. } => inner[region].height,
        };
    }
    let header = region.header.map(|_| plan.vertex_of[0]);
    let frame = Frame::new(&plan.rows, place::place(&plan.rows), heights, &plan.paths, header);
    let routes: Vec<Route> = plan.paths.iter().map(|path| frame.route(path)).collect();

    let mut ports = FxHashMap::default();
    for (passage, Route { points, .. }) in passages.iter().zip(&routes) {
        if passage.from == Gate::Border {
            ports.insert(passage.arc, points[0].x);
        } else if passage.to == Gate::Border {
            ports.insert(passage.arc, points[points.len() - 1].x);
        }
    }
    let rects = plan.vertex_of.iter().map(|&vertex| frame.rect(vertex)).collect();
    Drawing { width: frame.width, height: frame.height, rects, routes, ports }
}
