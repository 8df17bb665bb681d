//! Names steps for links, and finds them again in a run that may have changed since.

use rustc_hash::FxHashMap;

use super::FoundStep;
use crate::link::StepAnchor;
use crate::scene::function_name;
use crate::trace::{Step, Trace};

/// One for each step.
pub fn anchors(trace: &Trace) -> Vec<StepAnchor> {
    let mut counts = FxHashMap::default();
    let anchor = |&Step { stage, function, kind, .. }: &Step| {
        // A name may pass from one temporary function to another, so it is names that are counted.
        let function = function_name(trace.module(), function);
        let count = counts.entry((stage, function.clone(), kind)).or_insert(0);
        *count += 1;
        StepAnchor { stage, function, kind: kind.into(), ordinal: *count - 1 }
    };
    trace.steps.iter().map(anchor).collect()
}

/// The step itself; else the last of its kind; else the first of its stage in its function, or in any;
/// else the last of an earlier stage; else the input.
pub fn find(anchors: &[StepAnchor], wanted: &StepAnchor) -> FoundStep {
    if let Some(index) = anchors.iter().position(|anchor| anchor == wanted) {
        return FoundStep { step: index + 1, notice: None };
    }
    let in_function =
        |anchor: &StepAnchor| anchor.stage == wanted.stage && anchor.function == wanted.function;
    let nearest = (anchors.iter().rposition(|anchor| in_function(anchor) && anchor.kind == wanted.kind))
        .or_else(|| anchors.iter().position(in_function))
        .or_else(|| anchors.iter().position(|anchor| anchor.stage == wanted.stage))
        .or_else(|| anchors.iter().rposition(|anchor| anchor.stage < wanted.stage));
    let shown = if nearest.is_some() { "the nearest step" } else { "the input" };
    let StepAnchor { kind, function, .. } = wanted;
    let notice = format!("The link's step ({kind} in @{function}) is not in this run. This is {shown}.");
    FoundStep { step: nearest.map_or(0, |index| index + 1), notice: Some(notice) }
}
