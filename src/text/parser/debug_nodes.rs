//! Parses specialised nodes such as `!DILocation(…)`. Fields are stored as LLVM prints them: in its order,
//! without defaults.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Lexeme, Parse, Parser};
use crate::ir::{Field, FieldValue, MetadataData, Symbol};
use crate::text::debug_schema::{
    FLAGS, FOREIGN_FIELDS, FieldSchema, NodeSchema, Presence, SCHEMAS, SUBPROGRAM_FLAGS, numbered_word,
};
use crate::text::spelling::{BitWords, look_up, split_bits};

/// The fields of each kind of node that has been met, with their names interned.
pub(super) type Schemas = FxHashMap<Symbol, Rc<[(Symbol, FieldSchema)]>>;

/// The values of a node, with one entry for each field of its schema.
type Values = SmallVec<[Option<FieldValue>; 32]>;

impl Parser<'_> {
    pub(super) fn special_node(&mut self, distinct: bool) -> Parse<MetadataData> {
        let start = self.span;
        let kind_name = match &self.advance()[1..] {
            // LLVM 3.6 called it this.
            "MDLocation" => "DILocation",
            name => name,
        };
        let kind = self.module.symbols.intern(kind_name);
        self.nodes.has_debug_info = true;
        let Some(schema) = self.schema(kind) else {
            let problem =
                self.error(start, format!("there is no kind of metadata named `{}`", self.excerpt(start)));
            return Err(Box::new(problem.suggesting(kind_name, SCHEMAS.iter().map(|schema| schema.kind))));
        };
        self.expect(Lexeme::OpenParen)?;
        if kind_name == "DIExpression" {
            let fields = self.list(Lexeme::CloseParen, Self::expression_operand)?;
            return Ok(MetadataData::Special { distinct: false, kind, fields });
        }
        let mut values: Values = smallvec![None; schema.len()];
        self.each(Lexeme::CloseParen, |parser| {
            let span = parser.span;
            let name = parser.expect(Lexeme::Label)?.trim_end_matches(':');
            let Some(index) = schema.iter().position(|(_, field)| field.name == name) else {
                if FOREIGN_FIELDS.contains(&(kind_name, name)) {
                    parser.nodes.has_foreign_fields = true;
                    return parser.field_value(name).map(drop);
                }
                let problem =
                    parser.error(span, format!("a `!{kind_name}` has no field `{}`", parser.excerpt(span)));
                return Err(Box::new(problem.suggesting(name, schema.iter().map(|(_, field)| field.name))));
            };
            match values[index].replace(parser.field_value(name)?) {
                Some(_) => Err(parser.error(span, format!("the field `{name}` is given twice"))),
                None => Ok(()),
            }
        })?;
        if kind_name == "DISubprogram" {
            self.upgrade_subprogram(&schema, &mut values);
        }
        let mut fields = Vec::with_capacity(values.iter().flatten().count());
        for (&(name, field), value) in schema.iter().zip(values) {
            let value = match (value, field.presence) {
                // Before LLVM 6, this field could be left out.
                (None, _) if field.name == "expr" => {
                    self.nodes.has_foreign_fields = true;
                    continue;
                }
                (None, _) if field.is_required => {
                    return Err(
                        self.error(start, format!("a `!{kind_name}` needs the field `{}`", field.name))
                    );
                }
                (None, Presence::Always(default)) => self.default_value(default),
                (None, _) => continue,
                (Some(value), _) if field.is_required => value,
                (Some(value), Presence::UnlessEmpty) if self.is_empty_value(&value) => continue,
                (Some(value), Presence::Unless(omitted)) if value == self.default_value(omitted) => continue,
                (Some(value), _) => value,
            };
            fields.push(Field { name: Some(name), value });
        }
        Ok(MetadataData::Special { distinct, kind, fields })
    }

    fn schema(&mut self, kind: Symbol) -> Option<Rc<[(Symbol, FieldSchema)]>> {
        if !self.schemas.contains_key(&kind) {
            let fields = NodeSchema::of(&self.module.symbols[kind])?.fields();
            self.schemas
                .insert(kind, fields.map(|field| (self.module.symbols.intern(field.name), field)).collect());
        }
        self.schemas.get(&kind).cloned()
    }

    fn expression_operand(&mut self) -> Parse<Field> {
        let value = match self.token {
            Lexeme::Integer => self.integer_field(),
            Lexeme::Word if self.text.starts_with("DW_") => self.word_field(),
            _ => return Err(self.expected("a DWARF operation or a number")),
        };
        Ok(Field { name: None, value })
    }

    fn field_value(&mut self, name: &str) -> Parse<FieldValue> {
        let token = self.token;
        Ok(match token {
            Lexeme::String => FieldValue::String(self.string()?),
            _ if name == "flags" => self.flags_field(FLAGS)?,
            _ if name == "spFlags" => self.flags_field(SUBPROGRAM_FLAGS)?,
            Lexeme::Integer if let Some(word) = numbered_word(name, self.text) => {
                self.advance();
                self.default_value(word)
            }
            Lexeme::Integer => self.integer_field(),
            Lexeme::OpenBrace if name == "operands" => match self.nested(Self::tuple_items)? {
                items if items.is_empty() => FieldValue::Null,
                items => FieldValue::Node(self.inline_node(MetadataData::Tuple { distinct: false, items })),
            },
            Lexeme::Word if self.eat_word("null") => FieldValue::Null,
            Lexeme::Word
                if self.text.starts_with(char::is_uppercase) || matches!(self.text, "true" | "false") =>
            {
                self.word_field()
            }
            _ => FieldValue::Node(self.metadata()?),
        })
    }

    fn integer_field(&mut self) -> FieldValue {
        match self.text.parse() {
            Ok(number) => {
                self.advance();
                FieldValue::Int(number)
            }
            Err(_) => self.word_field(),
        }
    }

    fn word_field(&mut self) -> FieldValue {
        let word = self.advance();
        FieldValue::Word(self.module.symbols.intern(word))
    }

    fn flags_field(&mut self, words: BitWords) -> Parse<FieldValue> {
        let mut bits = 0;
        loop {
            bits |= if self.token == Lexeme::Integer {
                self.number()?
            } else {
                self.word_among(words, "a flag")?
            };
            if !self.eat(Lexeme::Bar) {
                return Ok(self.spell_flags(words, bits));
            }
        }
    }

    fn spell_flags(&mut self, words: BitWords, bits: u32) -> FieldValue {
        let text = match split_bits(words, bits) {
            (named, rest) if named.is_empty() => return FieldValue::Int(rest.into()),
            (named, 0) => named.join(" | "),
            (named, rest) => format!("{} | {rest}", named.join(" | ")),
        };
        FieldValue::Word(self.module.symbols.intern(text))
    }

    fn default_value(&mut self, text: &str) -> FieldValue {
        match text {
            "null" => FieldValue::Null,
            "0" => FieldValue::Int(0),
            "\"\"" => FieldValue::String(self.module.symbols.intern("")),
            word => FieldValue::Word(self.module.symbols.intern(word)),
        }
    }

    fn is_empty_value(&self, value: &FieldValue) -> bool {
        match *value {
            FieldValue::Null | FieldValue::Int(0) => true,
            FieldValue::String(text) => self.module.symbols[text].is_empty(),
            FieldValue::Word(word) => &self.module.symbols[word] == b"false",
            _ => false,
        }
    }

    /// Folds the four fields that older versions had in place of `spFlags` into that field. Only a virtual
    /// function shows an index of zero.
    fn upgrade_subprogram(&mut self, schema: &[(Symbol, FieldSchema)], values: &mut Values) {
        let index_of =
            |name| schema.iter().position(|(_, field)| field.name == name).expect("a field of DISubprogram");
        let mut old_word = |name| match values[index_of(name)].take() {
            Some(FieldValue::Word(word)) => &self.module.symbols[word],
            _ => &[][..],
        };
        let virtuality = old_word("virtuality");
        let old_flags = [
            ("DISPFlagVirtual", virtuality == b"DW_VIRTUALITY_virtual"),
            ("DISPFlagPureVirtual", virtuality == b"DW_VIRTUALITY_pure_virtual"),
            ("DISPFlagLocalToUnit", old_word("isLocal") == b"true"),
            ("DISPFlagDefinition", old_word("isDefinition") != b"false"),
            ("DISPFlagOptimized", old_word("isOptimized") == b"true"),
        ];
        let bits = || {
            old_flags.iter().filter(|flag| flag.1).filter_map(|flag| look_up(SUBPROGRAM_FLAGS, flag.0)).sum()
        };
        let flags =
            values[index_of("spFlags")].get_or_insert_with(|| self.spell_flags(SUBPROGRAM_FLAGS, bits()));
        let is_virtual = matches!(*flags, FieldValue::Word(words)
            if self.module.symbols[words].windows(7).any(|part| part == b"Virtual"));
        let index = &mut values[index_of("virtualIndex")];
        *index = index
            .take()
            .filter(|index| *index != FieldValue::Int(0))
            .or(is_virtual.then_some(FieldValue::Int(0)));
    }
}
