//! Imitates the order in which LLVM happens to list the blocks of a loop.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::dominators::DomTree;
use crate::ir::Block;

/// The order in which LLVM lists a loop's blocks, which breaks ties between equally good candidates:
/// reverse postorder as it was when the pass began, then newer blocks by age.
pub struct LlvmBlockOrder(SecondaryMap<Block, Option<u32>>);

impl LlvmBlockOrder {
    pub fn new(dom: &DomTree) -> Self {
        let mut places = SecondaryMap::new();
        places.resize(dom.reverse_postorder().len());
        for (place, &block) in (0..).zip(dom.reverse_postorder()) {
            places[block] = Some(place);
        }
        Self(places)
    }

    pub(super) fn rank(&self, block: Block) -> Result<u32, usize> {
        self.0[block].ok_or(block.index())
    }
}
