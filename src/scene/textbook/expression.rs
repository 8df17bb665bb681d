//! Writes values as C expressions. What C leaves to types, such as signedness, is spelt out in the operator.

use super::names::Names;
use crate::ir::{
    ConstantKind, FloatKind, FloatPredicate, Function, Global, Inst, IntPredicate, Keyword, Opcode, Payload,
    Type, TypeData, Value,
};
use crate::scene::glossary::{predicate_term, term};
use crate::scene::names::{id_of, readable_global};
use crate::scene::{Provenance, Token, TokenKind};
use crate::text;

/// Writes the lines of one function.
pub struct Writer<'a> {
    pub f: Function<'a>,
    pub names: &'a Names,
    pub provenance: &'a Provenance,
    /// Tells which instructions are written inside their user.
    pub is_nested: &'a dyn Fn(Inst) -> bool,
    /// Constants are to be compared, so `x + -1` is not written as `x - 1`, nor `0 - x` as `-x`.
    pub keeps_constants: bool,
}

/// How loosely an expression holds together, which decides where it needs parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Atom,
    Unary,
    Product,
    Sum,
    /// Few know C's order of the other operators, so they always get parentheses.
    Other,
}

#[derive(Clone)]
pub(super) struct Expression {
    pub tokens: Vec<Token>,
    pub binding: Binding,
}

impl Expression {
    pub fn atom(token: Token) -> Self {
        Self { tokens: vec![token], binding: Binding::Atom }
    }

    pub fn of(binding: Binding, parts: impl IntoIterator<Item = Vec<Token>>) -> Self {
        Self { tokens: parts.into_iter().flatten().collect(), binding }
    }

    /// Gives the tokens, in parentheses if they hold together more loosely than `loosest`.
    pub fn within(self, loosest: Binding) -> Vec<Token> {
        if self.binding <= loosest { self.tokens } else { [plain("("), self.tokens, plain(")")].concat() }
    }
}

pub(super) fn plain(text: &str) -> Vec<Token> {
    vec![Token::new(TokenKind::Plain, text)]
}

/// Makes a token that stands for `opcode`, and is explained as that.
pub(super) fn operator(kind: TokenKind, text: &str, opcode: Opcode) -> Vec<Token> {
    vec![Token { term: term(opcode.keyword()), ..Token::new(kind, text) }]
}

pub(super) fn commas(items: impl IntoIterator<Item = Vec<Token>>) -> Vec<Token> {
    Vec::from_iter(items).join(&plain(", ")[..])
}

