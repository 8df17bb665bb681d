//! Limits how often a run is repeated with other options, as remedies and sliders need.

use super::Run;

/// Recording a step or a decision takes about as long as reading this many bytes.
const COST_OF_RECORD: usize = 300;

/// How much a search may try. Each trial runs the passes again.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The cost of all trials, in bytes of text that are read.
    cost: usize,
    least_trials: usize,
    most_trials: usize,
}

impl Budget {
    /// This serves someone who waits for a run's remedies in particular.
    pub const THOROUGH: Self = Self { cost: 60 << 20, least_trials: 8, most_trials: 400 };
    /// This serves a report that should come at once. A large input gets few trials, or none.
    #[cfg(not(target_family = "wasm"))]
    pub const QUICK: Self = Self { cost: 3 << 20, least_trials: 0, most_trials: 400 };
    /// This serves the search for one slider's range.
    pub(super) const SLIDER: Self = Self { cost: 4 << 20, least_trials: 4, most_trials: 12 };

    pub(super) fn trials(self, run: &Run) -> usize {
        let trace = &run.scenes.trace;
        let cost_of_one = run.source.len() + (trace.steps.len() + trace.decisions.len()) * COST_OF_RECORD;
        (self.cost / cost_of_one.max(1)).clamp(self.least_trials, self.most_trials)
    }
}
