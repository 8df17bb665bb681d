//! What an analysis adds to a scene, besides its rows.

use serde::{Deserialize, Serialize};

use crate::scene::{Point, Rect};

/// Links spell these, so none may be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Analysis {
    Dominators,
    PostDominators,
    Frontiers,
    Loops,
    Liveness,
    DefUse,
    MemorySsa,
    CallGraph,
    KnownBits,
    Ranges,
}

/// What an analysis has to say about the leading function as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    /// Why there is little to see, or what an iteration has just done.
    pub remark: Option<String>,
    pub diagram: Option<Diagram>,
    pub iteration: Option<Iteration>,
}

/// How far a dataflow analysis has come, in visits of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Iteration {
    pub done: usize,
    /// After so many, it is at its fixed point.
    pub total: usize,
}

/// An arrow of an analysis, between blocks or lines of one function.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FactArrow {
    pub from: u32,
    pub to: u32,
    /// It lies on an edge of the graph.
    pub is_edge: bool,
    pub ends: [Point; 2],
    pub path: String,
}

/// A graph of names, with coordinates of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagram {
    pub title: String,
    pub bounds: Rect,
    pub nodes: Vec<DiagramNode>,
    pub edges: Vec<DiagramEdge>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DiagramNode {
    pub label: String,
    /// The id of the block that it stands for.
    pub block: Option<u32>,
    /// The name of the function that it stands for, if that has a body. With neither, there is nothing to show.
    pub function: Option<String>,
    /// The diagram is drawn for its sake.
    pub is_subject: bool,
    pub rect: Rect,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiagramEdge {
    /// Places among the nodes.
    pub from: usize,
    pub to: usize,
    pub path: String,
}
