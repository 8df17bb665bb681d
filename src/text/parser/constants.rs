//! Parses literal constants. Each value is stored in its canonical form, as LLVM would print it.

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser, Span};
use crate::ir::{
    Attr, Constant, ConstantKind, FloatKind, InlineAsm, Keyword, Opcode, Type, TypeData, truncate,
};
use crate::text::Diagnostic;
use crate::text::newer_floats::parse_newer_float;
use crate::text::numbers::{MAX_DIGITS, parse_float, parse_wide};

const CONSTANT_WORDS: &[&str] = &["true", "false", "null", "none", "undef", "poison", "zeroinitializer"];

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Parse<Constant> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Parse<Constant> {
        match self.token {
            _ if ty == Type::LABEL => Err(self.not_a_value("a block's name such as `%exit`")),
            _ if ty == Type::METADATA => Err(self.expected("metadata")),
            Lexeme::Integer => self.integer(ty),
            Lexeme::Float => self.float(ty),
            Lexeme::Global => self.global_address(ty),
            Lexeme::Word => self.word_constant(ty),
            Lexeme::OpenBrace | Lexeme::OpenBracket | Lexeme::OpenAngle => {
                self.nested(|parser| parser.aggregate(ty))
            }
            Lexeme::Local => {
                let message =
                    format!("a constant is needed here, and `{}` is not one", self.excerpt(self.span));
                Err(self.error(self.span, message))
            }
            _ => Err(self.not_a_value("a value")),
        }
    }

    pub(super) fn integer(&mut self, ty: Type) -> Parse<Constant> {
        let literal = self.expect(Lexeme::Integer)?;
        let Some(bits) = self.module.types.int_bits(ty) else {
            let problem = self.not_of_type(self.previous_span, ty);
            return Err(match self.module.types[ty] {
                TypeData::Float(_) => Box::new(problem.with_help(format!("did you mean `{literal}.0`?"))),
                TypeData::Ptr { .. } if literal == "0" => Box::new(problem.with_help("did you mean `null`?")),
                _ => problem,
            });
        };
        let kind = match literal.parse::<i64>() {
            Ok(small) if bits <= 128 => {
                return Ok(self.module.constants.intern_int(ty, truncate(small as u128, bits)));
            }
            _ if literal.len() > MAX_DIGITS => {
                return Err(
                    self.error(self.previous_span, format!("this number has more than {MAX_DIGITS} digits"))
                );
            }
            _ => match *parse_wide(literal, bits) {
                [low] => ConstantKind::Int(low.into()),
                [low, high] => ConstantKind::Int(u128::from(high) << 64 | u128::from(low)),
                ref words => ConstantKind::WideInt(words.into()),
            },
        };
        Ok(self.module.constants.intern(ty, kind))
    }

    fn float(&mut self, ty: Type) -> Parse<Constant> {
        let TypeData::Float(kind) = self.module.types[ty] else {
            return Err(self.not_of_type(self.span, ty));
        };
        let bits = match parse_float(self.text, kind) {
            Some(bits) => bits,
            None => {
                self.note(
                    "Floating-point numbers were read as in LLVM 23, which rounds a decimal to its type.",
                );
                parse_newer_float(self.text, kind).map_err(|why| {
                    let literal = self.excerpt(self.span);
                    self.error(self.span, format!("a `{}` cannot hold `{literal}`: {why}", kind.keyword()))
                })?
            }
        };
        self.advance();
        Ok(self.module.constants.intern(ty, ConstantKind::Float(bits)))
    }

    fn word_constant(&mut self, ty: Type) -> Parse<Constant> {
        let start = self.span;
        let is_pointer = self.module.types.is_pointer(ty);
        let (fits, kind) = match self.text {
            "true" | "false" => {
                let is_true = self.advance() == "true";
                (ty == Type::I1, ConstantKind::Int(is_true.into()))
            }
            "undef" => {
                self.advance();
                (true, ConstantKind::Undef)
            }
            "poison" => {
                self.advance();
                (true, ConstantKind::Poison)
            }
            "null" | "none" | "zeroinitializer" => {
                let fits = match self.advance() {
                    "null" => is_pointer,
                    "none" => ty == Type::TOKEN,
                    _ => true,
                };
                (fits, self.module.zero_of(ty))
            }
            "c" if self.ahead().remainder().trim_start().starts_with('"') => return self.byte_string(ty),
            "splat" => {
                self.advance();
                let lane = self.nested(|parser| parser.parenthesized(Self::typed_constant))?;
                let types = &self.module.types;
                (types.is_vector(ty) && types.scalar(ty) == self.type_of(lane), self.splat_of(lane))
            }
            "blockaddress" => (is_pointer, self.block_address()?),
            "dso_local_equivalent" | "no_cfi" => {
                let wrap = if self.advance() == "no_cfi" {
                    ConstantKind::NoCfi
                } else {
                    ConstantKind::DsoLocalEquivalent
                };
                (is_pointer, wrap(self.global_use()?))
            }
            "ptrauth" => {
                self.advance();
                self.expect(Lexeme::OpenParen)?;
                let parts = self.nested(|parser| parser.list(Lexeme::CloseParen, Self::typed_constant))?;
                (is_pointer && (2..=5).contains(&parts.len()), self.signed_pointer(parts))
            }
            "asm" => (is_pointer, self.inline_asm()?),
            word if let Some(opcode) = Opcode::from_keyword(word) => {
                let constant = self.nested(|parser| parser.expression(opcode))?;
                let fits = self.type_of(constant) == ty;
                return if fits { Ok(constant) } else { Err(self.not_of_type(self.since(start), ty)) };
            }
            _ => return Err(self.not_a_value("a value")),
        };
        if fits {
            Ok(self.module.constants.intern(ty, kind))
        } else {
            Err(self.not_of_type(self.since(start), ty))
        }
    }

    fn byte_string(&mut self, ty: Type) -> Parse<Constant> {
        let start = self.span;
        self.advance();
        let text = self.string()?;
        let bytes = &self.module.symbols[text];
        if self.module.types[ty] != (TypeData::Array { len: bytes.len() as u64, element: Type::I8 }) {
            let message =
                format!("this string is a `[{} x i8]`, not a `{}`", bytes.len(), self.spell_type(ty));
            return Err(self.error(self.since(start), message));
        }
        let kind =
            if bytes.iter().all(|&byte| byte == 0) { ConstantKind::Zero } else { ConstantKind::Bytes(text) };
        Ok(self.module.constants.intern(ty, kind))
    }

    fn block_address(&mut self) -> Parse<ConstantKind> {
        self.advance();
        self.parenthesized(|parser| {
            let function = parser.global_use()?;
            parser.comma()?;
            let block = parser.name(Lexeme::Local)?;
            parser.globals.addressed_blocks.push((function, block, parser.previous_span));
            Ok(ConstantKind::BlockAddress { function, block })
        })
    }

    /// The parts after the pointer and the key are left out where they are zero.
    fn signed_pointer(&self, mut parts: Vec<Constant>) -> ConstantKind {
        while parts.len() > 2 && self.module.is_zero(parts[parts.len() - 1]) {
            parts.pop();
        }
        ConstantKind::PtrAuth(parts.into())
    }

    fn inline_asm(&mut self) -> Parse<ConstantKind> {
        self.advance();
        let side_effect = self.eat_word("sideeffect");
        let align_stack = self.eat_word("alignstack");
        let intel_dialect = self.eat_word("inteldialect");
        let unwind = self.eat_word("unwind");
        let text = self.string()?;
        self.comma()?;
        let constraints = self.string()?;
        let asm = InlineAsm { text, constraints, side_effect, align_stack, intel_dialect, unwind };
        Ok(ConstantKind::InlineAsm(Box::new(asm)))
    }

    fn aggregate(&mut self, ty: Type) -> Parse<Constant> {
        let start = self.span;
        let open = self.token;
        self.advance();
        let packed = open == Lexeme::OpenAngle && self.eat(Lexeme::OpenBrace);
        let (close, len) = match (open, &self.module.types[ty], self.module.types.struct_body(ty)) {
            (Lexeme::OpenBracket, &TypeData::Array { len, .. }, _) => (Lexeme::CloseBracket, len),
            (Lexeme::OpenAngle, &TypeData::Vector { len, scalable: false, .. }, _) if !packed => {
                (Lexeme::CloseAngle, len.into())
            }
            (_, _, Some(body)) if (packed || open == Lexeme::OpenBrace) && body.packed == packed => {
                (Lexeme::CloseBrace, body.fields.len() as u64)
            }
            _ => {
                let message =
                    format!("a constant of type `{}` does not start like this", self.spell_type(ty));
                return Err(self.error(self.since(start), message));
            }
        };
        let mut index = 0;
        let members = self.list(close, |parser| {
            let start = parser.span;
            let member = parser.typed_constant()?;
            index += 1;
            match parser.module.types.member(ty, index - 1) {
                Some(wanted) if wanted != parser.type_of(member) => {
                    Err(parser.not_of_type(parser.since(start), wanted))
                }
                _ => Ok(member),
            }
        })?;
        if packed {
            self.expect(Lexeme::CloseAngle)?;
        }
        if index != len {
            let message = format!("a `{}` has {len} members, but this has {index}", self.spell_type(ty));
            return Err(self.error(self.since(start), message));
        }
        let kind = self.module.aggregate_of(ty, members);
        Ok(self.module.constants.intern(ty, kind))
    }

    pub(super) fn splat_of(&self, lane: Constant) -> ConstantKind {
        match &self.module.constants[lane].kind {
            _ if self.module.is_zero(lane) => ConstantKind::Zero,
            kind @ (ConstantKind::Undef | ConstantKind::Poison) => kind.clone(),
            _ => ConstantKind::Splat(lane),
        }
    }

    pub(super) fn type_of(&self, constant: Constant) -> Type {
        self.module.constants[constant].ty
    }

    #[cold]
    pub(super) fn not_of_type(&self, span: Span, ty: Type) -> Box<Diagnostic> {
        self.error(span, format!("`{}` is not a value of type `{}`", self.excerpt(span), self.spell_type(ty)))
    }

    #[cold]
    fn not_a_value(&self, what: &str) -> Box<Diagnostic> {
        let known = CONSTANT_WORDS.iter().copied().chain(keywords_of::<Attr>());
        let problem = self.expected_among(what, known);
        let is_type = self.token == Lexeme::CommonType || FloatKind::from_keyword(self.text).is_some();
        if is_type && self.previous == Lexeme::Comma {
            return Box::new(problem.with_help("the type is written once, before the first operand"));
        }
        let with_sigil = format!("%{}", self.text);
        if self.token == Lexeme::Word && (problem.help.is_none() || self.source.contains(&with_sigil)) {
            return Box::new(
                problem.with_help(format!("a local name starts with `%`, as in `{with_sigil}`")),
            );
        }
        problem
    }
}
