//! Models `<stdio.h>`, as far as it writes to the standard streams and to strings.

use super::format::Rest::{self, Listed, Passed};
use super::variables::FILE_SIZE;
use super::{BuiltinCall, LibraryVariable, Row};
use crate::interp::cells::Cell;
use crate::interp::end::{End, Flow, undefined, unsupported};
use crate::interp::outcome::Stream;

/// The files that Windows hands out by their descriptors.
const WINDOWS_FILES: [&str; 3] = ["stdin", "stdout", "stderr"];
/// The option with which Windows's `snprintf` asks for what C says of a text that does not fit.
const STANDARD_TRUNCATION: u64 = 2;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "printf" => ("i:p", |it| it.print_formatted(Stream::Output, 0, Passed)),
        "vprintf" => ("i:pp", |it| it.print_formatted(Stream::Output, 0, Listed)),
        "fprintf" => ("i:pp", |it| it.print_formatted(it.stream(0)?, 1, Passed)),
        "vfprintf" => ("i:ppp", |it| it.print_formatted(it.stream(0)?, 1, Listed)),
        "sprintf" => ("i:pp", |it| it.store_formatted(u64::MAX, 1, Passed)),
        "vsprintf" => ("i:ppp", |it| it.store_formatted(u64::MAX, 1, Listed)),
        "snprintf" => ("i:pip", |it| it.store_formatted(it.number(1)?, 2, Passed)),
        "vsnprintf" => ("i:pipp", |it| it.store_formatted(it.number(1)?, 2, Listed)),

        "__printf_chk" => ("i:ip", |it| it.print_formatted(Stream::Output, 1, Passed)),
        "__vprintf_chk" => ("i:ipp", |it| it.print_formatted(Stream::Output, 1, Listed)),
        "__fprintf_chk" => ("i:pip", |it| it.print_formatted(it.stream(0)?, 2, Passed)),
        "__vfprintf_chk" => ("i:pipp", |it| it.print_formatted(it.stream(0)?, 2, Listed)),
        "__sprintf_chk" => ("i:piip", |it| it.store_checked(None, 3, Passed)),
        "__vsprintf_chk" => ("i:piipp", |it| it.store_checked(None, 3, Listed)),
        "__snprintf_chk" => ("i:piiip", |it| it.store_checked(Some(it.number(1)?), 4, Passed)),
        "__vsnprintf_chk" => ("i:piiipp", |it| it.store_checked(Some(it.number(1)?), 4, Listed)),

        // Windows's headers define the whole family on these. They take options first, and also a locale.
        "__stdio_common_vfprintf" | "__stdio_common_vfprintf_s" => {
            ("i:ipppp", |it| it.print_formatted(it.stream(1)?, 2, Listed))
        }
        "__stdio_common_vsprintf" | "__stdio_common_vsprintf_s" => ("i:ipippp", |it| {
            let text = it.format(3, Listed)?;
            let size = if it.number(1)? == 0 { 0 } else { it.number(2)? };
            if it.number(1)? != 0 && size <= text.len() as u64 && it.number(0)? & STANDARD_TRUNCATION == 0 {
                return Err(unsupported("cuts its text short in Windows's own way, which is not supported"));
            }
            it.values = &it.values[1..];
            it.store_what_fits(&text, size)
        }),
        "__acrt_iob_func" => ("p:i", |it| {
            let name = WINDOWS_FILES.get(it.number(0)? as usize).ok_or_else(other_file)?;
            it.static_object(name, |it| Ok(it.allocate(FILE_SIZE, Cell::byte(0))? as u64))
        }),

        "puts" => ("i:p", |it| {
            let line = [&it.string(0)?[..], b"\n"].concat();
            it.print(Stream::Output, &line)
        }),
        "fputs" => ("i:pp", |it| {
            let text = it.string(0)?;
            it.print(it.stream(1)?, &text).and(Ok(1))
        }),
        "putchar" => ("i:i", |it| it.print_character(Stream::Output, 0)),
        "putc" | "fputc" => ("i:ip", |it| it.print_character(it.stream(1)?, 0)),
        // An inlined `putc_unlocked` finds no room in the file's buffer, and calls one of these.
        "__overflow" => ("i:pi", |it| it.print_character(it.stream(0)?, 1)),
        "__swbuf" => ("i:ip", |it| it.print_character(it.stream(1)?, 0)),
        "fwrite" => ("i:piip", |it| {
            let count = it.number(2)?;
            let size = it.number(1)?.saturating_mul(count);
            if size == 0 {
                return Ok(0);
            }
            let bytes = it.printable(it.number(0)?, size)?;
            it.print(it.stream(3)?, &bytes).and(Ok(count.into()))
        }),
        "write" | "_write" => ("i:ipi", |it| {
            let stream = match it.number(0)? {
                1 => Stream::Output,
                2 => Stream::Error,
                _ => return Err(other_file()),
            };
            it.print(stream, &it.printable(it.number(1)?, it.number(2)?)?)
        }),
        "fflush" | "setbuf" | "setvbuf" => ("i:p", |_| Ok(0)),
        _ => return None,
    })
}

fn other_file() -> Box<End> {
    unsupported("writes to a file, which is not supported")
}

impl BuiltinCall<'_, '_> {
    fn stream(&self, index: usize) -> Flow<Stream> {
        let address = self.number(index)?;
        match LibraryVariable::at(&self.machine.memory, address) {
            Some(LibraryVariable::File(stream)) => Ok(stream),
            _ if self.static_address("stdout") == Some(address) => Ok(Stream::Output),
            _ if self.static_address("stderr") == Some(address) => Ok(Stream::Error),
            _ => Err(other_file()),
        }
    }

    /// Returns the bytes at `address`, all of which must be defined.
    pub(super) fn printable(&self, address: u64, size: u64) -> Flow<Vec<u8>> {
        let bytes = self.cells(address, size)?.iter().map(|cell| cell.is_defined().then_some(cell.bits));
        bytes.collect::<Option<_>>().ok_or_else(|| undefined("prints uninitialized memory"))
    }

    fn print(&mut self, stream: Stream, bytes: &[u8]) -> Flow<u128> {
        self.machine.print(stream, bytes)?;
        Ok(bytes.len() as u128)
    }

    fn print_character(&mut self, stream: Stream, index: usize) -> Flow<u128> {
        let byte = self.number(index)? as u8;
        self.print(stream, &[byte]).and(Ok(byte.into()))
    }

    fn print_formatted(&mut self, stream: Stream, format: usize, rest: Rest) -> Flow<u128> {
        let text = self.format(format, rest)?;
        self.print(stream, &text)
    }

    fn store_formatted(&mut self, size: u64, format: usize, rest: Rest) -> Flow<u128> {
        let text = self.format(format, rest)?;
        self.store_what_fits(&text, size)
    }

    /// The room at the destination is the argument before the format.
    fn store_checked(&mut self, size: Option<u64>, format: usize, rest: Rest) -> Flow<u128> {
        self.room = self.number(format - 1)?;
        self.require_room(size.unwrap_or(0))?;
        self.store_formatted(size.unwrap_or(u64::MAX), format, rest)
    }

    /// Writes at most `size` bytes to the first argument, and gives the length of the whole text.
    fn store_what_fits(&mut self, text: &[u8], size: u64) -> Flow<u128> {
        if size > 0 {
            self.write_string(0, &text[..(text.len() as u64).min(size - 1) as usize])?;
        }
        Ok(text.len() as u128)
    }
}
