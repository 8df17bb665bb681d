//! What the world outside the module sees of a run, and what it answers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Machine;
use crate::interp::cells::Cell;
use crate::interp::memory::{Object, Origin, Region, State};
use crate::interp::outcome::*;
use crate::interp::program::{Call, Callee, Promise};
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::{Access, Datum, MemoryPart};

/// The bytes of output and of events that a run may make.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// What an event, and each of its arguments, counts for.
const EVENT_SIZE: u64 = 128;
/// Of a larger object, an event keeps no copy.
const LARGEST_SEEN: usize = 4096;
/// The size of what a made-up pointer points to.
const MADE_UP_SIZE: u64 = 256;

#[derive(Default)]
pub struct Outside {
    bytes_kept: u64,
    /// How many calls there have been. What one returns depends on this and not on its arguments,
    /// which a pass may make more defined.
    calls: u64,
    /// The pointers that have been made up, by the choice that made them.
    pointers: FxHashMap<u64, u64>,
}

impl Machine<'_> {
    /// Fails unless the run may still make this many bytes of output.
    pub fn reserve_output(&self, bytes: u64) -> Flow<()> {
        let fits = self.outside.bytes_kept.saturating_add(bytes) <= OUTPUT_LIMIT;
        if fits { Ok(()) } else { Err(Box::new(End::OutOf(Resource::Output))) }
    }

    fn keep(&mut self, bytes: u64) -> Flow<()> {
        self.reserve_output(bytes)?;
        self.outside.bytes_kept += bytes;
        self.burn_bytes(bytes)
    }

    pub fn print(&mut self, stream: Stream, bytes: &[u8]) -> Flow<()> {
        self.keep(bytes.len() as u64)?;
        match self.effects.last_mut() {
            Some(Effect::Print(last, so_far)) if *last == stream => so_far.extend(bytes),
            _ if bytes.is_empty() => {}
            _ => {
                self.keep(EVENT_SIZE)?;
                self.effects.push(Effect::Print(stream, bytes.into()));
            }
        }
        Ok(())
    }

    fn note(&mut self, event: Event) -> Flow<()> {
        let seen = event.pointees.iter().map(|(_, object)| object).chain(&event.globals);
        let copies: u64 = seen.map(|object| object.cells.len() as u64).sum();
        self.keep(EVENT_SIZE * (1 + event.arguments.len() as u64) + copies)?;
        self.effects.push(Effect::Event(event));
        Ok(())
    }

    pub(super) fn note_volatile(&mut self, name: &str, arguments: Vec<(Shape, Datum)>) -> Flow<()> {
        self.note(Event {
            name: name.into(),
            arguments,
            result: None,
            pointees: Vec::new(),
            globals: Vec::new(),
        })
    }

    /// A call to a function of which at most the declaration is known.
    pub(super) fn call_outside(
        &mut self,
        callee: &Rc<str>,
        declared: Option<&Callee>,
        call: &Call,
        values: &[Datum],
    ) -> Flow<Datum> {
        let shapes = call.parameters.iter().map(|parameter| parameter.shape.clone());
        let arguments: Vec<(Shape, Datum)> = shapes.zip(values.iter().cloned()).collect();
        let pointee = |index: usize| {
            self.memory.object(values[index].bits().filter(|_| arguments[index].0.is_pointer())? as u64)
        };
        let pointees: Vec<(usize, Object)> =
            (0..values.len()).filter_map(|index| Some((index, pointee(index)?.clone()))).collect();
        if let Some((_, function)) = pointees.iter().find(|(_, it)| matches!(it.origin, Origin::Function(..)))
        {
            let function = function.name();
            return Err(unsupported(format!(
                "hands {function} to {callee}, which is only declared and might call it"
            )));
        }
        self.stand_ins.insert(Rc::clone(callee));
        let named = Random(self.seed.into()).with_text(callee);
        let is_noreturn = call.is_noreturn || declared.is_some_and(|it| it.is_noreturn);
        if declared.is_some_and(|it| it.is_pure) && !is_noreturn {
            self.latitude.has_chosen |= !values.iter().all(Datum::is_defined);
            let scalars = arguments.iter().flat_map(|(shape, value)| shape.scalars(value));
            let numbers =
                scalars.filter(|(shape, _)| !shape.is_pointer()).filter_map(|(_, value)| value.bits());
            return self.make_up(call, numbers.fold(named, |random, bits| random.with(bits as u64)));
        }
        self.outside.calls += 1;
        let result = self.make_up(call, named.with(self.outside.calls))?;
        let access = |index: usize| call.parameters[index].access & call.effects.on(MemoryPart::Arguments);
        let written: Vec<usize> = pointees
            .iter()
            .map(|&(index, _)| index)
            .filter(|&index| access(index).contains(Access::WRITE))
            .collect();
        let is_seen = |object: &Object| self.settings.is_watched && object.cells.len() <= LARGEST_SEEN;
        let sees_globals =
            self.settings.is_watched && call.effects.on(MemoryPart::Other).contains(Access::READ);
        let shared = self.program.variables.iter().filter(|it| sees_globals && it.is_shared && it.is_used);
        self.note(Event {
            name: Rc::clone(callee),
            result: (call.result != Shape::Void).then(|| (call.result.clone(), result.clone())),
            pointees: pointees
                .into_iter()
                .filter(|(index, it)| access(*index).contains(Access::READ) && is_seen(it))
                .collect(),
            globals: shared
                .filter_map(|it| self.memory.object(it.base))
                .filter(|it| is_seen(it))
                .cloned()
                .collect(),
            arguments,
        })?;
        if is_noreturn {
            return Err(Box::new(End::Aborted("does not return".into())));
        }
        written
            .into_iter()
            .filter_map(|index| values[index].bits())
            .try_for_each(|it| self.fill_in(it as u64))?;
        Ok(result)
    }

    /// A function that is given uninitialized memory may be meant to fill it, so it does: with zeros.
    fn fill_in(&mut self, address: u64) -> Flow<()> {
        let Some(object) = self.memory.object_mut(address).filter(|it| it.state == State::Writable) else {
            return Ok(());
        };
        let size = object.cells.len() as u64;
        if !object.cells.iter().all(|cell| cell.is_defined()) {
            let undefined = Rc::make_mut(&mut object.cells).iter_mut().filter(|cell| !cell.is_defined());
            undefined.for_each(|cell| *cell = Cell::byte(cell.bits));
            self.latitude.has_chosen = true;
        }
        self.burn_bytes(size)
    }

    /// Small numbers, so that a loop on a result ends and both sides of a test on one are taken.
    fn make_up(&mut self, call: &Call, mut random: Random) -> Flow<Datum> {
        let mut failure = None;
        let result = call.result.fill(&mut |scalar| {
            if !scalar.is_pointer() {
                let number = scalar.number(if random.one_in(4) { 0 } else { random.below(10) as i64 });
                let is_refused =
                    |promise: &&Promise| !promise.admits(number.bits().unwrap_or(0), &self.memory);
                let range =
                    call.promise.as_deref().filter(is_refused).and_then(|promise| promise.ranges.first());
                return range.map_or(number, |&(low, _)| Datum::Bits(low));
            }
            let choice = random.next();
            let size = call.promise.as_ref().map_or(0, |promise| promise.dereferenceable).max(MADE_UP_SIZE);
            let known = self.outside.pointers.get(&choice).copied();
            match known
                .map_or_else(|| self.memory.allocate(Region::Heap, Origin::Heap, size, Cell::byte(0)), Ok)
            {
                Ok(address) => {
                    self.outside.pointers.insert(choice, address);
                    Datum::Bits(address.into())
                }
                Err(end) => {
                    failure = Some(end);
                    Datum::Poison
                }
            }
        });
        failure.map_or(Ok(result), Err)
    }
}
