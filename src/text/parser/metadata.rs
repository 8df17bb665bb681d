//! Parses metadata. Nodes refer to each other in any order and in cycles, so they stay drafts until the end,
//! when equal ones become one.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lexeme, Parse, Parser, Span};
use crate::ir::*;
use crate::text::lexer::unescape;

#[derive(Default)]
pub(super) struct Nodes {
    /// Each `!12`, with its first mention.
    numbered: FxHashMap<u32, (Metadata, Span)>,
    drafts: SecondaryMap<Metadata, Option<MetadataData>>,
    /// `access_tags` and `has_debug_info` spare most modules a walk in search of something to upgrade.
    pub access_tags: FxHashSet<Metadata>,
    pub has_debug_info: bool,
    /// Whether the debug information has the fields of another version of LLVM.
    pub has_foreign_fields: bool,
}

impl Parser<'_> {
    /// Parses a definition such as `!12 = …`.
    pub(super) fn node_definition(&mut self) -> Parse<()> {
        let start = self.span;
        self.advance();
        let node = self.numbered_node(start)?;
        if self.nodes.drafts[node].is_some() {
            let span = self.since(start);
            return Err(self.error(span, format!("`{}` is defined twice", self.excerpt(span))));
        }
        self.expect(Lexeme::Equals)?;
        self.eat_older_word("metadata");
        let distinct = self.eat_word("distinct");
        self.nodes.drafts[node] = Some(match self.token {
            Lexeme::MetadataName => self.special_node(distinct)?,
            _ => {
                self.expect(Lexeme::Bang)?;
                MetadataData::Tuple { distinct, items: self.tuple_items()? }
            }
        });
        Ok(())
    }

    /// Parses a definition such as `!name = !{…}`.
    pub(super) fn named_metadata(&mut self) -> Parse<()> {
        let name = unescape(&self.advance()[1..]);
        let name = self.module.symbols.intern(name);
        for token in [Lexeme::Equals, Lexeme::Bang, Lexeme::OpenBrace] {
            self.expect(token)?;
        }
        let nodes = self.list(Lexeme::CloseBrace, Self::node)?;
        self.module.named_metadata.entry(name).or_default().extend(nodes);
        Ok(())
    }

    /// Parses an attachment such as `!kind !12`.
    pub(super) fn attachment(&mut self) -> Parse<(MetadataKind, Metadata)> {
        let name = unescape(&self.expect(Lexeme::MetadataName)?[1..]);
        let kind = self.module.metadata.kind(&name);
        let node = self.node()?;
        match kind {
            MetadataKind::TBAA => _ = self.nodes.access_tags.insert(node),
            MetadataKind::DBG => self.nodes.has_debug_info = true,
            _ => {}
        }
        Ok((kind, node))
    }

    /// Parses what follows the type `metadata` in a call: metadata, or any value.
    pub(super) fn metadata_operand(&mut self) -> Parse<Value> {
        match self.token {
            Lexeme::Bang | Lexeme::MetadataName => self.metadata().map(Value::Metadata),
            _ => self.typed_value(),
        }
    }

    /// Parses a node, a string or a constant.
    pub(super) fn metadata(&mut self) -> Parse<Metadata> {
        let start = self.span;
        let data = match self.token {
            Lexeme::MetadataName => self.nested(|parser| parser.special_node(false))?,
            Lexeme::Bang => {
                self.advance();
                match self.token {
                    Lexeme::String => MetadataData::String(self.string()?),
                    Lexeme::OpenBrace => {
                        MetadataData::Tuple { distinct: false, items: self.nested(Self::tuple_items)? }
                    }
                    _ => return self.numbered_node(start),
                }
            }
            _ => MetadataData::Const(self.typed_constant()?),
        };
        Ok(self.inline_node(data))
    }

    pub(super) fn inline_node(&mut self, data: MetadataData) -> Metadata {
        if !data.is_distinct() && data.children().next().is_none() {
            return self.module.metadata.intern(data);
        }
        let node = self.module.metadata.reserve();
        self.nodes.drafts[node] = Some(data);
        node
    }

    /// Parses metadata that is neither a string nor a constant.
    pub(super) fn node(&mut self) -> Parse<Metadata> {
        let start = self.span;
        let node = self.metadata()?;
        match self.module.metadata[node] {
            MetadataData::String(_) | MetadataData::Const(_) => {
                Err(self.error(self.since(start), "expected a metadata node such as `!0` or `!{…}`"))
            }
            _ => Ok(node),
        }
    }

    /// Parses the number after a `!` at `start`.
    fn numbered_node(&mut self, start: Span) -> Parse<Metadata> {
        let number = self.number()?;
        let span = self.since(start);
        Ok(self.nodes.numbered.entry(number).or_insert_with(|| (self.module.metadata.reserve(), span)).0)
    }

    pub(super) fn tuple_items(&mut self) -> Parse<Vec<Option<Metadata>>> {
        self.expect(Lexeme::OpenBrace)?;
        self.list(Lexeme::CloseBrace, |parser| {
            parser.eat_older_word("metadata");
            if parser.eat_word("null") { Ok(None) } else { parser.metadata().map(Some) }
        })
    }

    pub(super) fn finish_metadata(&mut self) {
        let undefined = self.nodes.numbered.values().filter(|&&(node, _)| self.nodes.drafts[node].is_none());
        let undefined: Vec<Span> = undefined.map(|&(_, span)| span).collect();
        if !undefined.is_empty() {
            return self.report_undefined("metadata", undefined, &[]);
        }
        let mut merged = Merged::default();
        self.merge_types_by_identifier(&mut merged);
        let nodes: Vec<Metadata> = self.nodes.drafts.keys().collect();
        self.define_uniqued(&nodes, &mut merged);
        for &node in &nodes {
            if let Some(mut data) = self.nodes.drafts[node].take() {
                data.map_children(|child| merged.resolve(child));
                self.module.metadata.define(node, data);
            }
        }
        if merged.any {
            self.replace_merged(&nodes, &merged);
        }
    }

    /// As in `opt`, composite types with one `identifier` are one distinct node: the first definition.
    fn merge_types_by_identifier(&mut self, merged: &mut Merged) {
        let symbols = &self.module.symbols;
        let Some(identifier) = symbols.find("identifier") else { return };
        let tag = symbols.find("tag");
        let flags = symbols.find("flags");
        let mut types: FxHashMap<_, Vec<(bool, Metadata)>> = FxHashMap::default();
        for (node, draft) in self.nodes.drafts.iter_mut() {
            let Some(MetadataData::Special { distinct, fields, .. }) = draft else { continue };
            let field =
                |name| fields.iter().find(|field| field.name == name).map(|field| field.value.clone());
            let Some(name) = field(Some(identifier)) else { continue };
            let is_declaration = matches!(flags.and(field(flags)), Some(FieldValue::Word(words))
                if symbols[words].split(|&byte| byte == b' ').any(|word| word == b"DIFlagFwdDecl"));
            types.entry((name, field(tag))).or_default().push((is_declaration, node));
            *distinct = true;
        }
        for same_identifier in types.values() {
            let Some(&(_, kept)) = same_identifier.iter().min() else { continue };
            for &(_, node) in same_identifier {
                merged.note(node, kept);
            }
        }
    }

    /// Defines the nodes that are not distinct, children first, so that equal ones are found equal.
    fn define_uniqued(&mut self, nodes: &[Metadata], merged: &mut Merged) {
        let drafts = &mut self.nodes.drafts;
        let mut is_seen = SecondaryMap::<Metadata, bool>::new();
        let mut stack: Vec<(Metadata, bool)> = nodes.iter().rev().map(|&node| (node, false)).collect();
        while let Some((node, has_children_done)) = stack.pop() {
            let Some(data) = drafts[node].as_mut().filter(|data| !data.is_distinct()) else { continue };
            if has_children_done {
                data.map_children(|child| merged.resolve(child));
                if let Some(data) = drafts[node].take() {
                    merged.note(node, self.module.metadata.define(node, data));
                }
            } else if data.children().any(|child| child == node) {
                // A node that holds itself can equal no other.
                data.make_distinct();
            } else if !std::mem::replace(&mut is_seen[node], true) {
                stack.push((node, true));
                stack.extend(data.children().filter(|&child| !is_seen[child]).map(|child| (child, false)));
            }
        }
    }

    fn replace_merged(&mut self, nodes: &[Metadata], merged: &Merged) {
        let resolve = |node| merged.resolve(node);
        // Only within a cycle can a defined node still hold one that was merged away.
        for &node in nodes {
            if self.module.metadata[node].children().any(|child| resolve(child) != child) {
                let mut data = self.module.metadata[node].clone();
                data.map_children(resolve);
                self.module.metadata.define(node, data);
            }
        }
        for node in self.module.named_metadata.values_mut().flatten() {
            *node = resolve(*node);
        }
        for (global, body) in &mut self.globals.listed {
            let mut data = self.module[*global].clone();
            data.metadata.map(resolve);
            self.module.set_global(*global, data);
            let Some(body) = body else { continue };
            for line in body.all_lines() {
                body.metadata_mut(line).map(resolve);
                if let Payload::Debug(record) = body.payload_mut(line) {
                    record.variable = resolve(record.variable);
                    record.expression = record.expression.map(resolve);
                    record.assignment =
                        record.assignment.map(|(id, address)| (resolve(id), resolve(address)));
                }
                for index in 0..body[line].operands.len() {
                    if let Value::Metadata(node) = body[line].operands[index] {
                        body.splice_operands(line, index..index + 1, &[resolve(node).into()]);
                    }
                }
            }
        }
    }
}

/// Records which nodes have been replaced by an equal one.
#[derive(Default)]
struct Merged {
    into: SecondaryMap<Metadata, PackedOption<Metadata>>,
    any: bool,
}

impl Merged {
    fn note(&mut self, node: Metadata, kept: Metadata) {
        if node != kept {
            self.into[node] = kept.into();
            self.any = true;
        }
    }

    fn resolve(&self, node: Metadata) -> Metadata {
        self.into[node].expand().unwrap_or(node)
    }
}
