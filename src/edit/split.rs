//! Splits blocks and edges.

use super::located_at;
use crate::analysis::{OrderedSet, unanimous};
use crate::ir::*;

/// Moves `first` and all after it into a new block, to which the old one jumps.
pub fn split_block(edit: &mut Editor, first: Inst, name: NewName) -> Block {
    let head = edit.block_of(first);
    let tail = edit.insert_block(edit.after_block(head), name);
    edit.move_rest_of_block(first, At::EndOf(tail));
    for successor in edit.successors(tail).collect::<OrderedSet<_>>() {
        rename_incoming(edit, successor, head, tail);
    }
    let jump = located_at(Instruction::jump(tail), &edit[edit.first_non_phi(tail)]);
    edit.insert(At::EndOf(head), NewName::Unnamed, jump);
    tail
}

/// Makes the phis of `block` say `new` where they said `old`.
pub fn rename_incoming(edit: &mut Editor, block: Block, old: Block, new: Block) {
    for phi in edit.phis(block).collect::<Vec<_>>() {
        edit.replace_operand(phi, old, new);
    }
}

/// For a new edge from `new` to `block`, gives its phis the values that they have for `model`.
pub fn copy_incoming(edit: &mut Editor, block: Block, model: Block, new: Block) {
    for phi in edit.phis(block).collect::<Vec<_>>() {
        let value = edit[phi].incoming_from(model).expect("a phi has an entry for each predecessor");
        edit.add_incoming(phi, value, new);
    }
}

/// Inserts a block that holds only a jump to `block`. The phis of `block` are not updated.
fn insert_jump_block(edit: &mut Editor, block: Block, at: BlockAt, name: NewName) -> Block {
    let new = edit.insert_block(at, name);
    let jump = located_at(Instruction::jump(block), &edit[edit.first_non_phi(block)]);
    edit.insert(At::EndOf(new), NewName::Unnamed, jump);
    new
}

/// Moves the phis and landing pad of `block` into a new block that takes all its incoming edges.
pub fn split_off_phis(edit: &mut Editor, block: Block, name: NewName) -> Block {
    let predecessors: OrderedSet<Block> = edit.predecessors(block).collect();
    let head = insert_jump_block(edit, block, BlockAt::Before(block), name);
    let pad = Some(edit.first_non_phi(block)).filter(|&inst| edit[inst].opcode == Opcode::LandingPad);
    for inst in edit.phis(block).chain(pad).collect::<Vec<_>>() {
        edit.move_inst(inst, edit.before_terminator(head));
    }
    for from in predecessors {
        edit.replace_operand(edit.terminator(from), block, head);
    }
    head
}

/// Puts a new block on the edge that is operand number `operand` of `terminator`.
pub fn split_edge(edit: &mut Editor, terminator: Inst, operand: usize, name: NewName) -> Block {
    let from = edit.block_of(terminator);
    let to = edit[terminator].operands[operand].as_block().expect("an edge leads to a block");
    let middle = edit.insert_block(edit.after_block(from), name);
    edit.insert(At::EndOf(middle), NewName::Unnamed, located_at(Instruction::jump(to), &edit[terminator]));
    edit.set_operand(terminator, operand, middle);
    for phi in edit.phis(to).collect::<Vec<_>>() {
        let entry = edit[phi].operands.iter().position(|&operand| operand == from.into());
        edit.set_operand(phi, entry.expect("a phi has an entry for each edge"), middle);
    }
    middle
}

/// Tells whether a block can be put on the edge. A computed branch cannot be pointed elsewhere, and only unwinding may
/// enter an exception pad.
pub fn can_split_edge(body: &Body, from: Block, to: Block) -> bool {
    body.opcode(body.terminator(from)) != Opcode::IndirectBr
        && !body.opcode(body.first_non_phi(to)).is_exception_pad()
}

