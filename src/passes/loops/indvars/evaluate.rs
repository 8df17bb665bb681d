//! Runs a short loop that starts from constants, to see with which values it ends.

use rustc_hash::FxHashMap;

use crate::analysis::Loop;
use crate::edit::constant_of;
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{counted, list, name};
use crate::trace::Explanation;

/// LLVM stops at the same number of iterations.
const MAX_ITERATIONS: usize = 100;
const MAX_INSTRUCTIONS: usize = 5_000;

struct Ending {
    iterations: usize,
    exit: Block,
    /// The values that are known on leaving, those of the exit's phis included.
    values: FxHashMap<Inst, Datum>,
}

/// Gives those of `results` a constant that the loop is seen to leave there, and returns the others.
pub(super) fn replace_constant_results(
    cx: &mut Context,
    the_loop: Loop,
    mut results: Vec<Inst>,
) -> Vec<Inst> {
    let Some(Ending { iterations, exit, values }) = run(cx.function(), the_loop) else { return results };
    let mut replaced = Vec::new();
    for &phi in &results {
        let ty = cx[phi].ty;
        let datum = values.get(&phi).filter(|_| cx.block_of(phi) == exit);
        if let Some(constant) = datum.and_then(|datum| constant_of(cx.edit.module, ty, datum)) {
            cx.edit.replace(phi, constant.into());
            replaced.push((phi, constant));
        }
    }
    if !replaced.is_empty() {
        cx.step("indvars.evaluate", |f| {
            let text = format!(
                "Constants decide each branch of the loop, so the compiler can run it. Its header runs {}, and then {}.",
                counted(iterations, "time"),
                list(replaced.iter().map(|&(phi, constant)| format!("{} is {}", name(f, phi), name(f, constant))))
            );
            Explanation::new("Run the loop while compiling", text).focus(replaced.iter().map(|it| it.0))
        });
    }
    results.retain(|&phi| cx.has_inst(phi));
    results
}

/// Follows the loop for as long as each branch is known. What cannot be folded, such as a load, stays unknown.
fn run(f: Function, the_loop: Loop) -> Option<Ending> {
    let mut values: FxHashMap<Inst, Datum> = FxHashMap::default();
    let known = |values: &FxHashMap<Inst, Datum>, value: Value| match value {
        Value::Inst(inst) => values.get(&inst).cloned(),
        _ => f.datum(value).filter(Datum::is_defined),
    };
    let note = |values: &mut FxHashMap<Inst, Datum>, inst, datum: Option<Datum>| match datum {
        Some(datum) => _ = values.insert(inst, datum),
        None => _ = values.remove(&inst),
    };
    let mut from = the_loop.preheader(&f)?;
    let mut block = the_loop.header();
    let mut iterations = 0;
    let mut budget = MAX_INSTRUCTIONS;
    while iterations <= MAX_ITERATIONS {
        // The phis of a block take their values all at once.
        let entering =
            f.phis(block).map(|phi| (phi, f[phi].incoming_from(from).and_then(|it| known(&values, it))));
        for (phi, datum) in Vec::from_iter(entering) {
            note(&mut values, phi, datum);
        }
        if !the_loop.contains(block) {
            return Some(Ending { iterations, exit: block, values });
        }
        iterations += usize::from(block == the_loop.header());
        for inst in f.insts(block).filter(|&inst| f.opcode(inst) != Opcode::Phi) {
            budget = budget.checked_sub(1)?;
            let datum = fold(f, inst, |operand| known(&values, operand)).filter(Datum::is_defined);
            note(&mut values, inst, datum);
        }
        let branch = &f[f.terminator(block)];
        from = block;
        block = match branch.as_branch() {
            Some((condition, [yes, no])) => {
                if known(&values, condition)?.bits()? == 1 {
                    yes
                } else {
                    no
                }
            }
            None => branch.as_jump()?,
        };
    }
    None
}
