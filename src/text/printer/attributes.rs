//! Prints attributes.

use super::Writer;
use crate::ir::*;
use crate::text::spelling::ACCESS_WORDS;

impl Writer<'_> {
    /// Writes the attributes of a parameter or result, each after a space.
    pub(super) fn value_attributes(&mut self, set: AttrSet) {
        for &attribute in &self.module.attributes[set] {
            self.noise(|writer| writer.attribute(attribute, false));
        }
    }

    /// Writes all but the string attributes, each after a space.
    pub(super) fn known_attributes(&mut self, set: AttrSet) {
        for &attribute in &self.module.attributes[set] {
            if matches!(attribute, Attribute::Known(..)) {
                self.attribute(attribute, false);
            }
        }
    }

    /// Writes the number of the group that holds `set`, as in ` #0`.
    pub(super) fn group_number(&mut self, set: AttrSet) {
        if let Some(number) = self.slots.groups.get_index_of(&set) {
            self.noise(|writer| {
                writer.put(" #");
                writer.number(number);
            });
        }
    }

    /// Writes a space and one attribute.
    pub(super) fn attribute(&mut self, attribute: Attribute, is_in_group: bool) {
        self.put(" ");
        let (kind, value) = match attribute {
            Attribute::Known(kind, value) => (kind, value),
            Attribute::String { key, value } => {
                self.quoted(key);
                if !self.module.symbols[value].is_empty() {
                    self.put("=");
                    self.quoted(value);
                }
                return;
            }
        };
        self.put(kind.keyword());
        let (open, close) = match kind {
            _ if value == AttrValue::None => return,
            Attr::Align | Attr::AlignStack if is_in_group => ("=", ""),
            Attr::Align => (" ", ""),
            _ => ("(", ")"),
        };
        self.put(open);
        match value {
            AttrValue::None => {}
            AttrValue::Int(number) => self.number(number),
            AttrValue::Type(ty) => self.ty(ty),
            AttrValue::Text(text) => self.verbatim(text),
            AttrValue::Memory(effects) => self.memory_effects(effects),
            AttrValue::Range(low, high) => {
                self.ty(self.module.constants[low].ty);
                self.put(" ");
                self.commas([low, high], Self::signed_integer);
            }
        }
        self.put(close);
    }

    /// The access to other memory comes first, as the default, and then the parts that differ from it.
    fn memory_effects(&mut self, effects: MemoryEffects) {
        let default = effects.on(MemoryPart::Other);
        let shows_default = !default.is_empty() || effects.anywhere().is_empty();
        let exceptions = MemoryPart::ALL.iter().copied().filter(|&part| effects.on(part) != default);
        self.commas(
            shows_default.then_some(MemoryPart::Other).into_iter().chain(exceptions),
            |writer, part| {
                if part != MemoryPart::Other {
                    writer.put(part.keyword());
                    writer.put(": ");
                }
                writer.put(ACCESS_WORDS[usize::from(effects.on(part).bits())].0);
            },
        );
    }
}
