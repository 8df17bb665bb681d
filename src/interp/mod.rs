//! The interpreter, the profiles that it makes, and the check that two functions behave alike.
//! `docs/running.md` says what runs and what counts as undefined, and `docs/check.md` what is tested.
//!
//! A [`Program`] is made from a module and borrows nothing, so that two steps of one trace can be
//! run side by side. Running it on an [`Input`] gives an [`Outcome`].

mod aftermath;
mod arguments;
mod cells;
mod check;
mod describe;
mod end;
mod explorer;
mod input;
mod libc;
mod machine;
mod memory;
mod outcome;
mod platform;
mod profile;
mod program;
mod random;
mod shape;
mod showcase;
mod spelling;

pub use aftermath::{Aftermath, MemoryTable};
pub use check::*;
pub use describe::counted;
pub use end::{End, Resource, Site};
pub use input::Input;
pub use machine::Settings;
pub use outcome::*;
pub use profile::Profile;
pub use program::Program;
