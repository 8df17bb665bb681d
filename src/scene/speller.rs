//! Writes names, instructions and sentences in the notation that the user has chosen.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Provenance;
use super::names::{id_of, readable_local};
use super::textbook::{Names, Writer, nested_in};
use crate::ir::{Block, Function, Global, Id, Inst, Module, Value};
use crate::text;
use crate::trace::{Reference, Trace, pieces, without_references};

/// Links spell these, so none may be renamed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    #[default]
    Llvm,
    Textbook,
}

/// The default writes LLVM's notation, and serves any module. Another serves only the run that it was made for.
#[derive(Default)]
pub struct Speller {
    pub(super) textbook: Option<Names>,
    /// Every local of the run, by its function and LLVM's name for it.
    locals: FxHashMap<Global, FxHashMap<String, Value>>,
}

impl Speller {
    pub fn new(trace: &mut Trace, notation: Notation) -> Self {
        if notation == Notation::Llvm {
            return Self::default();
        }
        let textbook = Some(Names::of(trace));
        let by_name = |f: Function| {
            let blocks = (0..f.block_capacity()).map(|index| Value::Block(Block::new(index)));
            let insts = (0..f.inst_capacity()).map(|index| Value::Inst(Inst::new(index)));
            let locals = f.args().map(Value::Arg).chain(blocks).chain(insts);
            (f.global, locals.map(|local| (text::operand(f, local).to_string(), local)).collect())
        };
        Self { textbook, locals: trace.module().functions_ever().map(by_name).collect() }
    }

    pub fn is_textbook(&self) -> bool {
        self.textbook.is_some()
    }

    /// Writes a value, a block or a constant, as in `%i.0` or `i₁`.
    pub fn operand(&self, f: Function, value: impl Into<Value>) -> String {
        let value = value.into();
        self.with_writer(f, &[], |writer| writer.operand_text(value))
            .unwrap_or_else(|| text::operand(f, value).to_string())
    }

    /// Writes a value or a block as a picture shows it, which is with its name demangled.
    pub(super) fn readable(&self, f: Function, local: Value) -> String {
        self.textbook
            .as_ref()
            .map_or_else(|| format!("%{}", readable_local(f, local)), |it| it.local(f, local))
    }

    /// Writes a block's name as its title shows it, which is without a `%`.
    pub(super) fn label(&self, f: Function, block: Block) -> String {
        if self.is_textbook() { Names::label(f, block) } else { readable_local(f, block) }
    }

    /// Writes `inst` with all that can be nested in it, so that it names only values that have a line.
    pub fn statement(&self, f: Function, inst: Inst) -> String {
        let names = self.textbook.as_ref().filter(|_| f.has_inst(inst));
        let nested = names.map(|names| nested_in(f, names, inst)).unwrap_or_default();
        self.written(f, inst, &nested)
    }

    /// Writes a statement for a reader who may not see its line, and so has no use for the name of a temporary.
    pub fn computation(&self, f: Function, inst: Inst) -> String {
        let statement = self.statement(f, inst);
        let is_temporary = self.textbook.as_ref().is_some_and(|names| !names.is_version(id_of(f, inst)));
        let rest = statement.strip_prefix(&format!("{} = ", self.operand(f, inst))).filter(|_| is_temporary);
        rest.unwrap_or(&statement).into()
    }

    /// Writes `inst` alone, as the row of a ledger needs it.
    pub fn instruction(&self, f: Function, inst: Inst) -> String {
        self.written(f, inst, &[])
    }

    fn written(&self, f: Function, inst: Inst, nested: &[(Inst, Inst)]) -> String {
        let essentials = |writer: &Writer| {
            let tokens = writer.statement(inst).into_iter();
            tokens.filter(|(_, is_detail)| !is_detail).map(|(token, _)| token.text).collect()
        };
        self.with_writer(f, nested, essentials).unwrap_or_else(|| text::instruction(f, inst).to_string())
    }

