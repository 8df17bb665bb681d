//! Metadata: tuples, strings and the specialised nodes of debug information.

use std::ops::Index;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pool::Pool;
use super::{Constant, Symbol};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Metadata(u32);
entity_impl!(Metadata, "metadata");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MetadataData {
    String(Symbol),
    Const(Constant),
    /// A tuple, written `!{…}`. An item that is `None` is written `null`.
    Tuple {
        distinct: bool,
        items: Vec<Option<Metadata>>,
    },
    /// `!DILocation(line: 1, …)` or another specialised node.
    Special {
        distinct: bool,
        kind: Symbol,
        fields: Vec<Field>,
    },
}

impl MetadataData {
    pub fn is_distinct(&self) -> bool {
        matches!(self, Self::Tuple { distinct: true, .. } | Self::Special { distinct: true, .. })
    }

    pub fn make_distinct(&mut self) {
        if let Self::Tuple { distinct, .. } | Self::Special { distinct, .. } = self {
            *distinct = true;
        }
    }

    pub fn children(&self) -> impl Iterator<Item = Metadata> {
        let (items, fields) = match self {
            Self::Tuple { items, .. } => (&items[..], &[][..]),
            Self::Special { fields, .. } => (&[][..], &fields[..]),
            Self::String(_) | Self::Const(_) => Default::default(),
        };
        items.iter().flatten().copied().chain(fields.iter().filter_map(|field| field.value.as_node()))
    }

