//! Passes that change calls, or move code from one function to another.

pub mod function_attrs;
pub mod globaldce;
pub mod hot_cold_split;
pub mod inline;
pub mod ipsccp;
pub mod loop_extract;
pub mod outline;
pub mod partial_inline;
pub mod strip_optnone;
pub mod tail_calls;
