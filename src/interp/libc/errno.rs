//! Models `errno`, and the functions that put it into words.

use super::{BuiltinCall, Row};
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, unsupported};
use crate::interp::outcome::Stream;
use crate::interp::shape::Shape;
use crate::ir::Access;

/// These have the same numbers on Linux, macOS and Windows.
#[derive(Clone, Copy)]
pub enum Errno {
    NoMemory = 12,
    Invalid = 22,
    Domain = 33,
    Range = 34,
}

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "__errno_location" | "__error" | "_errno" | "__errno" => ("p:", |it| {
            it.static_object("errno", |it| {
                let address = it.allocate(4, Cell::UNDEF)? as u64;
                it.store(address, &Shape::Int(32), it.machine.library.first_errno)?;
                Ok(address)
            })
        }),
        "strerror" => ("p:i", |it| {
            let message = describe(it.number(0)?)?;
            it.static_object(message, |it| it.allocate_string(message.as_bytes()))
        }),
        "perror" => ("v:p", |it| {
            let subject = if it.number(0)? == 0 { Vec::new() } else { it.string(0)? };
            let separator = if subject.is_empty() { "" } else { ": " };
            let line = [&subject, separator.as_bytes(), it.describe_errno()?.as_bytes(), b"\n"].concat();
            it.machine.print(Stream::Error, &line).and(Ok(0))
        }),
        _ => return None,
    })
}

fn describe(number: u64) -> Flow<&'static str> {
    Ok(match number {
        0 => "Success",
        1 => "Operation not permitted",
        2 => "No such file or directory",
        12 => "Cannot allocate memory",
        13 => "Permission denied",
        22 => "Invalid argument",
        33 => "Numerical argument out of domain",
        34 => "Numerical result out of range",
        _ => return Err(unsupported(format!("asks for the text of error {number}, which is not supported"))),
    })
}

impl BuiltinCall<'_, '_> {
    /// Returns whether this call may set `errno`. A call that is said to write nothing, as with
    /// `-fno-math-errno`, leaves `errno` alone.
    pub(super) fn sets_errno(&self) -> bool {
        self.call.contract.effects.anywhere().contains(Access::WRITE)
    }

    pub(super) fn set_errno(&mut self, errno: Errno) -> Flow<()> {
        match self.static_address("errno") {
            _ if !self.sets_errno() => {}
            Some(address) => self.store(address, &Shape::Int(32), errno as u32)?,
            None => self.machine.library.first_errno = errno as u32,
        }
        Ok(())
    }

    pub(super) fn describe_errno(&self) -> Flow<&'static str> {
        match self.static_address("errno") {
            Some(address) => describe(self.load(address, &Shape::Int(32))?),
            None => describe(self.machine.library.first_errno.into()),
        }
    }
}
