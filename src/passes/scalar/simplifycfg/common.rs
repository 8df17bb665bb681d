//! Does once what each side of a branch does: before the branch, or after the sides have met.

use std::iter::successors;

use crate::analysis::only;
use crate::edit::{CommonOperation, can_share, is_same_operation, keep_common_promises, merged_location};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, spelt};
use crate::trace::Explanation;

/// Moves the first instruction of both successors into `head`, if it is the same.
pub(super) fn hoist(cx: &mut Context, head: Block) -> bool {
    let f = cx.function();
    let branch = f.terminator(head);
    let Some((_, sides)) = f[branch].as_branch() else { return false };
    let [kept, other] = sides.map(|side| f.insts(side).next().expect("a block has a terminator"));
    if !sides.iter().all(|&side| only(f.predecessors(side)).is_some() && side != head)
        || !can_share(f, kept)
        || !is_same_operation(f, kept, other)
        || f[kept].operands != f[other].operands
    {
        return false;
    }
    if let Some(location) = merged_location(&mut cx.edit, &[kept, other]) {
        cx.edit.set_metadata(kept, MetadataKind::DBG, Some(location));
    }
    let twin = cx[other].clone();
    keep_common_promises(&mut cx.edit, kept, &twin, &[MetadataKind::DBG]);
    cx.edit.move_inst(kept, At::Before(branch));
    cx.edit.replace(other, kept.into());
    cx.step("simplifycfg.hoist-common", |f| {
        let text = format!(
            "{} and {} both began with `{}`, so that is now done once, before the branch.",
            name(f, sides[0]),
            name(f, sides[1]),
            spelt(f, kept)
        );
        Explanation::new("Hoist common code", text).focus([kept, other])
    });
    true
}

/// Moves the last instruction of all predecessors into `join`, if it is the same but for one operand.
pub(super) fn sink(cx: &mut Context, join: Block) -> bool {
    let f = cx.function();
    let last_of = |from: Block| {
        let jump = f.terminator(from);
        let mut earlier = successors(f.previous_line(jump), |&line| f.previous_line(line));
        let last = earlier.find(|&line| !f.opcode(line).is_debug_record())?;
        f[jump].as_jump().and(Some((last, from)))
    };
    let copies = f.predecessors(join).map(last_of).collect::<Option<_>>();
    let Some(common) = copies.and_then(|copies| CommonOperation::of(f, join, copies)) else { return false };
    let dom = cx.dom();
    // The header of a loop is left alone, so that the loop keeps its shape.
    if f.predecessors(join).any(|from| !dom.is_reachable(from) || dom.dominates(join, from)) {
        return false;
    }
    let merged = common.sink(&mut cx.edit);
    cx.step("simplifycfg.sink-common", |f| {
        let choice = if common.differing.is_some() { " A phi picks the operand in which they differed." } else { "" };
        let text = format!(
            "Each block that leads to {} ended with the same operation. Now `{}` does it once, after the paths have met.{choice}",
            name(f, join),
            spelt(f, merged)
        );
        Explanation::new("Sink common code", text).focus(common.copies.iter().map(|&(inst, _)| inst))
    });
    true
}
