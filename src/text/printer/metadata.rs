//! Prints metadata.

use std::fmt::Write;

use super::slots::{generic_operands, is_inline};
use super::{TokenClass, Writer};
use crate::ir::*;

impl Writer<'_> {
    /// Writes a reference to `node`, or the node itself if it has no number.
    pub(super) fn metadata(&mut self, node: Metadata) {
        self.start(TokenClass::Metadata);
        match self.slots.node_numbers[node] {
            Some(number) => {
                self.put("!");
                self.number(number);
            }
            None if is_inline(self.module, node) => {
                self.as_one(TokenClass::Metadata, |writer| writer.node_content(node))
            }
            // A node has no number in a fragment, or if only a removed instruction refers to it.
            None => self.put("!…"),
        }
    }

    pub(super) fn node_content(&mut self, node: Metadata) {
        let data = &self.module.metadata[node];
        if data.is_distinct() {
            self.put("distinct ");
        }
        match data {
            MetadataData::Const(constant) => self.typed_constant(*constant),
            MetadataData::String(text) => {
                self.put("!");
                self.quoted(*text);
            }
            MetadataData::Tuple { .. } => {
                self.put("!");
                self.tuple_items(node);
            }
            MetadataData::Special { kind, fields, .. } => {
                self.put("!");
                self.verbatim(*kind);
                self.put("(");
                let operands = generic_operands(self.module, node);
                self.commas(fields, |writer, field| writer.field(field, operands));
                self.put(")");
            }
        }
    }

    fn tuple_items(&mut self, tuple: Metadata) {
        self.put("{");
        self.commas(self.module.metadata.items(tuple), |writer, item| match *item {
            Some(item) => writer.metadata(item),
            None => writer.put("null"),
        });
        self.put("}");
    }

    fn field(&mut self, field: &Field, generic_operands: Option<Metadata>) {
        if let Some(name) = field.name {
            self.verbatim(name);
            self.put(": ");
        }
        match field.value {
            FieldValue::Null => self.put("null"),
            FieldValue::Node(node) if Some(node) == generic_operands => self.tuple_items(node),
            FieldValue::Node(node) if self.names_removed_global(node) => self.put("null"),
            FieldValue::Node(node) => self.metadata(node),
            FieldValue::Int(number) => self.number(number),
            FieldValue::String(text) => self.quoted(text),
            FieldValue::Word(word) => self.verbatim(word),
        }
    }

    /// Debug information may name a global, as a template's argument does, and must not keep it from being removed.
    fn names_removed_global(&self, node: Metadata) -> bool {
        let module = self.module;
        let MetadataData::Const(constant) = module.metadata[node] else { return false };
        let mut globals = module.constants.parts(constant).filter_map(|part| module.as_global(part.into()));
        globals.any(|global| !module.has_global(global))
    }

    /// Writes each attachment as `!kind !0`, after `separator`.
    pub(super) fn attachments(&mut self, attachments: &Attachments, separator: &str) {
        for (kind, node) in attachments.iter() {
            self.noise(|writer| {
                writer.put(separator);
                writer.metadata_name(writer.module.metadata.kind_name(kind));
                writer.put(" ");
                writer.metadata(node);
            });
        }
    }

    pub(super) fn metadata_name(&mut self, name: &[u8]) {
        self.put("!");
        for (index, &byte) in name.iter().enumerate() {
            if byte.is_ascii_alphabetic()
                || matches!(byte, b'-' | b'$' | b'.' | b'_')
                || index > 0 && byte.is_ascii_digit()
            {
                self.out.push(byte.into());
            } else {
                _ = write!(self.out, "\\{byte:02X}");
            }
        }
    }
}
