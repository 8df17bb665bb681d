//! Chooses what the outside has put in memory, when the run first looks at it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Explorer, Features, ValueRequest};
use crate::interp::end::Flow;
use crate::interp::input::{AccessPath, Buffer, Field, InputValue, Root, Sharing, Store};
use crate::interp::memory::Memory;
use crate::interp::program::Constraints;
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::Datum;

/// The widest scalar has this many bytes.
const WIDEST: i64 = 16;
/// The contents of a copy or fill are chosen only up to this many bytes.
const LONGEST_COPY: u64 = 1 << 14;

/// What the outside wrote to one object at one time: before the run, or in one call.
pub(super) struct OutsideWrites {
    pub call: Option<usize>,
    /// Offsets count from this path, which leads to `address`.
    pub place: AccessPath,
    pub address: u64,
    pub key: Random,
    /// The object's name, if the buffers that it points to are named after it.
    pub name: Option<Rc<str>>,
    pub depth: u32,
    /// Whether initialized bytes may be overwritten. If not, only uninitialized ones are written.
    pub overwrites: bool,
    /// What has been decided for each offset. `None` means that the bytes keep their value.
    pub entries: BTreeMap<i64, (Shape, Option<(InputValue, Datum)>)>,
    /// The words that were copied before any load looked at them, with their shapes. They become numbers
    /// unless a load asks for something else.
    pub copied: Vec<(i64, Shape)>,
}

impl OutsideWrites {
    pub fn initial(place: AccessPath, address: u64, key: Random, name: &Rc<str>, depth: u32) -> Self {
        let name = Some(Rc::clone(name));
        Self { name, depth, overwrites: true, ..Self::of_call(None, place, address, key) }
    }

    pub fn of_call(call: Option<usize>, place: AccessPath, address: u64, key: Random) -> Self {
        Self {
            call,
            place,
            address,
            key,
            name: None,
            depth: 0,
            overwrites: false,
            entries: BTreeMap::new(),
            copied: Vec::new(),
        }
    }

    /// Returns whether nothing has been decided for any of these bytes.
    pub fn is_undecided(&self, offset: i64, size: u64) -> bool {
        let mut nearby = self.entries.range(offset - WIDEST..offset + size as i64);
        nearby.next_back().is_none_or(|(start, (shape, _))| start + shape.size() as i64 <= offset)
    }
}

