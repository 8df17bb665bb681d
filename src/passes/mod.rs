//! The passes, the table that describes them, and the driver that runs a pipeline of them.

mod achievement;
mod context;
mod copying;
mod counterparts;
mod driver;
mod extraction;
mod inlining;
mod opt_parameters;
mod options;
mod pipeline;
mod table;
mod words;

mod adce;
mod break_crit_edges;
mod dce;
mod early_cse;
mod globaldce;
mod gvn;
mod hot_cold_split;
mod inline;
mod instsimplify;
mod jump_threading;
mod lcssa;
mod licm;
mod loop_extract;
mod loop_rotate;
mod loop_simplify;
mod loop_unroll;
mod lower_expect;
mod mem2reg;
mod outline;
mod partial_inline;
mod sccp;
mod simplifycfg;
mod strip_optnone;
mod tail_calls;
mod unswitch;

pub use achievement::{achievement, achievements};
#[cfg(not(target_family = "wasm"))]
pub use counterparts::counterpart;
pub use driver::*;
#[cfg(not(target_family = "wasm"))]
pub use inlining::inline_params;
pub use options::*;
pub use pipeline::*;
pub use table::*;
