//! stepopt: LLVM's `opt`, step by step. `docs/architecture.md` is the map of this crate.

mod ir;
mod link;
mod playground;
mod scene;
mod trace;
mod web;
