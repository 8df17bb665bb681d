//! Gets memory ready for a library function, which reads it without loads.

use super::Explorer;
use crate::interp::end::Flow;
use crate::interp::input::InputValue;
use crate::interp::memory::Memory;
use crate::interp::program::Call;
use crate::interp::shape::Shape;
use crate::ir::Datum;

/// These read their strings up to the terminator, and no further.
const READERS: [&str; 7] = ["strlen", "strcmp", "strncmp", "strchr", "strrchr", "puts", "atoi"];
/// Any other function gets this many bytes to write to, unless its arguments ask for more.
const DEFAULT_BUFFER_SIZE: u64 = 64;
const MAX_BYTES: u64 = 4096;

impl Explorer<'_> {
    /// Chooses the memory that a library function is about to access. `name` includes its `@`.
    pub fn before_library_call(
        &mut self,
        memory: &mut Memory,
        name: &str,
        call: &Call,
        values: &[Datum],
    ) -> Flow<()> {
        let arguments = |of_pointers: bool| {
            let chosen =
                values.iter().zip(&call.parameters).filter(|(_, it)| it.shape.is_pointer() == of_pointers);
            Vec::from_iter(chosen.map(|(value, _)| value.bits().unwrap_or(0) as u64))
        };
        let pointers = arguments(true);
        let numbers = arguments(false);
        let is = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if !READERS.contains(&&name[1..]) && !is(&["memcpy", "memmove", "cmp"]) {
            for &address in &pointers {
                self.note_write(memory, address);
            }
        }
        match (&pointers[..], &numbers[..]) {
            (&[to, from], &[size, ..]) if is(&["memcpy", "memmove", "mempcpy"]) => {
                self.before_copy(memory, to, Some(from), size)
            }
            (&[to], &[_, size, ..]) if is(&["memset"]) => self.before_copy(memory, to, None, size),
            (_, &[.., size]) if is(&["@mem", "bcmp", "bcopy", "bzero"]) => {
                pointers.iter().try_for_each(|&start| self.choose_bytes(memory, start, size))
            }
            _ if is(&["@llvm.", "free", "realloc", "_Zd"]) => Ok(()),
            _ => {
                let asked = numbers.iter().try_fold(1_u64, |product, &number| product.checked_mul(number));
                let room = if READERS.contains(&&name[1..]) {
                    0
                } else {
                    asked.unwrap_or(0).clamp(DEFAULT_BUFFER_SIZE, MAX_BYTES)
                };
                for start in pointers {
                    self.choose_string(memory, start);
                    self.grow_buffer_for(memory, start, room);
                }
                Ok(())
            }
        }
    }

    fn choose_bytes(&mut self, memory: &mut Memory, start: u64, size: u64) -> Flow<()> {
        self.grow_buffer_for(memory, start, size);
        self.choose_string_within(memory, start, size);
        for index in 0..size.min(MAX_BYTES) {
            self.before_load(memory, start.wrapping_add(index), &Shape::Int(8), None)?;
        }
        Ok(())
    }

    fn choose_string(&mut self, memory: &mut Memory, start: u64) {
        self.choose_string_within(memory, start, MAX_BYTES);
    }

    /// Bytes that were decided before stay, so the string may end sooner or later than was meant.
    fn choose_string_within(&mut self, memory: &mut Memory, start: u64, limit: u64) {
        let Some((index, first)) = self.pending_writes_at(memory, start) else { return };
        let byte = Shape::Int(8);
        let key = self.outside_writes[index].key;
        let suggested = self.choices.suggest_string(key.with(first as u64));
        for (usual, distance) in
            suggested.into_iter().chain(std::iter::repeat(0)).zip(0..limit.min(MAX_BYTES))
        {
            let address = start + distance;
            let offset = first + distance as i64;
            self.grow_buffer_for(memory, address, 1);
            let writes = &self.outside_writes[index];
            let is_written = writes.overwrites || !memory.is_initialized(address, 1);
            if is_written && writes.is_undecided(offset, 1) && memory.cells(address, 1).is_ok() {
                let bits = self.choices.number_or(key.with(offset as u64).with(0), &byte, usual.into());
                memory.overwrite(address, &byte, &Datum::Bits(bits));
                self.outside_writes[index]
                    .entries
                    .insert(offset, (byte.clone(), Some((InputValue::Number(bits), Datum::Bits(bits)))));
            }
            if memory.cells(address, 1).ok().is_none_or(|cells| cells[0].bits == 0) {
                break;
            }
        }
    }
}
