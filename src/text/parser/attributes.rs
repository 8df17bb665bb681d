//! Parses attributes, their groups, and calling conventions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cursor::keywords_of;
use super::{Lexeme, Parse, Parser};
use crate::ir::{
    Access, Attr, AttrSet, AttrValue, Attribute, GlobalKind, Inst, Keyword, MemoryEffects, MemoryPart,
    Module, Payload, Symbol,
};
use crate::text::spelling::{
    ACCESS_WORDS, ALLOC_KIND_WORDS, CAPTURE_WORDS, CONVENTIONS, FLOAT_CLASS_WORDS, look_up, split_bits,
};

const MAX_ALIGN: u64 = 1 << 32;

#[derive(Default)]
pub(super) struct Groups {
    defined: FxHashMap<u32, Vec<Attribute>>,
    /// Groups are defined at the end of the text, so each use such as `#0` waits here with the index of the
    /// global that holds it.
    uses: Vec<(usize, Option<Inst>, GroupNumbers)>,
}

impl Groups {
    /// Forgets the calls in the global with the number `owner`, whose body is to be read again.
    pub fn forget_calls(&mut self, owner: usize) {
        while self.uses.last().is_some_and(|(user, call, _)| *user == owner && call.is_some()) {
            self.uses.pop();
        }
    }
}

pub(super) type GroupNumbers = SmallVec<[u32; 2]>;
pub(super) type Attributes = SmallVec<[Attribute; 8]>;

