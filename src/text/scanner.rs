//! Finds the parser's next token. The commonest tokens are recognized here by their first byte, which is
//! quicker than the lexer. Whatever is rare or in doubt is left to the lexer, which defines the tokens.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::lexer::Lexeme;

/// The classes of bytes. A digit may stand wherever a letter may, and a letter wherever a sign may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Space,
    Other,
    /// It may stand in a name or a label, but not in a word.
    Sign,
    Letter,
    Digit,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::Other; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' | b'\n' => Class::Space,
            b'-' | b'$' | b'.' => Class::Sign,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
pub fn skip_spaces(bytes: &[u8], mut start: usize) -> usize {
    while start < bytes.len() && class_of(bytes[start]) == Class::Space {
        start += 1;
    }
    start
}

/// Returns the first token at or after the byte `start`, whatever it is.
pub fn token_from(text: &str, start: usize) -> (Lexeme, Range<usize>) {
    let mut lexer = lexer_at(text, start);
    (lexer.next().map_or(Lexeme::End, |token| token.unwrap_or(Lexeme::Stray)), lexer.span())
}

pub fn lexer_at(text: &str, start: usize) -> Lexer<'_, Lexeme> {
    let mut lexer = Lexeme::lexer(text);
    lexer.bump(start);
    lexer
}

/// Returns the token that begins at `start` and its end, if it is a common one.
#[inline(always)]
pub fn common_token(bytes: &[u8], start: usize) -> Option<(Lexeme, usize)> {
    let second = start + 1;
    Some(match *bytes.get(start)? {
        b',' => (Lexeme::Comma, second),
        b'=' => (Lexeme::Equals, second),
        b'(' => (Lexeme::OpenParen, second),
        b')' => (Lexeme::CloseParen, second),
        b'[' => (Lexeme::OpenBracket, second),
        b']' => (Lexeme::CloseBracket, second),
        sigil @ (b'%' | b'@') => {
            let end = match class_of(*bytes.get(second)?) {
                Class::Space | Class::Other => return None,
                Class::Digit => end_of_run(bytes, second + 1, Class::Digit),
                _ => end_of_run(bytes, second + 1, Class::Sign),
            };
            (if sigil == b'%' { Lexeme::Local } else { Lexeme::Global }, end)
        }
        b'!' if class_of(*bytes.get(second)?) == Class::Digit => (Lexeme::Bang, second),
        b'!' if class_of(*bytes.get(second)?) == Class::Letter => {
            let end = end_of_run(bytes, second + 1, Class::Sign);
            (*bytes.get(end)? != b'\\').then_some((Lexeme::MetadataName, end))?
        }
        b'0'..=b'9' => unless_label(bytes, Lexeme::Integer, end_of_run(bytes, second, Class::Digit))?,
        b'a'..=b'z' => {
            let end = end_of_run(bytes, second, Class::Letter);
            let token = match bytes[start..end] {
                [b'p', b't', b'r'] => Lexeme::CommonType,
                [b'i', _, ..] if end_of_run(bytes, second, Class::Digit) == end => Lexeme::CommonType,
                // This may be a number, as `u0x1F` is.
                [_, b'0', ..] => return None,
                _ => Lexeme::Word,
            };
            unless_label(bytes, token, end)?
        }
        _ => return None,
    })
}

/// A word or an integer that ends at `end` is `token`, unless it goes on as something longer.
#[inline(always)]
fn unless_label(bytes: &[u8], token: Lexeme, end: usize) -> Option<(Lexeme, usize)> {
    match *bytes.get(end)? {
        b':' => Some((Lexeme::Label, end + 1)),
        next => (class_of(next) < Class::Sign).then_some((token, end)),
    }
}

#[inline(always)]
fn end_of_run(bytes: &[u8], mut end: usize, least: Class) -> usize {
    while end < bytes.len() && class_of(bytes[end]) >= least {
        end += 1;
    }
    end
}

#[inline(always)]
fn class_of(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECES: &str = r#"(ptr|i|[usf]?0x|nan|[aeZ_019]|[-+$.:%@!,=()\[\]";\\#é]|[ \r\n]){0,12}"#;

    proptest! {
        #![proptest_config(Config {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]
        #[test]
        fn finds_the_tokens_that_the_lexer_finds(text in PIECES) {
            for (start, _) in text.char_indices() {
                let after_spaces = skip_spaces(text.as_bytes(), start);
                if let Some((token, end)) = common_token(text.as_bytes(), after_spaces) {
                    prop_assert_eq!((token, after_spaces..end), token_from(&text, start));
                }
            }
        }
    }
}
