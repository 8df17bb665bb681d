//! What an analysis adds to a scene, besides its rows.

use serde::{Deserialize, Serialize};

use crate::analysis::dataflow::Port;
use crate::scene::{Point, Rect};
use crate::trace::Accent;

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

/// What an analysis, or the step, has to say about the leading function as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    /// Why there is little to see.
    pub remark: Option<String>,
    pub diagram: Option<Diagram>,
    pub figures: Vec<DrawnFigure>,
    /// The step shows a fixed point, whose facts can each be explained.
    pub has_facts_to_ask: bool,
    pub answer: Option<FactAnswer>,
}

/// One fact of one data-flow set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactChoice {
    pub block: u32,
    pub port: Port,
    pub fact: usize,
}

/// Why the chosen fact holds, or does not.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactAnswer {
    pub text: String,
    /// The problem's facts, by their numbers.
    pub offers: Vec<FactOffer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactOffer {
    pub name: String,
    /// It is in the chosen set.
    pub holds: bool,
}

/// A step's figure, with coordinates of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DrawnFigure {
    pub title: String,
    pub is_directed: bool,
    pub bounds: Rect,
    pub nodes: Vec<DrawnNode>,
    pub edges: Vec<DrawnEdge>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnNode {
    pub label: String,
    pub rect: Rect,
    pub accent: Accent,
    pub colour: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnEdge {
    pub path: String,
    pub accent: Accent,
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
