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
        let is_analysis = matches!(pipeline.stages[stage].pass.work, Work::Findings);
        if step.stage == stage && (edits || is_analysis) && !step.is_preparation {
            functions.push(step.function);
        }
    }
    functions
}

/// Gives the numbers of the first and the last step of each run of steps that only prepare for a later pass.
pub fn preparations(trace: &Trace, pipeline: &Pipeline) -> Vec<[usize; 2]> {
    let mut runs: Vec<[usize; 2]> = Vec::new();
    for (number, step) in (1..).zip(&trace.steps) {
        let has_later_pass = step.stage + 1 < pipeline.stages.len();
        if step.is_preparation || pipeline.stages[step.stage].pass.preparation.is_some() && has_later_pass {
            match runs.last_mut() {
                Some([_, last]) if *last + 1 == number => *last = number,
                _ => runs.push([number; 2]),
            }
        }
    }
    runs
}
