//! What the page asks of a picture.

use serde::{Deserialize, Serialize};

use crate::link::{BlockAnchor, Summary};
use crate::scene::{AlignedTable, Analysis, Counts, FactChoice, Scene, Size, TextDiff};

/// Which picture is wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct SceneRequest {
    pub step: usize,
    /// What to draw in place of that step, whatever the view.
    pub summary: Option<Summary>,
    /// A function to bring to the fore. Where it has no part in the step, it is shown alone.
    pub function: Option<String>,
    /// Whether to show attributes, alignments, metadata and debug records.
    pub detail: bool,
    /// The ids of blocks to show in full, and of instructions not to leave out.
    pub reveal: Vec<u32>,
    /// A line of the source, whose block belongs to a large function's neighbourhood.
    pub line: Option<u32>,
    /// The blocks to show by their names alone.
    pub folded_blocks: Vec<BlockAnchor>,
    /// The headers of the loops to show as one block.
    pub folded_loops: Vec<BlockAnchor>,
    /// The blocks to show in full, beside those in `reveal`.
    pub unfolded_blocks: Vec<BlockAnchor>,
    /// The names of functions not to fold.
    pub unfolded_functions: Vec<String>,
    /// How large a scene can be and still be read, in multiples of its font size. Several functions are folded to fit.
    pub room: Option<Size>,
    /// Whether all of the scene must fit `room`, as on a slide. What does not is folded.
    pub is_slide: bool,
    /// Whether to draw probabilities and frequencies.
    pub heat: bool,
    /// Counts to draw in their place.
    pub counts: Option<Counts>,
    pub analysis: Option<Analysis>,
    /// The fact to explain, of those that the step shows.
    pub fact: Option<FactChoice>,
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
    pub before: Scene,
    pub after: Scene,
}

/// One step, in one of the three views, or with its regions lined up.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "view", rename_all = "lowercase")]
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is only serialised")]
pub enum Drawing {
    Graph { scene: Scene },
    Sides { sides: Sides },
    Text { diff: TextDiff },
    Aligned { table: AlignedTable },
}
