//! Describes values, events and the ends of runs in words.

use super::end::{End, Resource, Site};
use super::machine::OUTPUT_LIMIT;
use super::memory::{MEMORY_LIMIT, Memory, Origin};
use super::outcome::{CallEffects, Event, EventKind, Outcome, Sample, Stored};
use super::program::Program;
use super::shape::Shape;
use crate::ir::{Datum, Function, Module, sign_extend};
use crate::text::{instruction, operand};

/// Longer lists of members end in an ellipsis.
const MAX_MEMBERS: usize = 16;
/// A list of calls, stores or buffers is cut to this many items, and the rest are only counted.
const MAX_LISTED: usize = 6;

/// Writes a number with its digits in groups, as in "1,234,567".
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Writes a count with its noun, as in "1 input" or "1,000 inputs".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Describes an instruction and its location, as in "`%q = sdiv i32 %a, %b` in block %loop of @f".
fn describe_site(module: &Module, site: Site) -> String {
    let f = module.function(site.function).expect("a site is in a function of its module");
    format!("`{}` in block {} of {}", instruction(f, site.inst), operand(f, f.block_of(site.inst)), f.label())
}

pub(super) fn shortened(mut items: Vec<String>, noun: &str) -> Vec<String> {
    if items.len() > MAX_LISTED {
        let rest = items.drain(MAX_LISTED - 1..).len();
        items.push(format!("and {}", counted(rest as u64, &format!("more {noun}"))));
    }
    items
}

pub(super) fn scalar(shape: &Shape, value: &Datum) -> String {
    match (shape, value.bits()) {
        (_, None) => if *value == Datum::Poison { "poison" } else { "undef" }.into(),
        (Shape::Int(1), Some(bits)) => (bits == 1).to_string(),
        (Shape::Int(width), Some(bits)) => sign_extend(bits, *width).to_string(),
        (Shape::Float(32), Some(bits)) => format!("{:?}", f32::from_bits(bits as u32)),
        (Shape::Float(64), Some(bits)) => format!("{:?}", f64::from_bits(bits as u64)),
        (Shape::Pointer(_), Some(0)) => "null".into(),
        (_, Some(bits)) => format!("{bits:#x}"),
    }
}

pub(super) fn bracketed(shape: &Shape, members: impl Iterator<Item = String>) -> String {
    let members = members.collect::<Vec<_>>().join(", ");
    if matches!(shape, Shape::Vector(..)) { format!("<{members}>") } else { format!("{{{members}}}") }
}

/// Describes a value. A pointer is named by what it points to, if `target` knows.
fn value(shape: &Shape, datum: &Datum, target: &impl Fn(u64) -> Option<String>) -> String {
    if shape.is_scalar() {
        let named = datum.bits().filter(|_| shape.is_pointer()).and_then(|address| target(address as u64));
        return named.unwrap_or_else(|| scalar(shape, datum));
    }
    let members =
        shape.members().into_iter().zip(datum.members()).map(|(shape, it)| value(shape, it, target));
    let rest = (datum.members().len() > MAX_MEMBERS).then(|| "…".to_owned());
    bracketed(shape, members.take(MAX_MEMBERS).chain(rest))
}

pub(super) fn address(name: &str, offset: i64) -> String {
    if offset == 0 { name.to_owned() } else { format!("{name}{offset:+}") }
}

/// Writes a dereferenced pointer, as in "*%p" or "*(%p+4)".
pub(super) fn dereferenced(name: &str, offset: i64) -> String {
    if offset == 0 { format!("*{name}") } else { format!("*({})", address(name, offset)) }
}

fn target_of_store(object: &Origin, offset: i64) -> String {
    match (object, offset) {
        (Origin::Global(name), 0) => name.to_string(),
        (Origin::Global(name) | Origin::Argument(name), _) => dereferenced(name, offset),
        (_, 0) => object.name().into(),
        _ => format!("offset {offset} of {}", object.name()),
    }
}

impl Memory {
    pub(super) fn describe(&self, shape: &Shape, datum: &Datum) -> String {
        value(shape, datum, &|pointer| {
            let object = self.object(pointer).cloned().or_else(|| self.placeholder_for_freed(pointer))?;
            Some(address(object.name(), object.offset_of(pointer)))
        })
    }

    /// Describes a call, as in "@work(3, %a)".
    pub(super) fn describe_call(&self, event: &Event) -> String {
        self.call(&event.name, &event.arguments)
    }

    fn call(&self, name: &str, arguments: &[(Shape, Datum)]) -> String {
        let arguments: Vec<String> =
            arguments.iter().map(|(shape, value)| self.describe(shape, value)).collect();
        format!("{name}({})", arguments.join(", "))
    }

