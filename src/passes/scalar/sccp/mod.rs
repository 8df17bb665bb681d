//! Sparse conditional constant propagation. After Wegman and Zadeck, "Constant Propagation with Conditional
//! Branches" (1991).
//!
//! ```text
//! loop: %x = phi [1, %entry], [%y, %latch]          loop:  br %latch
//!       br (%x == 1), %latch, %change          →    latch: …uses 1…
//! change: br %latch
//! latch: %y = phi [%x, %loop], [2, %change]
//! ```
//!
//! It is optimistic: a value is unknown and an edge is never taken until shown otherwise. So it finds constants
//! that hold only because the code that would change them never runs.

mod explain;
mod solver;

use crate::analysis::{OrderedSet, is_dead};
use crate::edit::{remove_blocks, simplify_terminator};
use crate::ir::{Block, Inst, Value};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::Explanation;
pub use solver::{Lattice, Progress, Solver};

pub static PASS: Pass = Pass::new(
    "sccp",
    "Find the values that are constant and the edges that are never taken, together.",
    Topic::Constants,
    Run::Function(run),
);

/// Each of the solver's steps shows every value, so for a larger function only the result is shown.
const MAX_SIZE_SHOWN_IN_FULL: usize = 80;

fn run(cx: &mut Context) {
    let mut solver = Solver::new(cx);
    let shows_all = cx.size() <= MAX_SIZE_SHOWN_IN_FULL;
    cx.step("sccp.start", |f| explain::start(f, &solver));
    // These values have left their worklist since the last step, and changed nothing.
    let mut idle = Vec::new();
    while let Some(progress) = solver.advance(&mut cx.edit) {
        if shows_all && progress.has_changes() {
            let kind = if progress.edge.is_some() { "sccp.follow-edge" } else { "sccp.revisit-users" };
            cx.step(kind, |f| explain::progress(f, &solver, &progress, &idle));
            idle.clear();
        } else if shows_all {
            idle.extend(progress.value);
        }
    }
    cx.step("sccp.fixed-point", |f| explain::fixed_point(f, &solver, &idle));
    if !rewrite(cx, &solver, |explanation| explanation) {
        cx.decide(explain::nothing);
    }
}

/// Uses the solver's result, and returns whether that changed anything. `amend` has the last word on each step.
pub fn rewrite(cx: &mut Context, solver: &Solver, amend: fn(Explanation) -> Explanation) -> bool {
    replace_constants(cx, solver, amend) + remove_dead_edges(cx, solver, amend) > 0
}

fn replace_constants(cx: &mut Context, solver: &Solver, amend: fn(Explanation) -> Explanation) -> usize {
    let insts = cx.blocks().flat_map(|block| cx.insts(block));
    let constant = |inst: Inst| match solver.value(cx.function(), inst.into()) {
        Lattice::Constant(constant) => Some((inst, Value::from(constant))),
        _ => None,
    };
    let constants: Vec<(Inst, Value)> =
        insts.filter(|&inst| cx.is_used(inst) || is_dead(cx.function(), inst)).filter_map(constant).collect();
    for &(inst, constant) in &constants {
        cx.edit.replace_all_uses(inst.into(), constant);
        if is_dead(cx.function(), inst) {
            cx.edit.remove(inst);
        }
    }
    if !constants.is_empty() {
        cx.step("sccp.replace", |f| amend(explain::replaced(f, &constants)));
    }
    constants.len()
}

/// Removes the edges and blocks that are not executable, and returns how many blocks changed. A branch with such an
/// edge has a constant condition by now.
fn remove_dead_edges(cx: &mut Context, solver: &Solver, amend: fn(Explanation) -> Explanation) -> usize {
    let (running, dead): (OrderedSet<Block>, OrderedSet<Block>) =
        cx.blocks().partition(|&block| solver.runs(block));
    let has_dead_edge = |&from: &Block| cx.successors(from).any(|to| !solver.is_executable(from, to));
    let decided: Vec<Block> = running.into_iter().filter(has_dead_edge).collect();
    for &block in &decided {
        simplify_terminator(&mut cx.edit, block);
    }
    let removed = remove_blocks(&mut cx.edit, &dead);
    if !decided.is_empty() || !removed.is_empty() {
        cx.step("sccp.remove-dead", |f| amend(explain::pruned(f, &decided, &removed)));
    }
    decided.len() + removed.len()
}
