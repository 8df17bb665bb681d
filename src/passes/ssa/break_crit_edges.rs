//! Puts a block on each critical edge: one from a block with several successors to a block with several
//! predecessors. Code that should run on that edge alone has no other place to go.
//!
//! ```text
//! a: br %c, %b, %join          a: br %c, %b, %a.join_crit_edge
//! b: br %join             →    a.join_crit_edge: br %join
//!                              b: br %join
//! ```

use crate::edit::split_named_edge;
use crate::ir::{Block, Inst, Opcode};
use crate::pass::words::name;
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass::new(
    "break-crit-edges",
    "Split each edge from a block with several successors to one with several predecessors.",
    Topic::Redundancy,
    Run::Function(run),
);

fn run(cx: &mut Context) {
    let mut found_any = false;
    for from in cx.blocks().filter(|&block| cx.successors(block).nth(1).is_some()).collect::<Vec<_>>() {
        let terminator = cx.terminator(from);
        for operand in 0..cx[terminator].operands.len() {
            let to = cx[terminator].operands[operand].as_block();
            if let Some(to) = to.filter(|&to| cx.predecessors(to).nth(1).is_some()) {
                found_any = true;
                break_edge(cx, terminator, operand, to);
            }
        }
    }
    if !found_any {
        cx.decide(|f| {
            let text = format!(
                "No edge of {} leads from a block with several successors to one with several predecessors.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "break-crit-edges.none", text)
        });
    }
}

fn break_edge(cx: &mut Context, terminator: Inst, operand: usize, to: Block) {
    let from = cx.block_of(terminator);
    let obstacle = if cx[terminator].opcode == Opcode::IndirectBr {
        Some((
            "break-crit-edges.indirect",
            "an indirectbr goes to a computed address, which cannot be pointed at a new block",
        ))
    } else {
        let is_pad = cx[cx.first_non_phi(to)].opcode.is_exception_pad();
        is_pad.then_some((
            "break-crit-edges.exception-pad",
            "only unwinding may enter an exception pad, not a jump",
        ))
    };
    if let Some((reason, why)) = obstacle {
        return cx.decide(|f| {
            let text = format!("The edge from {} to {} is critical, but {why}.", name(f, from), name(f, to));
            Decision::new(Subject::Instruction(terminator), Verdict::LeftAlone, reason, text)
        });
    }
    let middle = split_named_edge(&mut cx.edit, terminator, operand, "_crit_edge");
    cx.step("break-crit-edges.split", |f| {
        let text = format!(
            "Other edges leave {} and other edges enter {}, so no block ran on this edge alone. Now {} does.",
            name(f, from),
            name(f, to),
            name(f, middle)
        );
        Explanation::new("Split a critical edge", text).focus([from, middle, to])
    });
}
