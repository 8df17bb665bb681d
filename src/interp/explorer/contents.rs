//! Chooses what the outside has put in memory, when the run first looks at it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Explorer, Features, Slot};
use crate::interp::input::{Buffer, Field, Given, Place, Root, Sharing, Store};
use crate::interp::memory::Memory;
use crate::interp::outcome::Flow;
use crate::interp::program::Promise;
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::Datum;

/// The bytes of the widest scalar.
const WIDEST: i64 = 16;
/// Of a longer copy or fill, the rest is not chosen.
const LONGEST_COPY: u64 = 1 << 14;

/// What the outside wrote to one object at one time: before the run, or in one call.
pub(super) struct Sheet {
    pub call: Option<usize>,
    /// Offsets count from this place, which has this address.
    pub place: Place,
    pub address: u64,
    pub key: Random,
    /// That of the object, if the buffers that it leads to are named after it.
    pub name: Option<Rc<str>>,
    pub depth: u32,
    /// If not, only what was uninitialized is written.
    pub overwrites: bool,
    /// What has been decided, by offset. `None` is left as it was.
    pub entries: BTreeMap<i64, (Shape, Option<(Given, Datum)>)>,
    /// The words that were copied unseen, with their shapes. They get numbers unless a load says otherwise.
    pub copied: Vec<(i64, Shape)>,
}

impl Sheet {
    pub fn initial(place: Place, address: u64, key: Random, name: &Rc<str>, depth: u32) -> Self {
        let name = Some(Rc::clone(name));
        Self { name, depth, overwrites: true, ..Self::of_call(None, place, address, key) }
    }

    pub fn of_call(call: Option<usize>, place: Place, address: u64, key: Random) -> Self {
        let (entries, copied) = Default::default();
        Self { call, place, address, key, name: None, depth: 0, overwrites: false, entries, copied }
    }

    /// Whether nothing has been decided for any of these bytes.
    pub fn is_blank(&self, offset: i64, size: u64) -> bool {
        let mut nearby = self.entries.range(offset - WIDEST..offset + size as i64);
        nearby.next_back().is_none_or(|(start, (shape, _))| start + shape.size() as i64 <= offset)
    }
}

