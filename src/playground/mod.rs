//! What a user does, for both front ends: run a pipeline, look at its steps, open a lesson.

mod data;

pub use data::*;
