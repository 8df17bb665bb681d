//! Helps passes write sentences about the program at hand. What is named through these can be shown in either notation.

use std::fmt::{self, Display};

use crate::analysis::{Factor, Polynomial};
use crate::ir::{Block, Function, Global, Inst, MetadataKind, Module, Name, Value};
use crate::text;
use crate::trace::Reference;

/// Longer lists end in "and N more".
const MAX_LISTED: usize = 4;

/// Names a value, a block or a constant, as in "%x".
pub fn name(f: Function, value: impl Into<Value>) -> impl Display {
    let value = value.into();
    fmt::from_fn(move |out| match value.is_local() {
        true => Reference::Local(f.global).around(text::operand(f, value)).fmt(out),
        false => text::operand(f, value).fmt(out),
    })
}

/// Writes a polynomial with the names of its values, and "#" for the number of the iteration.
pub fn spell_polynomial(f: Function, polynomial: &Polynomial) -> String {
    polynomial.spell(|factor| match factor {
        Factor::Value(value) => name(f, value).to_string(),
        Factor::Iteration => "#".into(),
    })
}

/// Names a value that a later step will make.
pub fn future_name(f: Function, name: Name) -> String {
    Reference::Local(f.global).around(format_args!("%{}", f.module.symbols.spell(name))).to_string()
}

/// Quotes an instruction.
pub fn spelt(f: Function, inst: Inst) -> impl Display {
    Reference::Instruction(f.global, inst).around(text::instruction(f, inst))
}

/// Says where a loop is, to follow "the loop at": at its header, and at its line of the source if that is known.
pub fn loop_place(f: Function, header: Block) -> String {
    let module = f.module;
    let start_line = |latch: Block| {
        let hints = f[f.terminator(latch)].metadata.get(MetadataKind::LOOP)?;
        let mut items = module.metadata.items(hints).iter().flatten();
        module.int_field(*items.find(|&&item| module.is_node_of(item, "DILocation"))?, "line")
    };
    // The latch of an inner loop may leave it straight for this header, so the lines must agree.
    let lines = f.predecessors(header).filter(|_| f.has_block(header)).filter_map(start_line);
    match crate::analysis::unanimous(lines).filter(|&line| line > 0) {
        None => name(f, header).to_string(),
        // A copy has the line of its original, so only its header tells them apart.
        Some(line) if f.identity(header).is_some_and(|it| it.origin.is_some()) => {
            format!("{} (line {line})", name(f, header))
        }
        Some(line) => Reference::Loop(line as u32)
            .around(format_args!("{} (line {line})", text::operand(f, header)))
            .to_string(),
    }
}

/// Spells a global, as in "@f".
pub fn global(module: &Module, global: Global) -> impl Display {
    fmt::from_fn(move |out| write!(out, "@{}", module.symbols.spell(module[global].name)))
}

/// Lists values, as in "%a", "%a and %b" or "%a, %b and %c".
pub fn names(f: Function, values: impl IntoIterator<Item = impl Into<Value>>) -> String {
    list(values.into_iter().map(|value| name(f, value).to_string()))
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MAX_LISTED {
        let rest = items.drain(MAX_LISTED - 1..).count();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        None => "nothing".into(),
        Some(only) if items.is_empty() => only,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}

/// Returns `one` or `many`, to agree with `count`.
pub fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// Counts a noun, as in "1 block" or "3 blocks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", agree(count, "", "s"))
}
