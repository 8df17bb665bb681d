//! A region is a set of blocks with one entry. This finds the edges and values that cross its border.

use crate::analysis::{DomTree, OrderedSet};
use crate::ir::*;

#[derive(Clone, Debug)]
pub struct Region {
    pub header: Block,
    /// Their order decides the order of the parameters, and of the exits.
    pub blocks: OrderedSet<Block>,
}

impl Region {
    /// Makes a region whose header is the first of `blocks`, which must be reachable. Unreachable blocks stay behind.
    pub fn new(dom: &DomTree, blocks: impl IntoIterator<Item = Block>) -> Self {
        let blocks: OrderedSet<Block> = blocks.into_iter().filter(|&block| dom.is_reachable(block)).collect();
        Self { header: blocks[0], blocks }
    }

    pub fn contains(&self, block: Block) -> bool {
        self.blocks.contains(&block)
    }

    pub fn holds(&self, body: &Body, inst: Inst) -> bool {
        self.contains(body.block_of(inst))
    }

    pub fn insts(&self, body: &Body) -> impl Iterator<Item = Inst> + Clone {
        self.blocks.iter().flat_map(|&block| body.insts(block))
    }

    /// Lists the blocks outside that it branches to.
    pub fn exits(&self, body: &Body) -> OrderedSet<Block> {
        let successors = self.blocks.iter().flat_map(|&block| body.successors(block));
        successors.filter(|&successor| !self.contains(successor)).collect()
    }

    /// Lists the values from outside that it uses, in the order of their first use.
    pub fn inputs(&self, body: &Body) -> OrderedSet<Value> {
        let is_input = |operand: &Value| match *operand {
            Value::Inst(inst) => !self.holds(body, inst),
            operand => operand.as_arg().is_some(),
        };
        self.insts(body).flat_map(|inst| &body[inst].operands).copied().filter(is_input).collect()
    }

    /// Lists the region's values that are used outside it.
    pub fn outputs(&self, body: &Body) -> Vec<Inst> {
        self.insts(body).filter(|&inst| body.users(inst).any(|user| !self.holds(body, user))).collect()
    }
}
