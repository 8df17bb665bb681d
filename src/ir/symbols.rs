//! Strings and names. LLVM's strings are bytes, and need not be UTF-8.

use std::borrow::{Borrow, Cow};
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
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
pub struct Symbols(Pool<Symbol, Text>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Text {
    /// As a name, this needs no quotes. Names are printed far more often than they are made.
    Bare(Box<str>),
    Other(Box<[u8]>),
}

impl Text {
    fn new(bytes: &[u8]) -> Self {
        let is_bare = bytes.first().is_some_and(|first| !first.is_ascii_digit())
            && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'.' | b'_'));
        match is_bare.then(|| str::from_utf8(bytes)) {
            Some(Ok(text)) => Self::Bare(text.into()),
            _ => Self::Other(bytes.into()),
        }
    }
}

impl Borrow<[u8]> for Text {
    fn borrow(&self) -> &[u8] {
        match self {
            Self::Bare(text) => text.as_bytes(),
            Self::Other(bytes) => bytes,
        }
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        <[u8]>::hash(self.borrow(), state);
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self(Pool::seeded([]))
    }
}

impl Symbols {
    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        let bytes = text.as_ref();
        self.find(bytes).unwrap_or_else(|| self.0.intern(Text::new(bytes)))
    }

    pub fn find(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.0.find(text.as_ref())
    }

    /// Returns the text of `name`, for deriving another name from it. The text is empty for an unnamed value.
    pub fn text_of(&self, name: Name) -> Cow<'_, str> {
        if let Name::Text(symbol) = name { String::from_utf8_lossy(&self[symbol]) } else { "".into() }
    }

    pub fn write_name(&self, out: &mut impl Write, name: Symbol) -> fmt::Result {
        match &self.0[name] {
            Text::Bare(text) => out.write_str(text),
            Text::Other(bytes) => write_quoted(out, bytes),
        }
    }

    /// Spells `name` as it stands after its `%` or `@`, with quotes where they are needed.
    pub fn spell(&self, name: Name) -> impl fmt::Display {
        fmt::from_fn(move |out| match name {
            Name::Text(symbol) => self.write_name(out, symbol),
            Name::Number(number) => out.write_str(itoa::Buffer::new().format(number)),
            Name::Void => Ok(()),
        })
    }
}

impl Index<Symbol> for Symbols {
    type Output = [u8];

    fn index(&self, symbol: Symbol) -> &[u8] {
        self.0[symbol].borrow()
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
