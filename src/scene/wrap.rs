//! Breaks a line of tokens into rows, so that no block is too wide to read on a projector.

use super::{Token, TokenKind};

pub const COLUMNS: usize = 56;

const INDENT: &str = "    ";
/// Mangled names and strings are cut to this, unless detail is asked for.
const LONGEST_TOKEN: usize = 40;

pub fn columns(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.text.chars().count()).sum()
}

/// Keeps both ends: a clone's name differs from its original's only in the last few characters.
pub fn shorten(text: &str) -> String {
    let count = text.chars().count();
    if count <= LONGEST_TOKEN {
        return text.into();
    }
    let head = text.chars().take(LONGEST_TOKEN - 13);
    let tail = text.chars().skip(count - 12);
    head.chain(['…']).chain(tail).collect()
}

/// The rows that LLVM itself prints, as for a switch.
pub fn printed_rows(tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let mut rows = vec![Vec::new()];
    for token in tokens {
        for (index, text) in token.text.split('\n').enumerate() {
            if index > 0 {
                rows.push(Vec::new());
            }
            if let Some(row) = rows.last_mut().filter(|_| !text.is_empty()) {
                row.push(Token { text: text.into(), ..token });
            }
        }
    }
    rows
}

/// A sentence, as tokens between which a row may end.
pub fn words(kind: TokenKind, text: &str) -> Vec<Token> {
    text.split_inclusive(' ').map(|word| Token::new(kind, word)).collect()
}

pub fn wrap(tokens: Vec<Token>, width: usize, detail: bool) -> Vec<Vec<Token>> {
    let mut rows = Vec::new();
    for (index, mut printed) in printed_rows(tokens).into_iter().enumerate() {
        // LLVM's indentation counts from the function's margin, and is deeper than a block has room for.
        if let Some(first) = printed.first_mut().filter(|_| index > 0) {
            let text = first.text.trim_start();
            first.text = if text.starts_with(']') { text.into() } else { format!("  {text}") };
        }
        let mut row = Vec::new();
        for token in printed.into_iter().flat_map(|token| pieces(token, width, detail)) {
            // A comma or a closing bracket stays with the word before it.
            let is_glued = matches!(token.text.trim(), "," | ")" | "]" | "],");
            while !is_glued && columns(&row) + token.text.trim_end().chars().count() > width && row.len() > 1
            {
                let rest = row.split_off(break_point(&row, width));
                rows.push(std::mem::replace(&mut row, vec![Token::new(TokenKind::Plain, INDENT)]));
                for token in rest {
                    append(&mut row, token);
                }
            }
            append(&mut row, token);
        }
        rows.push(row);
    }
    rows
}

fn append(row: &mut Vec<Token>, mut token: Token) {
    if matches!(&row[..], [indent] if indent.text == INDENT) {
        token.text = token.text.trim_start().into();
    }
    row.extend((!token.text.is_empty()).then_some(token));
}

/// After the last comma that ends an operand, so that a value stays with its type, and a phi's with its block.
fn break_point(row: &[Token], most: usize) -> usize {
    let mut depth = 0;
    let mut width = 0;
    let mut best = row.len();
    for (index, token) in row.iter().enumerate() {
        width += token.text.chars().count();
        if token.kind == TokenKind::Plain {
            depth += token.text.matches('[').count() as isize - token.text.matches(']').count() as isize;
            let text = token.text.trim_end();
            if (depth <= 0 && text.ends_with([',', '('])) && width > most / 3 {
                best = index + 1;
            }
        }
    }
    best
}

/// A token in parts that each fit a row, and after any of which a row may end.
fn pieces(token: Token, width: usize, detail: bool) -> Vec<Token> {
    if token.kind == TokenKind::Plain {
        return token.text.split_inclusive(", ").map(|text| Token { text: text.into(), ..token }).collect();
    }
    if !detail {
        return vec![Token { text: shorten(&token.text), ..token }];
    }
    let characters: Vec<char> = token.text.chars().collect();
    characters
        .chunks(width - INDENT.len())
        .map(|text| Token { text: text.iter().collect(), ..token })
        .collect()
}
