//! Removing edges, blocks and instructions.

use super::{located_at, set_branch_weights, switch};
use crate::analysis::{OrderedSet, branch_weights, is_dead, unanimous};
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

/// Narrows a branch or switch whose choice is settled or makes no difference. Returns whether it did.
pub fn simplify_terminator(edit: &mut Editor, block: Block) -> bool {
    let (f, terminator) = (edit.function(), edit.terminator(block));
    let test = f[terminator].clone();
    if test.opcode != Opcode::Switch && test.as_branch().is_none() {
        return false;
    }
    if let Some(target) = f.target_for(&test, test.operands[0]).or(unanimous(test.blocks())) {
        fold_terminator(edit, block, target);
        return true;
    }
    test.opcode == Opcode::Switch && drop_idle_cases(edit, terminator)
}

/// A case that leads to the default says nothing, and a switch with one case is a branch.
fn drop_idle_cases(edit: &mut Editor, terminator: Inst) -> bool {
    let (block, test) = (edit.block_of(terminator), edit[terminator].clone());
    let (condition, default) = (test.operands[0], test.blocks().next().expect("a switch has a default"));
    let cases: Vec<(Value, Block)> = test.cases().filter(|&(_, target)| target != default).collect();
    let weighed =
        branch_weights(edit.function(), terminator).map(|weights| weights.into_iter().zip(test.blocks()));
    let mut weights = weighed.map_or_else(Vec::new, |weighed| {
        let to_default =
            weighed.clone().filter(|&(_, target)| target == default).map(|(weight, _)| weight).sum();
        let others = weighed.filter(|&(_, target)| target != default).map(|(weight, _)| weight);
        std::iter::once(to_default).chain(others).collect()
    });
    let narrower = match cases[..] {
        [(value, target)] => {
            weights.reverse();
            let is_case = located_at(Instruction::icmp(IntPredicate::Eq, condition, value), &test);
            Instruction::branch(
                edit.insert(At::Before(terminator), NewName::Text("cond"), is_case).into(),
                target,
                default,
            )
        }
        _ if cases.len() == test.cases().count() => return false,
        _ => switch(condition, default, cases),
    };
    narrow_terminator(edit, block, narrower);
    set_branch_weights(edit, terminator, &weights);
    true
}

/// No other block may branch to these. One that a `blockaddress` names is only emptied. Returns those that
/// have changed.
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
    let is_husk = |block| {
        edit.function().has_address_taken(block)
            && edit[edit.first_non_phi(block)].opcode == Opcode::Unreachable
    };
    let changed: OrderedSet<Block> =
        dead.iter().copied().filter(|&block| !is_husk(block) || edit.phis(block).next().is_some()).collect();
    for &block in changed.iter().rev() {
        if edit.function().has_address_taken(block) {
            edit.lines(block).collect::<Vec<_>>().into_iter().rev().for_each(|line| edit.remove(line));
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
    let (mut pending, mut removed) = (vec![value], Vec::new());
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
