//! Which branches decide whether a block runs. After Ferrante, Ottenstein and Warren, "The Program Dependence
//! Graph and Its Use in Optimization" (1987).

use std::iter::successors;

use cranelift_entity::SecondaryMap;

use super::PostDomTree;
use crate::ir::{Block, Body};

/// A block depends on a branch if one of its edges is sure to lead there and the branch itself is not.
pub struct ControlDependence(SecondaryMap<Block, Vec<Block>>);

impl ControlDependence {
    pub fn new(body: &Body, post_dom: &PostDomTree) -> Self {
        let mut deciders: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
        for fork in body.blocks() {
            for target in body.successors(fork) {
                for block in successors(Some(target), |&block| post_dom.parent(block)) {
                    if Some(block) == post_dom.parent(fork) || deciders[block].last() == Some(&fork) {
                        break;
                    }
                    deciders[block].push(fork);
                }
            }
        }
        Self(deciders)
    }

    /// The blocks whose terminators `block` depends on.
    pub fn deciders(&self, block: Block) -> &[Block] {
        &self.0[block]
    }
}
