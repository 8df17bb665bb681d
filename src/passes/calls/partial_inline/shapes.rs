//! The two shapes that the pass looks for in a function: an early return, and a cold region.

use crate::analysis::Probability;
use crate::ir::Block;

/// The branches at the top of a function that choose between returning early and running its body.
#[derive(Clone)]
pub(super) struct Guards {
    pub blocks: Vec<Block>,
    pub return_block: Block,
    /// The first block of the body.
    pub body: Block,
}

/// The blocks behind a rarely taken edge out of `from`.
pub(super) struct ColdRegion {
    pub from: Block,
    /// How often `from` ran.
    pub count: u64,
    pub probability: Probability,
    /// The edge's target comes first.
    pub blocks: Vec<Block>,
}
