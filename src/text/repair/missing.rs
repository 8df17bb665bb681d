//! What a piece of a module mentions and does not hold.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Repair;
use super::tokens::{Token, first_type, group_length, items, spelt, tokens};
use crate::text::lexer::Lexeme;

/// A text with more is no piece of a module. Each missing name is compared with each of these.
const MOST_FUNCTIONS: usize = 200;
/// Of an address, no more is read for the depth of its indices.
const MOST_ADDRESS_TOKENS: usize = 64;

/// The numbered nodes that a line mentions, each with the place of its `!`.
fn nodes<'a>(line: &[Token<'a>]) -> impl Iterator<Item = (usize, &'a str)> {
    let is_node =
        |(_, pair): &(usize, &[Token])| pair[0].kind == Lexeme::Bang && pair[1].kind == Lexeme::Integer;
    line.windows(2).enumerate().filter(is_node).map(|(at, pair)| (at, pair[1].text))
}

/// Only where the text has no numbered node at all. Else a missing one is more likely a slip.
pub(super) fn drop_metadata(repair: &mut Repair) {
    if repair.lines().any(|line| nodes(&tokens(line)).next().is_some_and(|(at, _)| at == 0)) {
        return;
    }
    repair.edit_lines("The metadata is missing, so references to it were dropped.", |_, line| {
        let tokens = tokens(line);
        let mut kept = line.to_owned();
        for (at, _) in nodes(&tokens) {
            let Some(start) = at.checked_sub(1).filter(|&name| tokens[name].kind == Lexeme::MetadataName)
            else {
                // A debug record, a call that takes metadata, or named metadata.
                return Some(String::new());
            };
            let start = start - usize::from(start > 0 && tokens[start - 1].kind == Lexeme::Comma);
            let range = tokens[start].span.start..tokens[at + 1].span.end;
            kept.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        Some(kept)
    });
}

/// Only where the text is nothing but function bodies, and never for a name that looks like a slip.
pub(super) fn declare(repair: &mut Repair) {
    let text = repair.text.clone();
    let lines: Vec<Vec<Token>> =
        text.split(['\n', '\r']).map(tokens).filter(|line| !line.is_empty()).collect();
    let is_declaration = |line: &Vec<Token>| line[0].text == "declare" || line[0].kind == Lexeme::Global;
    let defined: Vec<&str> = lines.iter().filter_map(|line| defined_by(line)).collect();
    if defined.len() > MOST_FUNCTIONS || lines.iter().any(is_declaration) {
        return;
    }
    for (what, added) in [
        ("These are not in the text, and were declared from their uses", globals(&lines, &defined)),
        ("The fields of these types are not in the text, and were made up", structs(&lines)),
        ("These comdats are not in the text, and were added", comdats(&lines)),
    ] {
        if !added.is_empty() {
            repair.notes.push(format!("{what}: {}.", listed(&added)));
            added.values().for_each(|line| repair.text.extend(["\n", line]));
        }
    }
}

/// For each name, the line that defines it.
type Additions = IndexMap<String, String>;

fn listed(added: &Additions) -> String {
    const MOST: usize = 6;
    let more = added.len().checked_sub(MOST).filter(|&more| more > 0).map(|more| format!("and {more} more"));
    added.keys().take(MOST).cloned().chain(more).collect::<Vec<_>>().join(", ")
}

fn defined_by<'a>(line: &[Token<'a>]) -> Option<&'a str> {
    line.iter().find(|token| line[0].text == "define" && token.kind == Lexeme::Global).map(|name| name.text)
}

/// Whether one character added, dropped, changed or swapped with the next makes one of the other.
fn differ_by_a_slip(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[same..], &b[same..]) {
        ([], []) => false,
        ([w, x, a @ ..], [y, z, b @ ..]) if (w, x) == (z, y) && a == b => true,
        (a, b) => a.get(1..) == Some(b) || b.get(1..) == Some(a) || a.get(1..) == b.get(1..),
    }
}

