//! Writes metadata: branch weights and the options of a loop.

use crate::analysis::{Loop, entry_count, loop_options};
use crate::ir::*;

/// Gives `instruction` the attachments of these kinds that `model` has.
pub fn with_metadata_of(
    mut instruction: Instruction,
    model: &Instruction,
    kinds: &[MetadataKind],
) -> Instruction {
    for &kind in kinds {
        instruction.metadata.set(kind, model.metadata.get(kind));
    }
    instruction
}

fn string(module: &mut Module, text: &str) -> Metadata {
    module.metadata.intern(MetadataData::String(module.symbols.intern(text)))
}

fn tuple(module: &mut Module, items: impl IntoIterator<Item = Metadata>) -> Metadata {
    module
        .metadata
        .intern(MetadataData::Tuple { distinct: false, items: items.into_iter().map(Some).collect() })
}

/// Sets branch weights. Weights that are all zero say nothing, and are dropped. Large ones are scaled to fit 32 bits.
pub fn set_branch_weights(edit: &mut Editor, inst: Inst, weights: &[u64]) {
    let largest = weights.iter().copied().max().unwrap_or(0);
    let node = (weights.len() > 1 && largest > 0).then(|| {
        let excess_bits = 32_u32.saturating_sub(largest.leading_zeros());
        weights_node(edit.module, &["branch_weights"], weights.iter().map(|weight| weight >> excess_bits))
    });
    edit.set_metadata(inst, MetadataKind::PROF, node);
}

/// Sets weights of at most 32 bits, marked as coming from a hint and not from a measurement.
pub fn set_expected_weights(edit: &mut Editor, inst: Inst, weights: &[u64]) {
    let node = weights_node(edit.module, &["branch_weights", "expected"], weights.iter().copied());
    edit.set_metadata(inst, MetadataKind::PROF, Some(node));
}

fn weights_node(module: &mut Module, tags: &[&str], weights: impl Iterator<Item = u64>) -> Metadata {
    let mut items: Vec<Metadata> = tags.iter().map(|tag| string(module, tag)).collect();
    for weight in weights {
        let weight = module.constants.intern(Type::I32, ConstantKind::Int(weight.into()));
        items.push(module.metadata.intern(MetadataData::Const(weight)));
    }
    tuple(module, items)
}

pub fn set_entry_count(module: &mut Module, function: Global, count: u64) {
    let count = module.constants.intern(Type::I64, ConstantKind::Int(count.into()));
    let items = [string(module, "function_entry_count"), module.metadata.intern(MetadataData::Const(count))];
    let mut data = module[function].clone();
    data.metadata.set(MetadataKind::PROF, Some(tuple(module, items)));
    module.set_global(function, data);
}

/// In a profiled function, says that `pass` made this branch and could not tell its weights.
pub fn mark_weights_unknown(edit: &mut Editor, branch: Inst, pass: &str) {
    if entry_count(edit.function()).is_some_and(|count| count > 0) {
        let items = ["unknown", pass].map(|text| string(edit.module, text));
        let node = tuple(edit.module, items);
        edit.set_metadata(branch, MetadataKind::PROF, Some(node));
    }
}

/// Gives the loop a new `!llvm.loop` node with one more option.
pub fn add_loop_option(edit: &mut Editor, the_loop: Loop, name: &str) {
    let node = edit.module.metadata.reserve();
    let name = string(edit.module, name);
    let option = tuple(edit.module, [name]);
    let items = [&[Some(node)], loop_options(edit.function(), the_loop), &[Some(option)]].concat();
    edit.module.metadata.define(node, MetadataData::Tuple { distinct: true, items });
    for latch in the_loop.latches(edit).collect::<Vec<_>>() {
        edit.set_metadata(edit.terminator(latch), MetadataKind::LOOP, Some(node));
    }
}

/// Moves a loop's options to its new latch, since they are read from the branch of the back edge.
pub fn move_loop_options(edit: &mut Editor, old_latch: Block, new_latch: Block) {
    let old = edit.terminator(old_latch);
    let new = edit.terminator(new_latch);
    let options = edit[old].metadata.get(MetadataKind::LOOP);
    edit.set_metadata(old, MetadataKind::LOOP, None);
    edit.set_metadata(new, MetadataKind::LOOP, options);
}

/// Tells whether the `!llvm.loop` of `branch` says anything but where the loop stands in the source.
pub fn has_loop_options(f: Function, branch: Inst) -> bool {
    f[branch].metadata.get(MetadataKind::LOOP).is_some_and(|node| {
        f.module.metadata[node]
            .children()
            .any(|item| item != node && !f.module.is_node_of(item, "DILocation"))
    })
}

/// Chooses the `!llvm.loop` for a branch that replaces `branches`. A node with options goes before one that only debug
/// information has brought.
pub fn merged_loop_node(f: Function, branches: impl IntoIterator<Item = Inst>) -> Option<Metadata> {
    let marked = branches.into_iter().filter(|&branch| f[branch].metadata.has(MetadataKind::LOOP));
    let chosen = marked.min_by_key(|&branch| !has_loop_options(f, branch))?;
    f[chosen].metadata.get(MetadataKind::LOOP)
}
