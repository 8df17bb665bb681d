//! Cuts each region of a group free, and extracts it into a temporary function of its own.

use super::border::Extent;
use super::explain;
use super::group::Group;
use crate::analysis::{Stretch, only};
use crate::edit::{self, *};
use crate::ir::*;
use crate::pass::{ModuleContext, extraction};

/// A region in its temporary function.
pub(super) struct Part {
    pub function: Global,
    pub caller: Global,
    pub call: Inst,
    pub rows: Vec<Inst>,
    pub stubs: Vec<Block>,
    pub outputs: Vec<Inst>,
    /// For each of the group's parameters, a row that has it and the operand's number.
    pub parameter_places: Vec<(usize, usize)>,
}

/// A region that now consists of whole blocks.
pub(super) struct Cut {
    region: Region,
    parameter_places: Vec<(usize, usize)>,
}

pub(super) fn split(cx: &mut ModuleContext, group: &Group) -> Vec<Cut> {
    for stretch in group.stretches() {
        cut_free(&mut cx.module.edit(stretch.function), stretch);
    }
    let cut = |region: &super::group::Region| {
        let (stretch, cast) = (&region.member.stretch, &region.member.cast);
        let Extent { f, blocks, .. } = Extent::new(cx.module, stretch);
        let place_of = |&role: &usize| {
            let place_in = |(row, &inst): (usize, &Inst)| {
                Some((row, f[inst].operands.iter().position(|&it| it == cast[role])?))
            };
            stretch.insts.iter().enumerate().find_map(place_in).expect("a parameter is some row's operand")
        };
        Cut {
            region: Region { header: blocks[0], blocks },
            parameter_places: group.parameters.iter().map(place_of).collect(),
        }
    };
    let cuts: Vec<Cut> = group.regions.iter().map(cut).collect();
    let regions = group.stretches().map(|stretch| stretch.function).zip(cuts.iter().map(|cut| &cut.region));
    cx.step(group.regions[0].member.stretch.function, "outline.split", |f| explain::split(f, regions));
    cuts
}

fn cut_free(edit: &mut Editor, stretch: &Stretch) {
    let (first, last) = (stretch.first(), stretch.last());
    let start = edit.block_of(first);
    if edit[first].opcode == Opcode::Phi {
        let way_in =
            only(edit.predecessors(start).filter(|&from| !stretch.insts.contains(&edit.terminator(from))));
        let branch = edit.terminator(way_in.expect("a region that starts with a phi has one way in"));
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

pub(super) fn extract(cx: &mut ModuleContext, group: &Group, cuts: Vec<Cut>) -> Vec<Part> {
    let extract_one = |(index, (stretch, cut)): (usize, (&Stretch, Cut))| {
        let caller = stretch.function;
        let settings =
            ExtractionSettings { suffix: Some("outlined"), keeps_slots: true, ..Default::default() };
        let ends_in_branch = cx.function(caller)[stretch.last()].opcode.is_terminator();
        let prepared = extraction::prepare(cx, caller, cut.region, settings);
        assert_eq!(prepared.outputs.len(), group.regions[index].outputs.len(), "the outputs were foreseen");
        let Extracted { function, call, stubs, moved, .. } =
            edit::extract(cx.module, caller, &prepared, settings);
        close_up(&mut cx.module.edit(caller), call, ends_in_branch);
        let [rows, outputs] =
            [&stretch.insts, &prepared.outputs].map(|it| it.iter().map(|&inst| moved.inst(inst)).collect());
        let part =
            Part { function, caller, call, rows, stubs, outputs, parameter_places: cut.parameter_places };
        cx.step(caller, "outline.extract", |f| explain::extracted(f, index, &part));
        part
    };
    group.stretches().zip(cuts).enumerate().map(extract_one).collect()
}

/// Undoes the cuts around the call.
fn close_up(edit: &mut Editor, call: Inst, ends_in_branch: bool) {
    let block = edit.block_of(call);
    if let Some(before) = sole_jump_to(edit.function(), block) {
        merge_into_predecessor(edit, before, block);
    }
    let block = edit.block_of(call);
    if let Some(after) = edit[edit.terminator(block)].as_jump().filter(|_| !ends_in_branch) {
        merge_into_predecessor(edit, block, after);
    }
}