    /// Describes a call with what it did, as in "@work(3) → 7, setting @g to 1".
    pub(super) fn describe_event(&self, event: &Event) -> String {
        let CallEffects { callback, callback_arguments, stores, result, has_thrown } = &event.reply;
        match (event.kind, &event.arguments[..]) {
            (EventKind::Return, [(shape, result)]) => {
                return format!("{} returns {}", event.name, self.describe(shape, result));
            }
            (EventKind::Return, _) => return format!("{} returns", event.name),
            (EventKind::Unwind, _) => return format!("{} throws", event.name),
            _ => {}
        }
        let store = |Stored { object, offset, shape, value }: &Stored| {
            format!("setting {} to {}", target_of_store(object, *offset), self.describe(shape, value))
        };
        let mut actions = Vec::from_iter(
            callback.as_ref().map(|name| format!("calling {}", self.call(name, callback_arguments))),
        );
        actions.extend(shortened(stores.iter().map(store).collect(), "store"));
        if *has_thrown {
            actions.push("throwing".to_owned());
        }
        let mut text = self.describe_call(event);
        text.extend(result.as_ref().map(|(shape, result)| format!(" → {}", self.describe(shape, result))));
        if actions.is_empty() { text } else { format!("{text} {}", actions.join(", ")) }
    }
}

impl Sample {
    /// Describes the sampled value. `f` must be the function of its visit.
    pub fn describe(&self, f: Function) -> String {
        let slot_name = |site: Site| Some(operand(f.module.function(site.function)?, site.inst).to_string());
        let target = |_| {
            let (origin, offset) = self.target.as_ref()?;
            let name = match origin {
                Origin::Global(name) | Origin::Function(name, _) | Origin::Argument(name) => name.to_string(),
                Origin::Stack(site) => site.and_then(slot_name)?,
                Origin::Heap => "heap".into(),
            };
            Some(format!("→ {}", address(&name, *offset)))
        };
        Shape::of(f.module, f.type_of(self.value))
            .map_or("?".into(), |shape| value(&shape, &self.datum, &target))
    }
}

impl Outcome {
    pub fn describe_event(&self, event: &Event) -> String {
        self.memory.describe_event(event)
    }
}

impl Program {
    /// Describes how a run ended, in words that follow the function's name, such as "returns 42". `module`
    /// must be the one that the program was made from.
    pub fn describe_end(&self, outcome: &Outcome, module: &Module) -> String {
        let place = outcome.site.map(|site| describe_site(module, site));
        let by_instruction =
            |what: &str| place.as_ref().map_or(what.to_owned(), |place| format!("{place} {what}"));
        match &outcome.end {
            End::Returned(_) if *self.result() == Shape::Void => "returns".into(),
            End::Returned(value) => format!("returns {}", outcome.memory.describe(self.result(), value)),
            End::Exited(status) => format!("exits with status {status}"),
            End::Aborted(what) => format!("stops: {}", by_instruction(what)),
            End::Threw => "lets an exception out".into(),
            // The fault may lie with the values that stand in for what is only declared.
            End::Undefined(what) if !outcome.made_up.is_empty() => {
                let names =
                    shortened(outcome.made_up.iter().map(ToString::to_string).collect(), "name").join(", ");
                format!(
                    "cannot go on with the values that were made up for {names}: {}",
                    by_instruction(what)
                )
            }
            End::Undefined(what) => format!("has undefined behavior: {}", by_instruction(what)),
            End::Unsupported(what) => format!("cannot be run: {}", by_instruction(what)),
            End::OutOf(resource) => {
                let what = match resource {
                    Resource::Fuel => {
                        format!("is still running after {}", counted(outcome.fuel_used, "instruction"))
                    }
                    Resource::Stack => "nests its calls too deeply".into(),
                    Resource::Memory => format!("needs more than {} MiB of memory", MEMORY_LIMIT >> 20),
                    Resource::Addresses => "makes more objects than its pointers can tell apart".into(),
                    Resource::Output => {
                        format!("makes more than {} MiB of output and events", OUTPUT_LIMIT >> 20)
                    }
                };
                place.map_or(what.clone(), |place| format!("{what}, at {place}"))
            }
        }
    }

    /// Returns the value that the run returned, or a word for any other end.
    pub fn describe_result(&self, outcome: &Outcome) -> String {
        match &outcome.end {
            End::Returned(_) if *self.result() == Shape::Void => "void".into(),
            End::Returned(value) => outcome.memory.describe(self.result(), value),
            End::Exited(status) => format!("exit {status}"),
            End::Aborted(_) => "aborted".into(),
            End::Threw => "threw".into(),
            End::Undefined(_) if outcome.made_up.is_empty() => "undefined".into(),
            End::Undefined(_) | End::Unsupported(_) | End::OutOf(_) => "stopped".into(),
        }
    }
}
