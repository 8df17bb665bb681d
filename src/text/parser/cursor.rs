//! Moves through the tokens, and reports what was expected in place of a wrong one.

use std::ops::Range;
use std::str::FromStr;

use logos::Lexer;

use super::{Lexeme, MAX_NESTING, MAX_PROBLEMS, Parse, Parser, Span};
use crate::ir::{Keyword, Name, Sort, Symbol, Type};
use crate::text::lexer::unescape;
use crate::text::scanner::{common_token, lexer_at, skip_spaces, token_from};
use crate::text::{Diagnostic, type_name};

/// The highest number of an unnamed value. It leaves room for the values that passes add.
pub(super) const MAX_NUMBER: u32 = u32::MAX / 2;

impl<'s> Parser<'s> {
    /// Consumes the current token, and returns its text.
    #[inline]
    pub(super) fn advance(&mut self) -> &'s str {
        let consumed = self.text;
        self.read_token();
        consumed
    }

    #[inline(never)]
    fn read_token(&mut self) {
        self.previous = self.token;
        self.previous_span = self.span;
        let start = skip_spaces(self.readable.as_bytes(), self.span.end as usize);
        match common_token(self.readable.as_bytes(), start) {
            Some((token, end)) => self.set_token((token, start..end)),
            None => self.read_rare_token(start),
        }
    }

    #[inline(never)]
    fn read_rare_token(&mut self, start: usize) {
        self.set_token(token_from(self.readable, start));
    }

    #[inline(always)]
    fn set_token(&mut self, (token, range): (Lexeme, Range<usize>)) {
        self.token = token;
        self.span = Span { start: range.start as u32, end: range.end as u32 };
        self.text = self.readable.get(range).unwrap_or_default();
    }

    /// Makes the token at `span` the current one again.
    pub(super) fn go_back_to(&mut self, span: Span) {
        self.span = Span { start: span.start, end: span.start };
        self.advance();
    }

    /// Returns a lexer for the tokens after the current one.
    pub(super) fn ahead(&self) -> Lexer<'s, Lexeme> {
        lexer_at(self.readable, self.span.end as usize)
    }

    /// Returns the token after the current one.
    pub(super) fn peek(&self) -> Option<Lexeme> {
        self.ahead().next()?.ok()
    }

    /// Returns the span from `start` to the end of the last consumed token.
    pub(super) fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.previous_span.end }
    }

    /// Consumes `token` if it is next, and returns whether it was.
    pub(super) fn eat(&mut self, token: Lexeme) -> bool {
        let is_next = self.token == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.text == word && self.eat(Lexeme::Word)
    }

    pub(super) fn eat_keyword<K: Keyword>(&mut self) -> Option<K> {
        if self.token != Lexeme::Word {
            return None;
        }
        let keyword = K::from_keyword(self.text)?;
        self.advance();
        Some(keyword)
    }

    /// Consumes a comma, and tells whether something other than an attachment follows it.
    pub(super) fn more_operands(&mut self) -> bool {
        self.eat(Lexeme::Comma) && self.token != Lexeme::MetadataName
    }

    #[inline]
    pub(super) fn expect(&mut self, token: Lexeme) -> Parse<&'s str> {
        if self.token == token { Ok(self.advance()) } else { Err(self.expected(token.description())) }
    }

    pub(super) fn comma(&mut self) -> Parse<()> {
        self.expect(Lexeme::Comma).map(drop)
    }

    #[inline]
    pub(super) fn expect_word(&mut self, word: &str) -> Parse<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    #[cold]
    fn expected_word(&self, word: &str) -> Box<Diagnostic> {
        self.expected(&format!("`{word}`"))
    }

    pub(super) fn keyword<K: Keyword>(&mut self, what: &str) -> Parse<K> {
        self.eat_keyword().ok_or_else(|| self.expected_among(what, keywords_of::<K>()))
    }

    pub(super) fn number<N: FromStr + TryFrom<u32>>(&mut self) -> Parse<N> {
        let text = self.expect(Lexeme::Integer)?;
        if let Some(Ok(number)) = short_number(text.as_bytes()).map(N::try_from) {
            return Ok(number);
        }
        let number = match text.strip_prefix("u0x").map(|digits| u64::from_str_radix(digits, 16)) {
            Some(Ok(number)) => number.to_string().parse(),
            _ => text.parse(),
        };
        number.map_err(|_| self.error(self.previous_span, "this number is out of range here"))
    }

    pub(super) fn string(&mut self) -> Parse<Symbol> {
        let text = self.expect(Lexeme::String)?;
        Ok(self.module.symbols.intern(unescape(text)))
    }

    /// Consumes a label, or a token with a sigil.
    #[inline]
    pub(super) fn name(&mut self, token: Lexeme) -> Parse<Name> {
        let text = self.expect(token)?;
        let bytes = text.as_bytes();
        match short_number(if token == Lexeme::Label { &bytes[..bytes.len() - 1] } else { &bytes[1..] }) {
            Some(number) => Ok(Name::Number(number)),
            None => self.other_name(token, text),
        }
    }

    fn other_name(&mut self, token: Lexeme, text: &str) -> Parse<Name> {
        let text = if token == Lexeme::Label { &text[..text.len() - 1] } else { &text[1..] };
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = text.parse().ok().filter(|&number| number <= MAX_NUMBER);
            return number
                .map(Name::Number)
                .ok_or_else(|| self.error(self.previous_span, "this number is too large"));
        }
        Ok(Name::Text(match text {
            // LLVM treats an empty name as no name, so the value gets the next number.
            "\"\"" if token == Lexeme::Global => return Ok(Name::Number(self.globals.next_number)),
            "\"\"" => return Ok(Name::Number(self.locals.next_number)),
            _ if text.starts_with('"') => self.module.symbols.intern(unescape(text)),
            _ => self.module.symbols.intern(text),
        }))
    }

    pub(super) fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.expect(Lexeme::OpenParen)?;
        let result = inside(self)?;
        self.expect(Lexeme::CloseParen)?;
        Ok(result)
    }

    /// Parses items with commas between them, up to and including `close`.
    pub(super) fn each(&mut self, close: Lexeme, mut item: impl FnMut(&mut Self) -> Parse<()>) -> Parse<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(Lexeme::Comma) {
                return Err(self.expected(&format!("`,` or {}", close.description())));
            }
        }
    }

    pub(super) fn list<T>(
        &mut self,
        close: Lexeme,
        mut item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut items = Vec::new();
        self.each(close, |parser| {
            items.push(item(parser)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// Bounds the depth of nesting. Every recursion of the parser goes through here.
    pub(super) fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.error(self.span, format!("this is nested more than {MAX_NESTING} levels deep")));
        }
        self.nesting += 1;
        let result = inside(self);
        self.nesting -= 1;
        result
    }

    #[cold]
    pub(super) fn error(&self, span: Span, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(self.source, span.range(), message))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Box<Diagnostic> {
        let found = match (self.token, self.text.chars().next()) {
            (Lexeme::Stray, Some('"')) => return self.error(self.span, "this string has no closing quote"),
            (Lexeme::Stray, _) if self.text.starts_with("/*") => {
                return self.error(self.span, "this comment has no `*/`");
            }
            (Lexeme::Stray, Some(stray)) if !stray.is_ascii_graphic() => {
                format!("the character U+{:04X}", u32::from(stray))
            }
            (Lexeme::End, _) if self.readable.len() < self.source.len() => "the end of the line".into(),
            (Lexeme::End, _) => self.token.description().to_owned(),
            _ => format!("`{}`", self.excerpt(self.span)),
        };
        // What is missing at the end of a line is reported there, and not on the line after it.
        let is_cut_short = self.token == Lexeme::End
            || self.starts_line() && matches!(self.previous, Lexeme::Comma | Lexeme::Equals);
        let span = if is_cut_short { self.previous_span } else { self.span };
        self.error(span, format!("expected {what}, but found {found}"))
    }

    #[cold]
    pub(super) fn expected_among<'k>(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Box<Diagnostic> {
        Box::new(self.expected(what).suggesting(self.text, known))
    }

    pub(super) fn starts_line(&self) -> bool {
        self.source[self.previous_span.end as usize..self.span.start as usize].contains('\n')
    }

    /// Reports each of `uses`, which name a `what` that nothing defines, with the nearest of `defined`.
    #[cold]
    pub(super) fn report_undefined(&mut self, what: &str, mut uses: Vec<Span>, defined: &[String]) {
        uses.order();
        for span in uses.into_iter().take(MAX_PROBLEMS.saturating_sub(self.problems.len())) {
            let problem = self.error(span, format!("there is no {what} named `{}`", self.excerpt(span)));
            self.problems
                .push(problem.suggesting(&self.source[span.range()], defined.iter().map(String::as_str)));
        }
    }

    /// Returns the start of some source text, short enough for a message.
    pub(super) fn excerpt(&self, span: Span) -> String {
        let text = &self.source[span.range()];
        let shown: String = text.chars().take_while(|c| !c.is_control()).take(80).collect();
        if shown.len() < text.len() { shown + "…" } else { shown }
    }

    pub(super) fn spell(&self, sigil: char, name: Name) -> String {
        format!("{sigil}{}", self.module.symbols.spell(name))
    }

    pub(super) fn spell_type(&self, ty: Type) -> String {
        type_name(&self.module, ty)
    }
}

/// Reads one to nine digits, which cannot exceed [`MAX_NUMBER`].
#[inline]
fn short_number(digits: &[u8]) -> Option<u32> {
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    let mut number = 0;
    for &digit in digits {
        number = 10 * number + char::from(digit).to_digit(10)?;
    }
    Some(number)
}

pub(super) fn keywords_of<K: Keyword>() -> impl Iterator<Item = &'static str> {
    K::ALL.iter().map(|keyword| keyword.keyword())
}