impl Writer<'_> {
    /// Gives the text of an operand that is written by itself.
    pub fn operand_text(&self, value: Value) -> String {
        self.name(value).text
    }

    /// Gives the one token that names a value, a block or a constant.
    pub(super) fn name(&self, value: Value) -> Token {
        let f = self.f;
        if !value.is_local() {
            return match f.module.as_global(value) {
                Some(global) => self.global(global),
                None => Token::new(TokenKind::Constant, self.constant(value)),
            };
        }
        let kind = if value.as_block().is_some() { TokenKind::Label } else { TokenKind::Value };
        let id = id_of(f, value);
        let family = Some(self.provenance.family(id).as_u32());
        Token { id: Some(id.as_u32()), family, ..Token::new(kind, self.names.local(f, value)) }
    }

    fn global(&self, global: Global) -> Token {
        match self.string_literal(global) {
            Some(literal) => Token::new(TokenKind::Constant, literal),
            None => Token::new(TokenKind::Global, readable_global(self.f.module, global)),
        }
    }

    pub(super) fn string_literal(&self, global: Global) -> Option<String> {
        let module = self.f.module;
        let variable = module[global].as_variable().filter(|it| it.is_constant)?;
        let ConstantKind::Bytes(bytes) = module.constants[variable.initializer?].kind else { return None };
        let text =
            module.symbols[bytes].strip_suffix(&[0]).filter(|_| module[global].unnamed_addr.is_some())?;
        // A backtick would end the code that a sentence quotes.
        Some(format!("\"{}\"", text.escape_ascii()).replace("\\'", "'").replace('`', "\\140"))
    }

    fn constant(&self, value: Value) -> String {
        let f = self.f;
        match (f.constant(value), &f.module.types[f.type_of(value)]) {
            (Some(&ConstantKind::Float(bits)), TypeData::Float(FloatKind::Double)) => {
                format!("{:?}", f64::from_bits(bits as u64))
            }
            (Some(&ConstantKind::Float(bits)), TypeData::Float(FloatKind::Float)) => {
                format!("{:?}", f32::from_bits(bits as u32))
            }
            _ => text::operand(f, value).to_string(),
        }
    }

    /// Gives the instruction that computes `value`, if it is written in place of its name.
    pub(super) fn nested(&self, value: Value) -> Option<Inst> {
        value.as_inst().filter(|&inst| (self.is_nested)(inst))
    }

    pub(super) fn value(&self, value: Value) -> Expression {
        match self.nested(value) {
            Some(inst) => self.operation(inst),
            None => self.address_of_variable(value).unwrap_or_else(|| Expression::atom(self.name(value))),
        }
    }

    pub(super) fn values(&self, values: &[Value]) -> Vec<Token> {
        commas(values.iter().map(|&value| self.value(value).tokens))
    }

    /// Writes what `inst` computes, without its own name.
    pub(super) fn operation(&self, inst: Inst) -> Expression {
        let instruction = &self.f[inst];
        let opcode = instruction.opcode;
        let operands = &instruction.operands;
        match &instruction.payload {
            &Payload::ICmp(predicate) => {
                self.comparison(inst, integer_relation(predicate), predicate.keyword())
            }
            &Payload::FCmp(predicate) => {
                self.comparison(inst, float_relation(predicate), predicate.keyword())
            }
            Payload::GetElementPtr { .. } => self.address(inst),
            Payload::Memory(_) if opcode == Opcode::Load => self.place(operands[0], instruction.ty, opcode),
            Payload::Call(_) => self.call(inst),
            Payload::Indices(path) => {
                let indices =
                    path.iter().map(|index| vec![Token::new(TokenKind::Constant, index.to_string())]);
                self.application(
                    opcode.keyword(),
                    opcode,
                    commas([self.values(operands)].into_iter().chain(indices)),
                )
            }
            _ if opcode.is_binary() => self.binary(inst),
            _ if opcode.is_cast() => self.cast(inst),
            _ if opcode == Opcode::FNeg => self.unary("-", opcode, operands[0]),
            _ if opcode == Opcode::Select => self.choice(operands),
            _ if opcode == Opcode::Phi => {
                let values = Vec::from_iter(instruction.incoming().map(|(value, _)| value));
                self.application("φ", opcode, self.values(&values))
            }
            _ => {
                let operation = instruction.memory_access().and_then(|access| access.operation);
                let name = operation.map_or(opcode.keyword().into(), |it| format!("atomic_{}", it.keyword()));
                self.application(&name, opcode, self.values(operands))
            }
        }
    }

    fn application(&self, name: &str, opcode: Opcode, arguments: Vec<Token>) -> Expression {
        Expression::of(
            Binding::Atom,
            [operator(TokenKind::Opcode, name, opcode), plain("("), arguments, plain(")")],
        )
    }

    fn call(&self, inst: Inst) -> Expression {
        let instruction = &self.f[inst];
        let callee = self.value(instruction.callee().expect("a call has a callee")).within(Binding::Atom);
        let open = operator(TokenKind::Plain, "(", instruction.opcode);
        Expression::of(Binding::Atom, [callee, open, self.values(instruction.arguments()), plain(")")])
    }

    fn unary(&self, sign: &str, opcode: Opcode, operand: Value) -> Expression {
        let operand = self.value(operand).within(Binding::Atom);
        Expression::of(Binding::Unary, [operator(TokenKind::Opcode, sign, opcode), operand])
    }

    fn binary(&self, inst: Inst) -> Expression {
        let f = self.f;
        let opcode = f[inst].opcode;
        let left = f[inst].operands[0];
        let right = f[inst].operands[1];
        if opcode == Opcode::Xor && f[inst].ty == Type::I1 && f.int(right) == Some(1) {
            return self.unary("!", opcode, left);
        }
        if opcode == Opcode::Sub && f.int(left) == Some(0) && !self.keeps_constants {
            return self.unary("-", opcode, right);
        }
        if let (Opcode::Add, Some(number @ ..0)) =
            (opcode, f.signed_int(right).filter(|_| !self.keeps_constants))
        {
            let size = vec![Token::new(TokenKind::Constant, number.unsigned_abs().to_string())];
            let minus = operator(TokenKind::Opcode, "-", opcode);
            return Expression::of(
                Binding::Sum,
                [self.value(left).within(Binding::Sum), plain(" "), minus, plain(" "), size],
            );
        }
        let sign = opcode.symbol().expect("the operation is binary");
        let binding = match sign {
            "+" | "-" => Binding::Sum,
            "*" | "/" | "/u" | "%" | "%u" => Binding::Product,
            _ => Binding::Other,
        };
        let (loosest_left, loosest_right) = match binding {
            Binding::Sum => (Binding::Sum, Binding::Product),
            Binding::Product => (Binding::Product, Binding::Unary),
            _ => (Binding::Unary, Binding::Unary),
        };
        let sign = operator(TokenKind::Opcode, sign, opcode);
        let left = self.value(left).within(loosest_left);
        let right = self.value(right).within(loosest_right);
        Expression::of(binding, [left, plain(" "), sign, plain(" "), right])
    }

    fn comparison(&self, inst: Inst, relation: &str, predicate: &str) -> Expression {
        let instruction = &self.f[inst];
        let term = predicate_term(instruction.opcode, predicate);
        let sign = vec![Token { term, ..Token::new(TokenKind::Opcode, relation) }];
        let [left, right] = [0, 1].map(|at| self.value(instruction.operands[at]).within(Binding::Sum));
        Expression::of(Binding::Other, [left, plain(" "), sign, plain(" "), right])
    }

    fn choice(&self, operands: &[Value]) -> Expression {
        let [condition, yes, no] = [0, 1, 2].map(|at| self.value(operands[at]).within(Binding::Sum));
        let [question, colon] = ["?", ":"]
            .map(|sign| [plain(" "), operator(TokenKind::Opcode, sign, Opcode::Select), plain(" ")].concat());
        Expression::of(Binding::Other, [condition, question, yes, colon, no])
    }

    /// A bare cast takes its operand to be signed, as in C. The others first cast it to an unsigned type.
    fn cast(&self, inst: Inst) -> Expression {
        let instruction = &self.f[inst];
        let opcode = instruction.opcode;
        let operand = instruction.operands[0];
        let from = self.f.type_of(operand);
        let to = self.type_name(instruction.ty);
        let casts = match opcode {
            Opcode::ZExt | Opcode::UiToFp if from == Type::I1 => format!("({to})"),
            Opcode::ZExt | Opcode::UiToFp => format!("({to})({})", self.unsigned_name(from)),
            Opcode::FpToUi => format!("({})", self.unsigned_name(instruction.ty)),
            // C's casts would give 1 for a true value, convert a number, and test every bit for a `bool`.
            Opcode::SExt | Opcode::SiToFp if from == Type::I1 => format!("({to})(signed bit)"),
            Opcode::BitCast => format!("(bits as {to})"),
            _ if instruction.ty == Type::I1 => "(lowest bit)".into(),
            _ => format!("({to})"),
        };
        let operand = self.value(operand).within(Binding::Unary);
        Expression::of(Binding::Unary, [operator(TokenKind::Type, &casts, opcode), plain(" "), operand])
    }

    /// Names a type as C does on x86-64, or else as LLVM does.
    pub(super) fn type_name(&self, ty: Type) -> String {
        let module = self.f.module;
        match module.types[ty] {
            TypeData::Int { bits: 1 } => "bool".into(),
            TypeData::Int { bits: 8 } => "char".into(),
            TypeData::Int { bits: 16 } => "short".into(),
            TypeData::Int { bits: 32 } => "int".into(),
            TypeData::Int { bits: 64 } => "long".into(),
            TypeData::Ptr { address_space: 0 } => "pointer".into(),
            TypeData::Named(name) => module.symbols.text_of(name).replacen('.', " ", 1),
            _ => text::type_name(module, ty),
        }
    }

    fn unsigned_name(&self, ty: Type) -> String {
        if ty == Type::I32 { "unsigned".into() } else { format!("unsigned {}", self.type_name(ty)) }
    }
}

fn integer_relation(predicate: IntPredicate) -> &'static str {
    match predicate {
        IntPredicate::Eq => "==",
        IntPredicate::Ne => "!=",
        IntPredicate::Sgt => ">",
        IntPredicate::Sge => ">=",
        IntPredicate::Slt => "<",
        IntPredicate::Sle => "<=",
        IntPredicate::Ugt => ">u",
        IntPredicate::Uge => ">=u",
        IntPredicate::Ult => "<u",
        IntPredicate::Ule => "<=u",
    }
}

/// The relations that treat NaN otherwise than C's operators do keep LLVM's names.
fn float_relation(predicate: FloatPredicate) -> &'static str {
    match predicate {
        FloatPredicate::Oeq => "==",
        FloatPredicate::Une => "!=",
        FloatPredicate::Ogt => ">",
        FloatPredicate::Oge => ">=",
        FloatPredicate::Olt => "<",
        FloatPredicate::Ole => "<=",
        other => other.keyword(),
    }
}
