//! Passes that simplify the values and the branches of one function.

pub mod adce;
pub mod dce;
pub mod dse;
pub mod early_cse;
pub mod gvn;
pub mod instcombine;
pub mod instsimplify;
pub mod jump_threading;
pub mod lazy_code_motion;
pub mod lower_expect;
pub mod reassociate;
pub mod sccp;
pub mod simplifycfg;