    pub fn map_children(&mut self, mut map: impl FnMut(Metadata) -> Metadata) {
        match self {
            Self::Tuple { items, .. } => {
                for item in items.iter_mut().flatten() {
                    *item = map(*item);
                }
            }
            Self::Special { fields, .. } => {
                for field in fields {
                    if let FieldValue::Node(node) = &mut field.value {
                        *node = map(*node);
                    }
                }
            }
            Self::String(_) | Self::Const(_) => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The name is `None` for the positional operands of `!DIExpression`.
    pub name: Option<Symbol>,
    pub value: FieldValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FieldValue {
    Null,
    Node(Metadata),
    Int(i64),
    String(Symbol),
    /// A keyword, a union of flags, or a number beyond `i64`, as LLVM prints it.
    Word(Symbol),
}

impl FieldValue {
    pub fn as_node(&self) -> Option<Metadata> {
        match *self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }
}

/// The name in an attachment such as `!prof`. Attachments print in the order of these handles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MetadataKind(u32);
entity_impl!(MetadataKind, "kind");

/// The kinds that LLVM knows, in its order. Others follow as they are met.
#[rustfmt::skip]
const FIXED_KINDS: &[&str] = &[
    "dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias",
    "nontemporal", "llvm.mem.parallel_loop_access", "nonnull", "dereferenceable",
    "dereferenceable_or_null", "make.implicit", "unpredictable", "invariant.group", "align", "llvm.loop",
    "type", "section_prefix", "absolute_symbol", "associated", "callees", "irr_loop", "llvm.access.group",
    "callback", "llvm.preserve.access.index", "vcall_visibility", "noundef", "annotation", "nosanitize",
    "func_sanitize", "exclude", "memprof", "callsite", "kcfi_type", "pcsections", "DIAssignID",
    "coro.outside.frame", "mmra", "noalias.addrspace", "callee_type", "nofree", "captures", "alloc_token",
    "implicit.ref",
];

impl MetadataKind {
    pub const DBG: Self = Self::fixed("dbg");
    pub const TBAA: Self = Self::fixed("tbaa");
    pub const PROF: Self = Self::fixed("prof");
    pub const RANGE: Self = Self::fixed("range");
    pub const INVARIANT_LOAD: Self = Self::fixed("invariant.load");
    pub const NONNULL: Self = Self::fixed("nonnull");
    pub const DEREFERENCEABLE: Self = Self::fixed("dereferenceable");
    pub const DEREFERENCEABLE_OR_NULL: Self = Self::fixed("dereferenceable_or_null");
    pub const MAKE_IMPLICIT: Self = Self::fixed("make.implicit");
    pub const ABSOLUTE_SYMBOL: Self = Self::fixed("absolute_symbol");
    pub const ALIGN: Self = Self::fixed("align");
    pub const LOOP: Self = Self::fixed("llvm.loop");
    pub const IRR_LOOP: Self = Self::fixed("irr_loop");
    pub const NOSANITIZE: Self = Self::fixed("nosanitize");
    pub const NOUNDEF: Self = Self::fixed("noundef");
    pub const ASSIGN_ID: Self = Self::fixed("DIAssignID");
    pub const ALIAS_SCOPE: Self = Self::fixed("alias.scope");
    pub const NOALIAS: Self = Self::fixed("noalias");
    pub const ANNOTATION: Self = Self::fixed("annotation");

    const fn fixed(name: &str) -> Self {
        let mut index = 0;
        while !FIXED_KINDS[index].eq_ignore_ascii_case(name) {
            index += 1;
        }
        Self(index as u32)
    }
}

/// The metadata that is attached to an instruction or a global, sorted by kind. A global may have several of
/// one kind.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Attachments(SmallVec<[(MetadataKind, Metadata); 2]>);

/// A derived clone would copy the attachments one by one.
impl Clone for Attachments {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Attachments {
    pub fn iter(&self) -> impl Iterator<Item = (MetadataKind, Metadata)> {
        self.0.iter().copied()
    }

    pub fn get(&self, wanted: MetadataKind) -> Option<Metadata> {
        self.iter().find_map(|(kind, node)| (kind == wanted).then_some(node))
    }

    pub fn has(&self, kind: MetadataKind) -> bool {
        self.get(kind).is_some()
    }

    pub fn add(&mut self, kind: MetadataKind, node: Metadata) {
        match self.0.last() {
            Some(&(last, _)) if last > kind => {
                self.0.insert(self.0.partition_point(|&(other, _)| other <= kind), (kind, node));
            }
            _ => self.0.push((kind, node)),
        }
    }

    pub fn set(&mut self, kind: MetadataKind, node: Option<Metadata>) {
        if self.has(kind) {
            self.retain(|other| other != kind);
        }
        if let Some(node) = node {
            self.add(kind, node);
        }
    }

    pub fn map(&mut self, mut map: impl FnMut(Metadata) -> Metadata) {
        for (_, node) in &mut self.0 {
            *node = map(*node);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(MetadataKind) -> bool) {
        self.0.retain(|&mut (kind, _)| keep(kind));
    }
}

#[derive(Clone, Debug)]
pub struct MetadataPool {
    nodes: PrimaryMap<Metadata, MetadataData>,
    uniqued: FxHashMap<MetadataData, Metadata>,
    kinds: Pool<MetadataKind, Box<[u8]>>,
}

impl Default for MetadataPool {
    fn default() -> Self {
        let kinds = Pool::seeded(FIXED_KINDS.iter().map(|name| name.as_bytes().into()));
        Self { nodes: PrimaryMap::new(), uniqued: FxHashMap::default(), kinds }
    }
}

impl MetadataPool {
    /// Returns the unique node with this content, which must not be `distinct`.
    pub fn intern(&mut self, data: MetadataData) -> Metadata {
        *self.uniqued.entry(data).or_insert_with_key(|data| self.nodes.push(data.clone()))
    }

    /// Returns a new node if `data` is `distinct`, and otherwise the unique node with this content.
    pub fn add(&mut self, data: MetadataData) -> Metadata {
        if data.is_distinct() { self.nodes.push(data) } else { self.intern(data) }
    }

    /// Returns a handle for a node that is mentioned before its content is known, as in a cycle.
    pub fn reserve(&mut self) -> Metadata {
        self.nodes.push(MetadataData::Tuple { distinct: true, items: Vec::new() })
    }

    /// Fills a reserved node. Returns the node to use for this content, which may be an earlier one.
    pub fn define(&mut self, node: Metadata, data: MetadataData) -> Metadata {
        let kept = if data.is_distinct() { node } else { *self.uniqued.entry(data.clone()).or_insert(node) };
        self.nodes[node] = data;
        kept
    }

    /// Returns each constant that is an item of some tuple.
    pub fn listed_constants(&self) -> impl Iterator<Item = Constant> {
        let tuples = self.nodes.values().filter(|node| matches!(node, MetadataData::Tuple { .. }));
        tuples.flat_map(MetadataData::children).filter_map(|item| match self.nodes[item] {
            MetadataData::Const(constant) => Some(constant),
            _ => None,
        })
    }

    pub fn kind(&mut self, name: &[u8]) -> MetadataKind {
        self.kinds.find(name).unwrap_or_else(|| self.kinds.intern(name.into()))
    }

    pub fn kind_name(&self, kind: MetadataKind) -> &[u8] {
        &self.kinds[kind]
    }

    /// Returns a tuple's items. Any other node has none.
    pub fn items(&self, node: Metadata) -> &[Option<Metadata>] {
        match &self[node] {
            MetadataData::Tuple { items, .. } => items,
            _ => &[],
        }
    }
}

impl Index<Metadata> for MetadataPool {
    type Output = MetadataData;

    fn index(&self, node: Metadata) -> &MetadataData {
        &self.nodes[node]
    }
}
