//! The passes that bring a function close to a machine. Their variables and registers are stack slots, so it stays IR.

pub mod out_of_ssa;
pub mod regalloc;
mod slots;
