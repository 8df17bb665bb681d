//! Turns the log of a run of LLVM into steps, and runs one of our passes in the place of one of LLVM's.

mod inside;
mod llvm_passes;
mod program;
mod timeline;

pub use inside::{Inside, our_pass_for, step_inside};
pub use timeline::{replay, timeline_pipeline};
