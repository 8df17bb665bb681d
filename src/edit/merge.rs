//! Merges two blocks that always run one after the other.

use super::rename_incoming;
use crate::analysis::{OrderedSet, calls_intrinsic, only};
use crate::ir::*;

/// Returns the block that jumps to `block`, if that is its only predecessor and the two can be merged.
pub fn sole_jump_to(f: Function, block: Block) -> Option<Block> {
    let from = only(f.predecessors(block))?;
    // No convergent call may come before `llvm.experimental.convergence.loop` in its block.
    // Few modules name it, and so a long block is seldom searched.
    let counts_iterations = || {
        f.module.symbols.find("llvm.experimental.convergence.loop").is_some()
            && f.insts(block).any(|inst| calls_intrinsic(f, inst, &["experimental.convergence.loop"]))
    };
    let can_merge = from != block
        && f[f.terminator(from)].as_jump().is_some()
        && !f.has_address_taken(block)
        && !counts_iterations();
    can_merge.then_some(from)
}

/// Merges `second` into `first`, which must be its [`sole_jump_to`].
pub fn merge_into_predecessor(edit: &mut Editor, first: Block, second: Block) {
    remove_jump(edit, first, second);
    move_contents(edit, second, At::EndOf(first));
    for successor in edit.successors(first).collect::<OrderedSet<_>>() {
        rename_incoming(edit, successor, second, first);
    }
    edit.remove_block(second);
}

/// Merges `first` into `second`. `first` must be the [`sole_jump_to`] `second`, and neither the entry nor named by a
/// `blockaddress`.
pub fn merge_into_successor(edit: &mut Editor, first: Block, second: Block) {
    remove_jump(edit, first, second);
    move_contents(edit, first, edit.start_of(second));
    edit.replace_all_uses(first.into(), second.into());
    edit.remove_block(first);
}

/// Removes the jump, and the phis that have only it to choose from.
fn remove_jump(edit: &mut Editor, first: Block, second: Block) {
    for phi in edit.phis(second).collect::<Vec<_>>() {
        edit.replace(phi, edit[phi].operands[0]);
    }
    edit.remove(edit.terminator(first));
}

fn move_contents(edit: &mut Editor, block: Block, at: At) {
    if let At::Before(first) = edit.start_of(block) {
        edit.move_rest_of_block(first, at);
    }
}
