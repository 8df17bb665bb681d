//! Parses types, and the definitions of named ones.

use rustc_hash::FxHashMap;

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser, Span};
use crate::ir::{Attr, FloatKind, Keyword, Linkage, Name, Signature, StructBody, Type, TypeData};
use crate::text::Diagnostic;
use crate::text::spelling::FLAG_WORDS;

const MAX_INT_BITS: u32 = 1 << 23;
/// An alias is written out wherever it is used, so its size is bounded.
const MAX_ALIAS_PARTS: u64 = 256;
/// These two bound a struct with all that it contains written out. They keep `layout_of` quick and its
/// recursion shallow.
const MAX_STRUCT_DEPTH: u32 = 512;
const MAX_STRUCT_PARTS: u64 = 1 << 22;

const TYPE_WORDS: &[&str] =
    &["void", "ptr", "label", "token", "metadata", "i1", "i8", "i16", "i32", "i64", "i128"];

#[derive(Default)]
pub(super) struct TypeNames {
    /// Where each struct is defined or, until then, first used.
    structs: FxHashMap<Type, Span>,
    aliases: FxHashMap<Name, Alias>,
    parts_read: u64,
}

/// A named type that is not a struct.
#[derive(Clone, Copy)]
struct Alias {
    ty: Type,
    parts: u64,
    pointee: Option<Type>,
}

