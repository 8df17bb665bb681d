//! The edits that passes share. Each builds on [`crate::ir::Editor`], and so is journalled.

mod annotate;
mod clone;
mod delete;
mod hoist;
mod split;
mod ssa;

pub use annotate::*;
pub use clone::*;
pub use delete::*;
pub use hoist::*;
pub use split::*;
pub use ssa::*;
