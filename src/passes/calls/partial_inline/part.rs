//! The code that stays out of line.

use crate::ir::{Global, Inst};
use crate::trace::LedgerRow;

/// A region that has been extracted from the clone.
pub(super) struct Part {
    pub function: Global,
    pub call: Inst,
    /// What its instructions cost while they were in the clone.
    pub region: Vec<LedgerRow>,
}
