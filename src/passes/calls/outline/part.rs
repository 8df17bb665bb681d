//! A region that has been extracted, but not yet folded into the shared function.

use crate::ir::{Block, Global, Inst};

/// A region in its temporary function.
pub(super) struct Part {
    pub function: Global,
    pub caller: Global,
    pub call: Inst,
    pub rows: Vec<Inst>,
    pub stubs: Vec<Block>,
    pub outputs: Vec<Inst>,
    /// For each of the group's parameters, this has a row that uses it and the operand's index.
    pub parameter_uses: Vec<(usize, usize)>,
}
