//! Splits a line into tokens, with just enough grammar to tell where a type begins and ends.

use std::ops::Range;

use logos::Logos;

use crate::text::lexer::Lexeme;

pub(super) struct Token<'a> {
    pub kind: Lexeme,
    pub text: &'a str,
    pub span: Range<usize>,
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let token = |(kind, span): (Result<Lexeme, ()>, Range<usize>)| Token {
        kind: kind.unwrap_or(Lexeme::Stray),
        text: line.get(span.clone()).unwrap_or_default(),
        span,
    };
    Lexeme::lexer(line).spanned().map(token).collect()
}

/// Returns the number of tokens from the first to the bracket that closes it, or 1 if it opens nothing.
pub(super) fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// Returns the pieces between the commas that no bracket encloses.
pub(super) fn items<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut items = Vec::new();
    let mut length = 0;
    while length < tokens.len() {
        if tokens[length].kind == Lexeme::Comma {
            items.push(&tokens[..length]);
            tokens = &tokens[length + 1..];
            length = 0;
        } else {
            length += group_length(&tokens[length..]);
        }
    }
    if !tokens.is_empty() {
        items.push(tokens);
    }
    items
}

/// Returns the first type among `tokens`, past any keywords and attributes, and what follows it.
pub(super) fn first_type<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Option<(String, &'t [Token<'a>])> {
    const WORDS: [&str; 9] =
        ["void", "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128", "token"];
    let starts_a_type = |token: &Token| {
        matches!(token.kind, Lexeme::CommonType | Lexeme::Local)
            || matches!(token.text, "[" | "{" | "<")
            || WORDS.contains(&token.text)
    };
    while !starts_a_type(tokens.first()?) {
        tokens = &tokens[group_length(tokens)..];
    }
    let mut length = group_length(tokens);
    while let Some(next) = tokens.get(length).filter(|next| matches!(next.text, "*" | "addrspace")) {
        length += 1 + if next.text == "*" { 0 } else { group_length(&tokens[length + 1..]) };
    }
    Some((spelt(&tokens[..length]), &tokens[length..]))
}

pub(super) fn spelt(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
}

/// Returns whether `line` starts a function, a global or another top-level definition.
pub(super) fn starts_entity(line: &str) -> bool {
    use Lexeme::*;
    let line = line.trim_start();
    let starts = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    let first: Vec<Lexeme> = Lexeme::lexer(line).take(3).map(|token| token.unwrap_or(Stray)).collect();
    matches!(
        first[..],
        [Global | Local | Comdat | MetadataName | Summary, Equals, ..] | [Bang, Integer, Equals]
    ) || starts(&["define ", "declare "]) && line.contains('@')
        || starts(&["attributes #", "target triple", "target datalayout", "source_filename", "module asm"])
}
