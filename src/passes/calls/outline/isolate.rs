//! Splits the blocks around each region of a group, and extracts the region into a temporary function.

use super::border::Extent;
use super::explain;
use super::group::Group;
use super::part::Part;
use crate::analysis::{Sequence, only};
use crate::edit::{
    self, Extracted, ExtractionSettings, Region, merge_into_predecessor, sole_jump_to, split_block,
    split_edge,
};
use crate::ir::*;
use crate::pass::{ModuleContext, extraction};

/// A region that now consists of whole blocks.
pub(super) struct Isolated {
    region: Region,
    parameter_uses: Vec<(usize, usize)>,
}

pub(super) fn split(cx: &mut ModuleContext, group: &Group) -> Vec<Isolated> {
    for sequence in group.sequences() {
        split_around(&mut cx.module.edit(sequence.function), sequence);
    }
    let isolated = |region: &super::group::Region| {
        let sequence = &region.member.sequence;
        let by_role = &region.member.by_role;
        let Extent { f, blocks, .. } = Extent::new(cx.module, sequence);
        let use_of = |&role: &usize| {
            let use_in = |(row, &inst): (usize, &Inst)| {
                Some((row, f[inst].operands.iter().position(|&it| it == by_role[role])?))
            };
            sequence.insts.iter().enumerate().find_map(use_in).expect("a parameter is some row's operand")
        };
        Isolated {
            region: Region { header: blocks[0], blocks },
            parameter_uses: group.parameters.iter().map(use_of).collect(),
        }
    };
    let isolated_regions: Vec<Isolated> = group.regions.iter().map(isolated).collect();
    let regions = group
        .sequences()
        .map(|sequence| sequence.function)
        .zip(isolated_regions.iter().map(|isolated| &isolated.region));
    cx.step(group.regions[0].member.sequence.function, "outline.split", |f| explain::split(f, regions));
    isolated_regions
}

fn split_around(edit: &mut Editor, sequence: &Sequence) {
    let first = sequence.first();
    let last = sequence.last();
    let start = edit.block_of(first);
    if edit[first].opcode == Opcode::Phi {
        let outside_predecessor =
            only(edit.predecessors(start).filter(|&from| !sequence.insts.contains(&edit.terminator(from))));
        let branch = edit.terminator(
            outside_predecessor.expect("a region that starts with a phi has one outside predecessor"),
        );
        let operand = edit[branch].operands.iter().position(|&operand| operand == start.into());
        split_edge(
            edit,
            branch,
            operand.expect("it branches there"),
            NewName::Suffixed(start.into(), "_before_outline"),
        );
    } else {
        split_block(edit, first, NewName::Suffixed(start.into(), "_to_outline"));
    }
    if let Some(next) = edit.next_line(last) {
        split_block(edit, next, NewName::Suffixed(start.into(), "_after_outline"));
    }
}

pub(super) fn extract(cx: &mut ModuleContext, group: &Group, isolated_regions: Vec<Isolated>) -> Vec<Part> {
    let mut parts = Vec::new();
    for (index, (sequence, isolated)) in group.sequences().zip(isolated_regions).enumerate() {
        let caller = sequence.function;
        let settings =
            ExtractionSettings { suffix: Some("outlined"), keeps_slots: true, ..Default::default() };
        let ends_in_branch = cx.function(caller)[sequence.last()].opcode.is_terminator();
        let prepared = extraction::prepare(cx, caller, isolated.region, settings);
        assert_eq!(prepared.outputs.len(), group.regions[index].outputs.len(), "the outputs were foreseen");
        let Extracted { function, call, stubs, moved, .. } =
            edit::extract(cx.module, caller, &prepared, settings);
        merge_around_call(&mut cx.module.edit(caller), call, ends_in_branch);
        let [rows, outputs] =
            [&sequence.insts, &prepared.outputs].map(|it| it.iter().map(|&inst| moved.inst(inst)).collect());
        let part =
            Part { function, caller, call, rows, stubs, outputs, parameter_uses: isolated.parameter_uses };
        cx.step(caller, "outline.extract", |f| explain::extracted(f, index, &part));
        parts.push(part);
    }
    parts
}

/// Merges the blocks that were split to isolate the region, now that a call has replaced it.
fn merge_around_call(edit: &mut Editor, call: Inst, ends_in_branch: bool) {
    let block = edit.block_of(call);
    if let Some(before) = sole_jump_to(edit.function(), block) {
        merge_into_predecessor(edit, before, block);
    }
    let block = edit.block_of(call);
    if let Some(after) = edit[edit.terminator(block)].as_jump().filter(|_| !ends_in_branch) {
        merge_into_predecessor(edit, block, after);
    }
}
