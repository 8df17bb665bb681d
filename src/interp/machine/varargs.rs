//! Passes and reads variadic arguments.
//!
//! Clang reads them with code of its own for the target's `va_list`. Each such list can say that the
//! registers are used up, and then all that matters is a pointer to arguments that lie in a row.

use super::Machine;
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, defined};
use crate::interp::platform::ListLayout;
use crate::interp::program::Parameter;
use crate::interp::shape::Shape;
use crate::ir::Datum;

impl Machine<'_> {
    /// Returns the address of the next argument at `cursor`, and the cursor for the argument after it.
    fn place_argument(&self, cursor: u64, size: u64, align: u64) -> (u64, u64) {
        let slot = self.memory.pointer.size();
        let is_packed = self.program.list_layout == ListLayout::Pointer { is_packed: true };
        let align = if is_packed { slot } else { align.clamp(slot, 16) };
        let start = cursor.checked_next_multiple_of(align).unwrap_or(0);
        // A small value is the low end of its slot.
        let padding = if self.memory.order.is_big_endian { slot.saturating_sub(size) } else { 0 };
        (start.saturating_add(padding), start.saturating_add(size.next_multiple_of(slot)))
    }

    /// Lays the variadic arguments of a call out on the stack.
    pub(super) fn spill(&mut self, parameters: &[Parameter], values: &[Datum]) -> Flow<u64> {
        let mut end = 0;
        let mut starts = Vec::new();
        for Parameter { shape, by_value, .. } in parameters {
            let (size, align) = by_value.unwrap_or((shape.size(), natural_alignment(shape)));
            let (start, next) = self.place_argument(end, size, align);
            end = next;
            starts.push(start);
        }
        let base = self.allocate_on_stack(end)?;
        for ((parameter, value), start) in parameters.iter().zip(values).zip(starts) {
            match parameter.by_value {
                Some((size, _)) => {
                    self.memory.copy(base + start, defined(value, "copies from")? as u64, size)?
                }
                None => self.memory.store(base + start, &parameter.shape, value)?,
            }
        }
        Ok(base)
    }

    /// Returns the size of the list at `list`, and where in it the pointer is. Handwritten IR often gives a
    /// list no more room than a pointer needs.
    fn measure_list(&self, list: u64) -> (u64, u64) {
        match self.program.list_layout {
            ListLayout::SystemV if self.memory.cells(list, 24).is_ok() => (24, 8),
            ListLayout::Arm if self.memory.cells(list, 32).is_ok() => (32, 0),
            _ => (self.memory.pointer.size(), 0),
        }
    }

    pub fn start_list(&mut self, list: u64) -> Flow<()> {
        let (size, cursor) = self.measure_list(list);
        self.memory.cells_mut(list, size)?.fill(Cell::byte(0));
        if cursor > 0 {
            // These offsets lie past the six integer registers and the eight floating-point ones, so both
            // kinds count as used up.
            self.memory.store(list, &Shape::Int(32), &Datum::Bits(48))?;
            self.memory.store(list + 4, &Shape::Int(32), &Datum::Bits(176))?;
        }
        let rest = self.frames.last().map_or(0, |frame| frame.rest);
        self.memory.store(list + cursor, &self.memory.pointer.clone(), &Datum::Bits(rest.into()))
    }

    pub fn copy_list(&mut self, to: u64, from: u64) -> Flow<()> {
        self.memory.copy(to, from, self.measure_list(from).0)
    }

    /// Runs `va_arg`.
    pub(super) fn next_in_list(&mut self, list: u64, shape: &Shape) -> Flow<Datum> {
        let place = list.wrapping_add(self.measure_list(list).1);
        let pointer = self.memory.pointer.clone();
        let mut cursor = defined(&self.memory.load(place, &pointer)?, "reads through")? as u64;
        let value = self.next_argument(&mut cursor, shape)?;
        self.memory.store(place, &pointer, &Datum::Bits(cursor.into()))?;
        Ok(value)
    }

    /// Returns the cursor of a `va_list` that has been passed to a function such as `vprintf`.
    pub fn cursor_of(&self, list: u64) -> Flow<u64> {
        if let ListLayout::Pointer { .. } = self.program.list_layout {
            return Ok(list);
        }
        let cursor = self.memory.load(list.wrapping_add(self.measure_list(list).1), &self.memory.pointer)?;
        Ok(defined(&cursor, "reads through")? as u64)
    }

    pub fn next_argument(&self, cursor: &mut u64, shape: &Shape) -> Flow<Datum> {
        let (start, next) = self.place_argument(*cursor, shape.size(), natural_alignment(shape));
        *cursor = next;
        self.memory.load(start, shape)
    }
}

fn natural_alignment(shape: &Shape) -> u64 {
    if matches!(shape, Shape::Fields(..)) { 1 } else { shape.size().next_power_of_two() }
}
