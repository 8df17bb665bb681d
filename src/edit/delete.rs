//! Removing edges, blocks and instructions.

use super::located_at;
use crate::analysis::{OrderedSet, is_dead};
use crate::ir::*;

/// Replaces the terminator of `block` by one with fewer edges, and takes the lost edges out of the phis.
pub fn narrow_terminator(edit: &mut Editor, block: Block, narrower: Instruction) {
    let terminator = edit.terminator(block);
    for target in edit.successors(block).collect::<OrderedSet<_>>() {
        for phi in edit.phis(target).collect::<Vec<_>>() {
            let mut edges_left = narrower.blocks().filter(|&other| other == target);
            edit.retain_incoming(phi, |from| from != block || edges_left.next().is_some());
        }
    }
    edit.update(terminator, |old| *old = located_at(narrower, old));
}

/// Makes `block` always go to `target`, which is one of its successors.
pub fn fold_terminator(edit: &mut Editor, block: Block, target: Block) {
    narrow_terminator(edit, block, Instruction::jump(target));
}

/// No other block may branch to these.
pub fn remove_blocks(edit: &mut Editor, dead: &OrderedSet<Block>) {
    let survivors: OrderedSet<Block> =
        dead.iter().flat_map(|&block| edit.successors(block)).filter(|to| !dead.contains(to)).collect();
    for block in survivors {
        for phi in edit.phis(block).collect::<Vec<_>>() {
            edit.retain_incoming(phi, |from| !dead.contains(&from));
        }
    }
    // Users mostly come after what they use, so going backwards spares rewriting them.
    for &block in dead.iter().rev() {
        edit.remove_block(block);
    }
}

/// Removes `value` if it is a dead instruction, and then whatever only it kept alive.
pub fn remove_if_dead(edit: &mut Editor, value: Value) {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        if let Some(inst) =
            value.as_inst().filter(|&inst| edit.has_inst(inst) && is_dead(edit.function(), inst))
        {
            pending.extend(&edit[inst].operands);
            edit.remove(inst);
        }
    }
}
