//! Writes an instruction as a statement, and a function's header as its name and parameters.

use super::expression::{Writer, operator, plain};
use super::nesting::is_parameter_copy;
use super::slots::variable_type;
use crate::ir::{Flags, Inst, Keyword, Opcode, Payload, Type, TypeData, Value};
use crate::scene::glossary::term;
use crate::scene::names::readable_global;
use crate::scene::{Token, TokenKind};
use crate::text::{self, TokenClass, flag_words};

/// The tokens of a line, each with whether it is a detail that is shown only where it matters.
type Tokens = Vec<(Token, bool)>;

impl Writer<'_> {
    pub fn statement(&self, inst: Inst) -> Tokens {
        let essentials = [self.effect(inst), self.ordering(inst)].concat();
        let details = self.details(inst).into_iter().map(|token| (token, true));
        essentials.into_iter().map(|token| (token, false)).chain(details).collect()
    }

    fn effect(&self, inst: Inst) -> Vec<Token> {
        let f = self.f;
        let instruction = &f[inst];
        let opcode = instruction.opcode;
        let operands = &instruction.operands[..];
        let keyword = |text| operator(TokenKind::Keyword, text, opcode);
        let equals = [plain(" "), operator(TokenKind::Plain, "=", opcode), plain(" ")].concat();
        match (opcode, operands) {
            (Opcode::Br, &[target]) => [keyword("goto"), plain(" "), vec![self.name(target)]].concat(),
            (Opcode::Br, _) => [keyword("if"), plain(" "), self.value(operands[0]).tokens].concat(),
            (Opcode::Switch, _) => [keyword("switch"), plain(" "), self.value(operands[0]).tokens].concat(),
            (Opcode::Ret, []) => keyword("return"),
            (Opcode::Ret, _) => [keyword("return"), plain(" "), self.value(operands[0]).tokens].concat(),
            (Opcode::Unreachable, _) => keyword("unreachable"),
            (Opcode::Alloca, _) => self.declaration(inst),
            (Opcode::Store, &[value, address]) => {
                let place = self.place(address, f.type_of(value), opcode).tokens;
                let is_namesake =
                    is_parameter_copy(f, self.names, inst) && place[0].text == self.name(value).text;
                let parameter =
                    if is_namesake { [keyword("parameter"), plain(" ")].concat() } else { Vec::new() };
                [place, equals, parameter, self.value(value).tokens].concat()
            }
            _ if instruction.ty == Type::VOID => self.operation(inst).tokens,
            _ => [self.definition(inst.into()), equals, self.operation(inst).tokens].concat(),
        }
    }

    fn definition(&self, value: Value) -> Vec<Token> {
        vec![Token { kind: TokenKind::Definition, ..self.name(value) }]
    }

    fn declaration(&self, slot: Inst) -> Vec<Token> {
        let f = self.f;
        let Payload::Alloca { allocated: mut ty, .. } = f[slot].payload else {
            unreachable!("it is an alloca")
        };
        let mut bounds = Vec::new();
        if variable_type(f, slot.into()).is_none() {
            bounds = [plain("["), self.value(f[slot].operands[0]).tokens, plain("]")].concat();
        }
        while let TypeData::Array { len, element } = f.module.types[ty] {
            bounds.extend(plain(&format!("[{len}]")));
            ty = element;
        }
        let ty = operator(TokenKind::Type, &self.type_name(ty), Opcode::Alloca);
        [ty, plain(" "), self.definition(slot.into()), bounds].concat()
    }

    /// An access that is volatile or atomic is no ordinary one, so that is always said.
    fn ordering(&self, inst: Inst) -> Vec<Token> {
        let instruction = &self.f[inst];
        let volatile = instruction.is_volatile().then_some("volatile");
        volatile.into_iter().chain(instruction.ordering().map(Keyword::keyword)).map(flag).collect()
    }

    /// Lists the flags, and the blocks that the graph's edges show anyway.
    fn details(&self, inst: Inst) -> Vec<Token> {
        let instruction = &self.f[inst];
        let tail = instruction.as_call().and_then(|call| call.tail).map(Keyword::keyword);
        let mut details: Vec<Token> =
            flag_words(instruction.flags - Flags::VOLATILE).chain(tail).map(flag).collect();
        let blocks = Vec::from_iter(instruction.blocks().map(|block| self.name(block.into()).text));
        let note = |text: String| Token::new(TokenKind::Label, text);
        match (instruction.opcode, &blocks[..]) {
            (Opcode::Br, [yes, no]) => {
                details.extend([format!(" goto {yes}"), format!(" else {no}")].map(note))
            }
            (Opcode::Phi, _) => {
                details.extend(blocks.iter().enumerate().map(|(index, block)| {
                    note(if index == 0 { format!(" from {block}") } else { format!(", {block}") })
                }));
            }
            (Opcode::Switch, [default, ..]) => {
                for (value, target) in instruction.cases() {
                    let [value, target] = [value, target.into()].map(|it| self.name(it).text);
                    details.push(note(format!(" {value}: {target},")));
                }
                details.push(note(format!(" default: {default}")));
            }
            _ => {}
        }
        details
    }
}

fn flag(word: &str) -> Token {
    Token { term: term(word), ..Token::new(TokenKind::Metadata, format!(" [{word}]")) }
}

/// Turns the tokens of LLVM's header into `f(a, n)`. The attributes stay, as details.
pub fn signature(writer: &Writer, header: &[text::Token]) -> Tokens {
    let essential = |tokens: Vec<Token>| tokens.into_iter().map(|token| (token, false));
    let mut tokens = Tokens::new();
    // A parameter's attributes come before its name in LLVM's header, and after it here.
    let mut attributes: Vec<Token> = Vec::new();
    let mut has_parameter = false;
    for text::Token { class, text } in header {
        match *class {
            TokenClass::Global(global) if global == writer.f.global => {
                let name = readable_global(writer.f.module, global);
                tokens.extend(essential([vec![Token::new(TokenKind::Global, name)], plain("(")].concat()));
                attributes.clear();
            }
            TokenClass::Value(parameter) => {
                if std::mem::replace(&mut has_parameter, true) {
                    tokens.extend(essential(plain(", ")));
                }
                tokens.extend(essential(writer.definition(parameter)));
                tokens.extend(attributes.drain(..).map(|token| (token, true)));
            }
            TokenClass::Noise => {
                let words = text.split(' ').filter(|word| term(word).is_some() && !word.starts_with('!'));
                attributes.extend(words.map(|word| flag(word.split('(').next().unwrap_or(word))));
            }
            _ => {}
        }
    }
    tokens.extend(essential(plain(if writer.f.signature().variadic { ", …)" } else { ")" })));
    tokens.extend(attributes.into_iter().map(|token| (token, true)));
    tokens
}
