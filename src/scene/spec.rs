//! Says which steps and functions a scene is to show, and how.

use rustc_hash::FxHashSet;

use super::{Analysis, FactChoice, Overlay, ShownFunction, Size};
use crate::ir::{Global, Id};

#[derive(Clone, Debug, Default)]
pub struct SceneSpec {
    /// The numbers of the two steps to compare. The remarks are those of the second, if they differ.
    pub steps: [usize; 2],
    /// The functions, from left to right. Each is in the module at one of the two steps at least.
    pub functions: Vec<ShownFunction>,
    /// These functions are named, but not drawn.
    pub omitted: Vec<Global>,
    /// Whether to leave out what steps only plan or note, which is no part of the program.
    pub is_program_only: bool,
    /// Where a pass comes to an end, the functions that it has changed or made. They are its result, so they stay whole.
    pub results: Vec<Global>,
    /// These blocks are the last to be folded, although the picture has no mark on them.
    pub kept_in_view: FxHashSet<Id>,
    pub detail: bool,
    /// The picture is a text without edges, so its branches must name their targets.
    pub is_text: bool,
    /// All of the picture must fit `room`.
    pub is_slide: bool,
    /// The blocks and lines that must not be shortened; `None` means all.
    pub reveal: Option<Vec<u32>>,
    /// The line of the source that the user is at.
    pub line: Option<u32>,
    /// What the user has folded: blocks, and loops by their headers.
    pub folded_blocks: Vec<u32>,
    pub folded_loops: Vec<u32>,
    /// What several functions are folded to fit. Without it, none is folded.
    pub room: Option<Size>,
    pub overlay: Option<Overlay>,
    pub analysis: Option<Analysis>,
    /// The fact to explain, of those that the step shows.
    pub fact: Option<FactChoice>,
}

impl SceneSpec {
    pub fn globals(&self) -> Vec<Global> {
        self.functions.iter().map(|shown| shown.function).collect()
    }
}
