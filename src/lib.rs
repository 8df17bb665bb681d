//! stepopt: LLVM's `opt`, step by step. `docs/architecture.md` is the map of this crate.

mod analysis;
mod ir;
mod link;
mod passes;
mod playground;
mod scene;
mod trace;
mod web;
