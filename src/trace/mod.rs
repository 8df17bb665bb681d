//! The record of a run: its steps and decisions, and the difference between two steps.

mod alignment;
mod decision;
mod diff;
mod lcs;
mod ledger;
mod limits;
mod matching;
mod recorder;
mod reference;
mod step;
mod stopwatch;

pub use alignment::*;
pub use decision::*;
pub use diff::*;
pub use lcs::align;
pub use ledger::*;
pub use limits::{Excess, MAX_PASSES};
pub use matching::*;
pub use recorder::*;
pub use reference::*;
pub use step::*;
pub use stopwatch::*;
