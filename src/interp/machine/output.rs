//! Keeps what a run prints and the events that it causes, within a limit, and supplies what it reads.

use super::Machine;
use crate::interp::end::{End, Flow, Resource};
use crate::interp::input::Stop;
use crate::interp::outcome::{Effect, Event, Stream};

/// The bytes of output and of events that a run may make.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// What an event, and each of its arguments, counts for.
const EVENT_SIZE: u64 = 128;
/// How many of the first points at which the program could be stopped are noted.
const EARLY_STOPS: usize = 8;

#[derive(Default)]
pub struct Output {
    bytes_kept: u64,
    bytes_printed: u64,
}

impl Machine<'_> {
    /// Fails unless the run may still make this many bytes of output.
    pub fn reserve_output(&self, bytes: u64) -> Flow<()> {
        let fits = self.output.bytes_kept.saturating_add(bytes) <= OUTPUT_LIMIT;
        if fits { Ok(()) } else { Err(Box::new(End::OutOf(Resource::Output))) }
    }

    pub(super) fn keep(&mut self, bytes: u64) -> Flow<()> {
        self.reserve_output(bytes)?;
        self.output.bytes_kept += bytes;
        self.spend_fuel_on_bytes(bytes)
    }

    pub fn print(&mut self, stream: Stream, bytes: &[u8]) -> Flow<()> {
        let allowed = match self.input.surroundings.stop {
            Some(Stop::Output(total)) => total.saturating_sub(self.output.bytes_printed),
            _ => u64::MAX,
        };
        let bytes = &bytes[..allowed.min(bytes.len() as u64) as usize];
        if bytes.is_empty() {
            return Ok(());
        }
        self.keep(bytes.len() as u64)?;
        self.output.bytes_printed += bytes.len() as u64;
        if let Some(observer) = &mut self.observer {
            return if observer.print(stream, bytes) { Ok(()) } else { Err(ended()) };
        }
        match self.effects.last_mut() {
            Some(Effect::Print(last, so_far)) if *last == stream => so_far.extend(bytes),
            _ => {
                self.keep(EVENT_SIZE)?;
                self.effects.push(Effect::Print(stream, bytes.into()));
            }
        }
        self.pass_stop(Stop::Output(self.output.bytes_printed))
    }

    /// Gives the next bytes of standard input, or none at its end. The run's own input comes all at once.
    pub fn more_input(&mut self, is_first: bool) -> Vec<u8> {
        match &mut self.observer {
            Some(observer) => observer.read(),
            None if is_first => self.input.standard_input.clone(),
            None => Vec::new(),
        }
    }

    /// Records an event, and returns its index among the effects.
    pub(super) fn note(&mut self, event: Event) -> Flow<usize> {
        self.keep(EVENT_SIZE * (1 + event.arguments.len() + event.seen.len() / 4) as u64)?;
        self.effects.push(Effect::Event(Box::new(event)));
        Ok(self.effects.len() - 1)
    }

    /// Shows an event that is complete to whoever is watching.
    pub(super) fn show(&mut self, index: usize) {
        if let (Some(observer), Effect::Event(event)) = (&mut self.observer, &self.effects[index]) {
            observer.event(&|| self.memory.describe_event(event));
        }
    }

    /// Notes that the run has come to a point where the outside could end the program.
    pub(super) fn pass_stop(&mut self, stop: Stop) -> Flow<()> {
        self.notes.stops.truncate(EARLY_STOPS);
        self.notes.stops.push(stop);
        if self.input.surroundings.stop == Some(stop) { Err(ended()) } else { Ok(()) }
    }
}

pub(super) fn ended() -> Box<End> {
    Box::new(End::Aborted("does not return".into()))
}
