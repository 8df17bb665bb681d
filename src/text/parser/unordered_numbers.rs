//! Reads a function whose value numbers do not rise, as happens after an edit by hand.
//!
//! In LLVM, whatever has no name takes the next number. Once lines have moved, counting could give a number
//! to the wrong thing. So the function is read again, with each written number as a name. Only the entry
//! block is still counted, and another block may have its number in the comment that old versions of LLVM
//! print.

use logos::Logos;
use rustc_hash::FxHashSet;

use super::cursor::MAX_NUMBER;
use super::{Lexeme, Parser};

pub(super) const NOTE: &str = "Numbers such as `%3` do not rise in a function, and were read as names.";
pub(super) const HELP: &str = "the numbers in this function do not rise, so a block or a result has only a number that is written before it";

pub(super) struct UnorderedNumbers {
    /// The numbers that a label or a result has.
    defined: FxHashSet<u32>,
    /// No line mentions this number or a higher one.
    first_unmentioned: u32,
    next_spare: u32,
}

impl UnorderedNumbers {
    /// Scans a body for its numbers. `text` starts with the body's `{`. The arguments have the numbers below
    /// `after_arguments`.
    pub fn of_body(text: &str, after_arguments: u32) -> Self {
        let mut defined = FxHashSet::default();
        let mut highest = after_arguments;
        let mut depth = 0;
        let mut last_local = None;
        for (token, span) in Lexeme::lexer(text).spanned() {
            let number = text.get(span).and_then(|text| text.trim_matches(['%', ':']).parse::<u32>().ok());
            let number =
                number.filter(|&it| it <= MAX_NUMBER && matches!(token, Ok(Lexeme::Local | Lexeme::Label)));
            highest = highest.max(number.unwrap_or(0));
            match token {
                Ok(Lexeme::Label) => defined.extend(number),
                Ok(Lexeme::Equals) => defined.extend(last_local),
                Ok(Lexeme::OpenBrace) => depth += 1,
                Ok(Lexeme::CloseBrace) if depth == 1 => break,
                Ok(Lexeme::CloseBrace) => depth -= 1,
                _ => {}
            }
            last_local = number;
        }
        Self { defined, first_unmentioned: highest + 1, next_spare: highest + 1 }
    }

    /// Picks the number for an unnamed value or block. That is `claimed` if nothing else has it, or else one
    /// that no line mentions.
    pub fn take(&mut self, claimed: Option<u32>) -> u32 {
        let is_free = |number: &u32| *number < self.first_unmentioned && !self.defined.contains(number);
        if let Some(number) = claimed.filter(is_free) {
            return number;
        }
        let spare = self.next_spare;
        self.next_spare += 1;
        spare
    }
}

impl Parser<'_> {
    /// Returns the number in a comment `; <label>:7` just before the current token.
    pub(super) fn label_in_comment(&self) -> Option<u32> {
        let between = &self.source[self.previous_span.end as usize..self.span.start as usize];
        let (_, label) = between.rsplit_once("; <label>:")?;
        label.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }
}
