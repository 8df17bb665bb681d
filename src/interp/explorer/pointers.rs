//! Chooses where a pointer from outside leads, and makes buffers as large as the run needs them.

use std::rc::Rc;

use super::contents::OutsideWrites;
use super::{Explorer, Features, KnownPointer, Style, ValueRequest};
use crate::interp::end::Flow;
use crate::interp::input::{AccessPath, Buffer, InputValue, Root, Sharing};
use crate::interp::memory::{Memory, Object, Region};
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::sign_extend;

/// Once an input has this many buffers, every further pointer is null.
const MAX_BUFFERS: usize = 250;
const LARGEST_BUFFER: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Fresh,
    Null,
    /// The pointer is at or near one that was given before.
    Alias,
}

impl Explorer<'_> {
    pub(super) fn pointer(&mut self, memory: &mut Memory, request: &ValueRequest) -> Flow<(InputValue, u64)> {
        let may_be_null = request.constraints.is_none_or(|it| !it.is_nonnull && it.dereferenceable == 0);
        let (place, address) = match self.kind_of_pointer(request) {
            Kind::Null if may_be_null => {
                self.features |= Features::NULL;
                return Ok((InputValue::ZERO, 0));
            }
            Kind::Alias if let Some(alias) = self.alias(memory, request) => alias,
            _ => self.fresh_buffer(memory, request)?,
        };
        let promised = request.constraints.map_or(0, |it| it.dereferenceable.max(it.dereferenceable_or_null));
        self.grow_buffer_for(memory, address, promised);
        Ok((InputValue::Address(place), address))
    }

    fn kind_of_pointer(&mut self, request: &ValueRequest) -> Kind {
        let choices = &mut self.choices;
        let longest_chain =
            if choices.style() == Style::Large { 40 } else { 2 + choices.chance(Random(0)).below(7) };
        if u64::from(request.depth) > longest_chain || self.input.buffers.len() >= MAX_BUFFERS {
            return Kind::Null;
        }
        let has_nulls = choices.tries("null", 2) || choices.style() == Style::Plain && request.depth > 1;
        let has_aliases = choices.tries("aliases", 2) && request.sharing == Sharing::Public;
        // The simplest argument points to something, and the simplest list is empty.
        let kinds = if request.depth == 0 { [Kind::Fresh, Kind::Null] } else { [Kind::Null, Kind::Fresh] };
        let index = choices.decide(request.key, |random| {
            if has_aliases && random.one_in(2) {
                return 2;
            }
            let is_null = has_nulls && random.one_in(4);
            u64::from(is_null == (kinds[1] == Kind::Null))
        });
        kinds.get(index as usize).copied().unwrap_or(Kind::Alias)
    }

    fn alias(&mut self, memory: &Memory, request: &ValueRequest) -> Option<(AccessPath, u64)> {
        let candidates = self.known_pointers.iter().filter(|known| known.since <= request.call);
        let candidates: Vec<&KnownPointer> = candidates.rev().collect();
        // The newest is the likeliest partner, as the start of a range is for its end.
        let count = candidates.len() as u64;
        let which = self.choices.decide(request.key.with(1), |random| {
            if random.one_in(2) { 0 } else { random.below(count.max(1)) }
        });
        let known = candidates.get(which as usize)?;
        let random = &mut self.choices.chance(request.key.with(2));
        let hints = self.choices.hints;
        // The alias lies either a few items away, or so that an offset from the one pointer meets an offset
        // from the other.
        let items = random.pick(&hints.strides)? * random.pick(&[0, 0, 0, 1, 1, 2, 3, 5, -1, -2])?;
        let meeting = random.pick(&hints.offsets)? - random.pick(&hints.offsets)?;
        let usual = if random.one_in(2) { meeting } else { items };
        let distance =
            sign_extend(self.choices.number_or(request.key.with(2), &Shape::Int(32), usual as u128), 32)
                as i64;
        let address = known.address.wrapping_add_signed(distance);
        let object = memory.object(known.address)?;
        let is_inside = object.spans(address)
            || self.lazy_buffer_at(memory, address).is_some_and(|(_, anchor)| anchor == object.anchor);
        if !is_inside
            || request.constraints.is_some_and(|constraints| !constraints.admits(address.into(), memory))
        {
            return None;
        }
        self.features |= Features::ALIASING;
        Some((known.place.plus(distance), address))
    }

    fn fresh_buffer(&mut self, memory: &mut Memory, request: &ValueRequest) -> Flow<(AccessPath, u64)> {
        let index = self.input.buffers.len();
        let name = request.name.clone().unwrap_or_else(|| format!("buffer{}", index + 1).into());
        let buffer = Buffer::empty(Rc::clone(&name), request.sharing);
        let address = memory.add_buffer(&buffer, room_to_grow(memory))?;
        self.input.buffers.push(buffer);
        let place = AccessPath::at(Root::Buffer(index));
        self.add_pending_writes(
            address,
            OutsideWrites::initial(place.clone(), address, request.key.with(3), &name, request.depth),
        );
        if request.sharing == Sharing::Public {
            self.known_pointers.push(KnownPointer { place: place.clone(), address, since: None });
        }
        Ok((place, address))
    }

    pub(super) fn note_write(&mut self, memory: &Memory, address: u64) {
        if memory.region(address) == Some(Region::Arguments) {
            self.written.extend(memory.object(address).map(|object| object.anchor));
        }
    }

    /// What the run has only read could be constant, so that even a store of the same value is a fault.
    pub(super) fn make_buffers_constant(&mut self, memory: &Memory) {
        let buffers = self.input.buffers.iter_mut().zip(&memory.buffers).skip(self.first_lazy_buffer);
        for (buffer, &(anchor, sharing)) in buffers {
            let is_only_read = !buffer.extent.is_empty()
                && !self.written.contains(&anchor)
                && memory.object(anchor).is_some();
            if is_only_read
                && sharing == Sharing::Public
                && self.choices.tries("constants", 4)
                && self.choices.decide(Random(4).with_text(&buffer.name), |_| 1) == 1
            {
                buffer.is_constant = true;
                self.features |= Features::CONSTANTS;
            }
        }
    }

    /// Returns the index and the anchor of the buffer that could grow to hold `address`.
    fn lazy_buffer_at(&self, memory: &Memory, address: u64) -> Option<(usize, u64)> {
        if memory.region(address) != Some(Region::Arguments) {
            return None;
        }
        let below = memory.greatest_alignment();
        let index =
            memory.buffers.partition_point(|&(anchor, _)| anchor - below <= address).checked_sub(1)?;
        let (anchor, _) = memory.buffers[index];
        (index >= self.first_lazy_buffer && address <= anchor + room_to_grow(memory))
            .then_some((index, anchor))
    }

    /// If `address` belongs to a buffer, makes sure that it has the `size` bytes from there on.
    pub fn grow_buffer_for(&mut self, memory: &mut Memory, address: u64, size: u64) {
        let Some((index, anchor)) = self.lazy_buffer_at(memory, address) else { return };
        let room = room_to_grow(memory) as i64;
        let start = address.wrapping_sub(anchor) as i64;
        let end = start.saturating_add_unsigned(size).min(room);
        let extent = &mut self.input.buffers[index].extent;
        *extent = extent.start.min(start)..extent.end.max(end);
        let is_present =
            |object: &Object| object.spans(address) && object.spans(anchor.wrapping_add_signed(end));
        if !memory.object(anchor).is_some_and(is_present) {
            // This run's copy grows ahead, so that a long loop does not copy it each time round. Where it
            // cannot grow, the access is out of bounds and the input is of no use.
            _ = memory.grow(anchor, extent.start..(2 * extent.end + 32).min(room));
        }
    }
}

fn room_to_grow(memory: &Memory) -> u64 {
    LARGEST_BUFFER.min(memory.region_size() / (2 * MAX_BUFFERS as u64))
}
