//! Where a loop has one exit block, two consecutive branches that lead to it become one.

use crate::analysis::{Loop, OrderedSet, is_speculatable, memory_access, only};
use crate::edit::{BranchPair, hoist, merge_branches};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::trace::Explanation;

pub(super) fn run(cx: &mut Context, the_loop: Loop) {
    if the_loop.exits(cx).len() != 1 {
        return;
    }
    let exiting: OrderedSet<Block> = the_loop.exit_edges(cx).map(|(from, _)| from).collect();
    for block in exiting {
        let Some((Value::Inst(compare), _)) = cx[cx.terminator(block)].as_branch() else { continue };
        if matches!(cx[compare].opcode, Opcode::ICmp | Opcode::FCmp)
            && cx.block_of(compare) == block
            && only(cx.predecessors(block)).is_some()
            && clear_block(cx, the_loop, compare)
        {
            fold_into_predecessor(cx, compare);
        }
    }
}

/// Hoists what else stands in the block of `compare` out of the loop. Returns whether all of it could go.
fn clear_block(cx: &mut Context, the_loop: Loop, compare: Inst) -> bool {
    let block = cx.block_of(compare);
    let others: Vec<Inst> =
        cx.insts(block).filter(|&inst| inst != compare && inst != cx.terminator(block)).collect();
    let Some(preheader) = the_loop.preheader(cx) else { return others.is_empty() };
    let mut hoisted = Vec::new();
    let mut pending: Vec<Inst> = others.into_iter().rev().collect();
    // Operands are hoisted first, so an instruction waits on the stack until they have been.
    while let Some(&inst) = pending.last() {
        if the_loop.is_invariant(cx, inst.into()) {
            pending.pop();
        } else if !is_speculatable(cx.function(), inst) || !memory_access(cx.function(), inst).is_empty() {
            break;
        } else if let Some(operand) =
            cx[inst].operands.iter().find(|&&operand| !the_loop.is_invariant(cx, operand))
        {
            pending.extend(operand.as_inst());
        } else {
            // Unlike `licm`, LLVM's `loop-simplify` lets the instruction keep its line.
            let location = cx[inst].metadata.get(MetadataKind::DBG);
            hoist(&mut cx.edit, inst, preheader, true);
            cx.edit.set_metadata(inst, MetadataKind::DBG, location);
            hoisted.push(inst);
        }
    }
    if !hoisted.is_empty() {
        cx.step("loop-simplify.hoist", |f| {
            let text = format!(
                "Move {} to {}: the loop does not change the operands, and if {} is left with only its test, it can merge with the test before it.",
                names(f, hoisted.iter().copied()),
                name(f, preheader),
                name(f, block)
            );
            Explanation::new("Hoist code out of an exiting block", text).focus(hoisted.iter().copied())
        });
    }
    pending.is_empty() && cx.block_of(compare) == block
}

fn fold_into_predecessor(cx: &mut Context, compare: Inst) {
    let pair = BranchPair::ending_at(cx, cx.block_of(compare));
    let Some(pair) = pair.filter(|_| only(cx.users(compare)).is_some()) else { return };
    let dom = cx.dom();
    let both = merge_branches(&mut cx.edit, &dom, pair);
    cx.step("loop-simplify.merge-exits", |f| {
        let text = format!(
            "{} and {} each tested whether to go to {}. One branch on {} now does both.",
            name(f, pair.before),
            name(f, pair.block),
            name(f, pair.common),
            name(f, both)
        );
        Explanation::new("Merge two exit tests", text).focus([both, f.terminator(pair.before)])
    });
}
