//! Models the part of the C and C++ libraries that teaching programs use or that LLVM rewrites, and the
//! intrinsics that touch memory. Each file has a table from names to signatures and bodies. In those tables,
//! a body's parameter `it` is the [`BuiltinCall`] that is being run.

mod builtin_call;
mod bytes;
mod cpp;
mod ctype;
mod errno;
mod format;
mod heap;
mod input;
mod integers;
mod intrinsics;
mod maths;
mod notation;
mod numeral_reader;
mod numerals;
mod output;
mod pairs;
mod process;
mod random;
mod reader;
mod scan;
mod sorting;
mod stream_layout;
mod strings;
mod variables;

use std::sync::LazyLock;

pub use builtin_call::BuiltinCall;
pub use variables::LibraryVariable;

use super::end::Flow;
use super::machine::Machine;
use super::memory::Memory;
use super::platform::Platform;
use super::program::Call;
use super::shape::Shape;
use crate::ir::{Datum, IntrinsicRow, Math, Precision, truncate};

/// Returns whether LLVM 22 treats a function of this name as the library's on some target, and so may fold,
/// rewrite or introduce a call of it. `names.txt` has the names that `llvm-tli-checker --dump-tli` lists.
pub fn is_library_name(name: &[u8]) -> bool {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("names.txt").lines().collect());
    NAMES.binary_search_by_key(&name, |known| known.as_bytes()).is_ok()
}

/// What the library remembers between calls.
#[derive(Default)]
pub struct LibraryState {
    /// The functions that run at the exit, each with its argument.
    pub exit_handlers: Vec<(u64, Datum)>,
    /// The generator of `rand`, once it has been seeded.
    generator: Option<random::Generator>,
    standard_input: reader::Reader,
    /// Where `strtok` goes on.
    rest_of_tokens: u64,
    /// The value of `errno` until the program asks for its address.
    first_errno: u32,
    /// The variables and tables that the library has handed out, each with its address.
    statics: Vec<(&'static str, u64)>,
}

/// A letter for the result and, after a colon, one for each parameter that is looked at:
///
/// - `i` is an integer, `p` a pointer, and `f` a `float` or a `double`.
/// - `v` is nothing, or an integer that means nothing.
/// - `q` is a struct of two numbers like the first argument, however the target returns it in registers.
/// - `o` is a pointer into a standard output stream, and `s` a pointer to a `std::string`.
/// - `_` is anything.
type Signature = &'static str;

/// Gives the bits of the result, which are then cut to its width.
type Body = fn(&mut BuiltinCall) -> Flow<u128>;

type Row = (Signature, Body);

#[derive(Clone, Copy)]
pub enum Builtin {
    Function(Signature, Body),
    /// The `_chk` form of a function, whose one further argument is the room at the destination.
    Fortified(Signature, Body),
    /// A function whose result may be a struct.
    Pair(Signature, pairs::Body),
    Math(Math, Precision),
}

impl Builtin {
    pub fn named(symbol: &[u8]) -> Option<Self> {
        let function = |(signature, body)| Self::Function(signature, body);
        let pair = |(signature, body)| Self::Pair(signature, body);
        if let Some(row) = IntrinsicRow::named(symbol) {
            return intrinsics::named(&row.stem).map(function).or(pairs::intrinsic(&row.stem).map(pair));
        }
        let name = plain_name(str::from_utf8(symbol).ok()?);
        let tables = [
            output::named,
            input::named,
            bytes::named,
            strings::named,
            numerals::named,
            ctype::named,
            heap::named,
            integers::named,
            random::named,
            sorting::named,
            errno::named,
            process::named,
            cpp::named,
        ];
        let fortified = || {
            let name = name.strip_prefix("__")?.strip_suffix("_chk")?;
            let (signature, body) = bytes::named(name).or(strings::named(name))?;
            Some(Self::Fortified(signature, body))
        };
        let row = tables.iter().find_map(|table| table(name));
        pairs::named(name).map(pair).or(row.map(function)).or_else(fortified).or_else(|| maths::named(name))
    }

    /// Returns whether `call` fits the signature. A module may have a `@log` or a `@free` of its own that
    /// takes something else.
    pub fn accepts(self, call: &Call) -> bool {
        let mut shapes = std::iter::once(&call.result).chain(call.parameters.iter().map(|it| &it.shape));
        match self {
            Self::Math(math, precision) => {
                call.parameters.len() == math.arity()
                    && shapes.all(|shape| shape.precision() == Some(precision))
            }
            Self::Function(signature, _) | Self::Fortified(signature, _) | Self::Pair(signature, _) => {
                let mut letters = signature.bytes().filter(|&letter| letter != b':');
                letters.all(|letter| shapes.next().is_some_and(|shape| fits(letter, shape, call)))
            }
        }
    }

    /// Returns whether this call is about something that the library does not own, such as a stream that the
    /// program has opened. It is then an event, like a call of any other declared function.
    pub fn declines(self, memory: &Memory, values: &[Datum]) -> bool {
        let (Self::Function(signature, _) | Self::Pair(signature, _)) = self else { return false };
        signature.bytes().skip("v:".len()).zip(values).any(|(letter, value)| match (letter, value.bits()) {
            (b'o', Some(address)) => cpp::stream_at(memory, address as u64).is_none(),
            (b's', Some(address)) => !cpp::is_string(memory, address as u64),
            _ => false,
        })
    }

    pub fn call(self, machine: &mut Machine, call: &Call, values: &[Datum]) -> Flow<Datum> {
        let mut invocation = BuiltinCall { machine, call, values, room: u64::MAX };
        let bits = match self {
            Self::Math(math, precision) => return invocation.compute(math, precision),
            Self::Pair(_, body) => return body(&mut invocation),
            Self::Function(_, body) => body(&mut invocation)?,
            Self::Fortified(_, body) => {
                invocation.room = invocation.number(values.len() - 1)?;
                body(&mut invocation)?
            }
        };
        Ok(Datum::Bits(truncate(bits, call.result.width().max(1))))
    }
}

fn fits(letter: u8, shape: &Shape, call: &Call) -> bool {
    match (letter, shape) {
        (b'q', _) => call.parameters.first().is_some_and(|first| pairs::holds_two(shape, &first.shape)),
        (b'_', _) | (_, Shape::Void) => true,
        (b'i' | b'v', Shape::Int(_)) | (b'p' | b'o' | b's', Shape::Pointer(_)) => true,
        (b'f', _) => shape.precision().is_some(),
        _ => false,
    }
}

/// Returns the name by which C knows the function that a system's headers have renamed to `symbol`.
fn plain_name(symbol: &str) -> &str {
    // An assembler label has the underscore that macOS puts before each name, and may name a variant.
    let name = symbol.strip_prefix("\x01_").or(symbol.strip_prefix('\x01')).unwrap_or(symbol);
    let name = name.split_once('$').filter(|_| name != symbol).map_or(name, |(name, _variant)| name);
    let without_prefix = ["__mingw_", "__ms_", "_IO_"].iter().find_map(|it| name.strip_prefix(it));
    let without_suffix = name.strip_suffix("_unlocked");
    let finite = name.strip_prefix("__").and_then(|name| name.strip_suffix("_finite"));
    without_prefix.or(without_suffix).or(finite).unwrap_or(name)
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