/// Does what [`split_edge`] does, for an edge that may be the back edge of a loop. The block is named after both ends.
pub fn split_named_edge(edit: &mut Editor, terminator: Inst, operand: usize, ending: &str) -> Block {
    let to = edit[terminator].operands[operand];
    let is_plain_back_edge = ending.is_empty() && to == edit.block_of(terminator).into();
    let target = if is_plain_back_edge { "again".into() } else { edit.module.symbols.text_of(edit.name(to)) };
    let suffix = format!(".{target}{ending}");
    let middle =
        split_edge(edit, terminator, operand, NewName::Suffixed(edit.block_of(terminator).into(), &suffix));
    // The new block may be a latch now, and a loop's options are read from its latch.
    edit.set_metadata(
        edit.terminator(middle),
        MetadataKind::LOOP,
        edit[terminator].metadata.get(MetadataKind::LOOP),
    );
    middle
}

/// Tells whether [`split_predecessors`] can take these edges: an `indirectbr` cannot be pointed elsewhere, and a
/// funclet's pad cannot be entered by a jump.
pub fn can_split_predecessors(body: &Body, block: Block, predecessors: &OrderedSet<Block>) -> bool {
    let first = body[body.first_non_phi(block)].opcode;
    (first == Opcode::LandingPad || !first.is_exception_pad())
        && predecessors.iter().all(|&from| body[body.terminator(from)].opcode != Opcode::IndirectBr)
}

/// How [`split_predecessors`] names and builds the new block.
#[derive(Clone, Copy)]
pub struct SplitSettings<'a> {
    pub block_suffix: &'a str,
    pub phi_suffix: &'a str,
    /// Make a phi even where all the edges bring one value, as LCSSA form needs in a loop's exit.
    pub keeps_every_phi: bool,
}

/// Routes the edges from `predecessors` to `block` through one new block.
///
/// Only unwinding may enter a landing pad, so there the other edges get a block too, and each of the two
/// its own copy of the pad.
pub fn split_predecessors(
    edit: &mut Editor,
    block: Block,
    predecessors: &OrderedSet<Block>,
    settings: SplitSettings,
) -> Block {
    let others: OrderedSet<Block> =
        edit.predecessors(block).filter(|from| !predecessors.contains(from)).collect();
    let new = route_through_new_block(edit, block, predecessors, settings);
    let pad = edit.first_non_phi(block);
    if edit[pad].opcode != Opcode::LandingPad {
        return new;
    }
    let other_suffix = format!("{}.split-lp", settings.block_suffix);
    let mut pad_blocks = vec![(new, settings.block_suffix)];
    if !others.is_empty() {
        let settings = SplitSettings { block_suffix: &other_suffix, ..settings };
        pad_blocks.push((route_through_new_block(edit, block, &others, settings), &other_suffix));
    }
    let mut copies = Vec::new();
    for (pad_block, suffix) in pad_blocks {
        let name = NewName::Text(&format!("lpad{suffix}"));
        let copy = edit.insert_clone(pad, edit.before_terminator(pad_block), name, edit[pad].clone());
        copies.push((copy.into(), pad_block));
    }
    if edit.is_used(pad) {
        let merged = edit.insert(
            edit.start_of(block),
            NewName::Text("lpad.phi"),
            Instruction::phi(edit[pad].ty, copies),
        );
        edit.replace_all_uses(pad.into(), merged.into());
    }
    edit.remove(pad);
    new
}

fn route_through_new_block(
    edit: &mut Editor,
    block: Block,
    predecessors: &OrderedSet<Block>,
    settings: SplitSettings,
) -> Block {
    let new = insert_jump_block(
        edit,
        block,
        BlockAt::Before(block),
        NewName::Suffixed(block.into(), settings.block_suffix),
    );
    for &from in predecessors {
        edit.replace_operand(edit.terminator(from), block, new);
    }
    for phi in edit.phis(block).collect::<Vec<_>>() {
        let moved: Vec<(Value, Block)> =
            edit[phi].incoming().filter(|(_, from)| predecessors.contains(from)).collect();
        let common = unanimous(moved.iter().map(|&(value, _)| value)).filter(|_| !settings.keeps_every_phi);
        let value = common.unwrap_or_else(|| {
            let name = NewName::Suffixed(phi.into(), settings.phi_suffix);
            edit.insert(edit.before_terminator(new), name, Instruction::phi(edit[phi].ty, moved)).into()
        });
        edit.retain_incoming(phi, |from| !predecessors.contains(&from));
        edit.add_incoming(phi, value, new);
    }
    new
}
