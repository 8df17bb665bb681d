//! stepopt: LLVM's `opt`, step by step. `docs/architecture.md` is the map of this crate.

mod analysis;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod ir;
mod link;
mod passes;
mod playground;
mod scene;
mod text;
mod trace;
mod verify;
mod web;
