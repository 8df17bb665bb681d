//! What the page asks of a picture.

use serde::{Deserialize, Serialize};

use crate::scene::{Analysis, Counts, Size};

/// Which picture is wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct SceneRequest {
    pub step: usize,
    /// A function to bring to the fore. Where it has no part in the step, it is shown alone.
    pub function: Option<String>,
    /// Whether to show attributes, alignments, metadata and debug records.
    pub detail: bool,
    /// The ids of blocks to show in full, and of instructions not to leave out.
    pub reveal: Vec<u32>,
    /// A line of the source, whose block belongs to a large function's neighbourhood.
    pub line: Option<u32>,
    /// The ids of blocks to show by their names alone, and of the headers of loops to show as one block.
    pub folded_blocks: Vec<u32>,
    pub folded_loops: Vec<u32>,
    /// The names of functions not to fold.
    pub unfolded_functions: Vec<String>,
    /// How large a scene can be and still be read, in multiples of its font size. Several functions are folded to fit.
    pub room: Option<Size>,
    /// Whether to draw probabilities and frequencies.
    pub heat: bool,
    /// Counts to draw in their place.
    pub counts: Option<Counts>,
    pub analysis: Option<Analysis>,
    /// How many visits of blocks an iterating analysis makes. Without it, all.
    pub visits: Option<usize>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AlignmentRequest {
    pub step: usize,
    /// The index of a decision whose alignment is wanted, in place of the step's.
    pub decision: Option<usize>,
    pub detail: bool,
}

/// A step as two pictures. `before` marks what will go or change, `after` what has come or changed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides {
    pub before: crate::scene::Scene,
    pub after: crate::scene::Scene,
}
