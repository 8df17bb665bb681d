//! Extracts IR from a string of another language: JSON, Python, C, Rust or JavaScript.

use std::ops::Range;

use super::tokens::starts_entity;
use super::{Edit, Repair, removal};

struct Literal {
    /// The range of the literal with its quotes.
    whole: Range<usize>,
    content: Range<usize>,
    has_escapes: bool,
}

pub(super) fn unquote(repair: &mut Repair) {
    read_string(repair);
    // The text was copied from between the quotes, or was a string within a string.
    if is_one_escaped_line(&repair.text) {
        let all = 0..repair.text.len();
        let edits =
            decoding_edits(&repair.text, &[Literal { whole: all.clone(), content: all, has_escapes: true }]);
        repair.apply("The escapes of a quoted string, such as `\\n`, were decoded.", edits);
    }
}

/// Returns whether `text` has a function on a single line, with `\n` for its line ends.
pub fn is_one_escaped_line(text: &str) -> bool {
    let is_one_line = !text.trim().contains(['\n', '\r']);
    is_one_line && text.contains("define") && (text.contains("{\\n") || text.contains("{\\r"))
}

fn read_string(repair: &mut Repair) {
    let text = &repair.text;
    let literals = literals(text);
    let is_continued = |a: &Literal, b: &Literal| {
        let is_key = text[b.whole.end..].trim_start().starts_with(':');
        !is_key && text[a.whole.end..b.whole.start].chars().all(|c| c.is_whitespace() || "+,\\".contains(c))
    };
    let mut with_ir = literals.chunk_by(is_continued).filter(|pieces| defines_a_function(text, pieces));
    let Some(pieces) = with_ir.next() else { return };
    let others: Vec<&[Literal]> = with_ir.collect();

    // If IR stands outside the strings, then they are string constants of that IR.
    let mut outside = Vec::new();
    let mut start = 0;
    for literal in &literals {
        outside.push(&text[start..literal.whole.start]);
        start = literal.whole.end;
    }
    outside.push(&text[start..]);
    if outside.concat().lines().any(starts_entity) {
        return;
    }
    let note = match others.len() {
        0 => "The IR was read out of a quoted string.".into(),
        more => format!("The text has {} quoted strings with IR, and the first was read.", more + 1),
    };
    repair.apply(&note, decoding_edits(text, pieces));
}

fn defines_a_function(text: &str, pieces: &[Literal]) -> bool {
    let holds = |wanted| pieces.iter().any(|piece| text[piece.content.clone()].contains(wanted));
    ["define", "@", "{"].into_iter().all(holds)
}

/// Returns the edits that leave only what `pieces` stand for.
fn decoding_edits(text: &str, pieces: &[Literal]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut end = 0;
    for piece in pieces {
        // Strings in a list are lines.
        let is_new_line = end > 0 && text[end..piece.content.start].contains(',');
        edits.push((end..piece.content.start, if is_new_line { "\n" } else { "" }.into()));
        end = piece.content.end;
        let mut at = piece.content.start;
        while let Some(distance) = text[at..end].find('\\').filter(|_| piece.has_escapes) {
            at += distance;
            // What is no escape of the other language is one of the IR's, as in `c"\0A"`.
            let (length, meaning) = escape(&text[at..end]).unwrap_or((1, "\\".into()));
            edits.push((at..at + length, meaning));
            at += length;
        }
    }
    edits.push(removal(end..text.len()));
    edits
}

/// Returns the length of the escape that `text` starts with, and what it stands for.
fn escape(text: &str) -> Option<(usize, String)> {
    let hex = |digits: Range<usize>| u16::from_str_radix(text.get(digits)?, 16).ok();
    let plain = |meaning: &str| Some((2, meaning.into()));
    match text.as_bytes().get(1)? {
        b'n' => plain("\n"),
        b't' => plain("\t"),
        b'r' => plain("\r"),
        b'\n' => plain(""),
        b'\r' if text[2..].starts_with('\n') => Some((3, String::new())),
        b'"' | b'\'' | b'`' | b'\\' | b'/' | b'$' => plain(&text[1..2]),
        b'x' => match hex(2..4)? as u8 {
            byte if byte.is_ascii() => Some((4, char::from(byte).into())),
            byte => Some((4, format!("\\{byte:02X}"))),
        },
        b'u' => match String::from_utf16(&[hex(2..6)?]) {
            Ok(character) => Some((6, character)),
            Err(_) => Some((12, String::from_utf16(&[hex(2..6)?, hex(8..12)?]).ok()?)),
        },
        _ => None,
    }
}

