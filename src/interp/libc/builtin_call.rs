//! Lets a library function read its arguments and the memory that they point to.

use super::Platform;
use crate::interp::cells::Cell;
use crate::interp::end::{End, Flow, defined, undefined};
use crate::interp::machine::Machine;
use crate::interp::memory::Memory;
use crate::interp::outcome::Stream;
use crate::interp::program::Call;
use crate::interp::shape::Shape;
use crate::ir::{Datum, sign_extend, truncate};

/// A library function's view of its call.
pub struct BuiltinCall<'a, 'b> {
    pub(super) machine: &'b mut Machine<'a>,
    pub(super) call: &'b Call,
    pub(super) values: &'b [Datum],
    /// How many bytes a `_chk` function may write at its first argument.
    pub(super) room: u64,
}

impl BuiltinCall<'_, '_> {
    pub(super) fn platform(&self) -> Platform {
        self.machine.program.platform
    }

    /// Returns whether the check is going to compare this run. Where C leaves a result open, LLVM may fold a
    /// call to a result other than glibc gives. A run that is to be compared therefore keeps to what LLVM
    /// assumes.
    pub(super) fn is_compared(&self) -> bool {
        self.machine.is_watched()
    }

    pub(super) fn pointer(&self) -> Shape {
        self.machine.memory.pointer.clone()
    }

    pub(super) fn long_width(&self) -> u32 {
        if self.platform() == Platform::Windows { 32 } else { self.pointer().width() }
    }

    /// Reads an argument that is an address, a size or a character.
    pub(super) fn number(&self, index: usize) -> Flow<u64> {
        Ok(u64::try_from(defined(&self.values[index], "passes")?).unwrap_or(u64::MAX))
    }

    pub(super) fn signed(&self, index: usize) -> Flow<i128> {
        Ok(sign_extend(defined(&self.values[index], "passes")?, self.call.parameters[index].shape.width()))
    }

    /// Reads an argument that the signature has an `f` for.
    pub(super) fn real(&self, index: usize) -> Flow<f64> {
        let precision = self.call.parameters[index].shape.precision().expect("the signature says so");
        Ok(precision.read(defined(&self.values[index], "passes")?))
    }

    /// Returns the address of a byte of the first argument, or null.
    pub(super) fn found(&self, index: Option<usize>) -> Flow<u128> {
        index.map_or(Ok(0), |index| Ok(u128::from(self.number(0)?) + index as u128))
    }

    pub(super) fn load(&self, address: u64, shape: &Shape) -> Flow<u64> {
        Ok(defined(&self.machine.memory.load(address, shape)?, "reads")? as u64)
    }

    pub(super) fn store(&mut self, address: u64, shape: &Shape, bits: impl Into<u128>) -> Flow<()> {
        store(&mut self.machine.memory, address, shape, bits)
    }

    /// Returns the string that an argument points to, without its terminator.
    pub(super) fn string(&mut self, index: usize) -> Flow<Vec<u8>> {
        self.string_at(self.number(index)?, u64::MAX)
    }

    /// Reads the string at `address`, and looks at no byte after the first `limit`.
    pub(super) fn string_at(&mut self, address: u64, limit: u64) -> Flow<Vec<u8>> {
        let mut bytes = self.bytes_until(address, limit, |byte| byte == 0)?;
        bytes.pop_if(|last| *last == 0);
        Ok(bytes)
    }

    /// Returns the bytes up to and including the first that `is_last`, but no more than `limit`.
    pub(super) fn bytes_until(
        &mut self,
        address: u64,
        limit: u64,
        is_last: impl Fn(u8) -> bool,
    ) -> Flow<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut cells = if limit == 0 { &[] } else { self.machine.memory.cells_from(address)? }.iter();
        while (bytes.len() as u64) < limit && !bytes.last().is_some_and(|&last| is_last(last)) {
            match cells.next() {
                Some(cell) if cell.is_defined() => bytes.push(cell.bits),
                Some(_) => return Err(undefined("reads a string from uninitialized memory")),
                None => return Err(undefined("reads out of bounds, looking for the end of a string")),
            }
        }
        self.machine.spend_fuel_on_bytes(4 * bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Returns the characters of a string of `wchar_t`, without its terminator.
    pub(super) fn wide_string(&mut self, index: usize) -> Flow<Vec<u32>> {
        let shape = Shape::Int(if self.platform() == Platform::Windows { 16 } else { 32 });
        let mut address = self.number(index)?;
        let mut codes = Vec::new();
        while let code @ 1.. = self.load(address, &shape)? {
            self.machine.spend_fuel(1)?;
            codes.push(code as u32);
            address += shape.size();
        }
        Ok(codes)
    }

    /// Returns the `size` bytes at `address`. Zero bytes can be read at any address, even at null.
    pub(super) fn cells(&self, address: u64, size: u64) -> Flow<&[Cell]> {
        if size == 0 { Ok(&[]) } else { self.machine.memory.cells(address, size) }
    }

    /// Returns the `size` bytes at `offset` of the first argument, which the function is about to write.
    pub(super) fn destination(&mut self, offset: u64, size: u64) -> Flow<&mut [Cell]> {
        if size == 0 {
            return Ok(&mut []);
        }
        self.require_room(offset.saturating_add(size))?;
        self.machine.spend_fuel_on_bytes(size)?;
        self.machine.memory.cells_mut(self.number(0)?.wrapping_add(offset), size)
    }

    pub(super) fn require_room(&mut self, size: u64) -> Flow<()> {
        if size <= self.room { Ok(()) } else { self.abort(b"*** buffer overflow detected ***: terminated\n") }
    }

    /// Writes `text` and a terminator at `offset` of the first argument.
    pub(super) fn write_string(&mut self, offset: usize, text: &[u8]) -> Flow<()> {
        let cells = self.destination(offset as u64, text.len() as u64 + 1)?;
        for (cell, &byte) in cells.iter_mut().zip(text.iter().chain(&[0])) {
            *cell = Cell::byte(byte);
        }
        Ok(())
    }

    pub(super) fn abort<T>(&mut self, message: &[u8]) -> Flow<T> {
        self.machine.print(Stream::Error, message)?;
        Err(Box::new(End::Aborted("aborts".into())))
    }

    /// Returns the address of the library's object called `name`, and makes that object on the first call.
    pub(super) fn static_object(
        &mut self,
        name: &'static str,
        make: impl FnOnce(&mut Self) -> Flow<u64>,
    ) -> Flow<u128> {
        if let Some(address) = self.static_address(name) {
            return Ok(address.into());
        }
        let address = make(self)?;
        self.machine.library.statics.push((name, address));
        Ok(address.into())
    }

    /// Returns the address that [`Self::static_object`] has given for `name`, if it has been asked.
    pub(super) fn static_address(&self, name: &str) -> Option<u64> {
        self.machine.library.statics.iter().find(|(other, _)| *other == name).map(|&(_, address)| address)
    }
}

/// Stores as many of `bits` as `shape` has room for.
pub fn store(memory: &mut Memory, address: u64, shape: &Shape, bits: impl Into<u128>) -> Flow<()> {
    memory.store(address, shape, &Datum::Bits(truncate(bits.into(), shape.width())))
}
