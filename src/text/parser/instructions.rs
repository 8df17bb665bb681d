//! Parses instructions, other than calls and those that access memory.

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser};
use crate::ir::*;
use crate::text::Diagnostic;
use crate::text::spelling::{FLAG_WORDS, allowed_flags};

/// An instruction is large, so the parser fills it in where it stands.
pub(super) fn blank_instruction() -> Instruction {
    Instruction::new(Opcode::Unreachable, Type::VOID, [])
}

impl Parser<'_> {
    /// Parses what follows `%name =` into `instruction`, which is blank. Returns whether it is kept: LLVM drops some
    /// old debug intrinsics.
    pub(super) fn instruction(&mut self, instruction: &mut Instruction) -> Parse<bool> {
        let mut tail = None;
        let mut flags = Flags::empty();
        let opcode = match Opcode::from_keyword(self.text) {
            Some(opcode) => opcode,
            None if self.eat_older_word("volatile") => {
                flags = Flags::VOLATILE;
                let opcode =
                    Opcode::from_keyword(self.text).filter(|it| matches!(it, Opcode::Load | Opcode::Store));
                opcode.ok_or_else(|| self.expected("`load` or `store`"))?
            }
            None => {
                tail = Some(self.eat_keyword().ok_or_else(|| self.unknown_opcode())?);
                if self.text != "call" {
                    return Err(self.expected("`call`"));
                }
                Opcode::Call
            }
        };
        self.advance();
        let is_atomic = matches!(opcode, Opcode::Load | Opcode::Store) && self.eat_word("atomic");
        instruction.opcode = opcode;
        instruction.flags = flags | self.flags(opcode);
        if matches!(opcode, Opcode::UiToFp | Opcode::SiToFp) && !self.flags(Opcode::FAdd).is_empty() {
            self.note("LLVM 23's fast-math flags on `uitofp` and `sitofp` were dropped.");
            instruction.flags |= self.flags(opcode);
        }
        let mut is_kept = true;
        match opcode {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => is_kept = self.call(instruction, tail)?,
            Opcode::Alloca => self.alloca(instruction)?,
            Opcode::Load | Opcode::Store | Opcode::Fence | Opcode::CmpXchg | Opcode::AtomicRmw => {
                self.memory_access(instruction, is_atomic)?;
            }
            Opcode::CatchSwitch | Opcode::CatchRet | Opcode::CleanupRet => self.funclet_exit(instruction)?,
            Opcode::LandingPad | Opcode::CatchPad | Opcode::CleanupPad => self.pad(instruction)?,
            _ if opcode.is_terminator() => self.terminator(opcode, &mut instruction.operands)?,
            _ if opcode.is_debug_record() => self.debug_record(instruction)?,
            _ => self.computation(instruction)?,
        }
        // A list of operands may have consumed the first comma already.
        while self.previous == Lexeme::Comma || self.eat(Lexeme::Comma) {
            if self.token != Lexeme::MetadataName {
                return Err(self.expected("metadata such as `!dbg !1` after the last operand"));
            }
            let (kind, node) = self.attachment()?;
            instruction.metadata.set(kind, Some(node));
        }
        Ok(is_kept)
    }

    #[cold]
    fn unknown_opcode(&self) -> Box<Diagnostic> {
        if self.token != Lexeme::Word {
            return self.expected("an instruction");
        }
        if !self.starts_line() && !matches!(self.previous, Lexeme::Equals | Lexeme::Label | Lexeme::OpenBrace)
        {
            return self.expected_among("the end of the instruction", keywords_of::<Attr>());
        }
        let problem =
            self.error(self.span, format!("there is no instruction named `{}`", self.excerpt(self.span)));
        Box::new(match self.text {
            "return" => problem.with_help("did you mean `ret`?"),
            "goto" | "jmp" | "jump" => problem.with_help("did you mean `br label`?"),
            "malloc" | "free" => {
                problem.with_help(format!("since LLVM 2.7 it is a call of `@{}`", self.text))
            }
            "div" => problem.with_help("did you mean `sdiv`, `udiv` or `fdiv`?"),
            "mod" | "rem" => problem.with_help("did you mean `srem`, `urem` or `frem`?"),
            _ if self.peek() == Some(Lexeme::Equals) => {
                problem.with_help(format!("a local name starts with `%`, as in `%{}`", self.text))
            }
            word => problem.suggesting(word, keywords_of::<Opcode>()),
        })
    }

    pub(super) fn flags(&mut self, opcode: Opcode) -> Flags {
        let allowed = allowed_flags(opcode);
        let mut flags = Flags::empty();
        while self.token == Lexeme::Word
            && !allowed.is_empty()
            && let Some(&(_, flag)) =
                FLAG_WORDS.iter().find(|&&(word, flag)| allowed.contains(flag) && word == self.text)
        {
            flags |= flag;
            self.advance();
        }
        flags
    }

    pub(super) fn cast_target(&mut self) -> Parse<Type> {
        self.expect_word("to")?;
        self.ty()
    }

    /// Parses `count` values, each with its type, and commas between them.
    pub(super) fn typed_values(&mut self, count: usize, operands: &mut Operands) -> Parse<()> {
        for index in 0..count {
            if index > 0 {
                self.comma()?;
            }
            operands.push(self.typed_value()?);
        }
        Ok(())
    }

    /// Parses a list such as `[label %a, label %b]`.
    pub(super) fn labels(&mut self, operands: &mut Operands) -> Parse<()> {
        self.expect(Lexeme::OpenBracket)?;
        self.each(Lexeme::CloseBracket, |parser| {
            operands.push(parser.label()?);
            Ok(())
        })
    }

    fn terminator(&mut self, opcode: Opcode, operands: &mut Operands) -> Parse<()> {
        match opcode {
            Opcode::Unreachable => {}
            Opcode::Ret if matches!(self.token, Lexeme::CloseBrace | Lexeme::Label) => {
                return Err(self.error(self.previous_span, "`ret` needs `void`, or a type and a value"));
            }
            Opcode::Ret => match self.any_type()? {
                Type::VOID => {}
                ty => operands.push(self.value(ty)?),
            },
            Opcode::Br
                if self.text == "label"
                    || self.token == Lexeme::Local && self.peek() != Some(Lexeme::Comma) =>
            {
                operands.push(self.label()?);
            }
            Opcode::Br => {
                operands.push(self.typed_value()?);
                for _ in 0..2 {
                    self.comma()?;
                    operands.push(self.label()?);
                }
            }
            Opcode::Switch => {
                operands.push(self.typed_value()?);
                self.comma()?;
                operands.push(self.label()?);
                self.expect(Lexeme::OpenBracket)?;
                while !self.eat(Lexeme::CloseBracket) {
                    operands.push(self.typed_constant()?.into());
                    self.comma()?;
                    operands.push(self.label()?);
                }
            }
            Opcode::IndirectBr => {
                operands.push(self.typed_value()?);
                self.comma()?;
                self.labels(operands)?;
            }
            _ => operands.push(self.typed_value()?),
        }
        Ok(())
    }

    fn computation(&mut self, instruction: &mut Instruction) -> Parse<()> {
        let Instruction { opcode, operands, payload, ty, .. } = instruction;
        let mut written_type = None;
        match *opcode {
            Opcode::ICmp => *payload = Payload::ICmp(self.int_predicate()?),
            Opcode::FCmp => *payload = Payload::FCmp(self.keyword("a comparison such as `oeq` or `olt`")?),
            _ => {}
        }
        match *opcode {
            _ if opcode.is_binary() || matches!(opcode, Opcode::ICmp | Opcode::FCmp) => {
                let ty = self.ty()?;
                operands.push(self.value(ty)?);
                self.comma()?;
                operands.push(self.value(ty)?);
            }
            _ if opcode.is_cast() => {
                operands.push(self.typed_value()?);
                written_type = Some(self.cast_target()?);
            }
            Opcode::GetElementPtr => {
                let (source, pointer) = self.pointee_and_pointer("getelementptr i32, ptr %p, i64 1")?;
                *payload = Payload::GetElementPtr { source };
                operands.push(self.value(pointer)?);
                while self.more_operands() {
                    operands.push(self.typed_value()?);
                }
            }
            Opcode::Phi => written_type = Some(self.phi(operands)?),
            Opcode::VaArg => {
                operands.push(self.typed_value()?);
                self.comma()?;
                written_type = Some(self.ty()?);
            }
            Opcode::ExtractValue | Opcode::InsertValue => {
                self.typed_values(if *opcode == Opcode::InsertValue { 2 } else { 1 }, operands)?;
                let (path, member) = self.member_path(self.value_type(operands[0]))?;
                *payload = Payload::Indices(path);
                written_type = (*opcode == Opcode::ExtractValue).then_some(member);
            }
            Opcode::Select | Opcode::InsertElement | Opcode::ShuffleVector => {
                self.typed_values(3, operands)?
            }
            Opcode::ExtractElement => self.typed_values(2, operands)?,
            _ => self.typed_values(1, operands)?,
        }
        *ty = written_type.unwrap_or_else(|| self.result_type(*opcode, operands));
        Ok(())
    }

    fn int_predicate(&mut self) -> Parse<IntPredicate> {
        self.keyword("a comparison such as `eq` or `slt`").map_err(|problem| match self.text {
            word @ ("lt" | "le" | "gt" | "ge") => Box::new(
                problem.with_help(format!("did you mean `s{word}`? For unsigned numbers it is `u{word}`")),
            ),
            _ => problem,
        })
    }

    /// Returns the type of a result that the text does not spell out. If the operands have the wrong types,
    /// the verifier reports that later.
    pub(super) fn result_type(&mut self, opcode: Opcode, operands: &[Value]) -> Type {
        let first = self.value_type(operands[0]);
        let (element, shaped_like) = match opcode {
            Opcode::Select => return self.value_type(operands[1]),
            Opcode::ExtractElement => return self.module.types.scalar(first),
            Opcode::ICmp | Opcode::FCmp => (Type::I1, &operands[..1]),
            Opcode::GetElementPtr => (self.module.types.scalar(first), operands),
            Opcode::ShuffleVector => (self.module.types.scalar(first), &operands[2..]),
            _ => return first,
        };
        let vector =
            shaped_like.iter().find_map(|&operand| match self.module.types[self.value_type(operand)] {
                TypeData::Vector { len, scalable, .. } => Some(TypeData::Vector { len, element, scalable }),
                _ => None,
            });
        vector.map_or(element, |vector| self.module.types.intern(vector))
    }

    fn phi(&mut self, operands: &mut Operands) -> Parse<Type> {
        let ty = self.ty()?;
        let mut has_entry = self.token == Lexeme::OpenBracket;
        while has_entry {
            self.expect(Lexeme::OpenBracket)?;
            operands.push(self.value(ty)?);
            self.comma()?;
            operands.push(self.block_name()?);
            self.expect(Lexeme::CloseBracket)?;
            has_entry = self.more_operands();
        }
        Ok(ty)
    }

    /// Parses the indices of an `extractvalue` or `insertvalue`, and also returns the type that they lead to.
    fn member_path(&mut self, mut ty: Type) -> Parse<(Box<[u32]>, Type)> {
        self.comma()?;
        let mut path = Vec::new();
        while path.is_empty() || self.more_operands() {
            let index: u32 = self.number()?;
            let member = match self.module.types[ty] {
                TypeData::Array { len, .. } if u64::from(index) >= len => None,
                TypeData::Vector { .. } => None,
                _ => self.module.types.member(ty, index.into()),
            };
            let message = || format!("a `{}` has no member number {index}", self.spell_type(ty));
            ty = member.ok_or_else(|| self.error(self.previous_span, message()))?;
            path.push(index);
        }
        Ok((path.into(), ty))
    }

    fn pad(&mut self, instruction: &mut Instruction) -> Parse<()> {
        if instruction.opcode == Opcode::LandingPad {
            instruction.ty = self.ty()?;
            self.personality_of_pad()?;
            instruction.flags.set(Flags::CLEANUP, self.eat_word("cleanup"));
            while matches!(self.text, "catch" | "filter") {
                let start = self.span;
                let is_filter = self.advance() == "filter";
                let clause = self.typed_constant()?;
                if is_filter != matches!(self.module.types[self.type_of(clause)], TypeData::Array { .. }) {
                    return Err(
                        self.error(self.since(start), "a `filter` takes an array, and a `catch` does not")
                    );
                }
                instruction.operands.push(clause.into());
            }
            return Ok(());
        }
        instruction.ty = Type::TOKEN;
        self.expect_word("within")?;
        instruction.operands.push(self.value(Type::TOKEN)?);
        self.expect(Lexeme::OpenBracket)?;
        self.each(Lexeme::CloseBracket, |parser| {
            instruction.operands.push(parser.value_or_metadata()?);
            Ok(())
        })
    }

    fn funclet_exit(&mut self, instruction: &mut Instruction) -> Parse<()> {
        let Instruction { opcode, operands, flags, ty, .. } = instruction;
        let is_switch = *opcode == Opcode::CatchSwitch;
        self.expect_word(if is_switch { "within" } else { "from" })?;
        operands.push(self.value(Type::TOKEN)?);
        if *opcode == Opcode::CatchRet {
            self.expect_word("to")?;
            operands.push(self.label()?);
            return Ok(());
        }
        if is_switch {
            *ty = Type::TOKEN;
            self.labels(operands)?;
        }
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            flags.set(Flags::UNWINDS_TO_CALLER, is_switch);
            return self.expect_word("caller");
        }
        operands.insert(1, self.label()?);
        Ok(())
    }
}
