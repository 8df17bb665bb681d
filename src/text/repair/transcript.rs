//! Extracts the IR from a transcript of a REPL or a debugger, which has prompts and messages between the
//! pieces.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Token, starts_entity, tokens};
use super::wrapping::is_code;
use super::{Repair, removal};
use crate::ir::{Attr, Keyword, Opcode};
use crate::text::lexer::Lexeme;

/// A prompt or a message before IR on its line is no longer than this.
const MAX_PREFIX_LENGTH: usize = 80;

/// Drops what stands between the top-level entities and is no IR. Tells whether there was any.
pub(super) fn keep_ir(repair: &mut Repair) -> bool {
    if !repair.lines().any(|line| line[prefix_length(line)..].trim_start().starts_with("define ")) {
        return false;
    }
    let notes_before = repair.notes.len();
    let mut depth = 0;
    let mut is_unfinished = false;
    repair.edit_lines("Prompts and messages between the pieces of IR were ignored.", |_, line| {
        let start = match depth {
            0 if prefix_length(line) == 0 && (is_prompt(line) || !is_unfinished && is_prose(line)) => {
                line.len()
            }
            0 => prefix_length(line),
            _ => 0,
        };
        let tokens = tokens(&line[start..]);
        depth += change_of_depth(&tokens);
        if let Some(last) = tokens.last() {
            is_unfinished = matches!(last.kind, Lexeme::Comma | Lexeme::Equals);
        }
        (start > 0).then(|| removal(0..start))
    });
    repair.notes.len() > notes_before
}

fn change_of_depth(tokens: &[Token]) -> isize {
    let count = |brackets: [&str; 3]| tokens.iter().filter(|it| brackets.contains(&it.text)).count() as isize;
    count(["{", "[", "("]) - count(["}", "]", ")"])
}

/// Returns the length of `ready> ` or `Read extern: `, if IR follows on the line.
fn prefix_length(line: &str) -> usize {
    let text = line.bytes().take(MAX_PREFIX_LENGTH).take_while(|byte| !b";\"@%!".contains(byte));
    let mut ends = text.enumerate().filter(|(_, byte)| b":>".contains(byte)).map(|(at, _)| at + 1);
    ends.find(|&end| starts_entity(&line[end..])).unwrap_or(0)
}

/// Returns whether `line` starts with a prompt. What the user typed may name a value, as in
/// `julia> @code_llvm f(1)`.
fn is_prompt(line: &str) -> bool {
    let name = line.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    name.starts_with('>') || ["In [", "Out[", "(gdb)", "(lldb)", "... "].iter().any(|it| line.starts_with(it))
}

/// Returns whether `line` is certainly not IR. A line that names a value may be IR with a typo in it, and one
/// that is indented or starts with a word of the IR may continue the line before.
fn is_prose(line: &str) -> bool {
    #[rustfmt::skip]
    const CONTINUATIONS: &[&str] = &[
        "attributes", "comdat", "constant", "declare", "define", "gc", "global", "local_unnamed_addr", "section",
        "target", "unnamed_addr",
    ];
    let tokens = tokens(line);
    let Some(first) = tokens.first() else { return false };
    let is_keyword = CONTINUATIONS.contains(&first.text)
        || Attr::from_keyword(first.text).is_some()
        || Opcode::from_keyword(first.text).is_some()
        || matches!(first.kind, Lexeme::CommonType | Lexeme::String | Lexeme::AttributeGroup);
    !(is_code(line) || is_keyword || line.starts_with([' ', '\t', '{', '(', '[']))
}

/// A top-level entity.
struct Entity<'a> {
    lines: Range<usize>,
    tokens: Vec<Token<'a>>,
}

impl<'a> Entity<'a> {
    fn globals(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.iter().filter(|token| token.kind == Lexeme::Global).map(|token| token.text)
    }

    /// Returns the function's name, if this starts with `word`.
    fn function(&self, word: &str) -> Option<&'a str> {
        self.globals().next().filter(|_| self.tokens[0].text == word)
    }
}

fn entities(repair: &Repair) -> Vec<Entity<'_>> {
    let mut entities: Vec<Entity> = Vec::new();
    let mut depth = 0;
    for (number, line) in repair.lines().enumerate() {
        let tokens = tokens(line);
        let is_inside = depth > 0 || !starts_entity(line);
        depth += change_of_depth(&tokens);
        match entities.last_mut() {
            _ if tokens.is_empty() => {}
            Some(last) if is_inside => {
                last.lines.end = number + 1;
                last.tokens.extend(tokens);
            }
            _ => entities.push(Entity { lines: number..number + 1, tokens }),
        }
    }
    entities
}

/// Removes or renames what a transcript repeats. A REPL prints a function when it is entered and again with
/// the module, declares it for the next module, and gives every expression that it evaluates the same name.
pub(super) fn resolve_duplicates(repair: &mut Repair) {
    let repeats = repeated_lines(&entities(repair));
    repair.drop_lines("What is printed twice was read once.", |number, _| repeats.contains(&number));

    let duplicate_definitions = duplicate_definitions(&entities(repair));
    let note = "Functions that have one name, and that nothing calls, were told apart by a number.";
    repair.edit_lines(note, |number, line| {
        let count = duplicate_definitions.get(&number)?;
        let name = tokens(line).into_iter().find(|token| token.kind == Lexeme::Global)?;
        Some((name.span, format!("@\"{}.{count}\"", name.text[1..].trim_matches('"'))))
    });
}

fn repeated_lines(entities: &[Entity]) -> FxHashSet<usize> {
    let defined: FxHashSet<&str> = entities.iter().filter_map(|entity| entity.function("define")).collect();
    let mut seen = FxHashSet::default();
    let mut lines = FxHashSet::default();
    for entity in entities {
        let is_new = seen.insert(Vec::from_iter(entity.tokens.iter().map(|token| token.text)));
        if !is_new || entity.function("declare").is_some_and(|name| defined.contains(name)) {
            lines.extend(entity.lines.clone());
        }
    }
    lines
}

/// Maps the first line of each repeated definition of a name to its count. If anything uses the name, it is
/// unclear which definition is meant, and the parser's error stands.
fn duplicate_definitions(entities: &[Entity]) -> FxHashMap<usize, usize> {
    let used: FxHashSet<&str> = entities.iter().flat_map(|entity| entity.globals().skip(1)).collect();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut duplicate_definitions = FxHashMap::default();
    for entity in entities {
        let Some(name) = entity.function("define").filter(|name| !used.contains(name)) else { continue };
        let count = counts.entry(name).or_default();
        *count += 1;
        if *count > 1 {
            duplicate_definitions.insert(entity.lines.start, *count);
        }
    }
    duplicate_definitions
}
