//! One line of a listing, with the details that it shows only where they matter.

use super::glossary::{predicate_term, term};
use super::{Provenance, Token, TokenKind};
use crate::ir::{Function, Global, Id, Inst, Keyword};
use crate::text::{self, TokenClass};
use crate::trace::align;

/// Each token comes with whether it is a detail, such as `align 4`.
type Tokens = Vec<(Token, bool)>;

pub struct Line {
    tokens: Tokens,
    /// A line in the textbook's notation keeps LLVM's text too, for a change that only that shows.
    llvm: Option<Tokens>,
    pub is_debug_record: bool,
    pub callee: Option<Global>,
}

impl Line {
    /// Without `inst`, the line is the function's signature.
    pub fn new(
        function: Function,
        printed: Vec<text::Token>,
        inst: Option<Inst>,
        provenance: &Provenance,
    ) -> Self {
        let opcode = inst.map(|inst| function[inst].opcode);
        let mut tokens = Tokens::with_capacity(printed.len());
        for text::Token { class, text } in printed {
            let (kind, local) = match class {
                TokenClass::Value(value) if inst.is_none() || tokens.is_empty() => {
                    (TokenKind::Definition, Some(value))
                }
                TokenClass::Value(value) => (TokenKind::Value, Some(value)),
                TokenClass::Label(block) => (TokenKind::Label, Some(block.into())),
                TokenClass::Keyword if opcode.is_some_and(|it| it.keyword() == text.trim()) => {
                    (TokenKind::Opcode, None)
                }
                TokenClass::Keyword => (TokenKind::Keyword, None),
                TokenClass::Type => (TokenKind::Type, None),
                TokenClass::Global(_) => (TokenKind::Global, None),
                TokenClass::Constant => (TokenKind::Constant, None),
                TokenClass::Metadata | TokenClass::Noise => (TokenKind::Metadata, None),
                TokenClass::Punctuation => (TokenKind::Plain, None),
            };
            if class == TokenClass::Noise {
                let detail = |word| (Token { term: term(word), ..Token::new(kind, word) }, true);
                tokens.extend(noise_words(&text).map(detail));
                continue;
            }
            let id = local.and_then(|local| function.identity(local)).map(|identity| identity.id);
            let family = id.map(|id| provenance.family(id).as_u32());
            let term = match (kind, opcode) {
                (TokenKind::Keyword, Some(opcode)) => predicate_term(opcode, &text),
                (TokenKind::Opcode | TokenKind::Keyword | TokenKind::Type | TokenKind::Constant, _) => {
                    term(&text)
                }
                _ => None,
            };
            tokens.push((
                Token { fact: None, text, kind, id: id.map(Id::as_u32), family, term, differs: false },
                false,
            ));
        }
        let is_debug_record = opcode.is_some_and(|opcode| opcode.is_debug_record());
        Self {
            tokens,
            llvm: None,
            is_debug_record,
            callee: inst.and_then(|inst| function.called_function(inst)),
        }
    }

    /// Puts the line into the textbook's notation.
    pub fn rewrite(&mut self, tokens: Tokens) {
        self.llvm = Some(std::mem::replace(&mut self.tokens, tokens));
    }

    pub fn tokens(&self, detail: bool) -> Vec<Token> {
        let shown = self.tokens.iter().filter(|(_, is_detail)| detail || !is_detail);
        shown.map(|(token, _)| token.clone()).collect()
    }

    pub fn reads_like(&self, other: &Self) -> bool {
        texts(&self.tokens) == texts(&other.tokens)
    }

    /// Gives both versions of a line, with the differences marked.
    ///
    /// In LLVM's notation, a detail that differs is shown if nothing else does, since it is then what the step is
    /// about. In the textbook's it is always shown, and a change that leaves no trace there is shown as LLVM writes it.
    pub fn contrast(&self, new: &Self, has_changed: bool, detail: bool) -> [Vec<Token>; 2] {
        let in_llvm = |old: &Tokens, new: &Tokens| {
            let [old_essentials, new_essentials] = [old, new].map(essentials);
            if detail || texts(&old_essentials) == texts(&new_essentials) {
                contrasted(old.clone(), new.clone(), detail)
            } else {
                contrasted(old_essentials, new_essentials, detail)
            }
        };
        match self.llvm.as_ref().zip(new.llvm.as_ref()) {
            None => in_llvm(&self.tokens, &new.tokens),
            Some((old, now)) if has_changed && self.reads_like(new) && texts(old) != texts(now) => {
                in_llvm(old, now)
            }
            Some(_) => contrasted(self.tokens.clone(), new.tokens.clone(), detail),
        }
    }
}

fn essentials(tokens: &Tokens) -> Tokens {
    tokens.iter().filter(|(_, is_detail)| !is_detail).cloned().collect()
}

fn texts(tokens: &Tokens) -> Vec<String> {
    tokens.iter().map(|(token, _)| token.text.clone()).collect()
}

fn contrasted(mut old: Tokens, mut new: Tokens, detail: bool) -> [Vec<Token>; 2] {
    for pair in align(&texts(&old), &texts(&new)) {
        match pair {
            (Some(at), None) => old[at].0.differs = true,
            (None, Some(at)) => new[at].0.differs = true,
            _ => {}
        }
    }
    // The textbook's list of a phi's predecessors or a switch's cases makes sense only as a whole.
    let is_listed = |(token, is_detail): &(Token, bool)| *is_detail && token.kind == TokenKind::Label;
    let has_list_changed = old.iter().chain(&new).any(|it| is_listed(it) && it.0.differs);
    [old, new].map(|tokens| {
        let is_shown =
            |it: &(Token, bool)| detail || !it.1 || it.0.differs || has_list_changed && is_listed(it);
        tokens.into_iter().filter(is_shown).map(|(token, _)| token).collect()
    })
}

/// Cuts a run of noise into the parts that can change by themselves: `, align 4`, `, !prof !3`, ` optnone`.
fn noise_words(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.starts_with(',') { ", " } else { " " };
    let cuts = text.match_indices(separator).map(|(at, _)| at).chain([text.len()]);
    let words = cuts.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]));
    words.filter(|word| !word.is_empty())
}
