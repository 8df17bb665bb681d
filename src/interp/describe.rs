//! Values, arguments and ends in words.

use super::arguments::{Argument, Input};
use super::machine::OUTPUT_LIMIT;
use super::memory::{MEMORY_LIMIT, Memory, Origin, Region};
use super::outcome::*;
use super::program::Program;
use super::shape::Shape;
use crate::ir::{Datum, Function, Module, sign_extend};
use crate::text::{instruction, operand};

/// Longer lists of members end in an ellipsis.
const MOST_MEMBERS: usize = 16;

/// "1,234,567".
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 input", "1,000 inputs".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "`%q = sdiv i32 %a, %b` in block %loop of @f".
fn place_of(module: &Module, site: Site) -> String {
    let f = module.function(site.function).expect("a site is in a function of its module");
    format!("`{}` in block {} of {}", instruction(f, site.inst), operand(f, f.block_of(site.inst)), f.label())
}

fn scalar(shape: &Shape, value: &Datum) -> String {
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

fn bracketed(shape: &Shape, members: impl Iterator<Item = String>) -> String {
    let members = members.collect::<Vec<_>>().join(", ");
    if matches!(shape, Shape::Vector(..)) { format!("<{members}>") } else { format!("{{{members}}}") }
}

/// A pointer is named by what it points to, if `target` knows.
fn value(shape: &Shape, datum: &Datum, target: &impl Fn(u64) -> Option<String>) -> String {
    if shape.is_scalar() {
        let named = datum.bits().filter(|_| shape.is_pointer()).and_then(|address| target(address as u64));
        return named.unwrap_or_else(|| scalar(shape, datum));
    }
    let members =
        shape.members().into_iter().zip(datum.members()).map(|(shape, it)| value(shape, it, target));
    let rest = (datum.members().len() > MOST_MEMBERS).then(|| "…".to_owned());
    bracketed(shape, members.take(MOST_MEMBERS).chain(rest))
}

fn address(name: &str, offset: i64) -> String {
    if offset == 0 { name.to_owned() } else { format!("{name}{offset:+}") }
}

impl Memory {
    pub(super) fn describe(&self, shape: &Shape, datum: &Datum) -> String {
        value(shape, datum, &|pointer| match self.object(pointer) {
            Some(object) => Some(address(object.name(), pointer.wrapping_sub(object.base) as i64)),
            None if self.region(pointer)? == Region::Stack => Some("a stack slot".into()),
            None => Some("a freed block".into()),
        })
    }
}

impl Sample {
    /// `f` is the function of its visit.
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
    /// "@work(3, %a)", with what it gave.
    pub fn describe_event(&self, event: &Event) -> String {
        let describe = |(shape, value): &(Shape, Datum)| self.memory.describe(shape, value);
        let arguments: Vec<String> = event.arguments.iter().map(describe).collect();
        let result = event.result.as_ref().map_or(String::new(), |result| format!(" → {}", describe(result)));
        format!("{}({}){result}", event.name, arguments.join(", "))
    }
}

impl Program {
    /// Words that follow the function's name: "returns 42". `module` is the one it was made from.
    pub fn describe_end(&self, outcome: &Outcome, module: &Module) -> String {
        let place = outcome.site.map(|site| place_of(module, site));
        let by_instruction =
            |what: &str| place.as_ref().map_or(what.to_owned(), |place| format!("{place} {what}"));
        match &outcome.end {
            End::Returned(_) if *self.result() == Shape::Void => "returns".into(),
            End::Returned(value) => format!("returns {}", outcome.memory.describe(self.result(), value)),
            End::Exited(status) => format!("exits with status {status}"),
            End::Aborted(what) => format!("stops: {}", by_instruction(what)),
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

    /// The value that it returns, or a word for any other end.
    pub fn describe_result(&self, outcome: &Outcome) -> String {
        match &outcome.end {
            End::Returned(_) if *self.result() == Shape::Void => "void".into(),
            End::Returned(value) => outcome.memory.describe(self.result(), value),
            End::Exited(status) => format!("exit {status}"),
            End::Aborted(_) => "aborted".into(),
            End::Undefined(_) => "undefined".into(),
            End::Unsupported(_) | End::OutOf(_) => "stopped".into(),
        }
    }

    /// Each argument as [`Self::read_argument`] reads it.
    pub fn spell_arguments(&self, input: &Input) -> Vec<String> {
        let typed = input.arguments.iter().zip(self.parameters()).zip(&self.pointees);
        typed
            .map(|((argument, it), pointee)| self.spell(argument, &it.shape, Some(pointee.element())))
            .collect()
    }

    /// "@f(%n = 3) with @flag = 1".
    pub(super) fn describe_input(&self, input: &Input) -> String {
        let named = self.parameter_names.iter().zip(self.spell_arguments(input));
        let arguments: Vec<String> = named.map(|(name, argument)| format!("{name} = {argument}")).collect();
        let call = format!("{}({})", self.name(), arguments.join(", "));
        match self.describe_globals(input) {
            globals if globals.is_empty() => call,
            globals => format!("{call} with {globals}"),
        }
    }

    /// The variables that `input` sets: "@flag = 1, @n = 3".
    pub fn describe_globals(&self, input: &Input) -> String {
        let set = self.variables.iter().filter(|variable| variable.is_used).filter_map(|variable| {
            let (shape, value) = input.value_of(variable)?;
            Some(format!("{} = {}", variable.name, scalar(shape, &value)))
        });
        set.collect::<Vec<_>>().join(", ")
    }

    /// An array says the type of its items unless that is `guessed`.
    fn spell(&self, argument: &Argument, shape: &Shape, guessed: Option<Shape>) -> String {
        match argument {
            Argument::Scalar(datum) => value(shape, datum, &|_| None),
            Argument::SameAs(earlier) => self.parameter_names[*earlier].to_string(),
            Argument::Members(members) => bracketed(
                shape,
                members.iter().zip(shape.members()).map(|(it, shape)| self.spell(it, shape, None)),
            ),
            Argument::Array(Shape::Int(8), items) if let Some(text) = as_text(items) => format!("\"{text}\""),
            Argument::Array(element, items) => {
                let ty = match element {
                    _ if guessed.as_ref() == Some(element) => String::new(),
                    Shape::Float(32) => "float ".into(),
                    Shape::Float(_) => "double ".into(),
                    Shape::Pointer(_) => "ptr ".into(),
                    _ => format!("i{} ", element.width()),
                };
                format!("{ty}[{}]", self.spell_items(element, items))
            }
        }
    }

    fn spell_items(&self, element: &Shape, items: &[Argument]) -> String {
        let spell = |item| self.spell(item, element, None);
        let rises =
            |pair: &[Argument]| pair[0].bits().is_some_and(|it| Some(it.wrapping_add(1)) == pair[1].bits());
        match items {
            [first, _, _, _, ..] if first.bits().is_some() && items.iter().all(|item| item == first) => {
                format!("{}; {}", spell(first), items.len())
            }
            [first, _, _, .., last]
                if matches!(element, Shape::Int(16..))
                    && items.windows(2).all(rises)
                    && last.bits() < Some(1 << 15) =>
            {
                format!("{}..{}", spell(first), spell(last))
            }
            _ => items.iter().map(spell).collect::<Vec<_>>().join(", "),
        }
    }
}

fn as_text(items: &[Argument]) -> Option<String> {
    let (last, characters) = items.split_last()?;
    let plain = |item: &Argument| {
        u8::try_from(item.bits()?).ok().filter(|it| matches!(it, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~'))
    };
    characters
        .iter()
        .map(|item| plain(item).map(char::from))
        .collect::<Option<String>>()
        .filter(|_| *last == Argument::NULL)
}
