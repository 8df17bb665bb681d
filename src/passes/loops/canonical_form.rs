//! Puts loops into the form that loop passes rely on: simplified, and in LCSSA form.
//!
//! The steps that this takes count as preparation, and not as the work of the pass that asks for it.

use super::{lcssa, loop_simplify};
use crate::analysis::{Loop, OrderedSet};
use crate::ir::Block;
use crate::pass::Context;

pub fn canonicalize_loops(cx: &mut Context) {
    let headers: Vec<Block> = cx.loops().top_level().map(Loop::header).collect();
    canonicalize_nests(cx, &headers);
}

/// Gives the blocks of the outermost loop around `header`. A pass that changes the loop can disturb only these.
pub(super) fn blocks_of_nest(cx: &Context, header: Block) -> Vec<Block> {
    cx.loops().around(header).last().map_or_else(Vec::new, |root| root.blocks().to_vec())
}

/// Puts each nest that holds one of `blocks` into canonical form.
pub(super) fn canonicalize_nests(cx: &mut Context, blocks: &[Block]) {
    cx.recorder.is_preparing = true;
    let roots = roots_around(cx, blocks);
    loop_simplify::simplify_nests(cx, &roots);
    // Simplifying may have separated a nest, which then has a new root.
    for root in roots_around(cx, &roots) {
        cx.with_loop(root, |cx, root| {
            for the_loop in root.nest() {
                lcssa::close_loop(cx, the_loop);
            }
        });
    }
    cx.recorder.is_preparing = false;
}

fn roots_around(cx: &Context, blocks: &[Block]) -> Vec<Block> {
    let loops = cx.loops();
    let roots = blocks.iter().filter_map(|&block| loops.around(block).last()).map(Loop::header);
    Vec::from_iter(roots.collect::<OrderedSet<_>>())
}
