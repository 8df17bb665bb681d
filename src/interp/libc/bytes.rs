//! Models the functions of `<string.h>` that work on runs of bytes.

use super::{BuiltinCall, Row};
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, undefined};
use crate::interp::memory::{Origin, State};
use crate::interp::shape::Shape;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "memcpy" => ("p:ppi", |it| it.copy_without_overlap(it.number(2)?).and(Ok(it.first_address()))),
        "mempcpy" => ("p:ppi", |it| {
            let size = it.number(2)?;
            it.copy_without_overlap(size).and(it.found(Some(size as usize)))
        }),
        "memccpy" => ("p:ppii", |it| {
            let last = it.number(2)? as u8;
            let bytes = it.bytes_until(it.number(1)?, it.number(3)?, |byte| byte == last)?;
            it.copy_without_overlap(bytes.len() as u64)?;
            it.found((bytes.last() == Some(&last)).then_some(bytes.len()))
        }),
        "memmove" => ("p:ppi", |it| it.copy(0, 1, it.number(2)?).and(Ok(it.first_address()))),
        "bcopy" => ("v:ppi", |it| it.copy(1, 0, it.number(2)?).and(Ok(0))),
        "memset" => ("p:pii", |it| {
            let mut byte = [Cell::UNDEF];
            it.machine.memory.order.write(&Shape::Int(8), &it.values[1], &mut byte);
            it.destination(0, it.number(2)?)?.fill(byte[0]);
            Ok(it.first_address())
        }),
        "bzero" | "explicit_bzero" => ("v:pi", |it| {
            it.destination(0, it.number(1)?)?.fill(Cell::byte(0));
            Ok(0)
        }),
        "memset_pattern16" => ("v:ppi", |it| {
            let pattern = it.cells(it.number(1)?, 16)?.to_vec();
            it.repeat(&pattern, it.number(2)?)
        }),
        "memcmp" | "bcmp" => ("i:ppi", |it| {
            let size = it.number(2)?;
            if size == 0 {
                return Ok(0);
            }
            // Unlike a string, each operand must be there to its end, even if the first bytes differ.
            it.cells(it.number(0)?, size)?;
            it.cells(it.number(1)?, size)?;
            it.compare(size, None)
        }),
        "memchr" => ("p:pii", |it| {
            let wanted = it.number(1)? as u8;
            let bytes = it.bytes_until(it.number(0)?, it.number(2)?, |byte| byte == wanted)?;
            it.found(bytes.iter().position(|&byte| byte == wanted))
        }),
        "memrchr" => ("p:pii", |it| {
            let wanted = it.number(1)? as u8;
            let size = it.number(2)?;
            it.machine.spend_fuel_on_bytes(size)?;
            let cells = it.cells(it.number(0)?, size)?;
            match cells.iter().rposition(|cell| !cell.is_defined() || cell.bits == wanted) {
                Some(index) if !cells[index].is_defined() => Err(undefined("searches uninitialized memory")),
                index => it.found(index),
            }
        }),
        _ => return None,
    })
}

impl BuiltinCall<'_, '_> {
    /// Returns the first argument, or null if that is not defined. An intrinsic that touches no bytes may be
    /// given poison for an address.
    fn first_address(&self) -> u128 {
        self.values[0].bits().unwrap_or(0)
    }

    /// Copies `size` bytes. `to` and `from` are indices of arguments.
    fn copy(&mut self, to: usize, from: usize, size: u64) -> Flow<()> {
        if size == 0 {
            return Ok(());
        }
        self.require_room(size)?;
        self.machine.spend_fuel_on_bytes(size)?;
        self.machine.memory.copy(self.number(to)?, self.number(from)?, size)
    }

    fn copy_without_overlap(&mut self, size: u64) -> Flow<()> {
        self.copy(0, 1, size)?;
        if size > 0 && (1..size).contains(&self.number(0)?.abs_diff(self.number(1)?)) {
            return Err(undefined("copies between ranges that overlap"));
        }
        Ok(())
    }

    /// Fills `size` bytes of the first argument with copies of `pattern`.
    pub(super) fn repeat(&mut self, pattern: &[Cell], size: u64) -> Flow<u128> {
        for (cell, &next) in self.destination(0, size)?.iter_mut().zip(pattern.iter().cycle()) {
            *cell = next;
        }
        Ok(0)
    }

    /// Returns the difference of the first bytes in which two arguments differ. Strings are compared through
    /// `as_text`, and end at a zero.
    pub(super) fn compare(&mut self, limit: u64, as_text: Option<fn(&u8) -> u8>) -> Flow<u128> {
        for index in 0..limit {
            self.machine.spend_fuel(u64::from(index % 4 == 3))?;
            let byte_of = |argument| match self.cells(self.number(argument)?.wrapping_add(index), 1)? {
                [cell] if cell.is_defined() => Ok(as_text.map_or(cell.bits, |convert| convert(&cell.bits))),
                _ => Err(undefined("compares uninitialized memory")),
            };
            let left = byte_of(0)?;
            let right = byte_of(1)?;
            if left != right || left == 0 && as_text.is_some() {
                let difference = i32::from(left) - i32::from(right);
                // LLVM folds a comparison of two constants to its sign.
                let is_folded = self.is_compared() && self.is_constant(0) && self.is_constant(1);
                return Ok(if is_folded { difference.signum() } else { difference } as u128);
            }
        }
        Ok(0)
    }

    fn is_constant(&self, argument: usize) -> bool {
        let object = self.values[argument].bits().and_then(|it| self.machine.memory.object(it as u64));
        object.is_some_and(|object| {
            object.state == State::Constant && matches!(object.origin, Origin::Global(_))
        })
    }
}
