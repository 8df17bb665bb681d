//! The edits that passes share. Each builds on [`crate::ir::Editor`], and so is journalled.

mod annotate;
mod build;
mod clone;
mod delete;
mod demands;
mod duplicate;
mod excerpt;
mod extract;
mod hoist;
mod inline;
mod merge;
mod nodes;
mod rehome;
mod reuse;
mod simplify;
mod split;
mod ssa;

pub use annotate::*;
pub use build::*;
pub use clone::*;
pub use delete::*;
pub use demands::*;
pub use duplicate::*;
pub use excerpt::*;
pub use extract::*;
pub use hoist::*;
pub use inline::*;
pub use merge::*;
pub use nodes::*;
pub use rehome::*;
pub use reuse::*;
pub use simplify::*;
pub use split::*;
pub use ssa::*;
