//! The scene: everything needed to draw one step, with nothing left to work out.

use serde::Serialize;

use super::{FactArrow, FactChoice, Findings, Point, Rect};
use crate::trace::Mark;

/// Every coordinate is absolute, in pixels at zoom 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    pub grid: Grid,
    /// The functions, side by side: callers before their callees.
    pub graphs: Vec<Graph>,
    pub calls: Vec<CallEdge>,
    /// The names of the step's other functions, for which there is no room.
    pub omitted: Vec<String>,
    /// Its lines are wrapped sooner than usual, for want of room.
    pub is_squeezed: bool,
    /// What the view should show: all that is in focus or, failing that, all that has changed.
    pub focus: Option<Rect>,
    pub findings: Findings,
}

/// The character grid. A row's first character starts `padding` to the right of its box's left side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    /// The size at which a monospace font that advances 0.6 em fits the grid.
    pub font_size: i32,
    pub char_width: i32,
    pub row_height: i32,
    pub padding: i32,
    /// The height of the strip at the top of a block that holds its name.
    pub title_height: i32,
}

/// One function.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    /// The name as it is spelt after the `@`.
    pub function: String,
    pub mark: Mark,
    /// The step is not about it, but steps nearby are.
    pub is_bystander: bool,
    pub fold: Fold,
    /// How many blocks an excerpt leaves out.
    pub hidden_blocks: usize,
    /// Holds the signature and the whole graph.
    pub frame: Rect,
    pub signature: Signature,
    /// A loop comes before the loops in it.
    pub loops: Vec<LoopBox>,
    pub blocks: Vec<BlockBox>,
    pub edges: Vec<Edge>,
    pub arrows: Vec<FactArrow>,
}

/// How much of a function is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Fold {
    Whole,
    /// Every block, but only the names of those that the step is not about.
    Skeleton,
    /// Only the blocks and lines that the step is about.
    Excerpt,
    /// Of a large function: the blocks that the step is about, and those around them.
    Neighbourhood,
}

impl Fold {
    pub fn omits_blocks(self) -> bool {
        matches!(self, Self::Excerpt | Self::Neighbourhood)
    }
}

/// An arrow from a calling row to the callee's signature.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CallEdge {
    /// Unique in the scene, and the same from step to step.
    pub key: String,
    /// The id of the calling instruction.
    pub call: u32,
    pub callee: String,
    pub mark: Mark,
    pub in_focus: bool,
    pub points: Vec<Point>,
    pub path: String,
}

/// How often a block runs or an edge is taken.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gauge {
    /// From zero to one. An edge's is its probability; a block's is its share of the function's hottest.
    pub share: f64,
    pub text: String,
    /// The same in a sentence.
    pub detail: String,
}

/// The `define` line, above the entry block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Signature {
    pub rect: Rect,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LoopBox {
    /// The id of the header block, which names the loop from step to step.
    pub header: u32,
    /// One for an outermost loop.
    pub depth: u32,
    pub rect: Rect,
    /// It is `removed` if it is no longer a loop after the step, and `moved` if its depth has changed.
    pub mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BlockBox {
    /// The same at every step of a run.
    pub id: u32,
    /// The block that this one was cloned from.
    pub origin: Option<u32>,
    /// Shared by an original and all its clones.
    pub family: u32,
    /// The label, without `%` or `:`, shortened if it is very long.
    pub name: String,
    pub rect: Rect,
    pub mark: Mark,
    pub in_focus: bool,
    /// Whether a path leads here from the entry.
    pub is_reachable: bool,
    /// The pass has found no edge into it executable.
    pub is_faint: bool,
    /// It shows only its name. Name it in `reveal` to get its rows.
    pub is_folded: bool,
    /// The number of blocks in the folded loop, the group or the chain that it heads, or zero.
    pub stands_for: usize,
    /// How many loops hold it.
    pub loop_depth: u32,
    pub rows: Vec<Row>,
    pub gauge: Option<Gauge>,
    /// Where the block, or for a clone its original, stands in the source.
    pub source: Option<LineRange>,
    /// The lines of the C that it comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
    /// Edges come to it from blocks that are left out.
    pub has_hidden_predecessors: bool,
    pub has_hidden_successors: bool,
}

/// Lines of the source, counted from one; `last` is included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineRange {
    pub first: u32,
    pub last: u32,
}

