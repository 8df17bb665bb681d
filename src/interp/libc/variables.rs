//! Models the variables that the library defines and a module only declares.

use super::builtin_call::store;
use super::ctype::{RUNE_LOCALE_SIZE, fill_rune_locale};
use super::stream_layout::StreamLayout;
use crate::interp::end::Flow;
use crate::interp::memory::{Memory, Origin};
use crate::interp::outcome::Stream;

/// No system's `FILE` is larger. Inline functions read its fields, and zeros say that it has no buffer.
pub const FILE_SIZE: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryVariable {
    /// A `FILE *`. Its `FILE` follows it in the same object, whose name thus tells the stream.
    File(Stream),
    /// `stdin`, which is laid out like the other files.
    InputFile,
    /// A `std::ostream`.
    OutputStream(Stream),
    /// `std::cin`, which programs untie from `std::cout` even if they never read.
    InputStream,
    /// The tables of `<ctype.h>` on macOS.
    RuneLocale,
    /// A variable of which only the address is used.
    Tag,
}

impl LibraryVariable {
    /// Finds a variable by its name, which includes the `@`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "@stdout" | "@__stdoutp" => Self::File(Stream::Output),
            "@stderr" | "@__stderrp" => Self::File(Stream::Error),
            "@stdin" | "@__stdinp" => Self::InputFile,
            "@_ZSt4cout" => Self::OutputStream(Stream::Output),
            "@_ZSt4cerr" | "@_ZSt4clog" => Self::OutputStream(Stream::Error),
            "@_ZSt3cin" => Self::InputStream,
            "@_DefaultRuneLocale" => Self::RuneLocale,
            "@__dso_handle" | "@_ZSt7nothrow" => Self::Tag,
            _ => return None,
        })
    }

    /// Returns the variable that `address` points into.
    pub(super) fn at(memory: &Memory, address: u64) -> Option<Self> {
        match &memory.object(address)?.origin {
            Origin::Global(name) => Self::named(name),
            _ => None,
        }
    }

    /// Returns the bytes that it takes, whatever type the module declares it with.
    pub fn size(self, memory: &Memory) -> u64 {
        match self {
            Self::File(_) | Self::InputFile => memory.pointer.size() + FILE_SIZE,
            Self::OutputStream(_) => StreamLayout::of_output(memory).size(),
            Self::InputStream => StreamLayout::of_input(memory).size(),
            Self::RuneLocale => RUNE_LOCALE_SIZE,
            Self::Tag => 1,
        }
    }

    /// Writes the variable's first value. `base` is the address of [`Self::size`] zero bytes.
    pub fn initialize(self, memory: &mut Memory, base: u64) -> Flow<()> {
        let pointer = memory.pointer.clone();
        match self {
            Self::File(_) | Self::InputFile => store(memory, base, &pointer, base + pointer.size()),
            Self::OutputStream(_) => StreamLayout::of_output(memory).initialize(memory, base),
            Self::InputStream => StreamLayout::of_input(memory).initialize(memory, base),
            Self::RuneLocale => fill_rune_locale(memory, base),
            Self::Tag => Ok(()),
        }
    }
}
