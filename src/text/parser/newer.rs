//! Rewrites the attributes of LLVM 23 as LLVM 22 spells them. Those that it cannot spell are only guarantees
//! or hints, so a program means the same without them.

use super::attributes::Attributes;
use super::{Lexeme, Parse, Parser};
use crate::ir::Attribute;

const DENORMAL_MODES: [(&str, &str); 4] = [
    ("ieee", "ieee"),
    ("preservesign", "preserve-sign"),
    ("positivezero", "positive-zero"),
    ("dynamic", "dynamic"),
];

impl Parser<'_> {
    pub(super) fn note_newer_syntax(&mut self) {
        self.note("Syntax of LLVM 23 was rewritten for LLVM 22.");
    }

    /// Parses an attribute that is new in LLVM 23, and returns whether one was next.
    pub(super) fn newer_attribute(&mut self, attributes: &mut Attributes) -> Parse<bool> {
        let note = match self.text {
            "nooutline" => {
                self.advance();
                attributes.push(self.string_pair("nooutline", ""));
                self.note_newer_syntax();
                return Ok(true);
            }
            "denormal_fpenv" => {
                self.advance();
                self.denormal_modes(attributes)?;
                self.note_newer_syntax();
                return Ok(true);
            }
            "flatten" => "LLVM 23's `flatten` was dropped.",
            "noipa" => "LLVM 23's `noipa` was dropped.",
            "prefalign" => "LLVM 23's `prefalign` was dropped.",
            // Without its size, the attribute would guarantee more than it does.
            "dead_on_return" if self.peek() == Some(Lexeme::OpenParen) => {
                "LLVM 23's `dead_on_return` with a size was dropped."
            }
            _ => return Ok(false),
        };
        self.advance();
        if self.token == Lexeme::OpenParen {
            self.parenthesized(Self::number::<u64>)?;
        }
        self.note(note);
        Ok(true)
    }

    /// Parses modes such as `(preservesign, float: ieee|dynamic)`. The mode for results comes before that for
    /// operands.
    fn denormal_modes(&mut self, attributes: &mut Attributes) -> Parse<()> {
        const WHAT: &str = "a denormal mode such as `ieee`";
        self.expect(Lexeme::OpenParen)?;
        self.each(Lexeme::CloseParen, |parser| {
            let is_for_floats = parser.text == "float:" && parser.eat(Lexeme::Label);
            let key = if is_for_floats { "denormal-fp-math-f32" } else { "denormal-fp-math" };
            let results = parser.word_among(&DENORMAL_MODES, WHAT)?;
            let operands =
                if parser.eat(Lexeme::Bar) { parser.word_among(&DENORMAL_MODES, WHAT)? } else { results };
            attributes.push(parser.string_pair(key, &format!("{results},{operands}")));
            Ok(())
        })
    }

    fn string_pair(&mut self, key: &str, value: &str) -> Attribute {
        Attribute::String { key: self.module.symbols.intern(key), value: self.module.symbols.intern(value) }
    }

    /// Skips a list such as `(target_cpu: "…", …)` after `module asm`.
    pub(super) fn skip_assembly_properties(&mut self) -> Parse<()> {
        if !self.eat(Lexeme::OpenParen) {
            return Ok(());
        }
        self.note("LLVM 23's properties of `module asm` were dropped.");
        self.each(Lexeme::CloseParen, |parser| {
            parser.expect(Lexeme::Label)?;
            parser.expect(Lexeme::String).map(drop)
        })
    }
}
