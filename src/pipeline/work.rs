//! What a pass has done in a recorded run, apart from preparations and from attempts that it gave up.

use super::tree::Pipeline;
use crate::ir::Global;
use crate::pass::Work;
use crate::trace::{Trace, Verdict};

pub fn has_done_work(trace: &Trace, pipeline: &Pipeline, stage: usize) -> bool {
    !work_done(trace, pipeline, stage).is_empty()
}

/// For each thing that the pass at `stage` has done, gives the function in which it did so.
pub fn work_done(trace: &Trace, pipeline: &Pipeline, stage: usize) -> Vec<Global> {
    let decisions = trace.decisions.iter().filter(|recorded| recorded.stage == stage);
    if let Work::Decisions(reasons) = pipeline.stages[stage].pass.work {
        let successes = decisions.filter(|recorded| reasons.contains(&recorded.decision.reason));
        return successes.map(|recorded| recorded.function).collect();
    }
    let successes = decisions.filter(|recorded| recorded.decision.verdict == Verdict::Transformed);
    let mut functions: Vec<Global> = successes.map(|recorded| recorded.function).collect();
    for (steps_before, step) in trace.steps.iter().enumerate() {
        let edits = trace.position_after(steps_before) != step.position;
        if step.stage == stage && edits && !step.is_preparation {
            functions.push(step.function);
        }
    }
    functions
}
