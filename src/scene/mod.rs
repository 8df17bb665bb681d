//! What the page draws, as plain data: the IR at a step, diffed and laid out.

mod data;
mod geometry;

pub use data::*;
pub use geometry::*;
