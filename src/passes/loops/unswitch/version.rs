//! The versions of a loop that non-trivial unswitching makes.

use super::condition::{InvariantBranch, Preheaders};
use crate::analysis::{OrderedMap, OrderedSet};
use crate::edit::Copies;
use crate::ir::{Block, Body};

/// A copy of the loop, for the case that the branch goes to `side`.
pub(super) struct Version {
    pub side: Block,
    /// The original blocks that only other outcomes lead to.
    pub foreign: OrderedSet<Block>,
    /// For each exit that this version can take, the block in which it joins the others.
    pub joins: OrderedMap<Block, Block>,
    pub copies: Copies,
}

/// Returns, for each edge of the branch, the preheader of the version that takes it.
pub(super) fn entries(
    body: &Body,
    branch: &InvariantBranch,
    preheaders: Preheaders,
    versions: &[Version],
) -> Vec<Block> {
    let by_side: OrderedMap<Block, Block> =
        versions.iter().map(|version| (version.side, version.copies.block(preheaders.entering))).collect();
    body[branch.inst]
        .blocks()
        .map(|side| by_side.get(&side).copied().unwrap_or(preheaders.entering))
        .collect()
}
