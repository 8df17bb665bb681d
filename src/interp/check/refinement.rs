//! Whether one run does what another did. It may be more defined, and never less.

use rustc_hash::FxHashSet;

use crate::interp::cells::{Cell, Mark};
use crate::interp::describe::counted;
use crate::interp::memory::{Object, Origin, Region, State};
use crate::interp::outcome::{Effect, End, Event, Outcome, Resource, Stream};
use crate::interp::program::{Program, Static};
use crate::interp::shape::Shape;
use crate::ir::Datum;

/// How much of what differs in the output is quoted.
const QUOTED: usize = 60;

pub struct Difference {
    /// What the two do, in words that follow the function's name. `None` stands for how each ends.
    pub deeds: [Option<String>; 2],
    /// The second has undefined behaviour, poison or undef where the first has none.
    pub is_less_defined: bool,
}

type Agreement = Result<(), Difference>;

/// The first of each pair is the original.
pub struct Refinement<'a> {
    programs: [&'a Program; 2],
    runs: [&'a Outcome; 2],
    /// Heap blocks that the two reach in the same way, and that are still to be compared.
    pending: Vec<[&'a Object; 2]>,
    paired: FxHashSet<[u64; 2]>,
}

impl<'a> Refinement<'a> {
    /// The first run must have come to a proper end.
    pub fn check(programs: [&'a Program; 2], runs: [&'a Outcome; 2]) -> Agreement {
        let mut refinement = Self { programs, runs, pending: Vec::new(), paired: FxHashSet::default() };
        if matches!(runs[1].end, End::Undefined(_)) {
            return Err(Difference { deeds: [None, None], is_less_defined: true });
        }
        refinement.effects()?;
        refinement.ends()?;
        // Nothing looks at memory once the program is over.
        if matches!(runs[0].end, End::Returned(_)) && !programs[0].is_main() {
            refinement.memories()?;
        }
        Ok(())
    }

    fn ends(&mut self) -> Agreement {
        let shape = self.programs[0].result();
        let mut is_less_defined = false;
        let are_alike = match [&self.runs[0].end, &self.runs[1].end] {
            [End::Returned(_), End::Returned(_)] if *shape == Shape::Void => true,
            [End::Returned(old), End::Returned(new)] => {
                is_less_defined = old.is_defined() && !new.is_defined();
                self.refines(shape, [old, new])
            }
            [End::Aborted(_), End::Aborted(_)] => true,
            [old, new] => old == new,
        };
        if are_alike { Ok(()) } else { Err(Difference { deeds: [None, None], is_less_defined }) }
    }

    fn effects(&mut self) -> Agreement {
        let [old, new] = self.runs.map(|run| &run.effects);
        // A run that was cut short may only be behind.
        let is_cut_short = matches!(self.runs[1].end, End::OutOf(Resource::Fuel) | End::Unsupported(_));
        for index in 0..old.len().max(new.len()) {
            let pair = [old.get(index), new.get(index)];
            let mut common = 0;
            match pair {
                [_, None] if is_cut_short => break,
                [Some(Effect::Print(stream, old_text)), Some(Effect::Print(other, new_text))]
                    if stream == other =>
                {
                    if old_text == new_text
                        || is_cut_short && index + 1 == new.len() && old_text.starts_with(new_text)
                    {
                        continue;
                    }
                    common = old_text.iter().zip(new_text).take_while(|(old, new)| old == new).count();
                }
                [Some(Effect::Event(old)), Some(Effect::Event(new))] if self.are_same_call([old, new]) => {
                    self.seen_by([old, new])?;
                    continue;
                }
                _ => {}
            }
            let deeds = [0, 1].map(|side| Some(self.describe_effect(side, index, common)));
            let is_defined = |effect: Option<&Effect>| matches!(effect, Some(Effect::Event(event)) if event.arguments.iter().all(|(_, it)| it.is_defined()));
            let is_less_defined =
                is_defined(pair[0]) && matches!(pair[1], Some(Effect::Event(_))) && !is_defined(pair[1]);
            return Err(Difference { deeds, is_less_defined });
        }
        Ok(())
    }

    /// The two agree on the first `common` bytes of a text.
    fn describe_effect(&self, side: usize, index: usize, common: usize) -> String {
        let run = self.runs[side];
        let events = run.effects[..index].iter().filter(|it| matches!(it, Effect::Event(_))).count();
        let after = match events {
            0 => String::new(),
            _ => format!(" after {}", counted(events as u64, "call")),
        };
        match run.effects.get(index) {
            None if index == 0 => "calls and prints nothing".into(),
            None => format!("is done{after}"),
            Some(Effect::Event(event)) if event.name.starts_with(['@', '%']) => {
                format!("calls {}{after}", run.describe_event(event))
            }
            Some(Effect::Event(event)) => format!("does {}{after}", run.describe_event(event)),
            Some(Effect::Print(stream, text)) => {
                let line_start =
                    text[..common].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
                let start = line_start.max(common.saturating_sub(QUOTED / 2));
                let line = text[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or(&[]);
                let number = 1 + text[..start].iter().filter(|&&byte| byte == b'\n').count();
                let place = if number > 1 { format!(" on line {number}") } else { String::new() };
                let stream = if *stream == Stream::Error { " to stderr" } else { "" };
                format!(
                    "prints {:?}{stream}{place}",
                    String::from_utf8_lossy(&line[..line.len().min(QUOTED)])
                )
            }
        }
    }

    fn are_same_call(&mut self, [old, new]: [&Event; 2]) -> bool {
        old.name == new.name
            && old.arguments.len() == new.arguments.len()
            && (old.arguments.iter().zip(&new.arguments))
                .all(|((shape, old), (other, new))| shape == other && self.refines(shape, [old, new]))
    }

    /// The memory that a call could read.
    fn seen_by(&mut self, [old, new]: [&Event; 2]) -> Agreement {
        let pointees = old.pointees.iter().filter_map(|(index, old)| {
            let (_, new) = new.pointees.iter().find(|(other, _)| other == index)?;
            // Constants may be merged or cut, and a pointer into one says nothing of its start.
            (old.state != State::Constant).then_some([old, new])
        });
        let globals = old
            .globals
            .iter()
            .filter_map(|old| Some([old, new.globals.iter().find(|it| it.origin == old.origin)?]));
        for objects in pointees.chain(globals) {
            self.contents(objects, None, &format!("calls {} with", old.name))?;
        }
        Ok(())
    }

    fn memories(&mut self) -> Agreement {
        let [old, new] = self.runs;
        for ((base, element), (other, _)) in old.buffers.iter().zip(&new.buffers) {
            match [old.memory.object(*base), new.memory.object(*other)] {
                [Some(old), Some(new)] => self.contents([old, new], Some(element), "leaves")?,
                [Some(kept), None] => {
                    let deeds = ["keeps", "frees"].map(|verb| Some(format!("{verb} {}", kept.name())));
                    return Err(Difference { deeds, is_less_defined: true });
                }
                _ => {}
            }
        }
        for (index, variable) in self.programs[0].variables.iter().enumerate() {
            let others = &self.programs[1].variables;
            let is_twin = |other: &&Static| other.name == variable.name;
            let Some(other) = others.get(index).filter(is_twin).or_else(|| others.iter().find(is_twin))
            else {
                continue;
            };
            if let [Some(old), Some(new)] = [old.memory.object(variable.base), new.memory.object(other.base)]
                && old.state == State::Writable
                && new.state == State::Writable
                && old.cells.len() == new.cells.len()
            {
                self.contents([old, new], variable.number.as_ref(), "leaves")?;
            }
        }
        while let Some(objects) = self.pending.pop() {
            self.contents(objects, None, "leaves")?;
        }
        Ok(())
    }

    fn contents(&mut self, objects: [&Object; 2], element: Option<&Shape>, verb: &str) -> Agreement {
        let [old, new] = objects.map(|object| &*object.cells);
        let memory = &self.runs[0].memory;
        let (len, word) = (old.len().min(new.len()), memory.pointer.size() as usize);
        let mut offset = 0;
        while offset < len {
            let is_address =
                [old, new].iter().any(|cells| cells[offset].mark == Mark::Address) && offset + word <= len;
            let shape = match element {
                _ if is_address => &memory.pointer,
                _ if refines_byte(old[offset], new[offset]) => {
                    offset += 1;
                    continue;
                }
                Some(element) if element.size().is_power_of_two() => element,
                _ if len.is_multiple_of(4) => &Shape::Int(32),
                _ => &Shape::Int(8),
            };
            let size = shape.size() as usize;
            let start = if is_address { offset } else { offset / size * size };
            let values =
                [old, new].map(|cells| memory.order.read(shape, &cells[start..len.min(start + size)]));
            if !self.refines(shape, [&values[0], &values[1]]) || !is_address && shape.precision().is_none() {
                let place = |side: usize| match objects[side].name() {
                    name if size == len => format!("in {name}"),
                    name => format!("at offset {start} of {name}"),
                };
                let deed = |side: usize| {
                    Some(format!(
                        "{verb} {} {}",
                        self.runs[side].memory.describe(shape, &values[side]),
                        place(side)
                    ))
                };
                return Err(Difference {
                    deeds: [0, 1].map(deed),
                    is_less_defined: !new[offset].is_defined(),
                });
            }
            offset = start + size;
        }
        Ok(())
    }

    fn refines(&mut self, shape: &Shape, [old, new]: [&Datum; 2]) -> bool {
        if !shape.is_scalar() {
            let members = shape.members().into_iter().zip(old.members()).zip(new.members());
            return members.into_iter().all(|((shape, old), new)| self.refines(shape, [old, new]));
        }
        match (old.bits_and_mask(), new.bits_and_mask(), shape.precision()) {
            (None, ..) => true,
            (_, None, _) => false,
            (Some((old, 0)), Some((new, 0)), _) if shape.is_pointer() => {
                self.are_same_place([old as u64, new as u64])
            }
            (Some((old, 0)), Some((new, 0)), Some(precision)) if precision.read(old).is_nan() => {
                precision.read(new).is_nan()
            }
            (Some((old, free)), Some((new, new_free)), _) => ((old ^ new) | new_free) & !free == 0,
        }
    }

    /// Addresses themselves may differ, since a pass may add or remove objects.
    fn are_same_place(&mut self, addresses: [u64; 2]) -> bool {
        let objects = [0, 1].map(|side| self.runs[side].memory.object(addresses[side]));
        let regions = [0, 1].map(|side| self.runs[side].memory.region(addresses[side]));
        let [Some(old), Some(new)] = objects else {
            let is_gone = matches!(regions[0], Some(Region::Stack | Region::Heap)) && objects[0].is_none();
            return addresses[0] == addresses[1]
                || is_gone && regions[1].is_some()
                || regions == [Some(Region::Stack); 2];
        };
        let offsets = [addresses[0].wrapping_sub(old.base), addresses[1].wrapping_sub(new.base)];
        match (&old.origin, &new.origin) {
            (Origin::Stack(_), Origin::Stack(_)) => true,
            (Origin::Heap, Origin::Heap) => {
                if self.paired.insert([old.base, new.base]) {
                    self.pending.push([old, new]);
                }
                offsets[0] == offsets[1]
            }
            // The addresses of blocks.
            (Origin::Function(..), Origin::Function(..)) if !offsets.contains(&0) => true,
            _ if offsets[0] != offsets[1] => false,
            // A string may have another name in the other module.
            _ if old.state == State::Constant && old.cells == new.cells => true,
            (Origin::Argument(_), Origin::Argument(_)) => old.base == new.base,
            _ => old.name() == new.name(),
        }
    }
}

fn refines_byte(old: Cell, new: Cell) -> bool {
    old.mark == Mark::Poison
        || new.mark != Mark::Poison && ((old.bits ^ new.bits) | new.mask) & !old.mask == 0
}