fn globals(lines: &[Vec<Token>], defined: &[&str]) -> Additions {
    let is_slip = |name: &str| name.len() > 5 && defined.iter().any(|it| differ_by_a_slip(it, name));
    let mut added = Additions::new();
    // A line may hold several calls.
    for line in lines.iter().flat_map(|line| line.chunk_by(|_, next| !starts_a_call(next))) {
        let is_local = line.iter().any(|token| token.text.starts_with("@llvm.threadlocal.address"));
        let callee = line.windows(2).position(|pair| pair[0].kind == Lexeme::Global && pair[1].text == "(");
        for (at, Token { text: name, .. }) in
            line.iter().enumerate().filter(|(_, token)| token.kind == Lexeme::Global)
        {
            let declaration = callee.filter(|&it| it == at).and_then(|it| declaration_for_call(line, it));
            let is_news =
                added.get(*name).is_none_or(|known| declaration.is_some() && !known.starts_with("declare"));
            if is_news && !defined.contains(name) && !name.starts_with("@llvm.") && !is_slip(name) {
                let variable =
                    || format!("{name} = external {}global i8", if is_local { "thread_local " } else { "" });
                added.insert((*name).to_owned(), declaration.unwrap_or_else(variable));
            }
        }
    }
    added
}

fn starts_a_call(token: &Token) -> bool {
    matches!(token.text, "call" | "invoke")
}

/// If the global at `callee` is what `line` calls.
fn declaration_for_call(line: &[Token], callee: usize) -> Option<String> {
    let arguments = &line[callee + 1..];
    let before = starts_a_call(&line[0]).then(|| &line[..callee])?;
    let convention = before.iter().find(|token| token.kind == Lexeme::Word && token.text.ends_with("cc"));
    let (result, signature) = first_type(before)?;
    let parameters = if signature.is_empty() {
        let arguments = items(arguments.get(1..group_length(arguments) - 1)?);
        let types: Option<Vec<String>> = arguments.into_iter().map(|it| Some(first_type(it)?.0)).collect();
        format!("({})", types?.join(", "))
    } else {
        spelt(signature)
    };
    Some(format!(
        "declare {} {result} {}{parameters}",
        convention.map_or("", |it| it.text),
        line[callee].text
    ))
}

/// A name that no instruction, argument or block has, in a type's place. It gets as many fields as the
/// addresses into it need, each large enough for any scalar.
fn structs(lines: &[Vec<Token>]) -> Additions {
    let defined: FxHashSet<&str> = lines
        .iter()
        .filter(|line| line.get(1).is_some_and(|it| it.text == "="))
        .map(|line| line[0].text)
        .collect();
    let is_type = |name: &str| {
        let name_alone = name.trim_start_matches(['%', '"']);
        !defined.contains(name)
            && (["struct.", "class.", "union."].iter().any(|it| name_alone.starts_with(it))
                || name.contains("::"))
    };
    // For each type, the depth of indices into each of its fields.
    let mut depths: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for line in lines {
        let address = line.iter().position(|it| it.text == "getelementptr");
        for (at, token) in
            line.iter().enumerate().filter(|(_, it)| it.kind == Lexeme::Local && is_type(it.text))
        {
            let fields = depths.entry(token.text).or_insert_with(|| vec![0]);
            let operands = items(&line[at..line.len().min(at + MOST_ADDRESS_TOKENS)]);
            let field = operands.get(3).and_then(|index| index.get(1)?.text.parse::<u8>().ok());
            if let Some(field) = field.filter(|_| address.is_some_and(|it| it < at)).map(usize::from) {
                let indices = operands[4..]
                    .iter()
                    .take_while(|it| it.first().is_some_and(|ty| ty.kind == Lexeme::CommonType));
                fields.resize(fields.len().max(field + 1), 0);
                fields[field] = fields[field].max(indices.count());
            }
        }
    }
    let field = |&depth: &usize| format!("{}i128{}", "[16 x ".repeat(depth), "]".repeat(depth));
    let definition = |(name, fields): (&str, Vec<usize>)| {
        (
            name.to_owned(),
            format!("{name} = type {{ {} }}", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        )
    };
    depths.into_iter().map(definition).collect()
}

fn comdats(lines: &[Vec<Token>]) -> Additions {
    let used = lines.iter().filter_map(|line| {
        let at = line.iter().position(|token| token.text == "comdat")?;
        let named = line.get(at + 2).filter(|token| token.kind == Lexeme::Comdat).map(|token| token.text);
        Some(format!("${}", &named.unwrap_or(defined_by(line)?)[1..]))
    });
    let defined: FxHashSet<&str> = lines.iter().map(|line| line[0].text).collect();
    let is_missing = |name: &String| !defined.contains(name.as_str());
    used.filter(is_missing).map(|name| (name.clone(), format!("{name} = comdat any"))).collect()
}
