//! The passes, by subject, and the table that lists them.

mod backend;
mod calls;
mod dataflow;
mod loops;
mod pointers;
mod scalar;
mod ssa;
mod table;

pub use dataflow::script;
pub use loops::canonical_form::canonicalize_loops;
pub use scalar::instcombine::{Endless, apply_own_rules};
pub use table::*;
#[cfg(not(target_family = "wasm"))]
pub use {dataflow::print_fixed_point, pointers::print_points_to};
