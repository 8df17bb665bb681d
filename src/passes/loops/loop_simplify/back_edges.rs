//! A header with several back edges is either two loops that share it, or one loop that needs one latch.

use super::drop_redundant_phis;
use crate::analysis::{Loop, OrderedSet, is_convergent};
use crate::edit::{SplitSettings, can_split_predecessors, merged_loop_node, split_predecessors};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::trace::Explanation;

/// From this many back edges on, LLVM does not look for a nest.
const MANY_BACK_EDGES: usize = 8;

/// Separates two loops that share `header`, and returns the outer one's new header. A phi that some back edges leave
/// unchanged marks those edges as the inner loop.
pub(super) fn separate_outer_loop(cx: &mut Context, header: Block) -> Option<Block> {
    let loops = cx.loops();
    let the_loop = loops.with_header(header)?;
    the_loop.preheader(cx)?;
    // Threads that run a convergent call together must not be regrouped by a new loop.
    if !(2..MANY_BACK_EDGES).contains(&the_loop.latches(cx).count())
        || the_loop.insts(cx).any(|inst| is_convergent(cx.function(), inst))
    {
        return None;
    }
    drop_redundant_phis(cx, header);
    let keeps = |phi: Inst, (value, from): (Value, Block)| value == phi.into() && the_loop.contains(from);
    let phi = cx.phis(header).find(|&phi| cx[phi].incoming().any(|entry| keeps(phi, entry)))?;
    let outer_edges: OrderedSet<Block> =
        cx[phi].incoming().filter(|&entry| !keeps(phi, entry)).map(|(_, from)| from).collect();
    if !can_split_predecessors(cx, header, &outer_edges)
        || !outer_edges.iter().any(|&from| the_loop.contains(from))
    {
        return None;
    }
    let settings = SplitSettings { block_suffix: ".outer", phi_suffix: ".ph", keeps_every_phi: false };
    let outer = split_predecessors(&mut cx.edit, header, &outer_edges, settings);
    cx.step("loop-simplify.separate-nest", |f| {
        let text = format!(
            "Some back edges to {} leave {} as it is and others may change it: these are two loops with one header. The outer one now starts at {}.",
            name(f, header),
            name(f, phi),
            name(f, outer)
        );
        Explanation::new("Separate two nested loops", text).focus([outer, header])
    });
    Some(outer)
}

pub(super) fn merge(cx: &mut Context, the_loop: Loop) {
    let header = the_loop.header();
    let latches: OrderedSet<Block> = the_loop.latches(cx).collect();
    if the_loop.latch(cx).is_some()
        || the_loop.preheader(cx).is_none()
        || !can_split_predecessors(cx, header, &latches)
    {
        return;
    }
    let settings = SplitSettings { block_suffix: ".backedge", phi_suffix: ".be", keeps_every_phi: false };
    let latch = split_predecessors(&mut cx.edit, header, &latches, settings);
    let last_latch = cx.blocks().filter(|block| latches.contains(block)).last().expect("a loop has a latch");
    cx.edit.move_block(latch, cx.after_block(last_latch));
    // The loop's options are read from its latch.
    let options = merged_loop_node(cx.function(), latches.iter().map(|&old| cx.terminator(old)));
    for &old in &latches {
        cx.edit.set_metadata(cx.terminator(old), MetadataKind::LOOP, None);
    }
    cx.edit.set_metadata(cx.terminator(latch), MetadataKind::LOOP, options);
    cx.step("loop-simplify.one-latch", |f| {
        let text = format!(
            "Several edges led back to {}, from {}. They now meet in {}, the loop's one latch.",
            name(f, header),
            names(f, latches.iter().copied()),
            name(f, latch)
        );
        Explanation::new("Merge the back edges", text).focus([latch, header])
    });
}
