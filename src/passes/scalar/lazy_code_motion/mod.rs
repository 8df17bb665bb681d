//! Lazy code motion (Knoop, Rüthing and Steffen, 1992) removes partial redundancy. It computes an expression on the
//! paths that lacked it, as late as possible, and then drops the computation that all paths have made redundant.
//!
//! ```text
//! if (c) x = a + b;              if (c) t = x = a + b;
//!                           →    else   t = a + b;
//! y = a + b;                     y = t;
//! ```
//!
//! A computation is only added where every path would have made it anyway, so no run computes more than it did.

mod edges;
mod explain;
mod placement;
mod rewrite;

use crate::analysis::dataflow::{Computed, Expressions, TooLarge, VariableKind, Variables};
use crate::ir::Function;
use crate::pass::facts::too_large;
use crate::pass::{Context, InOpt, Pass, Run, Topic, Work};
use crate::trace::{Decision, Remedy, Subject, Verdict};
use placement::Placement;

pub static PASS: Pass = Pass {
    in_opt: InOpt::Nothing,
    work: Work::Decisions(&["lcm.moved"]),
    ..Pass::new(
        "lazy-code-motion",
        "Remove partial redundancy: compute each expression once on a path, and as late as possible.",
        Topic::Redundancy,
        Run::Function(run),
    )
};

fn run(cx: &mut Context) {
    if let Err(excess) = move_code(cx) {
        cx.decide(|f| too_large(f, excess));
    }
}

fn move_code(cx: &mut Context) -> Result<(), TooLarge> {
    let expressions = candidates(cx)?;
    if expressions.facts().len() == 0 {
        cx.decide(nothing_repeats);
        return Ok(());
    }
    let on_edges = edges::split(cx, &expressions);
    let placement = Placement::new(cx.function(), &expressions);
    if let Ok(placement) = &placement {
        let writer = explain::analyses(cx, &expressions, placement);
        for (number, computed) in expressions.facts().enumerate() {
            rewrite::move_expression(cx, placement, number, computed, &writer);
        }
    }
    edges::remove_empty(cx, &on_edges);
    placement.map(drop)
}

/// Finds the expressions that a path may compute twice.
fn candidates(cx: &Context) -> Result<Expressions, TooLarge> {
    let f = cx.function();
    let loops = cx.loops();
    let has_other_cycles = !cx.dom().is_reducible(&f);
    let may_repeat = |computed: &Computed| {
        let block = f.block_of(computed.computations[0]);
        let is_invariant = match loops.innermost(block) {
            _ if has_other_cycles => {
                computed.leaves.iter().all(|it| it.as_inst().is_none_or(|it| f.block_of(it) != block))
            }
            Some(the_loop) => computed.leaves.iter().all(|&leaf| the_loop.is_invariant(&f, leaf)),
            None => false,
        };
        computed.computations.len() > 1 || is_invariant
    };
    Expressions::new(f, &Variables::new(f, VariableKind::Values), may_repeat)
}

fn nothing_repeats(f: Function) -> Decision {
    let text =
        format!("No path through {} does the same arithmetic twice on the same SSA values.", f.label());
    let remedy = (VariableKind::of(f) == VariableKind::Slots).then_some(Remedy::RunFirst { pass: "mem2reg" });
    Decision { remedy, ..Decision::new(Subject::Function, Verdict::LeftAlone, "lcm.nothing", text) }
}
