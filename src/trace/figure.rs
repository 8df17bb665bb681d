//! A graph that a step shows beside the control flow, such as who interferes with whom.

use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Figure {
    pub title: String,
    /// A directed graph is drawn in layers, and any other as a ring.
    pub is_directed: bool,
    pub nodes: Vec<FigureNode>,
    /// Each has the places of its two nodes. No edge is given twice.
    pub edges: Vec<([usize; 2], Accent)>,
}

#[derive(Clone, Debug)]
pub struct FigureNode {
    pub label: String,
    pub accent: Accent,
    /// Nodes of one colour have the same number.
    pub colour: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Accent {
    Plain,
    /// The step is about it.
    Focus,
    Dashed,
    Faint,
    /// It is not drawn but keeps its room, so that nothing moves when it appears.
    Hidden,
}
