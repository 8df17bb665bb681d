//! The part of the C library that teaching programs use, and the intrinsics that touch memory.

mod format;
mod heap;
mod intrinsics;
mod output;
mod platform;
mod process;
mod strings;
mod variables;

use std::collections::VecDeque;
use std::sync::LazyLock;

pub use platform::Platform;
pub use variables::LibraryVariable;

use super::machine::{Machine, defined};
use super::memory::Memory;
use super::outcome::{Flow, undefined};
use super::program::Call;
use super::shape::Shape;
use crate::ir::{Datum, Flags, IntrinsicRow, Math, Operation, Precision, Scalar, sign_extend, truncate};

/// Whether LLVM 22 treats a function of this name as the library's on some target, and so may fold,
/// rewrite or introduce a call of it. `names.txt` has the names that `llvm-tli-checker --dump-tli` lists.
pub fn is_library_name(name: &[u8]) -> bool {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("names.txt").lines().collect());
    NAMES.binary_search_by_key(&name, |known| known.as_bytes()).is_ok()
}

/// What the library remembers between calls.
#[derive(Default)]
pub struct LibraryState {
    /// Each function with its argument.
    pub exit_handlers: Vec<(u64, Datum)>,
    /// The last numbers of `rand`.
    random: VecDeque<u32>,
    /// Where `strtok` goes on.
    rest_of_tokens: u64,
    /// The variables and tables that the library has handed out, by the function that does so.
    statics: Vec<(&'static str, u64)>,
}

/// A library function's view of its call.
pub struct Invocation<'a, 'b> {
    machine: &'b mut Machine<'a>,
    call: &'b Call,
    values: &'b [Datum],
}

/// Gives the bits of the result, which are then cut to its width.
type Body = fn(&mut Invocation) -> Flow<u128>;

#[derive(Clone, Copy)]
pub enum Builtin {
    /// The signature has a letter for the result and, after a colon, one for each parameter that is
    /// looked at: `i` for an integer, `p` for a pointer, `d` for `double`, `v` for nothing.
    Function(&'static str, Body),
    Math(Math, Precision),
}

impl Builtin {
    pub fn named(name: &[u8]) -> Option<Self> {
        let function = |(signature, body)| Self::Function(signature, body);
        if let Some(row) = IntrinsicRow::named(name) {
            return intrinsics::named(&row.stem).map(function);
        }
        let name = str::from_utf8(name).ok()?;
        let tables = [output::named, strings::named, heap::named, process::named];
        let single = || Some(Self::Math(Math::named(name.strip_suffix('f')?)?, Precision::Single));
        (tables.iter().find_map(|table| table(name)).map(function))
            .or(Math::named(name).map(|math| Self::Math(math, Precision::Double)))
            .or_else(single)
    }

    /// A module may have a `@log` or a `@free` of its own that takes something else.
    pub fn accepts(self, call: &Call) -> bool {
        let mut shapes = std::iter::once(&call.result).chain(call.parameters.iter().map(|it| &it.shape));
        match self {
            Self::Math(math, precision) => {
                call.parameters.len() == math.arity()
                    && shapes.all(|shape| shape.precision() == Some(precision))
            }
            Self::Function(signature, _) => {
                signature.bytes().filter(|&letter| letter != b':').all(|letter| {
                    matches!(
                        (letter, shapes.next()),
                        (b'i', Some(Shape::Int(_)))
                            | (b'p', Some(Shape::Pointer(_)))
                            | (b'd', Some(Shape::Float(64)))
                            | (_, Some(Shape::Void))
                            | (b'v', Some(Shape::Int(_)))
                    )
                })
            }
        }
    }

    /// Whether this call is about something that the library does not own, such as a stream that the
    /// program has opened. It is then an event, like a call of any other declared function.
    pub fn declines(self, _memory: &Memory, _values: &[Datum]) -> bool {
        false
    }

    pub fn call(self, machine: &mut Machine, call: &Call, values: &[Datum]) -> Flow<Datum> {
        match self {
            Self::Math(math, precision) => {
                let operation = Operation::Lanewise(Scalar::Float(math, Flags::empty(), precision));
                operation.apply(&values.iter().collect::<Vec<_>>()).map_err(|fault| undefined(fault.0))
            }
            Self::Function(_, body) => {
                let bits = body(&mut Invocation { machine, call, values })?;
                Ok(Datum::Bits(truncate(bits, call.result.width().max(1))))
            }
        }
    }
}

impl Invocation<'_, '_> {
    /// An address, a size or a character.
    fn number(&self, index: usize) -> Flow<u64> {
        Ok(u64::try_from(defined(&self.values[index], "passes")?).unwrap_or(u64::MAX))
    }

    fn signed(&self, index: usize) -> Flow<i128> {
        Ok(sign_extend(defined(&self.values[index], "passes")?, self.call.parameters[index].shape.width()))
    }

    /// The string that an argument points to, without its terminator.
    fn string(&mut self, index: usize) -> Flow<Vec<u8>> {
        self.string_at(self.number(index)?, u64::MAX)
    }

    /// No byte after the first `limit` is looked at.
    fn string_at(&mut self, address: u64, limit: u64) -> Flow<Vec<u8>> {
        let mut bytes = self.bytes_until(address, limit, 0)?;
        bytes.pop_if(|last| *last == 0);
        Ok(bytes)
    }

    /// Up to and including the first `last`.
    fn bytes_until(&mut self, address: u64, limit: u64, last: u8) -> Flow<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut cells = if limit == 0 { &[] } else { self.machine.memory.cells_from(address)? }.iter();
        while (bytes.len() as u64) < limit && bytes.last() != Some(&last) {
            match cells.next() {
                Some(cell) if cell.is_defined() => bytes.push(cell.bits),
                Some(_) => return Err(undefined("reads a string from uninitialized memory")),
                None => return Err(undefined("reads out of bounds, looking for the end of a string")),
            }
        }
        self.machine.burn_bytes(4 * bytes.len() as u64)?;
        Ok(bytes)
    }

    fn store_string(&mut self, address: u64, text: &[u8]) -> Flow<()> {
        self.machine.memory.store_bytes(address, &[text, &[0]].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_name_is_found() {
        assert!(include_str!("names.txt").lines().all(|name| is_library_name(name.as_bytes())));
        assert!(is_library_name(b"isascii") && !is_library_name(b"work"));
    }
}
