//! How much a pass has done in a recorded run, not counting preparations and attempts that it gave up.

use super::Pipeline;
use crate::trace::{Trace, Verdict};

/// Loop passes take these steps before they look at anything.
const PREPARATIONS: [&str; 2] = ["loop-simplify.", "lcssa."];
/// The partial inliner says this of a clone that it may yet abandon.
const PROVISIONAL: &str = "partial.split";

/// Zero if the pass at `stage` left everything alone.
pub fn achievement(trace: &Trace, pipeline: &Pipeline, stage: usize) -> usize {
    let pass = pipeline.stages[stage].pass;
    let rulings = trace.decisions.iter().filter(|it| it.stage == stage).map(|it| &it.ruling);
    let successes =
        rulings.clone().filter(|it| it.verdict == Verdict::Transformed && it.reason != PROVISIONAL);
    if rulings.clone().any(|it| it.reason.starts_with("partial.")) {
        return successes.count();
    }
    let is_own =
        |kind: &str| kind.starts_with(pass.name) || !PREPARATIONS.iter().any(|it| kind.starts_with(it));
    let edits = (trace.steps.iter().enumerate()).filter(|&(before, step)| {
        step.stage == stage && is_own(step.kind) && trace.position_after(before) != step.position
    });
    successes.count() + edits.count()
}