impl Explorer<'_> {
    pub(super) fn add_pending_writes(&mut self, anchor: u64, writes: OutsideWrites) {
        self.pending_writes.insert(anchor, self.outside_writes.len());
        self.outside_writes.push(writes);
    }

    /// Forgets what is known of the object at `anchor`, as is needed for a stack slot at a lifetime marker.
    pub fn forget(&mut self, memory: &Memory, anchor: u64) {
        self.known_pointers
            .retain(|known| memory.object(known.address).is_some_and(|it| it.anchor != anchor));
        self.pending_writes.remove(&anchor);
        self.accessed.remove(&anchor);
    }

    /// Returns the index of the pending writes to the object at `address`, and the offset of `address` in
    /// them.
    pub(super) fn pending_writes_at(&self, memory: &Memory, address: u64) -> Option<(usize, i64)> {
        let writes = *self.pending_writes.get(&memory.object(address)?.anchor)?;
        Some((writes, address.wrapping_sub(self.outside_writes[writes].address) as i64))
    }

    pub fn before_load(
        &mut self,
        memory: &mut Memory,
        address: u64,
        shape: &Shape,
        constraints: Option<&Constraints>,
    ) -> Flow<()> {
        self.grow_buffer_for(memory, address, shape.size());
        if !shape.is_scalar() {
            for (offset, scalar) in shape.layout() {
                self.before_load(memory, address.wrapping_add(offset), scalar, None)?;
            }
            return Ok(());
        }
        if memory.cells(address, shape.size()).is_err() {
            return Ok(());
        }
        self.note_access(memory, address, shape);
        if let Some((writes, offset)) = self.take_copy(address, shape.size()) {
            if let Some(value) = self.choose_scalar(memory, writes, offset, shape, constraints)? {
                memory.overwrite(address, shape, &value);
            }
        } else if let Some((writes, offset)) = self.pending_writes_at(memory, address) {
            self.choose_scalar(memory, writes, offset, shape, constraints)?;
        }
        Ok(())
    }

    /// What a store overwrites is chosen too, or a dropped store of zero would go unseen.
    pub fn before_store(&mut self, memory: &mut Memory, address: u64, shape: &Shape) -> Flow<()> {
        self.grow_buffer_for(memory, address, shape.size());
        if !shape.is_scalar() {
            for (offset, scalar) in shape.layout() {
                self.before_store(memory, address.wrapping_add(offset), scalar)?;
            }
            return Ok(());
        }
        if memory.cells(address, shape.size()).is_err() {
            return Ok(());
        }
        self.note_access(memory, address, shape);
        self.note_write(memory, address);
        self.take_copy(address, shape.size());
        let Some((writes, offset)) = self.pending_writes_at(memory, address) else { return Ok(()) };
        if self.outside_writes[writes].call.is_none() {
            self.choose_scalar(memory, writes, offset, shape, None)?;
        } else if self.outside_writes[writes].is_undecided(offset, shape.size()) {
            self.outside_writes[writes].entries.insert(offset, (shape.clone(), None));
        }
        Ok(())
    }

    /// Prepares memory for a copy. `from` is `None` for a fill. A copy does not say what types it moves, so
    /// those are left to later loads.
    pub fn before_copy(&mut self, memory: &mut Memory, to: u64, from: Option<u64>, size: u64) -> Flow<()> {
        for address in from.into_iter().chain([to]) {
            self.grow_buffer_for(memory, address, size);
            if memory.cells(address, size).is_err() {
                return Ok(());
            }
        }
        let is_in_words = (to | from.unwrap_or(0) | size).is_multiple_of(4);
        let word = Shape::Int(if is_in_words { 32 } else { 8 });
        for distance in (0..size.min(LONGEST_COPY)).step_by(word.size() as usize) {
            let source = from.and_then(|from| self.undecided_word(memory, from + distance, &word));
            self.before_store(memory, to + distance, &word)?;
            if let Some(source) = source {
                self.copies.insert(to + distance, source);
            }
        }
        Ok(())
    }

    /// Returns where the word at `address` is to be chosen, if it has not been.
    fn undecided_word(&mut self, memory: &Memory, address: u64, word: &Shape) -> Option<(usize, i64)> {
        if let Some(&source) = self.copies.get(&address) {
            return Some(source);
        }
        let (index, offset) = self.pending_writes_at(memory, address)?;
        let writes = &mut self.outside_writes[index];
        let is_written = writes.overwrites || !memory.is_initialized(address, word.size());
        if !is_written || !writes.is_undecided(offset, word.size()) {
            return None;
        }
        writes.copied.push((offset, word.clone()));
        Some((index, offset))
    }

    fn take_copy(&mut self, address: u64, size: u64) -> Option<(usize, i64)> {
        if self.copies.is_empty() {
            return None;
        }
        let source = self.copies.get(&address).copied();
        for byte in address..address + size {
            self.copies.remove(&byte);
        }
        source
    }

    fn note_access(&mut self, memory: &Memory, address: u64, shape: &Shape) {
        let Some(object) = memory.object(address) else { return };
        let latest = self.accessed.entry(object.anchor).or_default();
        if latest.iter().all(|&(other, _)| other != address) {
            latest.truncate(latest.inline_size() - 1);
            latest.insert(0, (address, shape.clone()));
        }
    }

    /// Chooses the scalar at `offset` of the writes with this `index`, unless that has been done, and returns
    /// what is written there.
    pub(super) fn choose_scalar(
        &mut self,
        memory: &mut Memory,
        index: usize,
        offset: i64,
        shape: &Shape,
        constraints: Option<&Constraints>,
    ) -> Flow<Option<Datum>> {
        let writes = &self.outside_writes[index];
        if !writes.is_undecided(offset, shape.size()) {
            let entry = writes.entries.get(&offset).filter(|(other, _)| other == shape);
            return Ok(entry.and_then(|(_, written)| Some(written.as_ref()?.1.clone())));
        }
        let address = writes.address.wrapping_add_signed(offset);
        let name = writes.name.as_ref().filter(|_| shape.is_pointer());
        let request = ValueRequest {
            key: writes.key.with(offset as u64).with(0),
            name: name.map(|holder| Buffer::name_within(holder, offset, shape).into()),
            constraints,
            sharing: Sharing::Public,
            depth: writes.depth + 1,
            call: writes.call,
        };
        let is_needed = matches!(writes.place.root, Root::Buffer(_)) && writes.call.is_none()
            || !memory.is_initialized(address, shape.size());
        let is_written = is_needed
            || writes.overwrites
                && self.choices.decide(request.key.with_text("written"), |random| random.below(8).min(1))
                    == 1;
        let written = if is_written { Some(self.value(memory, shape, &request)?) } else { None };
        let value = written.as_ref().map(|(_, value)| value.clone());
        if let Some(value) = &value {
            memory.overwrite(address, shape, value);
        }
        self.outside_writes[index].entries.insert(offset, (shape.clone(), written));
        Ok(value)
    }

    /// Moves all that was chosen into the input.
    pub(super) fn move_writes_into_input(&mut self) {
        for mut writes in std::mem::take(&mut self.outside_writes) {
            for (offset, shape) in std::mem::take(&mut writes.copied) {
                if writes.is_undecided(offset, shape.size()) {
                    let bits = self.choices.number(writes.key.with(offset as u64).with(0), &shape, true);
                    writes
                        .entries
                        .insert(offset, (shape, Some((InputValue::Number(bits), Datum::Bits(bits)))));
                }
            }
            let fields = writes
                .entries
                .into_iter()
                .filter_map(|(offset, (shape, written))| Some(Field { offset, shape, value: written?.0 }));
            let store = |field: Field| Store {
                target: writes.place.plus(field.offset),
                shape: field.shape,
                value: field.value,
            };
            let surroundings = &mut self.input.surroundings;
            match (writes.call, &writes.place.root) {
                (None, &Root::Buffer(index)) => self.input.buffers[index].fields = fields.collect(),
                (None, _) => surroundings.stores.extend(fields.map(store)),
                (Some(call), _) => {
                    for field in fields {
                        self.features |= Features::STORES;
                        surroundings.answers.entry(call).or_default().stores.push(store(field));
                    }
                }
            }
        }
    }
}
