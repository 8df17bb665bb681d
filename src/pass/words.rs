//! Helps passes write sentences about the program at hand.

use std::fmt::{self, Display};

use crate::ir::{Function, Global, Module, Value};
pub use crate::text::{instruction as spelt, operand as name};

/// Longer lists end in "and N more".
const MAX_LISTED: usize = 4;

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
