//! Pointer analysis of the whole module: what may each pointer point to?
//!
//! Both analyses ignore the order of the statements and which call leads to a function, and take a struct or an array
//! for one object. They assume that a pointer only becomes an integer by a cast. They are for teaching: the passes ask
//! [`Aliasing`](super::Aliasing), as LLVM's do.

mod andersen;
mod constraints;
mod gather;
mod steensgaard;

pub use andersen::*;
pub use constraints::*;
pub use steensgaard::*;
