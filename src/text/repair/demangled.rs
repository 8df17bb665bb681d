//! Puts quotes around demangled names, which Compiler Explorer shows as in
//! `@int max<int>(int, int)(i32 %a, i32 %b)`.

use super::tokens::tokens;
use super::{Edit, Repair, insertion};
use crate::text::lexer::Lexeme;

/// Words of the IR that can follow a global's name.
#[rustfmt::skip]
const FOLLOWERS: &[&str] = &[
    "to", "align", "catch", "filter", "personality", "prologue", "syncscope", "unordered", "monotonic", "acquire",
    "release", "acq_rel", "seq_cst",
];

/// These symbols can follow `operator`. Each stands before those that it starts with.
#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "->", "()", "[]", "\"\"", "<", ">", "=", "!", "&", "|", "+", "-", "*", "/", "%", "^",
    "~", ",",
];

pub(super) fn quote_names(repair: &mut Repair) {
    repair.edit_lines("Demangled names were put in quotes.", |_, line| quotes_for(line));
    // A class's two constructors have one demangled name, and often one is an alias of the other.
    repair.drop_lines("An alias with the name of its own target was dropped.", |_, line| {
        line.contains("::") && is_alias_of_itself(line)
    });
}

fn is_alias_of_itself(line: &str) -> bool {
    let tokens = tokens(line);
    matches!(&tokens[..], [first, .., last] if first.kind == Lexeme::Global && first.text == last.text)
        && tokens.iter().any(|token| token.text == "alias")
}

fn quotes_for(line: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut awaits_function = false;
    let mut depth = 0;
    let mut at = 0;
    while let Some(character) = line[at..].chars().next() {
        let (before, rest) = line.split_at(at);
        at += character.len_utf8();
        match character {
            ';' => break,
            '"' => at += line[at..].find('"').map_or(line.len() - at, |end| end + 1),
            '(' => depth += 1,
            ')' => depth -= 1,
            ' ' => {
                awaits_function |=
                    ["define", "declare", "call", "invoke"].iter().any(|it| ends_with_word(before, it))
            }
            '@' | '$' if !rest[1..].starts_with('"') && (character == '@' || starts_comdat(before)) => {
                let name = name_at(&line[at..], awaits_function && depth == 0);
                awaits_function = false;
                if looks_demangled(name) {
                    edits.push(insertion(at, "\""));
                    for (quote, _) in name.match_indices('"') {
                        edits.push((at + quote..at + quote + 1, "\\22".into()));
                    }
                    edits.push(insertion(at + name.len(), "\""));
                }
                at += name.len();
            }
            // The call is indirect, so no function's name will follow.
            '%' if depth == 0 && rest[1..].trim_start_matches(is_in_name).starts_with('(') => {
                awaits_function = false
            }
            _ => {}
        }
    }
    edits
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.$".contains(character)
}

fn ends_with_word(text: &str, word: &str) -> bool {
    text.strip_suffix(word).is_some_and(|rest| !rest.ends_with(|c| is_in_name(c) || c == '%'))
}

fn starts_comdat(before: &str) -> bool {
    before.is_empty() || before.ends_with("comdat(")
}

/// Two words with a space between them are more likely a lost comma, so a space is not enough.
fn looks_demangled(name: &str) -> bool {
    ["::", "(", "<", "[abi:", " for "].iter().any(|sign| name.contains(sign))
}

/// Returns the name that `text` starts with. A function's ends before its last parentheses, which are the
/// IR's.
fn name_at(text: &str, has_parameters: bool) -> &str {
    let mut open: Vec<u8> = Vec::new();
    let mut last_parenthesis = None;
    // The name reaches at least this far, since all brackets before here are closed.
    let mut end = 0;
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let (before, rest) = text.split_at(text.floor_char_boundary(at));
        at += 1;
        match byte {
            _ if ends_with_word(before, "operator")
                && let Some(symbol) = operator_symbol(rest) =>
            {
                at += symbol.len() - 1;
            }
            b'@' | b'%' | b'"' => break,
            b'$' if before.ends_with("comdat(") => break,
            b'(' | b'[' | b'{' => {
                if byte == b'(' && open.is_empty() {
                    last_parenthesis = Some(before.len());
                }
                open.push(byte);
            }
            // In parentheses, these may compare, and need not be matched.
            b'<' if open.last().is_none_or(|&it| it == b'<') => open.push(byte),
            b'>' if before.ends_with('-') || open.last().is_some_and(|&it| it != b'<') => {}
            b')' | b']' | b'}' | b'>' if open.pop().is_none() => break,
            b',' | b';' | b'=' | b'\t' if open.is_empty() => break,
            b' ' if open.is_empty() && !is_space_in_name(before, &rest[1..], has_parameters) => break,
            _ => {}
        }
        if open.is_empty() {
            end = at;
        }
    }
    text[..if has_parameters { last_parenthesis.unwrap_or(0) } else { end }].trim_end()
}

/// In `operator<<int>`, the second `<` opens the template's arguments.
fn operator_symbol(text: &str) -> Option<&'static str> {
    let symbol = OPERATORS.iter().find(|symbol| text.starts_with(*symbol))?;
    Some(if *symbol == "<<" && text[2..].starts_with(is_in_name) { "<" } else { symbol })
}

/// Returns whether a space outside all brackets is part of the name `before` it.
fn is_space_in_name(before: &str, after: &str, has_parameters: bool) -> bool {
    let word = after.split(|c| !is_in_name(c)).next().unwrap_or_default();
    if before.is_empty() {
        return false;
    }
    // After a function's parameters come only its qualifiers, unless they were those of a `decltype`.
    if before.ends_with(')') && !has_name_ahead(after) {
        return matches!(word, "const" | "volatile") || after.starts_with(['&', '(']) || is_tag(after);
    }
    if FOLLOWERS.contains(&word) && !has_parameters {
        return before.ends_with("thunk");
    }
    after.starts_with(|c: char| c.is_alphabetic() || "_(&*<".contains(c)) || is_tag(after)
}

/// Returns whether `text` starts with a tag such as `[clone .cold]` or `[base object constructor]`.
fn is_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// Returns whether `text` starts with the name of a template or an operator. Only a template's name has its
/// result's type before it, and no word of the IR is followed by `<` or `::`.
fn has_name_ahead(text: &str) -> bool {
    text.starts_with("operator") || text.trim_start_matches(is_in_name).starts_with(['<', ':'])
}