impl Parser<'_> {
    /// Parses the attributes of a parameter or result.
    pub(super) fn value_attributes(&mut self) -> Parse<AttrSet> {
        if !matches!(self.token, Lexeme::String | Lexeme::Word) {
            return Ok(AttrSet::EMPTY);
        }
        let pointee = self.pointee();
        let mut attributes = Attributes::new();
        loop {
            let token = self.token;
            let attribute = match token {
                Lexeme::String => self.string_attribute()?,
                Lexeme::Word if self.newer_attribute(&mut attributes)? => continue,
                Lexeme::Word if let Some(kind) = self.eat_keyword() => {
                    let lacks_type = matches!(kind, Attr::StructRet | Attr::ByVal | Attr::InAlloca)
                        && self.token != Lexeme::OpenParen;
                    let value = if lacks_type {
                        AttrValue::Type(self.implied_attribute_type(pointee)?)
                    } else {
                        self.attribute_value(kind)?
                    };
                    Attribute::Known(kind, value)
                }
                Lexeme::Word if self.eat_word("nocapture") => {
                    Attribute::Known(Attr::Captures, self.text_value("none"))
                }
                _ if attributes.is_empty() => return Ok(AttrSet::EMPTY),
                _ => return Ok(self.module.attributes.intern(&attributes, &self.module.symbols)),
            };
            attributes.push(attribute);
        }
    }

    /// Parses the attributes of a function, call or variable, and the groups that add to them.
    pub(super) fn function_attributes(&mut self) -> Parse<(AttrSet, GroupNumbers)> {
        let mut attributes = Attributes::new();
        let mut groups = GroupNumbers::new();
        // Before LLVM had `memory(…)`, several keywords each ruled out one kind of access.
        let mut old_memory: Option<MemoryEffects> = None;
        loop {
            let token = self.token;
            match token {
                Lexeme::AttributeGroup => groups.push(self.group_number()?),
                Lexeme::String => attributes.push(self.string_attribute()?),
                Lexeme::Word if self.newer_attribute(&mut attributes)? => {}
                Lexeme::Word if let Some(effects) = old_memory_word(self.text) => {
                    self.advance();
                    old_memory = Some(old_memory.map_or(effects, |earlier| earlier.intersection(effects)));
                }
                Lexeme::Word if let Some(kind) = self.eat_keyword() => {
                    attributes.push(Attribute::Known(kind, self.attribute_value(kind)?));
                }
                _ => break,
            }
        }
        if let Some(effects) = old_memory {
            attributes.push(Attribute::Known(Attr::Memory, AttrValue::Memory(effects)));
        }
        Ok((self.module.attributes.intern(&attributes, &self.module.symbols), groups))
    }

    /// Notes that the global being read, or a call in it, takes attributes from `groups`.
    pub(super) fn use_groups(&mut self, call: Option<Inst>, groups: GroupNumbers) {
        if !groups.is_empty() {
            self.groups.uses.push((self.globals.listed.len(), call, groups));
        }
    }

    /// Parses `#0 = { … }`, which follows the word `attributes`.
    pub(super) fn attribute_group(&mut self) -> Parse<()> {
        let number = self.group_number()?;
        self.expect(Lexeme::Equals)?;
        self.expect(Lexeme::OpenBrace)?;
        let start = self.span;
        let (set, groups) = self.function_attributes()?;
        if !groups.is_empty() {
            return Err(self.error(self.since(start), "an attribute group cannot name another group"));
        }
        if !self.eat(Lexeme::CloseBrace) {
            return Err(self.expected_among("an attribute or `}`", keywords_of::<Attr>()));
        }
        self.groups.defined.entry(number).or_default().extend(&self.module.attributes[set]);
        Ok(())
    }

    /// Gives functions and calls the attributes of their groups. As in LLVM, an undefined group is empty.
    pub(super) fn finish_groups(&mut self) {
        let mut merged: FxHashMap<(AttrSet, GroupNumbers), AttrSet> = FxHashMap::default();
        for (owner, call, groups) in std::mem::take(&mut self.groups.uses) {
            let mut merge = |set: &mut AttrSet, module: &mut Module| {
                *set = *merged.entry((*set, groups.clone())).or_insert_with(|| {
                    let mut all = module.attributes[*set].to_vec();
                    all.extend(groups.iter().filter_map(|group| self.groups.defined.get(group)).flatten());
                    module.attributes.intern(&all, &module.symbols)
                });
            };
            let (global, ref mut body) = self.globals.listed[owner];
            if let (Some(call), Some(body)) = (call, body) {
                if let Payload::Call(call) = body.payload_mut(call) {
                    merge(&mut call.attributes.function, &mut self.module);
                }
                continue;
            }
            let mut data = self.module[global].clone();
            match &mut data.kind {
                GlobalKind::Function(header) => {
                    merge(&mut header.attributes.function, &mut self.module);
                    data.align = self.take_alignment(&mut header.attributes.function).or(data.align);
                }
                GlobalKind::Variable(variable) => merge(&mut variable.attributes, &mut self.module),
                GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            }
            self.module.set_global(global, data);
        }
    }

    /// Removes `align` from `set`, and returns it. A function's `align` may stand among its attributes, but
    /// is not one.
    pub(super) fn take_alignment(&mut self, set: &mut AttrSet) -> Option<u64> {
        let align = self.module.attributes.int(*set, Attr::Align)?;
        *set = self.module.attributes.without(*set, &[Attr::Align]);
        Some(align)
    }

    fn group_number(&mut self) -> Parse<u32> {
        let text = self.expect(Lexeme::AttributeGroup)?;
        text[1..].parse().map_err(|_| self.error(self.previous_span, "this number is too large"))
    }

    fn string_attribute(&mut self) -> Parse<Attribute> {
        let key = self.string()?;
        let value = if self.eat(Lexeme::Equals) { self.string()? } else { self.module.symbols.intern("") };
        Ok(Attribute::String { key, value })
    }

    /// Parses the number after `align`.
    pub(super) fn alignment(&mut self) -> Parse<u64> {
        let start = self.span;
        let align: u64 =
            if self.token == Lexeme::OpenParen { self.parenthesized(Self::number)? } else { self.number()? };
        if !align.is_power_of_two() || align > MAX_ALIGN {
            return Err(self.error(self.since(start), "an alignment is a power of two, from 1 to 4294967296"));
        }
        Ok(align)
    }

    fn attribute_value(&mut self, kind: Attr) -> Parse<AttrValue> {
        if kind < Attr::ByRef || kind == Attr::UwTable && self.token != Lexeme::OpenParen {
            return Ok(AttrValue::None);
        }
        if matches!(kind, Attr::Align | Attr::AlignStack) {
            self.eat(Lexeme::Equals);
            return self.alignment().map(AttrValue::Int);
        }
        self.parenthesized(|parser| {
            let text = match kind {
                Attr::Dereferenceable | Attr::DereferenceableOrNull => {
                    return parser.number().map(AttrValue::Int);
                }
                Attr::Memory => return parser.memory_effects().map(AttrValue::Memory),
                Attr::Range => {
                    let ty = parser.ty()?;
                    let low = parser.integer(ty)?;
                    parser.comma()?;
                    return Ok(AttrValue::Range(low, parser.integer(ty)?));
                }
                Attr::UwTable if parser.eat_word("async") => return Ok(AttrValue::None),
                Attr::UwTable => parser.expect_word("sync").map(|()| "sync".to_owned())?,
                Attr::AllocKind => parser.allocation_kind()?,
                Attr::Captures => parser.captures()?,
                Attr::NoFpClass => parser.float_classes()?,
                Attr::Initializes => parser.byte_ranges()?,
                Attr::AllocSize | Attr::VScaleRange => {
                    let first: u32 = parser.number()?;
                    if parser.eat(Lexeme::Comma) {
                        format!("{first},{}", parser.number::<u32>()?)
                    } else if kind == Attr::VScaleRange {
                        format!("{first},{first}")
                    } else {
                        first.to_string()
                    }
                }
                _ => return parser.any_type().map(AttrValue::Type),
            };
            Ok(parser.text_value(&text))
        })
    }

    fn text_value(&mut self, text: &str) -> AttrValue {
        AttrValue::Text(self.module.symbols.intern(text))
    }

    pub(super) fn word_among<T: Copy>(&mut self, words: &[(&str, T)], what: &str) -> Parse<T> {
        let value = look_up(words, self.text);
        let value = value.ok_or_else(|| self.expected_among(what, words.iter().map(|&(word, _)| word)))?;
        self.advance();
        Ok(value)
    }

    /// Consumes a word with a colon after it, if one is next, and returns the word alone.
    fn eat_label(&mut self) -> Option<&str> {
        if self.token == Lexeme::Word && self.peek() == Some(Lexeme::Colon) {
            let word = self.advance();
            self.advance();
            return Some(word);
        }
        (self.token == Lexeme::Label).then(|| self.advance().trim_end_matches(':'))
    }

    fn memory_effects(&mut self) -> Parse<MemoryEffects> {
        let mut effects = MemoryEffects::everywhere(Access::empty());
        loop {
            let start = self.span;
            let label = self.eat_label();
            let is_all_target_memory = label == Some("target_mem");
            let part = label.map(MemoryPart::from_keyword);
            let access = self.word_among(&ACCESS_WORDS, "`none`, `read`, `write` or `readwrite`")?;
            effects = match part {
                None => MemoryEffects::everywhere(access),
                Some(Some(part)) => effects.with(part, access),
                Some(None) if is_all_target_memory => {
                    self.note_newer_syntax();
                    effects.with(MemoryPart::Target0, access).with(MemoryPart::Target1, access)
                }
                Some(None) => {
                    return Err(self.error(start, "expected `argmem`, `inaccessiblemem` or `errnomem`"));
                }
            };
            if !self.eat(Lexeme::Comma) {
                return Ok(effects);
            }
        }
    }

    fn captures(&mut self) -> Parse<String> {
        let mut by_any_means = 0;
        let mut by_return = None;
        loop {
            if self.eat_label().is_some_and(|label| label == "ret") {
                by_return = Some(0);
            }
            if !self.eat_word("none") {
                *by_return.as_mut().unwrap_or(&mut by_any_means) |=
                    self.word_among(CAPTURE_WORDS, "what is captured")?;
            }
            if !self.eat(Lexeme::Comma) {
                break;
            }
        }
        let spell =
            |bits| if bits == 0 { "none".to_owned() } else { split_bits(CAPTURE_WORDS, bits).0.join(", ") };
        Ok(match by_return.filter(|&bits| bits != by_any_means) {
            None => spell(by_any_means),
            Some(bits) if by_any_means == 0 => format!("ret: {}", spell(bits)),
            Some(bits) => format!("{}, ret: {}", spell(by_any_means), spell(bits)),
        })
    }

    fn float_classes(&mut self) -> Parse<String> {
        let mut bits = if self.token == Lexeme::Integer { self.number::<u32>()? & 0x3ff } else { 0 };
        while bits == 0 || self.token == Lexeme::Word {
            bits |= self.word_among(FLOAT_CLASS_WORDS, "a class of floating-point numbers")?;
        }
        Ok(split_bits(FLOAT_CLASS_WORDS, bits).0.join(" "))
    }

    fn allocation_kind(&mut self) -> Parse<String> {
        let words = self.expect(Lexeme::String)?.trim_matches('"').split(',');
        let bits = words.into_iter().try_fold(0, |bits, word| Some(bits | look_up(ALLOC_KIND_WORDS, word)?));
        let bits = bits.ok_or_else(|| self.error(self.previous_span, "this is no kind of allocation"))?;
        Ok(format!("\"{}\"", split_bits(ALLOC_KIND_WORDS, bits).0.join(",")))
    }

    fn byte_ranges(&mut self) -> Parse<String> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(Lexeme::Comma) {
            let (low, high) = self.number_pair()?;
            ranges.push(format!("({low}, {high})"));
        }
        Ok(ranges.join(", "))
    }

    /// Parses a calling convention, if one is next. The result is `None` for the C convention.
    pub(super) fn convention(&mut self) -> Parse<Option<Symbol>> {
        // Every convention has a `c` or a `_` in it, which spares most words the search.
        if self.token != Lexeme::Word || !self.text.bytes().any(|byte| matches!(byte, b'c' | b'_')) {
            return Ok(None);
        }
        let number = match self.text {
            "riscv_vls_cc" => {
                self.advance();
                let length: u32 =
                    if self.token == Lexeme::OpenParen { self.parenthesized(Self::number)? } else { 128 };
                return Ok(Some(self.module.symbols.intern(format!("riscv_vls_cc({length})"))));
            }
            "cc" => {
                self.advance();
                self.number()?
            }
            word => {
                let named = CONVENTIONS.iter().find_map(|&(number, name)| (name == word).then_some(number));
                let Some(number) = named.or_else(|| word.strip_prefix("cc")?.parse().ok()) else {
                    return Ok(None);
                };
                self.advance();
                number
            }
        };
        Ok(match CONVENTIONS.iter().find(|&&(known, _)| known == number) {
            Some((0, _)) => None,
            Some((_, name)) => Some(self.module.symbols.intern(name)),
            None => Some(self.module.symbols.intern(format!("cc{number}"))),
        })
    }
}

fn old_memory_word(word: &str) -> Option<MemoryEffects> {
    let nothing = MemoryEffects::everywhere(Access::empty());
    let arguments = nothing.with(MemoryPart::Arguments, Access::all());
    Some(match word {
        "readnone" => nothing,
        "readonly" => MemoryEffects::everywhere(Access::READ),
        "writeonly" => MemoryEffects::everywhere(Access::WRITE),
        "argmemonly" => arguments,
        "inaccessiblememonly" => nothing.with(MemoryPart::Inaccessible, Access::all()),
        "inaccessiblemem_or_argmemonly" => arguments.with(MemoryPart::Inaccessible, Access::all()),
        _ => return None,
    })
}
