//! Passes that build SSA form, or prepare the graph for it.

pub mod break_crit_edges;
pub mod mem2reg;
pub mod sroa;
