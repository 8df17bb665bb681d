//! Says how far one function of a scene is folded and wrapped.

use super::wrap::COLUMNS;
use super::{Fold, ShownFunction};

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
