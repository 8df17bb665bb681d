//! The writer collects the printer's text, and on request the class of each piece of it.

use rustc_hash::FxHashMap;

use super::slots::{LocalNumbers, Slots};
use super::{Token, TokenClass};
use crate::ir::*;

/// Buffers are sized for lines of this many bytes.
pub(super) const TYPICAL_LINE_LENGTH: usize = 64;

pub(super) struct Writer<'a> {
    pub module: &'a Module,
    pub slots: &'a Slots,
    pub out: String,
    /// The numbers of the function that is being printed. They are empty under stable numbering.
    pub numbers: LocalNumbers,
    /// For each function that a `blockaddress` names, the printed name of each of its blocks.
    pub addressed: FxHashMap<Global, FxHashMap<Name, Name>>,
    /// Where in `out` each token starts. This is `None` where only text is wanted.
    starts: Option<Vec<(usize, TokenClass)>>,
    is_inside_token: bool,
    skips_noise: bool,
}

impl<'a> Writer<'a> {
    pub fn new(module: &'a Module, slots: &'a Slots) -> Self {
        Self {
            module,
            slots,
            out: String::new(),
            numbers: LocalNumbers::default(),
            addressed: FxHashMap::default(),
            starts: None,
            is_inside_token: false,
            skips_noise: false,
        }
    }

    pub fn tokens(mut self, write: impl FnOnce(&mut Self)) -> Vec<Token> {
        self.out.reserve(2 * TYPICAL_LINE_LENGTH);
        self.starts = Some(Vec::with_capacity(TYPICAL_LINE_LENGTH / 2));
        write(&mut self);
        let mut starts = self.starts.unwrap_or_default();
        starts.push((self.out.len(), TokenClass::Punctuation));
        let mut tokens: Vec<Token> = Vec::new();
        for &[(start, class), (end, _)] in starts.array_windows().filter(|[this, next]| this.0 < next.0) {
            let text = &self.out[start..end];
            match tokens.last_mut() {
                Some(last) if last.class == class => last.text += text,
                _ => tokens.push(Token { class, text: text.to_owned() }),
            }
        }
        tokens
    }

    pub fn without_noise(mut self, write: impl FnOnce(&mut Self)) -> String {
        self.out.reserve(2 * TYPICAL_LINE_LENGTH);
        self.skips_noise = true;
        write(&mut self);
        self.out
    }

    pub fn wants_tokens(&self) -> bool {
        self.starts.is_some()
    }

    /// Starts a token of `class`.
    #[inline]
    pub fn start(&mut self, class: TokenClass) {
        if let Some(starts) = &mut self.starts
            && !self.is_inside_token
        {
            starts.push((self.out.len(), class));
        }
    }

    /// Makes one token of all that `write` writes.
    #[inline]
    pub fn as_one(&mut self, class: TokenClass, write: impl FnOnce(&mut Self)) {
        self.start(class);
        let was_inside = std::mem::replace(&mut self.is_inside_token, true);
        write(self);
        self.is_inside_token = was_inside;
    }

    #[inline]
    pub fn noise(&mut self, write: impl FnOnce(&mut Self)) {
        if !self.skips_noise {
            self.as_one(TokenClass::Noise, write);
        }
    }

    /// Appends to the current token.
    #[inline]
    pub fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    #[inline]
    pub fn keyword(&mut self, text: &str) {
        self.start(TokenClass::Keyword);
        self.put(text);
    }

    #[inline]
    pub fn punctuation(&mut self, text: &str) {
        self.start(TokenClass::Punctuation);
        self.put(text);
    }

    #[inline]
    pub fn space(&mut self) {
        self.punctuation(" ");
    }

    /// Writes a space and a keyword.
    pub fn word(&mut self, text: &str) {
        self.space();
        self.keyword(text);
    }

    pub fn optional_word(&mut self, word: Option<impl Keyword>) {
        if let Some(word) = word {
            self.word(word.keyword());
        }
    }

    #[inline]
    pub fn word_if(&mut self, is_wanted: bool, text: &str) {
        if is_wanted {
            self.word(text);
        }
    }

    pub fn number(&mut self, number: impl itoa::Integer + TryInto<u16>) {
        // Most numbers are so short that copying their digits from a buffer takes longer than writing them.
        let Ok(short @ ..1000) = number.try_into() else {
            return self.out.push_str(itoa::Buffer::new().format(number));
        };
        let mut digit = |place: u16| self.out.push(char::from(b'0' + (short / place % 10) as u8));
        if short >= 100 {
            digit(100);
        }
        if short >= 10 {
            digit(10);
        }
        digit(1);
    }

    /// Writes text that the parser has made, and that therefore needs no escapes.
    pub fn verbatim(&mut self, text: Symbol) {
        self.out.push_str(&String::from_utf8_lossy(&self.module.symbols[text]));
    }

    pub fn quoted(&mut self, text: Symbol) {
        _ = write_quoted(&mut self.out, &self.module.symbols[text]);
    }

    #[inline]
    pub fn name(&mut self, sigil: &str, name: Name) {
        self.put(sigil);
        match name {
            Name::Text(text) => _ = self.module.symbols.write_name(&mut self.out, text),
            Name::Number(number) => self.number(number),
            Name::Void => {}
        }
    }

    pub fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.punctuation(", ");
            }
            write(self, item);
        }
    }

    /// Writes an address space, as in ` addrspace(1)`.
    pub fn address_space(&mut self, space: u32) {
        self.word("addrspace(");
        self.number(space);
        self.put(")");
    }

    /// Writes the address space of a function or callee, which is left out only where everything has the
    /// default.
    pub fn code_address_space(&mut self, space: u32) {
        if space != 0 || self.module.data_layout.program_address_space != 0 {
            self.address_space(space);
        }
    }
}
