//! Prints IR as LLVM 22 does, as plain text or as classified tokens.

mod attributes;
mod constants;
mod functions;
mod instructions;
mod metadata;
mod module;
mod slots;
mod writer;

#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use crate::ir::{Block, Function, Global, Inst, Module, Type, Value};
use slots::Slots;
use writer::Writer;

/// How unnamed values and blocks are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// They are counted from zero in the order of the text, as LLVM needs them.
    Consecutive,
    /// They keep their numbers from step to step. After a pass, LLVM may not accept this text.
    Stable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Keyword,
    Type,
    /// An instruction's result or an argument, where it is used or defined.
    Value(Value),
    Label(Block),
    Global(Global),
    Constant,
    Metadata,
    /// Punctuation includes the spaces and line breaks around it.
    Punctuation,
    /// Detail that a student can ignore, such as `noundef`, `align 4` and `!tbaa !3`. A line is well-formed
    /// without it.
    Noise,
}

/// The texts of a line's tokens add up to the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: TokenClass,
    pub text: String,
}

pub fn print_module(module: &Module, numbering: Numbering) -> String {
    let slots = Slots::of(module, numbering);
    let mut writer = Writer::new(module, &slots);
    writer.out.reserve(writer::TYPICAL_LINE_LENGTH * module.functions().map(|f| f.size()).sum::<usize>());
    writer.whole_module();
    writer.out
}

/// Prints one definition, with metadata and attribute groups numbered as in its module.
#[cfg(not(target_family = "wasm"))]
pub fn print_function(function: Function, numbering: Numbering) -> String {
    let slots = Slots::of(function.module, numbering);
    let mut writer = Writer::new(function.module, &slots);
    writer.function(function.global);
    writer.out
}

/// Prints lines as tokens, with stable numbers. Making one takes a walk over the whole module.
pub struct Tokenizer<'a> {
    module: &'a Module,
    slots: Slots,
}

impl<'a> Tokenizer<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, slots: Slots::of(module, Numbering::Stable) }
    }

    /// Returns the tokens of an instruction or debug record, without indentation. It need not be in a block.
    pub fn instruction(&self, function: Function, inst: Inst) -> Vec<Token> {
        Writer::new(self.module, &self.slots).tokens(|writer| writer.instruction(function, inst))
    }

    /// Returns the tokens from `define` up to the brace, with the function's attributes written out in place
    /// of `#0`.
    pub fn header(&self, function: Function) -> Vec<Token> {
        Writer::new(self.module, &self.slots).tokens(|writer| writer.header(function.global))
    }
}

/// Prints a value or block as an operand, without its type: `%x`, `%7`, `true`, `@g`.
pub fn operand(function: Function, value: impl Into<Value>) -> impl Display {
    let value = value.into();
    fmt::from_fn(move |out| match function.identity(value) {
        Some(local) => write!(out, "%{}", function.module.symbols.spell(local.name)),
        None => out.write_str(&fragment(function.module, |writer| writer.value(function, value))),
    })
}

/// Prints an instruction on one line, without noise.
pub fn instruction(function: Function, inst: Inst) -> impl Display {
    fmt::from_fn(move |out| {
        let slots = Slots::default();
        let text =
            Writer::new(function.module, &slots).without_noise(|writer| writer.instruction(function, inst));
        if !text.contains('\n') {
            return out.write_str(text.trim_start());
        }
        out.write_str(&text.lines().map(str::trim_start).collect::<Vec<_>>().join(" "))
    })
}

pub fn type_name(module: &Module, ty: Type) -> String {
    fragment(module, |writer| writer.ty(ty))
}

fn fragment(module: &Module, write: impl FnOnce(&mut Writer)) -> String {
    let slots = Slots::default();
    let mut writer = Writer::new(module, &slots);
    write(&mut writer);
    writer.out
}