/// Returns the strings of `text`, taken as a program in any of the languages.
fn literals(text: &str) -> Vec<Literal> {
    let mut literals = Vec::new();
    let mut at = 0;
    while let Some(distance) = text[at..].find(['"', '\'', '`', '\\']) {
        let start = at + distance;
        at = start + 1;
        if text[start..].starts_with("```") {
            at = text.len() - text[start..].trim_start_matches('`').len();
        } else if text[start..].starts_with('\\') {
            at = text.ceil_char_boundary(start + 2);
        } else {
            let quotes = Quotes::at(text, start);
            match quotes.literal(text, start) {
                Some(literal) => {
                    at = literal.whole.end;
                    literals.push(literal);
                }
                // The rest of the text has been searched in vain, and searching it again would take quadratic
                // time.
                None if quotes.spans_lines => break,
                // The quote mark was only an apostrophe.
                None => {}
            }
        }
    }
    literals
}

struct Quotes {
    opening_length: usize,
    closing: String,
    spans_lines: bool,
    has_escapes: bool,
}

impl Quotes {
    /// Finds the quotes of the string whose first quote mark is at `start`.
    fn at(text: &str, start: usize) -> Self {
        /// C++ allows no more between `R"` and `(`.
        const MAX_DELIMITER_LENGTH: usize = 16;
        let (before, rest) = text.split_at(start);
        let raw =
            |opening_length, closing| Self { opening_length, closing, spans_lines: true, has_escapes: false };
        let parenthesis = rest.bytes().take(MAX_DELIMITER_LENGTH + 2).position(|byte| byte == b'(');
        if let Some(end) = parenthesis.filter(|_| before.ends_with('R') && rest.starts_with('"')) {
            return raw(end + 1, format!("){}\"", &rest[1..end]));
        }
        let prefix = before.trim_end_matches('#');
        let is_raw = prefix.strip_suffix('r').is_some_and(|it| !it.ends_with(char::is_alphanumeric));
        if is_raw && prefix.len() < before.len() {
            return raw(1, format!("\"{}", &before[prefix.len()..]));
        }
        let length = if rest.starts_with("\"\"\"") || rest.starts_with("'''") { 3 } else { 1 };
        // In a shell or in Rust any string may span lines. An apostrophe in prose must not.
        let starts_like_ir = rest[1..].starts_with(['\n', '\r']) || starts_with_ir(&rest[1..]);
        let spans_lines = length == 3 || rest.starts_with('`') || starts_like_ir;
        let is_markdown = rest.starts_with('`') && !before.trim_end().ends_with(['=', '(']);
        Self {
            opening_length: length,
            closing: rest[..length].into(),
            spans_lines,
            has_escapes: !is_raw && !is_markdown,
        }
    }

    fn literal(&self, text: &str, start: usize) -> Option<Literal> {
        let bytes = text.as_bytes();
        let first = start + self.opening_length;
        let mut at = first;
        while !bytes.get(at..)?.starts_with(self.closing.as_bytes()) {
            at += match bytes.get(at)? {
                b'\\' if bytes[at + 1..].starts_with(b"\r\n") => 3,
                b'\\' if self.has_escapes => 2,
                b'\n' if !self.spans_lines => return None,
                _ => 1,
            };
        }
        Some(Literal {
            whole: start..at + self.closing.len(),
            content: first..at,
            has_escapes: self.has_escapes,
        })
    }
}

fn starts_with_ir(text: &str) -> bool {
    ["define ", "declare ", "; ModuleID", "source_filename", "target ", "@"]
        .iter()
        .any(|it| text.starts_with(it))
}
