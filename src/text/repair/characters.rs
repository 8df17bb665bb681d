//! What word processors, browsers and terminals put in place of plain characters.

use super::Repair;
use super::tokens::tokens;

/// The ampersand comes last, so that nothing is decoded twice.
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
    repair.edit_lines("Terminal colour codes were ignored.", |_, line| {
        line.contains('\x1b').then(|| without_colours(line))
    });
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
            Some(HTML_ENTITIES.iter().fold(line.to_owned(), |line, (name, plain)| line.replace(name, plain)))
        });
    }
}

/// Strings and comments may hold any character, and stay as they are. A replacement may open a string.
fn replace(repair: &mut Repair, note: &str, plain: impl Fn(char) -> Option<&'static str>) {
    repair.edit_lines(note, |_, line| {
        if line.is_ascii() && !line.contains(['\x0b', '\x0c']) {
            return None;
        }
        let (mut mended, mut opener, mut is_comment) = (String::new(), None, false);
        for c in line.chars() {
            let closes_a_curly_string = opener.is_some_and(|opener| opener != '"') && plain(c) == Some("\"");
            let ends_the_line = plain(c) == Some("\r") && opener.is_none();
            match plain(c)
                .filter(|_| opener.is_none() && !is_comment || closes_a_curly_string || ends_the_line)
            {
                Some(replacement) => mended += replacement,
                None => mended.push(c),
            }
            if mended.ends_with('"') && !is_comment && plain(c) != Some("") {
                opener = opener.xor(Some(c));
            }
            is_comment = (is_comment || c == ';' && opener.is_none()) && !ends_the_line;
        }
        Some(mended)
    });
}

/// Each code runs from the escape character to a letter.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let after_code = |piece: &'_ str| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or(0, |(code, _)| code.len() + 1)
    };
    std::iter::once(first).chain(pieces.map(|piece| &piece[after_code(piece)..])).collect()
}
