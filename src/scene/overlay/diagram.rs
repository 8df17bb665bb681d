//! Lays out a tree or a call graph, by the method that lays out blocks.

use super::{Diagram, DiagramEdge, DiagramNode};
use crate::scene::edges::path;
use crate::scene::layout::{Arc, Digraph, Node, Route, lay_out};
use crate::scene::wrap::shorten;
use crate::scene::{GRID, Rect};

const NODE_HEIGHT: i32 = 28;
const MARGIN: i32 = 8;

impl Diagram {
    /// `nodes` are from left to right, and have no rectangles yet. No edge is given twice.
    pub(super) fn new(title: String, mut nodes: Vec<DiagramNode>, edges: &[[usize; 2]]) -> Self {
        // The layout wants one entry. That is an extra node, which is not drawn, above all the roots.
        let mut graph = Digraph { nodes: vec![Node::default()], arcs: Vec::new() };
        for (side, node) in (1..).zip(&mut nodes) {
            node.label = shorten(&node.label);
            let width = node.label.chars().count() as i32 * GRID.char_width + GRID.padding;
            graph.nodes.push(Node { width, height: NODE_HEIGHT, side });
        }
        let mut is_root = vec![true; nodes.len()];
        for &[_, to] in edges.iter().filter(|[from, to]| from != to) {
            is_root[to] = false;
        }
        let roots = (0..nodes.len()).filter(|&node| is_root[node]).map(|root| (0, root + 1));
        let arcs = edges.iter().map(|&[from, to]| (from + 1, to + 1)).chain(roots);
        graph.arcs.extend(arcs.map(|(from, to)| Arc { from, to, label_width: 0, is_ghost: false }));

        let layout = lay_out(&graph);
        for (node, placed) in nodes.iter_mut().zip(&layout.nodes[1..]) {
            node.rect = placed.rect;
        }
        let routes = &layout.routes[..edges.len()];
        let bends = routes.iter().flat_map(|it| &it.points).map(|&point| Rect::default().moved(point));
        let Rect { x, y, width, height } =
            nodes.iter().map(|node| node.rect).chain(bends).reduce(Rect::union).unwrap_or_default();
        let bounds =
            Rect { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
        let edge =
            |(&[from, to], route): (&[usize; 2], &Route)| DiagramEdge { from, to, path: path(&route.points) };
        Self { title, bounds, nodes, edges: edges.iter().zip(routes).map(edge).collect() }
    }
}
