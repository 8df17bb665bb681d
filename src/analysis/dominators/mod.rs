//! The dominator tree, and how it is kept up to date while a pass edits the graph.

mod hammock;
mod interval;
mod repair;
#[cfg(all(test, not(target_family = "wasm")))]
mod tests;
mod tree;

pub use hammock::Hammock;
pub use interval::Place;
pub use tree::*;
