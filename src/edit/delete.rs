//! Removes edges, blocks and instructions.

use super::{located_at, set_branch_weights, switch};
use crate::analysis::{OrderedSet, branch_weights, closure, is_dead, unanimous};
use crate::ir::*;

/// Replaces the terminator of `block` by one with fewer edges, and takes the lost edges out of the phis.
pub fn narrow_terminator(edit: &mut Editor, block: Block, mut narrower: Instruction) {
    let terminator = edit.terminator(block);
    let loop_node = edit[terminator].metadata.get(MetadataKind::LOOP);
    narrower.metadata.set(MetadataKind::LOOP, loop_node.filter(|_| !loses_back_edge(edit, block, &narrower)));
    for target in edit.successors(block).collect::<OrderedSet<_>>() {
        for phi in edit.phis(target).collect::<Vec<_>>() {
            let mut edges_left = narrower.blocks().filter(|&other| other == target);
            edit.retain_incoming(phi, |from| from != block || edges_left.next().is_some());
        }
    }
    edit.update(terminator, |old| *old = located_at(narrower, old));
}

/// Tells whether `narrower` lacks an edge from `block` to a block that dominates it.
fn loses_back_edge(body: &Body, block: Block, narrower: &Instruction) -> bool {
    let dominates = |target: Block| {
        let earlier = closure([block], |later| body.predecessors(later).filter(move |_| later != target));
        !earlier.contains(&body.entry())
    };
    body.successors(block).filter(|&target| narrower.blocks().all(|kept| kept != target)).any(dominates)
}

/// Makes `block` always go to `target`, which is one of its successors.
pub fn fold_terminator(edit: &mut Editor, block: Block, target: Block) {
    narrow_terminator(edit, block, Instruction::jump(target));
}

/// Simplifies a branch or switch whose condition is a constant or makes no difference. Returns whether it did.
pub fn simplify_terminator(edit: &mut Editor, block: Block) -> bool {
    let f = edit.function();
    let terminator = edit.terminator(block);
    let old = f[terminator].clone();
    if old.opcode != Opcode::Switch && old.as_branch().is_none() {
        return false;
    }
    if let Some(target) = f.target_for(&old, old.operands[0]).or(unanimous(old.blocks())) {
        fold_terminator(edit, block, target);
        return true;
    }
    old.opcode == Opcode::Switch && drop_redundant_cases(edit, terminator)
}

/// Drops the cases that lead to the default, and turns a switch with one case into a branch. Returns whether anything
/// changed.
fn drop_redundant_cases(edit: &mut Editor, terminator: Inst) -> bool {
    let block = edit.block_of(terminator);
    let old = edit[terminator].clone();
    let condition = old.operands[0];
    let default = old.blocks().next().expect("a switch has a default");
    let cases: Vec<(Value, Block)> = old.cases().filter(|&(_, target)| target != default).collect();
    let weighed =
        branch_weights(edit.function(), terminator).map(|weights| weights.into_iter().zip(old.blocks()));
    let mut weights = weighed.map_or_else(Vec::new, |weighed| {
        let to_default =
            weighed.clone().filter(|&(_, target)| target == default).map(|(weight, _)| weight).sum();
        let others = weighed.filter(|&(_, target)| target != default).map(|(weight, _)| weight);
        std::iter::once(to_default).chain(others).collect()
    });
    let narrower = match cases[..] {
        [(value, target)] => {
            weights.reverse();
            let is_case = located_at(Instruction::icmp(IntPredicate::Eq, condition, value), &old);
            let is_case = edit.insert(At::Before(terminator), NewName::Text("cond"), is_case);
            Instruction::branch(is_case.into(), target, default)
        }
        _ if cases.len() == old.cases().count() => return false,
        _ => switch(condition, default, cases),
    };
    narrow_terminator(edit, block, narrower);
    set_branch_weights(edit, terminator, &weights);
    true
}

/// Removes the `dead` blocks, to which no other block may branch. One that a `blockaddress` names is only emptied.
/// Returns those that have changed.
pub fn remove_blocks(edit: &mut Editor, dead: &OrderedSet<Block>) -> OrderedSet<Block> {
    let survivors: OrderedSet<Block> =
        dead.iter().flat_map(|&block| edit.successors(block)).filter(|to| !dead.contains(to)).collect();
    for block in survivors {
        for phi in edit.phis(block).collect::<Vec<_>>() {
            edit.retain_incoming(phi, |from| !dead.contains(&from));
            if edit[phi].operands.is_empty() {
                edit.remove(phi);
            }
        }
    }
    // Users mostly come after what they use, so going backwards spares rewriting them.
    let is_already_emptied = |block| {
        edit.function().has_address_taken(block)
            && edit[edit.first_non_phi(block)].opcode == Opcode::Unreachable
    };
    let changed: OrderedSet<Block> = dead
        .iter()
        .copied()
        .filter(|&block| !is_already_emptied(block) || edit.phis(block).next().is_some())
        .collect();
    for &block in changed.iter().rev() {
        if edit.function().has_address_taken(block) {
            for line in edit.lines(block).collect::<Vec<_>>().into_iter().rev() {
                edit.remove(line);
            }
            edit.insert(
                At::EndOf(block),
                NewName::Unnamed,
                Instruction::new(Opcode::Unreachable, Type::VOID, []),
            );
        } else {
            edit.remove_block(block);
        }
    }
    changed
}

/// Removes `value` if it is a dead instruction, and then whatever only it kept alive. Returns them all.
pub fn remove_if_dead(edit: &mut Editor, value: Value) -> Vec<Inst> {
    let mut pending = vec![value];
    let mut removed = Vec::new();
    while let Some(value) = pending.pop() {
        if let Some(inst) =
            value.as_inst().filter(|&inst| edit.has_inst(inst) && is_dead(edit.function(), inst))
        {
            pending.extend(&edit[inst].operands);
            edit.remove(inst);
            removed.push(inst);
        }
    }
    removed
}
