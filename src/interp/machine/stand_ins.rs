//! Makes up the results of declared functions that write nothing, and results that the input leaves open.

use std::rc::Rc;

use super::Machine;
use super::outside::OutsideCall;
use crate::interp::cells::Cell;
use crate::interp::end::Flow;
use crate::interp::input::{Root, Sharing};
use crate::interp::memory::{Origin, Region, State};
use crate::interp::outcome::ReachableObject;
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::{Access, Datum, MemoryPart};

/// The size of what a made-up pointer points to, unless an argument seems to ask for more.
const MADE_UP_SIZE: u64 = 256;
const LARGEST_MADE_UP: u64 = 1 << 20;
const MAX_PURE_CALLS_NOTED: usize = 8;

impl Machine<'_> {
    /// Calls a declared function that writes nothing. Two calls that LLVM may merge must give the same
    /// result, in both versions.
    pub(super) fn call_pure(&mut self, outside: &OutsideCall) -> Flow<Datum> {
        let call = outside.call;
        self.nondeterminism.has_chosen |= !outside.values.iter().all(Datum::is_defined);
        let hash = self.hash_of_call(outside);
        let surroundings = &self.input.surroundings;
        let memory_seed = self.explorer.as_mut().map_or(surroundings.memory_seed, |it| it.memory_seed());
        let given = match &mut self.explorer {
            _ if memory_seed.is_some() || call.result == Shape::Void => None,
            Some(explorer) => Some(explorer.pure_result(&mut self.memory, hash.0, call)?),
            None => surroundings.pure_results.get(&hash.0).cloned(),
        };
        let result = match (call.parameters.iter().position(|it| it.is_returned), given, memory_seed) {
            (Some(returned), ..) if call.result != Shape::Void => outside.values[returned].clone(),
            (_, Some(given), _) => self.materialize(&given, &call.result),
            (_, None, Some(seed)) => {
                let contents = self.hash_of_memory(outside)?;
                self.make_up(outside, hash.with(seed).with(contents))?
            }
            (_, None, None) => self.make_up(outside, hash)?,
        };
        if self.settings.is_watched
            && self.notes.pure_calls.len() < MAX_PURE_CALLS_NOTED
            && call.result != Shape::Void
        {
            let mut event = outside.event(Vec::new());
            event.reply.result = Some((call.result.clone(), result.clone()));
            self.notes.pure_calls.push(event);
        }
        Ok(result)
    }

    /// Hashes the callee and the arguments. A pointer counts only if it has a name that all versions share,
    /// and the callee could tell it from a copy.
    fn hash_of_call(&self, outside: &OutsideCall) -> Random {
        let mut hash = Random(0).with_text(&outside.name);
        for (index, (value, parameter)) in outside.values.iter().zip(&outside.call.parameters).enumerate() {
            for (shape, scalar) in parameter.shape.scalars(value) {
                let Some(bits) = scalar.bits() else { continue };
                if !shape.is_pointer() {
                    hash = hash.with(bits as u64);
                } else if let Some(object) = self.memory.object(bits as u64)
                    && matches!(
                        (&object.origin, object.state),
                        (Origin::Argument(_), _) | (Origin::Global(_), State::Writable)
                    )
                    && outside.contract.pointer(index).may_keep
                {
                    hash = hash.with_text(object.name()).with(object.offset_of(bits as u64) as u64);
                }
            }
        }
        hash
    }

    /// Hashes the numbers that the callee could read, as far as both versions are sure to have them at the
    /// same location.
    fn hash_of_memory(&mut self, outside: &OutsideCall) -> Flow<u64> {
        let effects = outside.contract.effects;
        let mut hash =
            Random(if effects.on(MemoryPart::Inaccessible).is_empty() { 0 } else { self.hidden_changes });
        for (index, address) in outside.pointers() {
            let is_own = outside.call.parameters[index].sharing == Sharing::Public;
            if is_own && outside.access(index).contains(Access::READ) {
                hash = hash.with(self.hash_of_cells(address)?);
            }
        }
        let is_named = |seen: &ReachableObject| {
            seen.is_alive() && seen.place.hops.is_empty() && !matches!(seen.place.root, Root::Handed { .. })
        };
        let mut sum = hash.next();
        for seen in self.reach(Vec::new(), effects.on(MemoryPart::Other), false)?.into_iter().filter(is_named)
        {
            sum = sum.wrapping_add(
                Random(self.hash_of_cells(seen.object.base)?).with_text(seen.object.name()).next(),
            );
        }
        Ok(sum)
    }

    /// Hashes the bytes from `address` to the end of its object. Addresses are left out, since they differ
    /// between versions.
    fn hash_of_cells(&mut self, address: u64) -> Flow<u64> {
        let Ok(cells) = self.memory.cells_from(address) else { return Ok(0) };
        let mut hash = Random(0);
        for word in cells.chunks(self.memory.pointer.size() as usize) {
            let value = self.memory.order.read(&Shape::Int(8 * word.len() as u32), word);
            self.nondeterminism.has_chosen |= !value.is_defined();
            let bits = value.bits_and_mask().map_or(0, |(bits, _)| bits as u64);
            hash = hash.with(if self.memory.object(bits).is_some() { 1 } else { bits });
        }
        self.spend_fuel_on_bytes(4 * cells.len() as u64)?;
        Ok(hash.next())
    }

    /// Makes up a result. Its numbers are small, so that a loop on the result ends and a branch on it goes
    /// both ways.
    pub(super) fn make_up(&mut self, outside: &OutsideCall, mut random: Random) -> Flow<Datum> {
        let call = outside.call;
        if call.result != Shape::Void && self.is_plain_run() {
            self.made_up.insert(Rc::clone(&outside.name));
        }
        let mut failure = None;
        let result = call.result.fill(&mut |scalar| {
            if scalar.is_pointer() {
                let block = self.made_up_block(outside, random.next());
                return block
                    .map_err(|end| failure = Some(end))
                    .map_or(Datum::Poison, |it| Datum::Bits(it.into()));
            }
            let number = scalar.number(if random.one_in(4) { 0 } else { random.below(10) as i64 });
            let bits = number.bits().unwrap_or(0);
            let broken =
                call.constraints.as_deref().filter(|constraints| !constraints.admits(bits, &self.memory));
            broken.map_or(number, |constraints| Datum::Bits(constraints.nearest(bits, scalar.width())))
        });
        failure.map_or(Ok(result), Err)
    }

    /// Returns a heap block for a made-up pointer. The same `choice` gives the same block.
    fn made_up_block(&mut self, outside: &OutsideCall, choice: u64) -> Flow<u64> {
        if let Some(&known) = self.made_up_blocks.get(&choice) {
            return Ok(known);
        }
        let promised = outside.call.constraints.as_ref().map_or(0, |constraints| constraints.dereferenceable);
        let numbers = outside.values.iter().filter_map(|value| u64::try_from(value.bits()?).ok());
        let asked = numbers.filter(|&number| number <= LARGEST_MADE_UP).max().unwrap_or(0);
        let size = MADE_UP_SIZE.max(promised).max(asked);
        self.spend_fuel_on_bytes(size)?;
        let block = self.memory.allocate(Region::Heap, Origin::Heap, size, Cell::byte(0))?;
        self.memory.object_mut(block).expect("it has just been made").is_made_up = true;
        self.made_up_blocks.insert(choice, block);
        Ok(block)
    }
}
