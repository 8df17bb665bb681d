//! Runs the instructions that compute addresses and access memory.

use super::Machine;
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, defined, undefined};
use crate::interp::memory::{Origin, Region};
use crate::interp::program::{Constraints, Offset, Slot, Transfer};
use crate::ir::{Datum, Flags, Operation, sign_extend, truncate};

impl Machine<'_> {
    pub fn allocate_on_stack(&mut self, size: u64) -> Flow<u64> {
        self.spend_fuel_on_bytes(size)?;
        let origin = Origin::Stack(self.site());
        let base = self.memory.allocate(Region::Stack, origin, size, Cell::UNDEF)?;
        self.stack.push(base);
        Ok(base)
    }

    /// Frees the stack objects from `base` on, as `llvm.stackrestore` does.
    pub fn restore_stack(&mut self, base: u64) {
        let own = self.frames.last().map_or(0, |frame| frame.first_object);
        self.shorten_stack(self.stack.partition_point(|&other| other < base).max(own));
    }

    pub(super) fn shorten_stack(&mut self, len: usize) {
        for base in self.stack.drain(len..) {
            self.memory.release(base);
        }
    }

    #[inline]
    pub(super) fn offset(&mut self, offset: &Offset) -> Datum {
        let result = self.offset_with(offset, offset.flags);
        if self.explorer.is_none() || result.is_defined() && !offset.flags.contains(Flags::INBOUNDS) {
            return result;
        }
        self.make_room(&self.offset_with(offset, offset.flags - Flags::INBOUNDS), 0);
        if result.is_defined() { result } else { self.offset_with(offset, offset.flags) }
    }

    #[inline]
    fn offset_with(&self, offset: &Offset, flags: Flags) -> Datum {
        match offset.lanes {
            None => self.offset_of_lane(offset, flags, |value| value),
            Some(lanes) => (0..lanes)
                .map(|lane| {
                    self.offset_of_lane(offset, flags, |value| value.members().get(lane).unwrap_or(value))
                })
                .collect(),
        }
    }

    #[inline]
    fn offset_of_lane(&self, offset: &Offset, flags: Flags, lane: impl Fn(&Datum) -> &Datum) -> Datum {
        let width = self.memory.pointer.width();
        let Some((base, mut mask)) = lane(self.get(offset.base)).bits_and_mask() else {
            return Datum::Poison;
        };
        let mut distance = offset.fixed;
        for &(index, index_width, stride) in &offset.indices {
            let Some((index, index_mask)) = lane(self.get(index)).bits_and_mask() else {
                return Datum::Poison;
            };
            let index = sign_extend(index, index_width.min(width)) as i64;
            distance = distance.wrapping_add(i128::from(index) * i128::from(stride));
            mask |= index_mask;
        }
        if mask != 0 {
            return Datum::undef(width);
        }
        let exact = base.wrapping_add_signed(distance);
        let address = truncate(exact, width);
        let leaves_its_object = || match self.memory.object(base as u64) {
            Some(object) => !object.spans(base as u64) || !object.spans(address as u64),
            // The bounds of an object that is gone are not kept.
            None => base == 0,
        };
        let has = |flag| flags.intersects(flag);
        let is_poison = distance != 0
            && (has(Flags::INBOUNDS | Flags::NUSW | Flags::NUW) && exact != address
                || has(Flags::NUW) && distance < 0
                || has(Flags::INBOUNDS) && leaves_its_object());
        if is_poison { Datum::Poison } else { Datum::Bits(address) }
    }

    #[inline]
    fn address(&self, transfer: &Transfer, verb: &str) -> Flow<u64> {
        let pointer = self.get(transfer.address);
        if *pointer == Datum::Poison {
            let why = "as a getelementptr inbounds gives when it goes out of bounds";
            return Err(undefined(format!("{verb} poison, {why}")));
        }
        let address = defined(pointer, verb)? as u64;
        if address & (transfer.align - 1) != 0 && self.memory.cells(address, transfer.shape.size()).is_ok() {
            return Err(undefined(format!("{verb} an address that is not a multiple of {}", transfer.align)));
        }
        Ok(address)
    }

    #[inline]
    pub(super) fn load(&mut self, transfer: &Transfer, constraints: Option<&Constraints>) -> Flow<Datum> {
        let address = self.address(transfer, "reads through")?;
        let shape = &transfer.shape;
        if let Some(explorer) = &mut self.explorer {
            explorer.before_load(&mut self.memory, address, shape, constraints)?;
        }
        let cells = self.memory.cells(address, shape.size())?;
        let mut value = self.memory.order.read(shape, cells);
        if self.settings.is_watched {
            self.watch_access(transfer, address, None)?;
        }
        self.fuel = self.fuel.saturating_sub(shape.size() / 64);
        if let Some(constraints) = constraints {
            self.enforce(constraints, &mut value, "loads")?;
        }
        Ok(value)
    }

    #[inline]
    pub(super) fn store(&mut self, transfer: &Transfer, value: &Datum) -> Flow<()> {
        let address = self.address(transfer, "writes through")?;
        let shape = &transfer.shape;
        if let Some(explorer) = &mut self.explorer {
            explorer.before_store(&mut self.memory, address, shape)?;
        }
        self.memory.store(address, shape, value)?;
        self.fuel = self.fuel.saturating_sub(shape.size() / 64);
        if self.settings.is_watched {
            self.watch_access(transfer, address, Some(value))?;
        }
        Ok(())
    }

    /// Enforces `constraints` on `value`. `verb` says what the instruction does with the value, as in
    /// "passes".
    #[inline]
    pub(super) fn enforce(&mut self, constraints: &Constraints, value: &mut Datum, verb: &str) -> Flow<()> {
        if constraints.dereferenceable > 0 {
            self.make_room(value, constraints.dereferenceable);
        }
        constraints.enforce(value, &self.memory, verb)
    }

    /// While the input is being made up, a buffer grows to have `size` bytes behind each of `pointers`.
    #[inline]
    pub(super) fn make_room(&mut self, pointers: &Datum, size: u64) {
        if let Some(explorer) = &mut self.explorer {
            for address in pointers.members().iter().filter_map(Datum::bits) {
                explorer.grow_buffer_for(&mut self.memory, address as u64, size);
            }
        }
    }

    pub(super) fn update(
        &mut self,
        transfer: &Transfer,
        operation: Option<&Operation>,
        value: Slot,
    ) -> Flow<Datum> {
        let old = self.load(transfer, None)?;
        let value = self.get(value).clone();
        let new = operation.and_then(|operation| operation.apply(&[&old, &value]).ok()).unwrap_or(value);
        self.store(transfer, &new)?;
        Ok(old)
    }

    pub(super) fn compare_exchange(
        &mut self,
        transfer: &Transfer,
        [expected, new]: [Slot; 2],
    ) -> Flow<Datum> {
        let old = self.load(transfer, None)?;
        let is_equal = defined(&old, "compares")? == defined(self.get(expected), "compares")?;
        if is_equal {
            self.store(transfer, &self.get(new).clone())?;
        }
        Ok([old, Datum::bool(is_equal)].into_iter().collect())
    }
}
