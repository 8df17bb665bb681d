//! Tests whether a changed function still does what the original does. It proves nothing.
//!
//! `search.rs` looks for an input that tells the two apart, `trial.rs` tries one, and `refinement.rs`
//! compares the two runs. `changes.rs` knows which blocks the inputs must reach for a test to count.

mod call;
mod changes;
mod contents;
mod difference;
mod executable;
mod finding;
mod modules;
mod pair;
mod refinement;
mod search;
mod shrink;
mod steps;
mod trial;

pub use call::count_call;
pub use finding::{Agreement, Finding};
pub use modules::{CheckReport, check_modules, check_rewrites, has_rewrites, rewrites};
pub use steps::Steps;

use crate::ir::Module;

/// How hard to try, for each function.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The number of inputs to try. Up to four times as many are tried while some changed block has not been
    /// reached.
    pub inputs: u32,
    /// The fuel for all the inputs together.
    pub fuel: u64,
    /// Whether to try long loops too, and both sides of every comparison.
    pub is_thorough: bool,
}

impl Effort {
    /// This is the effort for a comparison that the user has asked for, and that may take a second.
    pub const THOROUGH: Self = Self { inputs: 500, fuel: 20_000_000, is_thorough: true };

    /// Returns the effort for one of a pass's many steps.
    pub const fn of_step(fuel: u64) -> Self {
        Self { inputs: 64, fuel, is_thorough: false }
    }
}

/// Gives access to the original, which is side 0, and the changed module. They need not exist at the same
/// time.
trait Versions {
    fn module(&mut self, side: usize) -> &Module;
}

impl Versions for [&Module; 2] {
    fn module(&mut self, side: usize) -> &Module {
        self[side]
    }
}
