//! Parses a function's blocks, and resolves the names that are local to it.

use std::mem;

use rustc_hash::FxHashMap;

use super::attributes::GroupNumbers;
use super::cursor::keywords_of;
use super::instructions::blank_instruction;
use super::scope::Scope;
use super::unordered_numbers::{self, UnorderedNumbers};
use super::{Lexeme, Parse, Parser, Span};
use crate::ir::*;
use crate::text::Diagnostic;

/// Few instructions take fewer bytes of text than this.
const SHORT_LINE_LENGTH: usize = 16;

/// The state of the function that is being read.
#[derive(Default)]
pub(super) struct Locals {
    body: Body,
    by_name: Scope,
    /// The names that have been used but not yet defined, each with its first use.
    forward_references: FxHashMap<Name, Span>,
    pub next_number: u32,
    /// Whether counting has given something a number that the text has for something else.
    is_miscounted: bool,
    /// This is set only in the second reading of a function that was miscounted.
    unordered_numbers: Option<UnorderedNumbers>,
    pub personality: Option<Constant>,
    /// These instructions replace constant expressions, and go before the instruction that is being read.
    hoisted: Vec<Inst>,
    /// The attribute groups of the call that was just read.
    pub call_groups: GroupNumbers,
}

impl Locals {
    pub fn is_defined(&self, name: Name) -> bool {
        self.by_name.get(name).is_some() && !self.forward_references.contains_key(&name)
    }
}

