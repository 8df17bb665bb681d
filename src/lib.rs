//! stepopt: LLVM's `opt`, step by step. `docs/architecture.md` is the map of this crate.

mod ir;
mod trace;
