//! Sets regions of code in columns, and marks word by word what corresponds and what differs.

use serde::Serialize;

use super::comparison::Remarks;
use super::line::Line;
use super::names::id_of;
use super::textbook::Writer;
use super::wrap::shorten;
use super::{Provenance, Speller, Token, TokenKind, function_name};
use crate::ir::{Function, Inst, Module};
use crate::text::Tokenizer;
use crate::trace::{Alignment, Column, Role, Step};

const MOST_COLUMNS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AlignedTable {
    pub columns: Vec<AlignedColumn>,
    /// How many more regions there are.
    pub omitted: usize,
    /// The first row that does not match.
    pub breaks_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AlignedColumn {
    pub function: String,
    pub lines: Vec<AlignedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AlignedLine {
    pub id: u32,
    /// The name of its block, where that is not the block of the line above.
    pub label: Option<String>,
    pub words: Vec<AlignedWord>,
    /// The step's remarks on it.
    pub notes: Vec<String>,
    /// The lines of the C that it comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AlignedWord {
    /// It `differs` if it is a constant, a callee, an operation, a flag or a type that not all columns have,
    /// or an operand that breaks the match.
    pub token: Token,
    /// Corresponding values share it. Roles are counted from one, in the order of the first column.
    pub role: Option<usize>,
}

/// `step` is the one that left the module as it is.
pub fn aligned_table(
    module: &Module,
    alignment: &Alignment,
    step: Option<&Step>,
    provenance: &Provenance,
    speller: &Speller,
    detail: bool,
) -> AlignedTable {
    let remarks = step.map(|step| Remarks::of(module, step, speller)).unwrap_or_default();
    let tokenizer = Tokenizer::new(module);
    let mut numbers = indexmap::IndexSet::new();
    let column = |column: &Column| {
        let f = module.body_of(column.function);
        let mut block = None;
        let line = |&inst: &Inst| {
            let tokens = match &speller.textbook {
                // Flags are part of what is compared, so all are shown.
                Some(names) => Writer { f, names, provenance, is_nested: &|_| false, keeps_constants: true }
                    .statement(inst)
                    .into_iter()
                    .map(|(token, _)| token)
                    .collect(),
                None => Line::new(f, tokenizer.instruction(f, inst), Some(inst), provenance).tokens(detail),
            };
            let word = |(token, role): (Token, Option<Role>)| {
                // A constant that is the same everywhere corresponds to itself, which needs no saying.
                let role = role.filter(|role| role.differs || token.id.is_some());
                let text = if detail { token.text.clone() } else { shorten(&token.text) };
                AlignedWord {
                    token: Token { text, differs: role.is_some_and(|role| role.differs), ..token },
                    role: role.map(|role| numbers.insert_full(role.number).0 + 1),
                }
            };
            let is_first = block.replace(f.block_of(inst)) != block;
            AlignedLine {
                id: id_of(f, inst).as_u32(),
                c_lines: provenance.c_lines_of([id_of(f, inst)]),
                label: is_first.then(|| speller.label(f, f.block_of(inst))),
                words: with_roles(f, inst, tokens, column, speller).into_iter().map(word).collect(),
                notes: remarks.notes.get(&id_of(f, inst)).cloned().unwrap_or_default(),
            }
        };
        AlignedColumn {
            function: function_name(module, f.global),
            lines: column.insts.iter().map(line).collect(),
        }
    };
    let mut columns: Vec<AlignedColumn> = alignment.columns.iter().take(MOST_COLUMNS).map(column).collect();
    mark_differing_words(&mut columns, alignment.breaks_at);
    let row_differs = |row: usize| {
        let lines = Vec::from_iter(columns.iter().filter_map(|column| column.lines.get(row)));
        lines.len() < columns.len()
            || lines.iter().flat_map(|line| &line.words).any(|word| word.token.differs)
    };
    // The match may break on what only LLVM's notation shows, such as a type.
    if speller.is_textbook() && alignment.breaks_at.is_some_and(|row| !row_differs(row)) {
        return aligned_table(module, alignment, step, provenance, &Speller::default(), detail);
    }
    AlignedTable { omitted: alignment.columns.len() - columns.len(), columns, breaks_at: alignment.breaks_at }
}

/// A constant may be printed as several tokens, which become one here.
fn with_roles(
    f: Function,
    inst: Inst,
    tokens: Vec<Token>,
    column: &Column,
    speller: &Speller,
) -> Vec<(Token, Option<Role>)> {
    let role_of_local = |token: &Token| {
        let is_named = |value| f.identity(value).is_some_and(|it| Some(it.id.as_u32()) == token.id);
        column.roles.iter().find(|&&(value, _)| is_named(value)).map(|&(_, role)| role)
    };
    let mut words: Vec<_> = tokens.into_iter().map(|token| (role_of_local(&token), token)).collect();
    for &(constant, role) in &column.roles {
        if !constant.is_const() || !f[inst].operands.contains(&constant) {
            continue;
        }
        let spelt = speller.operand(f, constant);
        let mut start = 0;
        while start < words.len() {
            if let Some(end) = spelling_end(&words[start..], &spelt).map(|length| start + length) {
                let token = Token { text: spelt.clone(), ..words[start].1 };
                words.splice(start..end, [(Some(role), token)]);
            }
            start += 1;
        }
    }
    words.into_iter().map(|(role, token)| (token, role)).collect()
}

/// How many of the first `words` it takes to spell `text`, if they do.
fn spelling_end(words: &[(Option<Role>, Token)], mut text: &str) -> Option<usize> {
    for (index, (_, token)) in words.iter().enumerate() {
        text = text.strip_prefix(&token.text)?;
        if text.is_empty() {
            return Some(index + 1);
        }
    }
    None
}

/// Operations, flags and types have no roles, so they are compared as words. In the row that breaks the
/// match, a value differs too if some column has nothing in its role.
fn mark_differing_words(columns: &mut [AlignedColumn], breaks_at: Option<usize>) {
    let is_plain = |token: &Token| {
        matches!(token.kind, TokenKind::Opcode | TokenKind::Keyword | TokenKind::Type)
            || token.text.starts_with(" [")
    };
    for row in 0..columns.iter().map(|column| column.lines.len()).max().unwrap_or(0) {
        let all: Vec<AlignedLine> =
            columns.iter().filter_map(|column| column.lines.get(row)).cloned().collect();
        let is_everywhere =
            |is_like: &dyn Fn(&AlignedWord) -> bool| all.iter().all(|line| line.words.iter().any(is_like));
        let lines = columns.iter_mut().filter_map(|column| column.lines.get_mut(row));
        for AlignedWord { token, role } in lines.flat_map(|line| &mut line.words) {
            token.differs |= match role {
                Some(_) => breaks_at == Some(row) && !is_everywhere(&|other| other.role == *role),
                None => is_plain(token) && !is_everywhere(&|other| other.token.text == token.text),
            };
        }
    }
}
