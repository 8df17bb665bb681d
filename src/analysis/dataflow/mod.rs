//! Data-flow analysis as the textbook has it: one solver, and one file for each problem.

mod available_expressions;
mod constants;
mod dominators;
mod expressions;
mod live_variables;
mod reaching_definitions;
mod sets;
mod solver;
mod variables;
mod very_busy_expressions;
mod witness;

pub use available_expressions::*;
pub use constants::*;
pub use dominators::*;
pub use expressions::*;
pub use live_variables::*;
pub use reaching_definitions::*;
pub use sets::*;
pub use solver::*;
pub use variables::*;
pub use very_busy_expressions::*;
pub use witness::*;
