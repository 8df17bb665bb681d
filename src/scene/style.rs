//! Says how far one function of a scene is folded and wrapped.

use super::wrap::COLUMNS;
use super::{Fold, ShownFunction};

/// Lines wrap at these lengths where there is little room.
pub const NARROW: usize = 44;
pub const NARROWEST: usize = 34;

/// How far a block is cut down to fit a slide. Each cut goes further than those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    /// It shows only the lines that the step is about.
    Lines,
    /// It shows only the first few of those.
    FewLines,
    Name,
    /// It may be drawn as one with its neighbours.
    Grouped,
    Hidden,
}

/// How one function is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub fold: Fold,
    /// The length at which lines wrap.
    pub columns: usize,
    /// Functions of one depth share a column.
    pub depth: usize,
}

impl Style {
    pub fn whole(shown: &ShownFunction) -> Self {
        Self { fold: Fold::Whole, columns: COLUMNS, depth: shown.depth }
    }
}
