//! `<stdio.h>`, as far as it writes to the standard streams and to strings.

use super::format::Rest;
use super::{Body, Invocation, LibraryVariable};
use crate::interp::outcome::{Flow, Stream, undefined, unsupported};

pub fn named(name: &str) -> Option<(&'static str, Body)> {
    use Rest::{Listed, Passed};
    Some(match name {
        "printf" => ("i:p", |it| it.print_formatted(Stream::Output, 0, Passed)),
        "vprintf" => ("i:pp", |it| it.print_formatted(Stream::Output, 0, Listed)),
        "__printf_chk" => ("i:ip", |it| it.print_formatted(Stream::Output, 1, Passed)),
        "fprintf" => ("i:pp", |it| it.print_formatted(it.stream(0)?, 1, Passed)),
        "vfprintf" => ("i:ppp", |it| it.print_formatted(it.stream(0)?, 1, Listed)),
        "__fprintf_chk" => ("i:pip", |it| it.print_formatted(it.stream(0)?, 2, Passed)),
        "sprintf" => ("i:pp", |it| it.store_formatted(u64::MAX, 1, Passed)),
        "vsprintf" => ("i:ppp", |it| it.store_formatted(u64::MAX, 1, Listed)),
        "__sprintf_chk" => ("i:piip", |it| it.store_formatted(u64::MAX, 3, Passed)),
        "snprintf" => ("i:pip", |it| it.store_formatted(it.number(1)?, 2, Passed)),
        "vsnprintf" => ("i:pipp", |it| it.store_formatted(it.number(1)?, 2, Listed)),
        "__snprintf_chk" => ("i:piiip", |it| it.store_formatted(it.number(1)?, 4, Passed)),
        "puts" => ("i:p", |it| {
            let line = [&it.string(0)?[..], b"\n"].concat();
            it.print(Stream::Output, &line)
        }),
        "fputs" => ("i:pp", |it| {
            let text = it.string(0)?;
            it.print(it.stream(1)?, &text).and(Ok(1))
        }),
        "putchar" => ("i:i", |it| it.print_character(Stream::Output)),
        "putc" | "fputc" => ("i:ip", |it| it.print_character(it.stream(1)?)),
        "fwrite" => ("i:piip", |it| {
            let count = it.number(2)?;
            it.print_memory(it.stream(3)?, it.number(0)?, it.number(1)?.saturating_mul(count))?;
            Ok(count.into())
        }),
        "write" => ("i:ipi", |it| match it.number(0)? {
            1 => it.print_memory(Stream::Output, it.number(1)?, it.number(2)?),
            2 => it.print_memory(Stream::Error, it.number(1)?, it.number(2)?),
            _ => Err(unsupported("writes to a file, which is not supported")),
        }),
        "fflush" | "setbuf" | "setvbuf" => ("i:p", |_| Ok(0)),
        _ => return None,
    })
}

impl Invocation<'_, '_> {
    fn stream(&self, index: usize) -> Flow<Stream> {
        let file = self.machine.memory.object(self.number(index)?);
        match file.and_then(|file| LibraryVariable::named(file.name())) {
            Some(LibraryVariable::File(stream)) => Ok(stream),
            _ => Err(unsupported("writes to a file, which is not supported")),
        }
    }

    fn print(&mut self, stream: Stream, bytes: &[u8]) -> Flow<u128> {
        self.machine.print(stream, bytes)?;
        Ok(bytes.len() as u128)
    }

    fn print_character(&mut self, stream: Stream) -> Flow<u128> {
        let byte = self.number(0)? as u8;
        self.print(stream, &[byte]).and(Ok(byte.into()))
    }

    fn print_memory(&mut self, stream: Stream, address: u64, size: u64) -> Flow<u128> {
        let cells = if size == 0 { &[] } else { self.machine.memory.cells(address, size)? };
        let bytes: Option<Vec<u8>> =
            cells.iter().map(|cell| cell.is_defined().then_some(cell.bits)).collect();
        self.print(stream, &bytes.ok_or_else(|| undefined("prints uninitialized memory"))?)
    }

    fn print_formatted(&mut self, stream: Stream, format: usize, rest: Rest) -> Flow<u128> {
        let text = self.format(format, rest)?;
        self.print(stream, &text)
    }

    fn store_formatted(&mut self, room: u64, format: usize, rest: Rest) -> Flow<u128> {
        let text = self.format(format, rest)?;
        if room > 0 {
            self.store_string(self.number(0)?, &text[..(text.len() as u64).min(room - 1) as usize])?;
        }
        Ok(text.len() as u128)
    }
}
