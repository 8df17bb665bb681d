//! Lays out the graphs that a step shows beside the control flow.

use super::{Diagram, DiagramNode, DrawnEdge, DrawnFigure, DrawnNode};
use crate::ir::Module;
use crate::scene::wrap::shorten;
use crate::scene::{GRID, Point, Rect, Speller};
use crate::trace::Figure;

/// A ring spreads over this height, as far as the bounds on a row allow.
const RING_HEIGHT: i32 = 360;
const ROW_HEIGHTS: [i32; 2] = [32, 68];
const NODE_HEIGHT: i32 = 28;
const MARGIN: i32 = 8;
/// Half the ring's width, at its ends and at its middle.
const NARROWEST: f64 = 14.0;
const WIDEST: f64 = 84.0;
/// A ring leaves room for labels of this length, so that it keeps its size as they grow.
const USUAL_LABEL: i32 = 6;

pub fn draw(module: &Module, speller: &Speller, figure: &Figure) -> DrawnFigure {
    let labels =
        Vec::from_iter(figure.nodes.iter().map(|node| shorten(&speller.phrase(module, &node.label))));
    let ends = Vec::from_iter(figure.edges.iter().map(|&(ends, _)| ends));
    let (bounds, rects, paths) =
        if figure.is_directed { in_layers(&labels, &ends) } else { in_a_ring(&labels, &ends) };
    let nodes = figure.nodes.iter().zip(labels).zip(rects);
    DrawnFigure {
        title: figure.title.clone(),
        is_directed: figure.is_directed,
        bounds,
        nodes: nodes
            .map(|((node, label), rect)| DrawnNode { label, rect, accent: node.accent, colour: node.colour })
            .collect(),
        edges: figure
            .edges
            .iter()
            .zip(paths)
            .map(|(&(_, accent), path)| DrawnEdge { path, accent })
            .collect(),
    }
}

fn in_layers(labels: &[String], edges: &[[usize; 2]]) -> (Rect, Vec<Rect>, Vec<String>) {
    let nodes = labels.iter().map(|label| DiagramNode { label: label.clone(), ..DiagramNode::default() });
    let Diagram { bounds, nodes, edges, .. } = Diagram::new(String::new(), nodes.collect(), edges);
    (
        bounds,
        nodes.into_iter().map(|node| node.rect).collect(),
        edges.into_iter().map(|edge| edge.path).collect(),
    )
}

/// The nodes go down the left of an ellipse and up its right. Their boxes face outwards, so no edge crosses one.
fn in_a_ring(labels: &[String], edges: &[[usize; 2]]) -> (Rect, Vec<Rect>, Vec<String>) {
    let rows = labels.len().div_ceil(2);
    let row_height = (RING_HEIGHT / rows.max(1) as i32).clamp(ROW_HEIGHTS[0], ROW_HEIGHTS[1]);
    let anchor = |node: usize| {
        let (row, side) = if node < rows { (node, -1.0) } else { (2 * rows - 1 - node, 1.0) };
        let height = (2 * row + 1) as f64 / rows as f64 - 1.0;
        let x = side * (NARROWEST + (WIDEST - NARROWEST) * (1.0 - height * height));
        Point::new(x as i32, row as i32 * row_height)
    };
    let width_of = |columns: i32| columns * GRID.char_width + GRID.padding;
    let rect = |(node, label): (usize, &String)| {
        let Point { x, y } = anchor(node);
        let width = width_of(label.chars().count() as i32);
        Rect { x: if x < 0 { x - width } else { x }, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT }
    };
    let rects = Vec::from_iter(labels.iter().enumerate().map(rect));
    let reach = |(node, rect): (usize, &Rect)| anchor(node).x.abs() + rect.width.max(width_of(USUAL_LABEL));
    let half = rects.iter().enumerate().map(reach).max().unwrap_or(0) + MARGIN;
    let bounds = Rect { x: -half, y: -row_height / 2, width: 2 * half, height: rows as i32 * row_height };
    // An edge along the rim bends inwards, or it would run under the nodes between its ends.
    let chord = |ends: &[usize; 2]| {
        let [from, to] = ends.map(anchor);
        if (from.x < 0) != (to.x < 0) {
            return format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
        }
        let bend = (from.y - to.y).abs() / 4 + 16;
        let inner = if from.x < 0 { from.x.max(to.x) + bend } else { from.x.min(to.x) - bend };
        format!("M{} {}Q{inner} {} {} {}", from.x, from.y, (from.y + to.y) / 2, to.x, to.y)
    };
    (bounds, rects, edges.iter().map(chord).collect())
}