/// One row of text. A long instruction takes several.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// Unique in the scene, and the same from step to step, even where the row moves to another block.
    pub key: String,
    pub role: RowRole,
    /// The instruction that the row shows or annotates.
    pub id: Option<u32>,
    pub mark: Mark,
    pub in_focus: bool,
    /// The top of the row.
    pub y: i32,
    pub tokens: Vec<Token>,
    /// The source line of the instruction, or for a clone of its original.
    pub source_line: Option<u32>,
    /// The lines of the C that it comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
    /// The other instructions that the textbook's notation writes in this row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub parts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RowRole {
    /// IR.
    Code,
    /// IR that the step did away with: a removed line, a changed line's old text, a moved line's old place.
    Ghost,
    /// A line that a later step will write.
    Planned,
    /// A pass's remark on the block, or on the row above.
    Note,
    /// What decided the probabilities of the block's edges.
    Odds,
    /// What the chosen analysis says about the block, or about the row below.
    Fact,
    /// Stands for lines that are left out. Name the block in `reveal` to get them.
    Elided,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Token {
    /// Spaces included: a row is its tokens' texts, end to end.
    pub text: String,
    pub kind: TokenKind,
    /// For a value or a label, the id of its definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Shared by that definition, its original and all their clones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<u32>,
    /// What the glossary explains it under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub term: Option<&'static str>,
    /// A click asks why this fact holds, or does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fact: Option<FactChoice>,
    /// Whether this is where a changed line differs from its other version, or what a set has just gained.
    pub differs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TokenKind {
    /// A value's name where it is defined.
    Definition,
    /// A value's name where it is used.
    Value,
    Label,
    Global,
    Opcode,
    Keyword,
    Type,
    Constant,
    Metadata,
    /// Words that are not IR.
    Note,
    Plain,
}

/// All the edges from one block to another, drawn as one arrow.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Edge {
    /// Unique in the scene, and the same from step to step.
    pub key: String,
    pub from: u32,
    pub to: u32,
    pub kind: EdgeKind,
    pub mark: Mark,
    /// A later step will make this edge.
    pub is_planned: bool,
    /// What the pass believes so far, if it asks that question.
    pub is_executable: Option<bool>,
    /// It runs upwards: to a loop's header, or round an irreducible cycle.
    pub is_back: bool,
    /// The route, from the border of `from` to the tip of the arrow on the border of `to`.
    pub points: Vec<Point>,
    /// The route as SVG path data, smoothed.
    pub path: String,
    /// It ends in the gauge's text.
    pub label: Option<EdgeLabel>,
    pub gauge: Option<Gauge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EdgeKind {
    Jump,
    True,
    False,
    Case,
    Unwind,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EdgeLabel {
    pub text: String,
    /// The left end of the text, halfway up its letters. There is room for it at four fifths of the font size.
    pub at: Point,
}

/// A step as a unified diff of the functions that it touches.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextDiff {
    pub lines: Vec<DiffLine>,
}

/// A line with only `before` is gone after the step; a line with only `after` is new.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DiffLine {
    /// The line's number within its function before the step.
    pub before: Option<u32>,
    pub after: Option<u32>,
    /// The instruction or the block that the line defines.
    pub id: Option<u32>,
    pub mark: Mark,
    pub in_focus: bool,
    pub tokens: Vec<Token>,
    /// The lines of the C that it comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
}

pub const GRID: Grid = Grid { font_size: 15, char_width: 9, row_height: 20, padding: 16, title_height: 24 };

impl Token {
    /// Makes a token that names nothing.
    pub(super) fn new(kind: TokenKind, text: impl Into<String>) -> Self {
        Self { text: text.into(), kind, id: None, family: None, term: None, fact: None, differs: false }
    }
}
