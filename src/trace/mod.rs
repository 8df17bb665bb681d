//! What a run leaves behind besides the module: its steps and decisions.

mod decision;
mod diff;
mod recorder;
mod step;

pub use decision::*;
pub use diff::*;
pub use recorder::*;
pub use step::*;
