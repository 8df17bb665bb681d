//! Passes that simplify the values and the branches of one function.

pub mod adce;
pub mod dce;
pub mod early_cse;
pub mod gvn;
pub mod instsimplify;
pub mod jump_threading;
pub mod lower_expect;
pub mod sccp;
pub mod simplifycfg;
