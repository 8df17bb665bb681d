//! The variables that the library defines and a module only declares.

use crate::interp::memory::Memory;
use crate::interp::outcome::{Flow, Stream};
use crate::ir::Datum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryVariable {
    /// A `FILE *`. It points to itself, so that the stream is known by the object that holds it.
    File(Stream),
}

impl LibraryVariable {
    /// `name` has its `@`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "@stdout" | "@__stdoutp" => Self::File(Stream::Output),
            "@stderr" | "@__stderrp" => Self::File(Stream::Error),
            _ => return None,
        })
    }

    /// The bytes that it takes, whatever type the module declares it with.
    pub fn size(self, memory: &Memory) -> u64 {
        match self {
            Self::File(_) => memory.pointer.size(),
        }
    }

    /// `base` is the address of [`Self::size`] zero bytes.
    pub fn initialize(self, memory: &mut Memory, base: u64) -> Flow<()> {
        let pointer = memory.pointer.clone();
        match self {
            Self::File(_) => memory.store(base, &pointer, &Datum::Bits(base.into())),
        }
    }
}
