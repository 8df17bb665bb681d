//! References to the program within a sentence, by which the sentence can be shown in either notation.
//!
//! A pass writes a sentence once, with LLVM's names. Each name stands between marks that say what it refers to.
//! LLVM's spelling escapes every character outside ASCII, so no name holds a mark.

use std::fmt::{self, Display};

use crate::ir::{Global, Inst};

const START: char = '\u{e000}';
const MIDDLE: char = '\u{e001}';
const END: char = '\u{e002}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// The text is the name of a value or a block of this function. No name is used twice in a run.
    Local(Global),
    /// The text is this instruction, as it was when the sentence was written.
    Instruction(Global, Inst),
    /// The text names the header of a loop that starts at this line of the source.
    Loop(u32),
}

impl Reference {
    /// Wraps `text`, which is what LLVM calls the thing.
    pub fn around(self, text: impl Display) -> impl Display {
        fmt::from_fn(move |out| match self {
            Self::Local(function) => write!(out, "{START}v{}{MIDDLE}{text}{END}", function.as_u32()),
            Self::Instruction(function, inst) => {
                write!(out, "{START}i{} {}{MIDDLE}{text}{END}", function.as_u32(), inst.as_u32())
            }
            Self::Loop(line) => write!(out, "{START}l{line}{MIDDLE}{text}{END}"),
        })
    }

    fn parse(code: &str) -> Option<Self> {
        let (kind, numbers) = code.split_at_checked(1)?;
        let mut numbers = numbers.split(' ').map(|number| number.parse::<u32>().ok());
        let first = numbers.next()??;
        match kind {
            "v" => Some(Self::Local(Global::from_u32(first))),
            "i" => Some(Self::Instruction(Global::from_u32(first), Inst::from_u32(numbers.next()??))),
            "l" => Some(Self::Loop(first)),
            _ => None,
        }
    }
}

/// Splits a sentence into plain pieces and references, each with its text.
pub fn pieces(sentence: &str) -> impl Iterator<Item = (Option<Reference>, &str)> {
    sentence.split([START, END]).map(|piece| match piece.split_once(MIDDLE) {
        Some((code, text)) => (Reference::parse(code), text),
        None => (None, piece),
    })
}

/// Gives a sentence in LLVM's notation, which is its text without the marks.
pub fn without_references(sentence: &str) -> String {
    pieces(sentence).map(|(_, text)| text).collect()
}

/// Makes a stranger's words fit to stand in a sentence, where a mark would forge a reference.
pub fn as_plain_text(text: &str) -> String {
    let plain = |character: char| match character {
        START | MIDDLE | END => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => ' ',
        _ => character,
    };
    text.chars().map(plain).collect()
}
