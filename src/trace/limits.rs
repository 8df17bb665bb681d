//! The limits of a run, which keep a hostile or careless pipeline from taking all time and memory.

use std::fmt;

pub const MAX_PASSES: usize = 256;
/// A run may record this many steps and decisions together.
pub(super) const MAX_RECORDS: usize = 500_000;
/// A run may make this many blocks and instructions, and [`GROWTH_FACTOR`] times as many as its input has.
pub(super) const MAX_GROWTH: u32 = 1_000_000;
pub(super) const GROWTH_FACTOR: u32 = 4;

/// Above this many blocks and instructions in the input, the textbook's stages group their steps.
pub(super) const MAX_SIZE_IN_DETAIL: u32 = 5_000;

/// The limit that a run has passed. The driver stops as soon as it can, and the result must not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Passes,
    Steps,
    Growth,
}

impl fmt::Display for Excess {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Passes => write!(out, "the pipeline has more than the limit of {MAX_PASSES} passes"),
            Self::Steps => write!(
                out,
                "the run has more than the limit of {MAX_RECORDS} steps and decisions; keep only the functions that matter"
            ),
            Self::Growth => write!(
                out,
                "the passes made more code than the limit, which is {MAX_GROWTH} instructions and {GROWTH_FACTOR} \
                 times the input; lower a threshold, or take a pass out"
            ),
        }
    }
}

impl From<Excess> for String {
    fn from(excess: Excess) -> Self {
        excess.to_string()
    }
}
