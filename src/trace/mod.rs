//! What a run leaves behind besides the module: its steps and decisions.

mod alignment;
mod decision;
mod diff;
mod ledger;
mod limits;
mod matching;
mod recorder;
mod step;
mod stopwatch;

pub use alignment::*;
pub use decision::*;
pub use diff::*;
pub use ledger::*;
pub use limits::{Excess, MAX_PASSES};
pub use matching::*;
pub use recorder::*;
pub use step::*;
pub use stopwatch::*;
