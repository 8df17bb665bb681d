//! Passes that work on loops, and the canonical form that they rely on.

pub mod canonical_form;
mod expand;
pub mod indvars;
pub mod lcssa;
pub mod licm;
pub mod loop_deletion;
pub mod loop_rotate;
pub mod loop_simplify;
pub mod loop_unroll;
pub mod strength_reduce;
pub mod unswitch;
