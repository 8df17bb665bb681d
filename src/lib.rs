//! stepopt: LLVM's `opt`, step by step. `docs/architecture.md` is the map of this crate.

mod analysis;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod edit;
#[cfg(all(any(test, fuzzing), not(target_family = "wasm")))]
#[doc(hidden)]
pub mod fuzzing;
mod interp;
mod ir;
mod link;
mod pass;
mod passes;
mod pipeline;
mod playground;
mod replay;
mod scene;
mod text;
mod trace;
mod verify;
mod web;

/// For JavaScript, and for the tests of what it gets. This is no Rust API.
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use web::*;