impl Parser<'_> {
    pub(super) fn value_type(&self, value: Value) -> Type {
        match value {
            Value::Inst(inst) => self.locals.body[inst].ty,
            Value::Arg(arg) => self.locals.body.arg_type(arg),
            Value::Block(_) => Type::LABEL,
            Value::Const(constant) => self.type_of(constant),
            Value::Metadata(_) => Type::METADATA,
        }
    }

    pub(super) fn typed_value(&mut self) -> Parse<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    pub(super) fn value(&mut self, ty: Type) -> Parse<Value> {
        match self.token {
            _ if ty == Type::LABEL => {
                Err(self.error(self.previous_span, "a block cannot be used as a value here"))
            }
            Lexeme::Local if ty != Type::METADATA => self.local(ty),
            Lexeme::Word if let Some(opcode) = self.at_older_expression() => {
                self.nested(|parser| parser.older_expression(opcode, ty))
            }
            _ => self.constant(ty).map(Value::Const),
        }
    }

    /// Parses `label %name`.
    pub(super) fn label(&mut self) -> Parse<Value> {
        self.expect_word("label")?;
        self.block_name()
    }

    pub(super) fn block_name(&mut self) -> Parse<Value> {
        if self.token == Lexeme::Local {
            self.local(Type::LABEL)
        } else {
            self.constant(Type::LABEL).map(Value::Const)
        }
    }

    fn local(&mut self, ty: Type) -> Parse<Value> {
        let name = self.name(Lexeme::Local)?;
        if let Some(value) = self.locals.by_name.get(name) {
            let actual = self.value_type(value);
            return if actual == ty {
                Ok(value)
            } else {
                Err(self.wrong_type(self.previous_span, actual, ty))
            };
        }
        Ok(self.forward_reference(name, ty))
    }

    /// Makes a placeholder, which stands for `name` until its definition rewrites it.
    fn forward_reference(&mut self, name: Name, ty: Type) -> Value {
        let identity = self.module.fresh_identity(name);
        let value = match ty {
            Type::LABEL => self.locals.body.create_block(identity).into(),
            _ => self.locals.body.create_inst(identity, Instruction::new(Opcode::Freeze, ty, [])).into(),
        };
        self.locals.by_name.insert(name, value);
        self.locals.forward_references.insert(name, self.previous_span);
        value
    }

    #[cold]
    fn wrong_type(&self, used: Span, actual: Type, wanted: Type) -> Box<Diagnostic> {
        let describe = |ty| match ty {
            Type::LABEL => "a block".to_owned(),
            _ => format!("a value of type `{}`", self.spell_type(ty)),
        };
        let name = self.excerpt(used);
        self.error(used, format!("`{name}` is {}, but {} is needed here", describe(actual), describe(wanted)))
    }

    /// Defines the name of a new local, or gives it the next number. Also returns the placeholder, if the
    /// name has been used before.
    #[inline]
    fn define_name(&mut self, name: Option<Name>, ty: Type, span: Span) -> Parse<(Name, Option<Value>)> {
        let is_counted = name.is_none();
        let name = name.unwrap_or_else(|| Name::Number(self.number_for_unnamed(ty)));
        if let Name::Number(number) = name {
            self.locals.is_miscounted |= number < self.locals.next_number;
            self.locals.next_number = self.locals.next_number.max(number + 1);
        }
        let placeholder = self.locals.by_name.get(name);
        if let Some(value) = placeholder {
            self.resolve(name, value, ty, span, is_counted)?;
        }
        Ok((name, placeholder))
    }

    /// Checks that `value`, which has `name` already, is a placeholder that fits the definition at `span`.
    fn resolve(&mut self, name: Name, value: Value, ty: Type, span: Span, is_counted: bool) -> Parse<()> {
        match self.locals.forward_references.remove(&name) {
            Some(_) if self.value_type(value) == ty => Ok(()),
            Some(used) => {
                self.locals.is_miscounted |= is_counted;
                Err(self.wrong_type(used, ty, self.value_type(value)))
            }
            None => {
                let problem = self.error(span, format!("`{}` is defined twice", self.spell('%', name)));
                Err(Box::new(problem.with_help(match (name, value) {
                    (Name::Number(_), Value::Arg(_)) => "an argument has this number, so pick another",
                    _ => "in SSA form each name has one definition, so pick another",
                })))
            }
        }
    }

    fn number_for_unnamed(&mut self, ty: Type) -> u32 {
        let counted = self.locals.next_number;
        let Some(mut unordered_numbers) = self.locals.unordered_numbers.take() else { return counted };
        let number = unordered_numbers.take(match ty {
            Type::LABEL if self.previous == Lexeme::OpenBrace => Some(counted),
            Type::LABEL => self.label_in_comment(),
            _ => None,
        });
        self.locals.unordered_numbers = Some(unordered_numbers);
        number
    }

    /// Parses the name, if any, of an argument whose type began at `start`.
    pub(super) fn argument(&mut self, ty: Type, start: Span) -> Parse<()> {
        if self.token == Lexeme::Word {
            return Err(
                self.expected_among("an attribute or a name that starts with `%`", keywords_of::<Attr>())
            );
        }
        let name = if self.token == Lexeme::Local { Some(self.name(Lexeme::Local)?) } else { None };
        let (name, _) = self.define_name(name, ty, self.previous_span)?;
        let identity = self.module.fresh_identity(name);
        self.source_map.locals[identity.id] = self.since(start);
        self.locals.by_name.insert(name, self.locals.body.create_arg(identity, ty).into());
        Ok(())
    }

    /// Parses a function's body with its braces.
    pub(super) fn body(&mut self, name: Span) -> Parse<()> {
        let start = self.span;
        let after_arguments = self.locals.next_number;
        let outcome = self.blocks(name);
        if !self.locals.is_miscounted {
            return outcome;
        }
        self.note(unordered_numbers::NOTE);
        self.forget_blocks();
        self.locals.next_number = after_arguments;
        self.locals.unordered_numbers =
            Some(UnorderedNumbers::of_body(&self.source[start.start as usize..], after_arguments));
        self.readable = self.source;
        self.go_back_to(start);
        self.blocks(name)
    }

    /// Discards what has been read of the body, and keeps only the arguments.
    fn forget_blocks(&mut self) {
        self.groups.forget_calls(self.globals.listed.len());
        let locals = &mut self.locals;
        let old = mem::take(&mut locals.body);
        locals.by_name.clear();
        for arg in old.args() {
            let identity = old.identity(arg).expect("an argument has an identity");
            locals.by_name.insert(identity.name, locals.body.create_arg(identity, old.arg_type(arg)).into());
        }
        locals.forward_references.clear();
        locals.hoisted.clear();
    }

    fn blocks(&mut self, name: Span) -> Parse<()> {
        if !self.eat(Lexeme::OpenBrace) {
            return Err(self.expected_among("`{` and the function's body", keywords_of::<Attr>()));
        }
        if self.token == Lexeme::CloseBrace {
            let problem = self.error(self.span, "a function's body needs at least one block");
            return Err(Box::new(problem.with_help("the shortest is `ret void`")));
        }
        self.reserve_body();
        loop {
            self.block()?;
            while self.token == Lexeme::Word && self.text.starts_with("uselistorder") {
                self.skip_use_list_order()?;
            }
            if self.eat(Lexeme::CloseBrace) {
                return Ok(());
            }
            if matches!(self.text, "" | "define" | "declare" | "attributes") {
                return Err(
                    self.expected(&format!("`}}` at the end of the function `{}`", self.excerpt(name)))
                );
            }
        }
    }

    /// Makes room for the body that follows, going by LLVM's layout: a line for each instruction, and two for each
    /// label. A wrong guess costs only time.
    fn reserve_body(&mut self) {
        let rest = &self.source.as_bytes()[self.span.start as usize..];
        let text = &rest[..memchr::memchr(b'}', rest).unwrap_or(0)];
        let count = |byte| memchr::memchr_iter(byte, text).count();
        let labels = count(b':');
        let insts = count(b'\n').saturating_sub(2 * labels);
        let most = text.len() / SHORT_LINE_LENGTH;
        // Passes add a little to most functions, and growing would copy everything.
        let with_slack = |count: usize| most.min(count + count / 8) + 2;
        self.locals.body.reserve(with_slack(labels), with_slack(insts));
    }

    fn block(&mut self) -> Parse<()> {
        let start = self.span;
        let name = if self.token == Lexeme::Label { Some(self.name(Lexeme::Label)?) } else { None };
        let (name, placeholder) = self.define_name(name, Type::LABEL, start)?;
        let block = placeholder.and_then(Value::as_block).unwrap_or_else(|| {
            let block = self.locals.body.create_block(self.module.fresh_identity(name));
            self.locals.by_name.insert(name, block.into());
            block
        });
        self.locals.body.place_block(block, Some(BlockAt::End));
        loop {
            if matches!(self.token, Lexeme::Label | Lexeme::CloseBrace) {
                let message = format!("the block `{}` ends without a terminator", self.spell('%', name));
                let help =
                    "end it with `br`, `ret` or the like: control never falls through to the next block";
                return Err(Box::new(self.error(self.previous_span, message).with_help(help)));
            }
            if self.line(block)? {
                self.note_span(block.into(), start);
                return Ok(());
            }
        }
    }

    /// Parses an instruction or a debug record, and returns whether it ends the block.
    fn line(&mut self, block: Block) -> Parse<bool> {
        let start = self.span;
        let mut name = None;
        if self.token == Lexeme::Local {
            name = Some(self.name(Lexeme::Local)?);
            self.expect(Lexeme::Equals)?;
        }
        let mut instruction = blank_instruction();
        let is_kept = self.whole_instruction(&mut instruction)?;
        if !self.locals.hoisted.is_empty() && instruction.opcode == Opcode::Phi {
            let problem =
                self.error(self.since(start), "this phi has a constant expression that LLVM no longer has");
            return Err(Box::new(
                problem.with_help("make it an instruction in the block that it comes from"),
            ));
        }
        for &inst in &self.locals.hoisted {
            self.locals.body.append_inst(inst, block);
        }
        self.locals.hoisted.clear();
        if !is_kept {
            return Ok(false);
        }
        let opcode = instruction.opcode;
        let (name, placeholder) = match instruction.ty {
            Type::VOID if name.is_some() => {
                return Err(self.error(start, format!("this `{}` has no result to name", opcode.keyword())));
            }
            Type::VOID => (Name::Void, None),
            ty => self.define_name(name, ty, start)?,
        };
        let inst = if let Some(Value::Inst(inst)) = placeholder {
            self.locals.body.rewrite(inst, instruction);
            inst
        } else {
            let inst = self.locals.body.create_inst(self.module.fresh_identity(name), instruction);
            if name != Name::Void {
                self.locals.by_name.insert(name, inst.into());
            }
            inst
        };
        self.locals.body.append_inst(inst, block);
        self.note_span(inst.into(), start);
        if opcode.is_call() {
            let groups = mem::take(&mut self.locals.call_groups);
            self.use_groups(Some(inst), groups);
        }
        Ok(opcode.is_terminator())
    }

    /// Adds `instruction`, which was written from `start` on, before the one that is being read.
    pub(super) fn hoist(&mut self, instruction: Instruction, start: Span) -> Inst {
        // The instruction gets a name, since a number would upset the count of the text's own unnamed values.
        let mut serial = self.locals.body.inst_capacity();
        let name = loop {
            let name = Name::Text(self.module.symbols.intern(format!("constexpr.{serial}")));
            if self.locals.by_name.get(name).is_none() {
                break name;
            }
            serial += 1;
        };
        let inst = self.locals.body.create_inst(self.module.fresh_identity(name), instruction);
        self.locals.by_name.insert(name, inst.into());
        self.locals.hoisted.push(inst);
        self.note_span(inst.into(), start);
        inst
    }

    fn note_span(&mut self, local: Value, start: Span) {
        if let Some(identity) = self.locals.body.identity(local) {
            self.source_map.locals[identity.id] = self.since(start);
        }
    }

    /// Reports the names that were never defined, and resets the state for the next function.
    pub(super) fn finish_locals(&mut self) -> Body {
        if !self.locals.forward_references.is_empty() {
            for (what, wants_blocks) in [("block", true), ("value", false)] {
                let Locals { by_name, forward_references, .. } = &self.locals;
                let names = by_name.iter().filter(|(_, value)| value.as_block().is_some() == wants_blocks);
                let (undefined, defined): (Vec<Name>, _) =
                    names.map(|(name, _)| name).partition(|name| forward_references.contains_key(name));
                let uses = undefined.iter().map(|name| forward_references[name]).collect();
                let earlier_problems = self.problems.len();
                let defined: Vec<String> = defined.iter().map(|&name| self.spell('%', name)).collect();
                self.report_undefined(what, uses, &defined);
                for problem in &mut self.problems[earlier_problems..] {
                    let is_number = self.source[problem.span.clone()][1..].parse::<u32>().is_ok();
                    if is_number && self.locals.unordered_numbers.is_some() {
                        problem.help = Some(unordered_numbers::HELP.into());
                    }
                }
            }
            self.locals.forward_references.clear();
        }
        self.locals.by_name.clear();
        self.locals.next_number = 0;
        self.locals.is_miscounted = false;
        self.locals.unordered_numbers = None;
        mem::take(&mut self.locals.body)
    }
}