    fn with_writer<T>(
        &self,
        f: Function,
        nested: &[(Inst, Inst)],
        write: impl FnOnce(&Writer) -> T,
    ) -> Option<T> {
        let is_nested = &|inst| nested.iter().any(|&(other, _)| other == inst);
        Some(write(&Writer {
            f,
            names: self.textbook.as_ref()?,
            provenance: &Provenance::default(),
            is_nested,
            keeps_constants: false,
        }))
    }

    /// Writes a pass's sentence. In the textbook's notation nothing else marks a name, so it gets backticks.
    pub fn sentence(&self, module: &Module, sentence: &str) -> String {
        self.translated(module, sentence, "`")
    }

    /// Writes a few of a pass's words that stand where all is set as code, as in a table or a block.
    pub fn phrase(&self, module: &Module, phrase: &str) -> String {
        self.translated(module, phrase, "")
    }

    /// Writes the instructions that `sentence` quotes as they are in `module`, and leaves the rest for later. A step
    /// often quotes what it has removed, and that is best written from the module before it.
    pub fn with_instructions_written(&self, module: &Module, sentence: &str) -> String {
        let piece = |(reference, text): (Option<Reference>, &str)| match reference {
            Some(Reference::Instruction(function, inst))
                if module.body_of(function).has_inst(inst)
                    && let Some(statement) = self.quoted(module.body_of(function), inst, text) =>
            {
                // The statement is no longer that instruction's text in LLVM's notation, so it is left as it is.
                Reference::Instruction(function, inst).around(statement).to_string()
            }
            Some(reference) => reference.around(text).to_string(),
            None => text.into(),
        };
        pieces(sentence).map(piece).collect()
    }

    /// Gives the statement for `inst`, unless that has changed since it was quoted as `text`.
    fn quoted(&self, f: Function, inst: Inst, text: &str) -> Option<String> {
        (text::instruction(f, inst).to_string() == text).then(|| self.statement(f, inst))
    }

    fn translated(&self, module: &Module, sentence: &str, quote: &str) -> String {
        if !self.is_textbook() {
            return without_references(sentence);
        }
        let is_all_code = quote.is_empty();
        let mut out = String::new();
        for (reference, text) in pieces(sentence) {
            let is_quoted = out.matches('`').count() % 2 == 1;
            let quote = if is_quoted { "" } else { quote };
            out += &match reference {
                None => {
                    // Outside code, the `@` stays, since it marks a name for the page.
                    let is_code = |index: usize| is_all_code || (index % 2 == 1) != is_quoted;
                    let part = |(index, part): (usize, &str)| {
                        if is_code(index) { part.replace('@', "") } else { part.into() }
                    };
                    Vec::from_iter(text.split('`').enumerate().map(part)).join("`")
                }
                Some(Reference::Loop(line)) => format!("line {line}"),
                Some(Reference::Local(function)) => match self.local_named(function, text) {
                    Some(local) => format!("{quote}{}{quote}", self.operand(module.body_of(function), local)),
                    None => text.into(),
                },
                Some(Reference::Instruction(function, inst)) => {
                    let statement = self.quoted(module.body_of(function), inst, text);
                    format!("{quote}{}{quote}", statement.as_deref().unwrap_or(text))
                }
            };
        }
        out
    }

    fn local_named(&self, function: Global, name: &str) -> Option<Value> {
        self.locals.get(&function)?.get(name).copied()
    }

    /// Lists the instructions that `sentence` names or quotes, which a picture must therefore show by themselves.
    pub(super) fn mentioned_in(&self, module: &Module, sentence: &str) -> Vec<Id> {
        let mentioned = |(reference, text): (Option<Reference>, &str)| match reference? {
            Reference::Local(function) => {
                Some(id_of(module.body_of(function), self.local_named(function, text)?))
            }
            Reference::Instruction(function, inst) => Some(id_of(module.body_of(function), inst)),
            Reference::Loop(_) => None,
        };
        pieces(sentence).filter_map(mentioned).collect()
    }
}
