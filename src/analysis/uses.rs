//! Finds where a value is read.

use super::OrderedSet;
use crate::ir::{Block, Body, Inst, Opcode};

/// An operand of an instruction or of a debug record.
#[derive(Clone, Copy)]
pub struct OperandUse {
    pub user: Inst,
    pub operand: usize,
    /// The block in which the operand is read. A phi reads it at the end of the block that its edge comes from.
    pub block: Block,
}

pub fn uses_of(body: &Body, value: Inst) -> Vec<OperandUse> {
    let mut uses = Vec::new();
    for user in body.mentions(value).iter().copied().collect::<OrderedSet<_>>() {
        let operands = &body[user].operands;
        for operand in (0..operands.len()).filter(|&operand| operands[operand] == value.into()) {
            let edge = if body[user].opcode == Opcode::Phi { operands[operand + 1].as_block() } else { None };
            uses.push(OperandUse { user, operand, block: edge.unwrap_or(body.block_of(user)) });
        }
    }
    uses
}
