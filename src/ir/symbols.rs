//! Strings and names. LLVM's strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::ops::Index;

use cranelift_entity::entity_impl;

use super::pool::Pool;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);
entity_impl!(Symbol, "symbol");

/// What a value, block, global or struct type is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Text(Symbol),
    /// LLVM calls this unnamed. The number is the one in the source, or a higher one for what a pass adds. It
    /// never changes, so that the reader can follow it from step to step; only the printer renumbers.
    Number(u32),
    /// An instruction without a result.
    Void,
}

#[derive(Clone, Debug)]
pub struct Symbols(Pool<Symbol, Box<[u8]>>);

impl Default for Symbols {
    fn default() -> Self {
        Self(Pool::seeded([]))
    }
}

impl Symbols {
    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        let bytes = text.as_ref();
        self.find(bytes).unwrap_or_else(|| self.0.intern(bytes.into()))
    }

    pub fn find(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.0.find(text.as_ref())
    }

    /// Returns the text of `name`, for deriving another name from it. The text is empty for an unnamed value.
    pub fn text_of(&self, name: Name) -> Cow<'_, str> {
        if let Name::Text(symbol) = name { String::from_utf8_lossy(&self[symbol]) } else { "".into() }
    }

    /// Spells `name` as it stands after its `%` or `@`, with quotes where they are needed.
    pub fn spell(&self, name: Name) -> impl fmt::Display {
        fmt::from_fn(move |out| match name {
            Name::Text(symbol) => write_name(out, &self[symbol]),
            Name::Number(number) => write!(out, "{number}"),
            Name::Void => Ok(()),
        })
    }
}

impl Index<Symbol> for Symbols {
    type Output = [u8];

    fn index(&self, symbol: Symbol) -> &[u8] {
        &self.0[symbol]
    }
}

pub fn write_name(out: &mut impl Write, name: &[u8]) -> fmt::Result {
    let is_bare = name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'.' | b'_'));
    match str::from_utf8(name) {
        Ok(text) if is_bare => out.write_str(text),
        _ => write_quoted(out, name),
    }
}

pub fn write_quoted(out: &mut impl Write, bytes: &[u8]) -> fmt::Result {
    out.write_char('"')?;
    for &byte in bytes {
        match byte {
            b'\\' => out.write_str("\\\\")?,
            b' '..=b'~' if byte != b'"' => out.write_char(byte.into())?,
            _ => write!(out, "\\{byte:02X}")?,
        }
    }
    out.write_char('"')
}
