//! The record of a run: its steps and decisions, and the difference between two steps.

mod alignment;
mod decision;
mod diff;
mod fact_sheet;
mod figure;
mod lcs;
mod ledger;
mod limits;
mod matching;
mod question;
mod recorder;
mod reference;
mod step;
mod stopwatch;

pub use alignment::*;
pub use decision::*;
pub use diff::*;
pub use fact_sheet::*;
pub use figure::*;
pub use lcs::align;
pub use ledger::*;
pub use limits::{Excess, MAX_PASSES};
pub use matching::*;
pub use question::*;
pub use recorder::*;
pub use reference::*;
pub use step::*;
pub use stopwatch::*;