impl Parser<'_> {
    /// Parses any type but `void` and function types.
    pub(super) fn ty(&mut self) -> Parse<Type> {
        if let Some(ty) = self.common_type() {
            return Ok(ty);
        }
        let start = self.span;
        let ty = self.any_type()?;
        if ty == Type::VOID || self.module.types.signature(ty).is_some() {
            let message = format!("no value can have the type `{}`", self.spell_type(ty));
            return Err(self.error(self.since(start), message));
        }
        Ok(ty)
    }

    /// Consumes one of the commonest types, if a value or a comma follows and so shows that the type ends there.
    #[inline]
    fn common_type(&mut self) -> Option<Type> {
        let (ty, rest) = match &self.readable.as_bytes()[self.span.start as usize..] {
            [b'p', b't', b'r', rest @ ..] => (Type::PTR, rest),
            [b'i', b'3', b'2', rest @ ..] => (Type::I32, rest),
            [b'i', b'6', b'4', rest @ ..] => (Type::I64, rest),
            [b'i', b'8', rest @ ..] => (Type::I8, rest),
            [b'i', b'1', rest @ ..] => (Type::I1, rest),
            _ => return None,
        };
        if !matches!(rest, [b',', ..] | [b' ', b'%' | b'0'..=b'9', ..]) {
            return None;
        }
        self.type_names.parts_read += 1;
        self.advance();
        Some(ty)
    }

    pub(super) fn any_type(&mut self) -> Parse<Type> {
        self.type_names.parts_read += 1;
        let mut ty = match self.token {
            Lexeme::CommonType | Lexeme::Word => self.word_type()?,
            Lexeme::Local => self.named_type()?,
            Lexeme::OpenBrace | Lexeme::OpenBracket | Lexeme::OpenAngle => {
                self.nested(Self::bracketed_type)?
            }
            _ => return Err(self.expected("a type")),
        };
        loop {
            ty = match self.token {
                // Typed pointers, as in `i8*`, are plain pointers now.
                Lexeme::Star => self.pointer_suffix(ty, 0)?,
                Lexeme::Word if self.text == "addrspace" => {
                    let address_space = self.address_space()?.unwrap_or(0);
                    self.pointer_suffix(ty, address_space)?
                }
                Lexeme::OpenParen => self.nested(|parser| parser.function_type(ty))?,
                _ => return Ok(ty),
            };
        }
    }

    pub(super) fn pointer_type(&mut self, address_space: u32) -> Type {
        if address_space == 0 { Type::PTR } else { self.module.types.intern(TypeData::Ptr { address_space }) }
    }

    #[inline]
    pub(super) fn address_space(&mut self) -> Parse<Option<u32>> {
        if self.eat_word("addrspace") { self.address_space_number().map(Some) } else { Ok(None) }
    }

    fn address_space_number(&mut self) -> Parse<u32> {
        self.parenthesized(|parser| {
            let layout = &parser.module.data_layout;
            let space = match parser.text {
                "\"A\"" => layout.alloca_address_space,
                "\"G\"" => layout.globals_address_space,
                "\"P\"" => layout.program_address_space,
                name if let Some(space) = layout.address_space_named(name.trim_matches('"')) => space,
                _ => return parser.number(),
            };
            parser.advance();
            Ok(space)
        })
    }

    fn pointer_suffix(&mut self, pointee: Type, address_space: u32) -> Parse<Type> {
        self.expect(Lexeme::Star)?;
        self.set_pointee(Some(pointee));
        Ok(self.pointer_type(address_space))
    }

    fn word_type(&mut self) -> Parse<Type> {
        let ty = match self.text {
            "i32" => Type::I32,
            "i64" => Type::I64,
            "i8" => Type::I8,
            "i1" => Type::I1,
            "void" => Type::VOID,
            "label" => Type::LABEL,
            "metadata" => Type::METADATA,
            "token" => Type::TOKEN,
            "ptr" => {
                self.advance();
                let address_space = self.address_space()?.unwrap_or(0);
                return Ok(self.pointer_type(address_space));
            }
            "target" => return self.nested(Self::target_type),
            "x86_amx" => self.module.types.intern(TypeData::X86Amx),
            "x86_mmx" => {
                self.note_older_syntax();
                self.module.types.intern(TypeData::Vector { len: 1, element: Type::I64, scalable: false })
            }
            word if let Some(kind) = FloatKind::from_keyword(word) => {
                self.module.types.intern(TypeData::Float(kind))
            }
            word if let Some(Ok(bits)) = word.strip_prefix('i').map(str::parse) => {
                if !(1..=MAX_INT_BITS).contains(&bits) {
                    return Err(
                        self.error(self.span, format!("an integer has from 1 to {MAX_INT_BITS} bits"))
                    );
                }
                self.module.types.intern(TypeData::Int { bits })
            }
            word => return Err(self.unknown_type(word)),
        };
        self.advance();
        Ok(ty)
    }

    #[cold]
    fn unknown_type(&self, word: &str) -> Box<Diagnostic> {
        let in_llvm = match word {
            "bool" => "i1",
            "char" | "u8" => "i8",
            "short" | "u16" => "i16",
            "int" | "unsigned" | "u32" => "i32",
            "long" | "u64" => "i64",
            "f32" => "float",
            "f64" => "double",
            _ if word.strip_prefix('b').is_some_and(|bits| bits.parse::<u32>().is_ok()) => {
                return self
                    .error(self.span, format!("`{word}` is a byte type of LLVM 23, which LLVM 22 lacks"));
            }
            _ => {
                let words = TYPE_WORDS.iter().copied().chain(keywords_of::<FloatKind>());
                // Flags and attributes stand just before a type, so a misspelt one ends up here.
                let before = FLAG_WORDS.iter().map(|&(word, _)| word).chain(keywords_of::<Attr>());
                return self.expected_among("a type", words.chain(before).chain(keywords_of::<Linkage>()));
            }
        };
        Box::new(self.expected("a type").with_help(format!("did you mean `{in_llvm}`?")))
    }

    fn named_type(&mut self) -> Parse<Type> {
        let name = self.name(Lexeme::Local)?;
        if let Some(&Alias { ty, parts, pointee }) = self.type_names.aliases.get(&name) {
            self.set_pointee(pointee);
            self.type_names.parts_read += parts;
            return Ok(ty);
        }
        let ty = self.module.types.intern(TypeData::Named(name));
        // `add %x, 1` lacks its type. Saying so now is clearer than any later error.
        let is_new = !self.type_names.structs.contains_key(&ty);
        if is_new && self.locals.is_defined(name) {
            let message = format!("expected a type before the value `{}`", self.spell('%', name));
            return Err(self.error(self.previous_span, message));
        }
        if is_new {
            self.type_names.structs.insert(ty, self.previous_span);
        }
        Ok(ty)
    }

    fn bracketed_type(&mut self) -> Parse<Type> {
        let start = self.span;
        let data = if let Some(body) = self.struct_body()? {
            TypeData::Struct(body)
        } else if self.eat(Lexeme::OpenBracket) {
            let len = self.number()?;
            self.expect_word("x")?;
            let element = self.member_type()?;
            self.expect(Lexeme::CloseBracket)?;
            TypeData::Array { len, element }
        } else {
            self.expect(Lexeme::OpenAngle)?;
            let scalable = self.eat_word("vscale");
            if scalable {
                self.expect_word("x")?;
            }
            let len = self.number()?;
            self.expect_word("x")?;
            let element = self.ty()?;
            let pointee = self.pointee();
            self.expect(Lexeme::CloseAngle)?;
            self.set_pointee(pointee);
            use TypeData::{Float, Int, Ptr, Target};
            if len == 0
                || !matches!(self.module.types[element], Int { .. } | Float(_) | Ptr { .. } | Target { .. })
            {
                let message = "a vector holds one or more integers, floating-point numbers or pointers";
                return Err(self.error(self.since(start), message));
            }
            TypeData::Vector { len, element, scalable }
        };
        Ok(self.module.types.intern(data))
    }

    fn struct_body(&mut self) -> Parse<Option<StructBody>> {
        let packed = self.token == Lexeme::OpenAngle && self.peek() == Some(Lexeme::OpenBrace);
        if packed {
            self.advance();
        }
        if !self.eat(Lexeme::OpenBrace) {
            return Ok(None);
        }
        let fields = self.list(Lexeme::CloseBrace, Self::member_type)?.into();
        if packed {
            self.expect(Lexeme::CloseAngle)?;
        }
        Ok(Some(StructBody { fields, packed }))
    }

    fn member_type(&mut self) -> Parse<Type> {
        let ty = self.ty()?;
        if matches!(ty, Type::LABEL | Type::METADATA | Type::TOKEN) {
            let message = format!("an array or struct cannot hold a `{}`", self.spell_type(ty));
            return Err(self.error(self.previous_span, message));
        }
        Ok(ty)
    }

    fn function_type(&mut self, result: Type) -> Parse<Type> {
        self.check_result_type(result)?;
        self.advance();
        let mut params = Vec::new();
        let variadic = self.parameters(|parser| {
            params.push(parser.ty()?);
            Ok(())
        })?;
        Ok(self.module.types.intern(TypeData::Function(Signature {
            result,
            params: params.into(),
            variadic,
        })))
    }

    pub(super) fn check_result_type(&self, result: Type) -> Parse<()> {
        if matches!(result, Type::LABEL | Type::METADATA) || self.module.types.signature(result).is_some() {
            let message = format!("a function cannot return a `{}`", self.spell_type(result));
            return Err(self.error(self.previous_span, message));
        }
        Ok(())
    }

    /// Parses a parameter list up to its `)`, and returns whether it ends in `...`.
    pub(super) fn parameters(&mut self, mut parameter: impl FnMut(&mut Self) -> Parse<()>) -> Parse<bool> {
        let mut variadic = false;
        self.each(Lexeme::CloseParen, |parser| {
            if variadic {
                return Err(parser.error(parser.span, "nothing can follow `...`"));
            }
            variadic = parser.eat(Lexeme::Ellipsis);
            if variadic { Ok(()) } else { parameter(parser) }
        })?;
        Ok(variadic)
    }

    fn target_type(&mut self) -> Parse<Type> {
        self.advance();
        self.parenthesized(|parser| {
            let name = parser.string()?;
            let mut types = Vec::new();
            let mut integers = Vec::new();
            while parser.eat(Lexeme::Comma) {
                if parser.token == Lexeme::Integer || !integers.is_empty() {
                    integers.push(parser.number()?);
                } else {
                    types.push(parser.any_type()?);
                }
            }
            Ok(parser.module.types.intern(TypeData::Target {
                name,
                types: types.into(),
                integers: integers.into(),
            }))
        })
    }

    /// Parses a definition such as `%name = type …`.
    pub(super) fn type_definition(&mut self) -> Parse<()> {
        let span = self.span;
        let name = self.name(Lexeme::Local)?;
        self.expect(Lexeme::Equals)?;
        if !self.eat_word("type") {
            let help = "instructions stand inside `define … { … }`";
            return Err(Box::new(self.expected("`type`").with_help(help)));
        }
        let ty = self.module.types.intern(TypeData::Named(name));
        if self.module.types.named_structs.contains_key(&ty) || self.type_names.aliases.contains_key(&name) {
            return Err(self.error(span, format!("the type `{}` is defined twice", self.spell('%', name))));
        }
        let body = self.struct_body()?;
        if body.is_some() || self.eat_word("opaque") {
            self.type_names.structs.insert(ty, span);
            self.module.types.named_structs.insert(ty, body);
            return Ok(());
        }
        self.type_names.parts_read = 0;
        let aliased = self.any_type()?;
        if self.type_names.structs.contains_key(&ty) {
            return Err(self.error(span, "only a struct type can be used before it is defined"));
        }
        if self.type_names.parts_read > MAX_ALIAS_PARTS {
            return Err(self.error(span, format!("this type has more than {MAX_ALIAS_PARTS} parts")));
        }
        let alias = Alias { ty: aliased, parts: self.type_names.parts_read, pointee: self.pointee() };
        self.type_names.aliases.insert(name, alias);
        Ok(())
    }

    /// Checks that every struct is defined, and is of a finite and reasonable size.
    pub(super) fn finish_types(&mut self) -> Parse<()> {
        let defined = &self.module.types.named_structs;
        let undefined = self.type_names.structs.iter().filter(|(ty, _)| !defined.contains_key(*ty));
        let undefined: Vec<Span> = undefined.map(|(_, &span)| span).collect();
        if !undefined.is_empty() {
            let names: Vec<String> = defined.keys().map(|&ty| self.spell_type(ty)).collect();
            self.report_undefined("type", undefined, &names);
        }
        let mut sizes = FxHashMap::default();
        for &ty in self.module.types.named_structs.keys() {
            if let Err(problem) = self.measure(ty, 0, &mut sizes) {
                let message = format!("the struct `{}` {problem}", self.spell_type(ty));
                return Err(self.error(self.type_names.structs[&ty], message));
            }
        }
        Ok(())
    }

    /// Returns the depth of `ty` and the number of its parts. In `sizes`, `None` marks what is being
    /// measured.
    fn measure(
        &self,
        ty: Type,
        above: u32,
        sizes: &mut FxHashMap<Type, Option<(u32, u64)>>,
    ) -> Result<(u32, u64), String> {
        let too_deep = || format!("is nested more than {MAX_STRUCT_DEPTH} levels deep");
        let members = match &self.module.types[ty] {
            TypeData::Array { element, .. } => std::slice::from_ref(element),
            _ if let Some(body) = self.module.types.struct_body(ty) => &body.fields,
            _ => return Ok((0, 1)),
        };
        if let Some(&size) = sizes.get(&ty) {
            return size.ok_or_else(|| {
                "would be endless: a struct can hold a pointer to itself, but not itself".into()
            });
        }
        if above > MAX_STRUCT_DEPTH {
            return Err(too_deep());
        }
        sizes.insert(ty, None);
        let mut depth = 0;
        let mut parts = 1;
        for &member in members {
            let (member_depth, member_parts) = self.measure(member, above + 1, sizes)?;
            depth = depth.max(member_depth + 1);
            parts += member_parts;
        }
        if depth > MAX_STRUCT_DEPTH {
            return Err(too_deep());
        }
        if parts > MAX_STRUCT_PARTS {
            return Err(format!("has more than {MAX_STRUCT_PARTS} fields in all"));
        }
        sizes.insert(ty, Some((depth, parts)));
        Ok((depth, parts))
    }
}
