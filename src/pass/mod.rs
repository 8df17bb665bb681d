//! What a pass is, and what it is lent: its description, its options, its context and help with wording.
//!
//! The passes themselves are in `passes/`, and what runs them is in `pipeline/`.

pub mod aliasing;
mod context;
pub mod copying;
mod description;
pub mod extraction;
pub mod facts;
pub mod inlining;
mod loop_visit;
mod opt_parameters;
mod options;
mod skipping;
pub mod words;

pub use context::*;
pub use description::*;
pub use loop_visit::*;
pub use opt_parameters::*;
pub use options::*;
pub use skipping::*;
