//! How much a pass has done in a recorded run, not counting preparations and attempts that it gave up.

use super::Pipeline;
use crate::ir::Global;
use crate::trace::{Trace, Verdict};

/// Loop passes take these steps before they look at anything.
const PREPARATIONS: [&str; 2] = ["loop-simplify.", "lcssa."];
/// The partial inliner says this of a clone that it may yet abandon.
const PROVISIONAL: &str = "partial.split";

/// Zero if the pass at `stage` left everything alone.
pub fn achievement(trace: &Trace, pipeline: &Pipeline, stage: usize) -> usize {
    achievements(trace, pipeline, stage).len()
}

/// For each thing that the pass at `stage` has done, the function where it did so.
pub fn achievements(trace: &Trace, pipeline: &Pipeline, stage: usize) -> Vec<Global> {
    let pass = pipeline.stages[stage].pass;
    let mut decisions = trace.decisions.iter().filter(|it| it.stage == stage);
    let successes = (decisions.clone())
        .filter(|it| it.ruling.verdict == Verdict::Transformed && it.ruling.reason != PROVISIONAL)
        .map(|it| it.function);
    if decisions.any(|it| it.ruling.reason.starts_with("partial.")) {
        return successes.collect();
    }
    let is_own =
        |kind: &str| kind.starts_with(pass.name) || !PREPARATIONS.iter().any(|it| kind.starts_with(it));
    let edits = (trace.steps.iter().enumerate()).filter(|&(before, step)| {
        step.stage == stage && is_own(step.kind) && trace.position_after(before) != step.position
    });
    successes.chain(edits.map(|(_, step)| step.function)).collect()
}
