//! What a run leaves behind besides the module: its steps and decisions.

mod alignment;
mod decision;
mod diff;
mod ledger;
mod recorder;
mod step;

pub use alignment::*;
pub use decision::*;
pub use diff::*;
pub use ledger::*;
pub use recorder::*;
pub use step::*;
