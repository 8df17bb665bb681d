//! The text of some functions at one step, by identity, kept while the module is wound to another.

use rustc_hash::FxHashMap;

use super::edges::{Exit, exits};
use super::heat::Heat;
use super::names::id_of;
use super::names::{demangled_token, readable_local};
use super::overlay::Facts;
use super::{Provenance, SceneSpec, Token, TokenKind};
use crate::ir::{Function, Global, Id, Inst, Keyword, Module};
use crate::text::{self, TokenClass, Tokenizer};
use crate::trace::{Step, align};

#[derive(Default)]
pub struct Listing {
    pub signatures: FxHashMap<Global, Line>,
    pub blocks: FxHashMap<Id, ListedBlock>,
    pub lines: FxHashMap<Id, Line>,
    pub heat: Heat,
    pub facts: Facts,
}

pub struct ListedBlock {
    pub name: String,
    pub exits: Vec<Exit>,
}

pub struct Line {
    /// Each token, and whether it is noise.
    tokens: Vec<(Token, bool)>,
    pub is_debug_record: bool,
    pub callee: Option<Global>,
}

impl Listing {
    /// `step` is the one that led here.
    pub fn of(module: &Module, spec: &SceneSpec, step: Option<&Step>, provenance: &Provenance) -> Self {
        let functions = spec.globals();
        let mut listing = Self { facts: Facts::of(module, spec), ..Self::default() };
        let tokenizer = Tokenizer::new(module);
        for function in
            functions.iter().filter(|&&it| module.has_global(it)).filter_map(|&it| module.function(it))
        {
            let line = |mut tokens: Vec<text::Token>, inst| {
                for token in tokens.iter_mut().filter(|_| !spec.detail) {
                    if let Some(name) = demangled_token(function, token) {
                        token.text = name;
                    }
                }
                Line::new(function, tokens, inst, provenance)
            };
            listing.signatures.insert(function.global, line(tokenizer.header(function), None));
            if let Some(overlay) = &spec.overlay {
                listing.heat.add(function, overlay);
            }
            for (block, exits) in exits(function, step) {
                let name = if spec.detail {
                    module.symbols.spell(function.name(block)).to_string()
                } else {
                    readable_local(function, block)
                };
                listing.blocks.insert(id_of(function, block), ListedBlock { name, exits });
                for inst in function.lines(block) {
                    let tokens = tokenizer.instruction(function, inst);
                    listing.lines.insert(id_of(function, inst), line(tokens, Some(inst)));
                }
            }
        }
        listing
    }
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
        let mut tokens: Vec<(Token, bool)> = Vec::with_capacity(printed.len());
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
            let id = local.and_then(|local| function.identity(local)).map(|identity| identity.id);
            let family = id.map(|id| provenance.family(id).as_u32());
            if class == TokenClass::Noise {
                tokens.extend(noise_words(&text).map(|word| (Token::new(kind, word), true)));
            } else {
                tokens.push((Token { text, kind, id: id.map(Id::as_u32), family, differs: false }, false));
            }
        }
        let is_debug_record = opcode.is_some_and(|opcode| opcode.is_debug_record());
        Self { tokens, is_debug_record, callee: inst.and_then(|inst| function.called_function(inst)) }
    }

    pub fn tokens(&self, detail: bool) -> Vec<Token> {
        let shown = self.tokens.iter().filter(|(_, is_noise)| detail || !is_noise);
        shown.map(|(token, _)| token.clone()).collect()
    }

    /// Both versions of a changed line, with the differences marked. Noise that differs is shown even
    /// without `detail` if nothing else does, since it is then what the step is about.
    pub fn contrast(&self, new: &Line, detail: bool) -> [Vec<Token>; 2] {
        let is_about_noise = !detail && self.tokens(false) == new.tokens(false);
        let [mut old, mut new] = [self, new].map(|line| {
            let considered = line.tokens.iter().filter(|(_, is_noise)| detail || is_about_noise || !is_noise);
            considered.cloned().collect::<Vec<_>>()
        });
        let texts =
            |tokens: &[(Token, bool)]| tokens.iter().map(|(it, _)| it.text.clone()).collect::<Vec<_>>();
        for pair in align(&texts(&old), &texts(&new)) {
            match pair {
                (Some(at), None) => old[at].0.differs = true,
                (None, Some(at)) => new[at].0.differs = true,
                _ => {}
            }
        }
        [old, new].map(|tokens| {
            let shown = tokens.into_iter().filter(|(token, is_noise)| detail || !is_noise || token.differs);
            shown.map(|(token, _)| token).collect()
        })
    }
}

/// Cuts a run of noise into the parts that can change by themselves: `, align 4`, `, !prof !3`, ` optnone`.
fn noise_words(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.starts_with(',') { ", " } else { " " };
    let cuts = text.match_indices(separator).map(|(at, _)| at).chain([text.len()]);
    let words = cuts.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]));
    words.filter(|word| !word.is_empty())
}

impl Token {
    /// A token that names nothing.
    pub(super) fn new(kind: TokenKind, text: impl Into<String>) -> Self {
        Self { text: text.into(), kind, id: None, family: None, differs: false }
    }
}
