//! Undoes what word processors, browsers and terminals put in place of plain characters.

use super::tokens::tokens;
use super::{Edit, Repair, removal};

const HTML_ENTITIES: [(&str, &str); 7] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

pub(super) fn normalize(repair: &mut Repair) {
    repair.edit_lines("Terminal colour codes were ignored.", |_, line| without_colours(line));
    decode_entities(repair);
    let is_invisible = |c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{feff}' | '\u{202a}'..='\u{202e}');
    replace(repair, "Curly quotes were read as straight ones.", |c| {
        matches!(c, '“' | '”' | '„' | '‟').then_some("\"")
    });
    replace(repair, "Zero-width characters were ignored.", |c| is_invisible(c).then_some(""));
    replace(repair, "No-break and other unusual spaces were read as spaces.", |c| {
        (c.is_whitespace() && !matches!(c, ' ' | '\t'))
            .then_some(if matches!(c, '\u{2028}' | '\u{2029}' | '\u{85}') { "\r" } else { " " })
    });
    replace(repair, "Dashes and ellipses were read as `-` and `...`.", |c| match c {
        '–' | '−' | '‑' => Some("-"),
        '…' => Some("..."),
        _ => None,
    });
}

/// An entity in a string or a comment proves nothing, but one outside shows that the whole text is escaped.
fn decode_entities(repair: &mut Repair) {
    let is_escaped = |line: &str| {
        let is_entity = |start: usize| HTML_ENTITIES.iter().any(|(name, _)| line[start..].starts_with(name));
        line.contains('&')
            && tokens(line).iter().any(|token| token.text == "&" && is_entity(token.span.start))
    };
    if repair.lines().any(is_escaped) {
        repair.edit_lines("HTML's entities, such as `&lt;`, were decoded.", |_, line| {
            let decoded = |(start, _): (usize, &str)| {
                let (name, plain) = HTML_ENTITIES.iter().find(|(name, _)| line[start..].starts_with(name))?;
                Some((start..start + name.len(), plain.to_string()))
            };
            line.match_indices('&').filter_map(decoded).collect::<Vec<Edit>>()
        });
    }
}

/// Replaces each character for which `plain` gives a text. Strings and comments may hold any character, and
/// stay as they are. A replacement may open a string.
fn replace(repair: &mut Repair, note: &str, plain: impl Fn(char) -> Option<&'static str>) {
    repair.edit_lines(note, |_, line| {
        let mut edits = Vec::new();
        if line.is_ascii() && !line.contains(['\x0b', '\x0c']) {
            return edits;
        }
        let mut opener = None;
        let mut is_comment = false;
        for (at, c) in line.char_indices() {
            let closes_a_curly_string = opener.is_some_and(|opener| opener != '"') && plain(c) == Some("\"");
            let ends_the_line = plain(c) == Some("\r") && opener.is_none();
            let replacement = plain(c)
                .filter(|_| opener.is_none() && !is_comment || closes_a_curly_string || ends_the_line);
            if let Some(text) = replacement {
                edits.push((at..at + c.len_utf8(), text.into()));
            }
            if (c == '"' || replacement == Some("\"")) && !is_comment {
                opener = opener.xor(Some(c));
            }
            is_comment = (is_comment || c == ';' && opener.is_none()) && !ends_the_line;
        }
        edits
    });
}

/// Removes a terminal's colour codes. Each runs from the escape character to a letter.
fn without_colours(line: &str) -> Vec<Edit> {
    let code_at = |(start, _): (usize, &str)| {
        let piece = line[start + 1..].split('\x1b').next().unwrap_or_default();
        let length = piece.find(|c: char| c.is_ascii_alphabetic()).map_or(0, |letter| letter + 1);
        removal(start..start + 1 + length)
    };
    line.match_indices('\x1b').map(code_at).collect()
}