impl Explorer<'_> {
    pub(super) fn open_sheet(&mut self, anchor: u64, sheet: Sheet) {
        self.open_sheets.insert(anchor, self.sheets.len());
        self.sheets.push(sheet);
    }

    /// The object at `anchor` starts afresh, as a slot does at a lifetime marker.
    pub fn forget(&mut self, memory: &Memory, anchor: u64) {
        self.known_pointers
            .retain(|known| memory.object(known.address).is_some_and(|it| it.anchor != anchor));
        self.open_sheets.remove(&anchor);
        self.accessed.remove(&anchor);
    }

    /// The open sheet of the object at `address`, and the offset of `address` in it.
    pub(super) fn sheet_at(&self, memory: &Memory, address: u64) -> Option<(usize, i64)> {
        let sheet = *self.open_sheets.get(&memory.object(address)?.anchor)?;
        Some((sheet, address.wrapping_sub(self.sheets[sheet].address) as i64))
    }

    pub fn before_load(
        &mut self,
        memory: &mut Memory,
        address: u64,
        shape: &Shape,
        promise: Option<&Promise>,
    ) -> Flow<()> {
        self.cover(memory, address, shape.size());
        if !shape.is_scalar() {
            return shape.layout().into_iter().try_for_each(|(offset, scalar)| {
                self.before_load(memory, address.wrapping_add(offset), scalar, None)
            });
        }
        if memory.cells(address, shape.size()).is_err() {
            return Ok(());
        }
        self.note_access(memory, address, shape);
        if let Some((sheet, offset)) = self.take_copy(address, shape.size()) {
            if let Some(value) = self.settle(memory, sheet, offset, shape, promise)? {
                memory.overwrite(address, shape, &value);
            }
        } else if let Some((sheet, offset)) = self.sheet_at(memory, address) {
            self.settle(memory, sheet, offset, shape, promise)?;
        }
        Ok(())
    }

    /// What a store overwrites is chosen too, or a dropped store of zero would go unseen.
    pub fn before_store(&mut self, memory: &mut Memory, address: u64, shape: &Shape) -> Flow<()> {
        self.cover(memory, address, shape.size());
        if !shape.is_scalar() {
            return shape.layout().into_iter().try_for_each(|(offset, scalar)| {
                self.before_store(memory, address.wrapping_add(offset), scalar)
            });
        }
        if memory.cells(address, shape.size()).is_err() {
            return Ok(());
        }
        self.note_access(memory, address, shape);
        self.note_write(memory, address);
        self.take_copy(address, shape.size());
        let Some((sheet, offset)) = self.sheet_at(memory, address) else { return Ok(()) };
        if self.sheets[sheet].call.is_none() {
            self.settle(memory, sheet, offset, shape, None)?;
        } else if self.sheets[sheet].is_blank(offset, shape.size()) {
            self.sheets[sheet].entries.insert(offset, (shape.clone(), None));
        }
        Ok(())
    }

    /// `from` is `None` for a fill. A copy does not say what types it moves, so those are left to later loads.
    pub fn before_copy(&mut self, memory: &mut Memory, to: u64, from: Option<u64>, size: u64) -> Flow<()> {
        for address in from.into_iter().chain([to]) {
            self.cover(memory, address, size);
            if memory.cells(address, size).is_err() {
                return Ok(());
            }
        }
        let is_in_words = (to | from.unwrap_or(0) | size).is_multiple_of(4);
        let word = Shape::Int(if is_in_words { 32 } else { 8 });
        for distance in (0..size.min(LONGEST_COPY)).step_by(word.size() as usize) {
            let source = from.and_then(|from| self.unseen_word(memory, from + distance, &word));
            self.before_store(memory, to + distance, &word)?;
            self.copies.extend(source.map(|source| (to + distance, source)));
        }
        Ok(())
    }

    /// Where the word at `address` is to be chosen, if it has not been.
    fn unseen_word(&mut self, memory: &Memory, address: u64, word: &Shape) -> Option<(usize, i64)> {
        if let Some(&source) = self.copies.get(&address) {
            return Some(source);
        }
        let (index, offset) = self.sheet_at(memory, address)?;
        let sheet = &mut self.sheets[index];
        let is_written = sheet.overwrites || !memory.is_initialized(address, word.size());
        if !is_written || !sheet.is_blank(offset, word.size()) {
            return None;
        }
        sheet.copied.push((offset, word.clone()));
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

    /// Decides the scalar at `offset` of a sheet unless that has been done, and gives what the sheet has there.
    pub(super) fn settle(
        &mut self,
        memory: &mut Memory,
        index: usize,
        offset: i64,
        shape: &Shape,
        promise: Option<&Promise>,
    ) -> Flow<Option<Datum>> {
        let sheet = &self.sheets[index];
        if !sheet.is_blank(offset, shape.size()) {
            let entry = sheet.entries.get(&offset).filter(|(other, _)| other == shape);
            return Ok(entry.and_then(|(_, written)| Some(written.as_ref()?.1.clone())));
        }
        let address = sheet.address.wrapping_add_signed(offset);
        let name = sheet.name.as_ref().filter(|_| shape.is_pointer());
        let slot = Slot {
            key: sheet.key.with(offset as u64).with(0),
            name: name.map(|holder| Buffer::name_within(holder, offset, shape).into()),
            promise,
            sharing: Sharing::Public,
            depth: sheet.depth + 1,
            call: sheet.call,
        };
        let is_needed = matches!(sheet.place.root, Root::Buffer(_)) && sheet.call.is_none()
            || !memory.is_initialized(address, shape.size());
        let is_written = is_needed
            || sheet.overwrites
                && self.choices.decide(slot.key.with_text("written"), |random| random.below(8).min(1)) == 1;
        let written = if is_written { Some(self.value(memory, shape, &slot)?) } else { None };
        let value = written.as_ref().map(|(_, value)| value.clone());
        if let Some(value) = &value {
            memory.overwrite(address, shape, value);
        }
        self.sheets[index].entries.insert(offset, (shape.clone(), written));
        Ok(value)
    }

    /// Moves all that was chosen into the input.
    pub(super) fn write_sheets_down(&mut self) {
        for mut sheet in std::mem::take(&mut self.sheets) {
            for (offset, shape) in std::mem::take(&mut sheet.copied) {
                if sheet.is_blank(offset, shape.size()) {
                    let bits = self.choices.number(sheet.key.with(offset as u64).with(0), &shape, true);
                    sheet.entries.insert(offset, (shape, Some((Given::Number(bits), Datum::Bits(bits)))));
                }
            }
            let fields = sheet
                .entries
                .into_iter()
                .filter_map(|(offset, (shape, written))| Some(Field { offset, shape, value: written?.0 }));
            let store = |field: Field| Store {
                target: sheet.place.plus(field.offset),
                shape: field.shape,
                value: field.value,
            };
            let surroundings = &mut self.input.surroundings;
            match (sheet.call, &sheet.place.root) {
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
