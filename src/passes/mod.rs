//! The passes, by subject, and the table that lists them.

mod calls;
mod loops;
mod scalar;
mod ssa;
mod table;

pub use loops::canonical_form::canonicalize_loops;
pub use table::*;
