//! The text of some functions at one step, by identity, kept while the module is wound to another.

use rustc_hash::FxHashMap;

use super::edges::{Exit, exits};
use super::heat::Heat;
use super::line::Line;
use super::names::{demangled_token, id_of};
use super::overlay::Facts;
use super::statements::{Emphasis, Statements};
use super::textbook::{Names, Writer, signature};
use super::{Provenance, SceneSpec, Speller, Token};
use crate::ir::{Function, Global, Id, Inst, Module};
use crate::text::{self, Tokenizer};
use crate::trace::Step;

#[derive(Default)]
pub struct Listing {
    pub signatures: FxHashMap<Global, Line>,
    pub blocks: FxHashMap<Id, ListedBlock>,
    /// An instruction that is written inside another, or left out, has no line.
    pub lines: FxHashMap<Id, Line>,
    pub heat: Heat,
    pub facts: Facts,
}

pub struct ListedBlock {
    pub name: String,
    pub exits: Vec<Exit>,
}

/// Lists both ends of a step alike.
pub struct Lister<'a> {
    pub spec: &'a SceneSpec,
    pub provenance: &'a Provenance,
    pub speller: &'a Speller,
    pub statements: &'a Statements,
    pub emphasis: &'a Emphasis,
}

impl Lister<'_> {
    /// `step` is the one that led here.
    pub fn list(&self, module: &Module, step: Option<&Step>) -> Listing {
        let mut listing =
            Listing { facts: Facts::of(module, self.spec, self.speller, step), ..Listing::default() };
        let tokenizer = Tokenizer::new(module);
        let present = self.spec.globals().into_iter().filter(|&global| module.has_global(global));
        for f in present.filter_map(|global| module.function(global)) {
            listing.signatures.insert(f.global, self.line(f, tokenizer.header(f), None));
            if let Some(overlay) = &self.spec.overlay {
                listing.heat.add(f, overlay);
            }
            for (block, exits) in exits(f, step) {
                let name = if self.spec.detail && !self.speller.is_textbook() {
                    module.symbols.spell(f.name(block)).to_string()
                } else {
                    self.speller.label(f, block)
                };
                listing.blocks.insert(id_of(f, block), ListedBlock { name, exits });
                for inst in f.lines(block).filter(|&inst| !self.statements.has_no_line(id_of(f, inst))) {
                    listing
                        .lines
                        .insert(id_of(f, inst), self.line(f, tokenizer.instruction(f, inst), Some(inst)));
                }
            }
        }
        listing
    }

    /// Without `inst`, the line is the function's signature.
    fn line(&self, f: Function, mut printed: Vec<text::Token>, inst: Option<Inst>) -> Line {
        for token in printed.iter_mut().filter(|_| !self.spec.detail) {
            if let Some(name) = demangled_token(f, token) {
                token.text = name;
            }
        }
        let is_debug_record = inst.is_some_and(|inst| f[inst].opcode.is_debug_record());
        let names = self.speller.textbook.as_ref().filter(|_| !is_debug_record);
        let textbook = names.map(|names| self.statement(f, names, &printed, inst));
        let mut line = Line::new(f, printed, inst, self.provenance);
        if let Some(tokens) = textbook {
            let mut earlier = std::iter::successors(inst, |&inst| f.previous_line(inst)).skip(1);
            let before = earlier.find(|&other| !f[other].opcode.is_debug_record());
            let nested_call = before.filter(|&other| self.statements.is_nested(id_of(f, other)));
            line.callee = line.callee.or(nested_call.and_then(|call| f.called_function(call)));
            line.rewrite(tokens);
        }
        line
    }

    /// Writes a line in the textbook's notation, with the details that the step relies on.
    fn statement(
        &self,
        f: Function,
        names: &Names,
        printed: &[text::Token],
        inst: Option<Inst>,
    ) -> Vec<(Token, bool)> {
        let is_nested = &|inst| self.statements.is_nested(id_of(f, inst));
        let writer = Writer { f, names, provenance: self.provenance, is_nested, keeps_constants: false };
        let mut tokens = inst.map_or_else(|| signature(&writer, printed), |inst| writer.statement(inst));
        let is_blamed = inst.is_some_and(|inst| self.emphasis.blamed.contains(&id_of(f, inst)));
        for (token, is_detail) in &mut tokens {
            *is_detail &= match token.term {
                Some(flag) => !is_blamed && !self.emphasis.words.contains(flag),
                None => !self.spec.is_text,
            };
        }
        tokens
    }
}
