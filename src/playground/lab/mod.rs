//! What the page learns by running the program: counts, checks, profiles, and how a user's own edit does.

mod attempt;
mod data;
mod gains;
mod headlines;
mod launch;
mod measure;
mod slider;
mod spills;
mod weights;

pub use data::*;
pub(super) use launch::function_named;
pub use measure::{Lab, Measurements};
pub use weights::{with_profile, with_weights};

use super::Run;
use crate::interp::{CheckReport, Effort, Steps, check_rewrites};

/// For one function. It keeps a check to about a tenth of a second.
pub(super) const STEP_EFFORT: Effort = Effort::of_step(3_000_000);
/// An edit by hand is more often wrong than a step, and there is only one to test.
pub(super) const EDIT_EFFORT: Effort = Effort { inputs: 200, fuel: 5_000_000, ..Effort::THOROUGH };
/// Of more functions than this, the rest are only counted.
const MOST_CHECKED: usize = 8;
const MOST_EDITS_CHECKED: usize = 32;

impl Run {
    /// Tests the functions that a step could have changed against those of the step before. At a step that
    /// changes nothing, or with `is_since_input`, all that has changed so far is tested against the input. In the input itself,
    /// each `@tgt` is tested against its `@src`.
    pub fn check(&mut self, step: usize, is_since_input: bool) -> CheckReport {
        let step = self.clamped(step);
        if step == 0 {
            return CheckReport { findings: check_rewrites(self.trace().seek(0), EDIT_EFFORT), unchecked: 0 };
        }
        let is_partial = self.is_from_partial_log();
        let trace = self.trace();
        let previous = step.saturating_sub(1);
        let from = if is_since_input || trace.position_after(previous) == trace.position_after(step) {
            0
        } else {
            previous
        };
        let mut steps = Steps(trace, [from, step]);
        let touched = steps.touched();
        let checked = touched.iter().take(MOST_CHECKED);
        let findings =
            checked.map(|&function| steps.check(function, STEP_EFFORT).in_log(is_partial)).collect();
        CheckReport { findings, unchecked: touched.len().saturating_sub(MOST_CHECKED) }
    }
}
