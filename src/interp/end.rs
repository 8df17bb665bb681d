//! The ways in which a run can end. The machine passes an end up as an error.

use crate::ir::{Datum, Global, Inst};

/// An instruction of the module that the program was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub function: Global,
    pub inst: Inst,
}

/// How a run ended. Each text is words that follow the instruction: "divides by zero".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Returned(Datum),
    Exited(u8),
    /// By `abort`, a trap, or a function from outside that does not return.
    Aborted(String),
    /// An exception left the function.
    Threw,
    Undefined(String),
    Unsupported(String),
    OutOf(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Fuel,
    Stack,
    Memory,
    Addresses,
    Output,
}

impl End {
    /// Returns whether the program itself came to this end, in a way that LLVM defines.
    pub fn is_proper(&self) -> bool {
        matches!(self, Self::Returned(_) | Self::Exited(_) | Self::Aborted(_) | Self::Threw)
    }
}

/// The end of a run is passed up as an error.
pub(super) type Flow<T> = Result<T, Box<End>>;

#[cold]
pub(super) fn undefined(what: impl Into<String>) -> Box<End> {
    Box::new(End::Undefined(what.into()))
}

#[cold]
pub(super) fn unsupported(what: impl Into<String>) -> Box<End> {
    Box::new(End::Unsupported(what.into()))
}

/// Returns the bits of a value that must be defined. `verb` says what the instruction does with it, as in
/// "branches on".
#[inline]
pub(super) fn defined(value: &Datum, verb: &str) -> Flow<u128> {
    value.bits().ok_or_else(|| {
        let what = if *value == Datum::Poison { "poison" } else { "undef, as from uninitialized memory" };
        undefined(format!("{verb} {what}"))
    })
}
