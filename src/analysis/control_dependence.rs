//! Control dependence says which branches decide whether a block runs. After Ferrante, Ottenstein and Warren, "The
//! Program Dependence Graph and Its Use in Optimization" (1987).

use std::iter::successors;

use cranelift_entity::SecondaryMap;

use super::PostDomTree;
use crate::ir::{Block, Body};

/// A block is control dependent on a branch if it post-dominates one of the branch's targets, but does not strictly
/// post-dominate the branch.
pub struct ControlDependence(SecondaryMap<Block, Vec<Block>>);

impl ControlDependence {
    pub fn new(body: &Body, post_dom: &PostDomTree) -> Self {
        let mut deciders: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
        for branching in body.blocks() {
            for target in body.successors(branching) {
                for block in successors(Some(target), |&block| post_dom.parent(block)) {
                    if Some(block) == post_dom.parent(branching) || deciders[block].last() == Some(&branching)
                    {
                        break;
                    }
                    deciders[block].push(branching);
                }
            }
        }
        Self(deciders)
    }

    /// Returns the blocks whose terminators `block` depends on.
    pub fn deciders(&self, block: Block) -> &[Block] {
        &self.0[block]
    }
}
