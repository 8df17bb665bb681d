//! Drops references to metadata that a filter has hidden, or that was left out of a paste.

use rustc_hash::FxHashSet;

use super::tokens::{Token, tokens};
use super::{Edit, Repair, removal};
use crate::text::lexer::Lexeme;

/// Drops the references only if a whole kind of node is gone. Otherwise a missing node is more likely a typo.
pub(super) fn drop_references(repair: &mut Repair) {
    let mut tuples = FxHashSet::default();
    let mut debug_nodes = FxHashSet::default();
    let mut mentioned = FxHashSet::default();
    for line in repair.lines().filter(|line| line.contains('!')).map(tokens) {
        mentioned.extend(nodes(&line).map(|(_, number)| number));
        let Some((0, number)) = nodes(&line).next() else { continue };
        match line.iter().skip(2).find(|token| matches!(token.kind, Lexeme::Bang | Lexeme::MetadataName)) {
            Some(token) if token.kind == Lexeme::MetadataName => debug_nodes.insert(number),
            _ => tuples.insert(number),
        };
    }
    if mentioned.iter().all(|number| tuples.contains(number) || debug_nodes.contains(number)) {
        return;
    }
    // Debug information cannot do without tuples, so it goes with them.
    let note = if tuples.is_empty() {
        "The metadata is missing, so references to it were dropped."
    } else if debug_nodes.is_empty() && repair.text.contains("\"Debug Info Version\"") {
        "The debug information is missing, so references to it were dropped."
    } else {
        return;
    };
    let tuples = tuples.into_iter().map(String::from).collect();
    repair.edit_lines(note, |_, line| without_missing_nodes(line, &tuples));
}

/// Returns the numbered nodes that a line mentions, each with the index of its `!`.
fn nodes<'a>(line: &[Token<'a>]) -> impl Iterator<Item = (usize, &'a str)> {
    let is_node =
        |(_, pair): &(usize, &[Token])| pair[0].kind == Lexeme::Bang && pair[1].kind == Lexeme::Integer;
    line.windows(2).enumerate().filter(is_node).map(|(at, pair)| (at, pair[1].text))
}

fn without_missing_nodes(line: &str, present: &FxHashSet<String>) -> Vec<Edit> {
    let tokens = tokens(line);
    let mut edits = Vec::new();
    for (at, _) in nodes(&tokens).filter(|(_, number)| !present.contains(*number)) {
        let end = tokens[at + 1].span.end;
        edits.push(match &tokens[..at] {
            [.., comma, name] if comma.kind == Lexeme::Comma && name.kind == Lexeme::MetadataName => {
                removal(comma.span.start..end)
            }
            [.., name] if name.kind == Lexeme::MetadataName => removal(name.span.start..end),
            [first, ..] if first.kind == Lexeme::Bang => (tokens[at].span.start..end, "!{}".into()),
            // The line is a debug record or node, a call that takes metadata, or named metadata, and cannot
            // do without the node.
            _ => return vec![removal(0..line.len())],
        });
    }
    edits
}
