//! A module: the pools, the globals and their bodies.

use std::ops::Index;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::journal::{Change, Journal};
use super::naming::Namer;
use super::*;

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub source_filename: Option<Symbol>,
    pub triple: Option<Symbol>,
    pub data_layout: DataLayout,
    /// The lines of `module asm`.
    pub assembly: Vec<Symbol>,
    pub comdats: IndexMap<Symbol, ComdatSelection, FxBuildHasher>,
    pub named_metadata: IndexMap<Symbol, Vec<Metadata>, FxBuildHasher>,

    pub symbols: Symbols,
    pub types: Types,
    pub constants: Constants,
    pub attributes: AttrSets,
    pub metadata: MetadataPool,

    pub(super) globals: PrimaryMap<Global, GlobalData>,
    /// The globals that are in the module now, in the order of the text.
    pub(super) order: Vec<Global>,
    bodies: SecondaryMap<Global, Option<Box<Body>>>,
    pub(super) namers: SecondaryMap<Global, Option<Box<Namer>>>,
    pub(super) journal: Journal,
    ids: u32,
    name_collisions: u32,
}

impl Index<Global> for Module {
    type Output = GlobalData;

    fn index(&self, global: Global) -> &GlobalData {
        &self.globals[global]
    }
}

impl Module {
    pub fn globals(&self) -> impl Iterator<Item = Global> + Clone {
        self.order.iter().copied()
    }

    pub fn global_named(&self, name: impl AsRef<[u8]>) -> Option<Global> {
        let name = Name::Text(self.symbols.find(name)?);
        self.globals().find(|&global| self[global].name == name)
    }

    /// Empty for a global that has only a number.
    pub fn global_name(&self, global: Global) -> &[u8] {
        match self[global].name {
            Name::Text(name) => &self.symbols[name],
            _ => &[],
        }
    }

    /// `None` unless `global` is a function with a body. A removed function keeps its body.
    pub fn function(&self, global: Global) -> Option<Function<'_>> {
        Some(Function { module: self, global, body: self.bodies[global].as_deref()? })
    }

    /// `function` must have a body.
    pub fn body_of(&self, function: Global) -> Function<'_> {
        self.function(function).expect("the function has a body")
    }

    /// The functions that have a body.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.globals().filter_map(|global| self.function(global))
    }

    /// Also those that have been removed, or that a later step adds.
    pub fn functions_ever(&self) -> impl Iterator<Item = Function<'_>> {
        self.globals.keys().filter_map(|global| self.function(global))
    }

    /// Identities are given out in order, so whatever has this one or a greater is made from now on.
    pub fn next_id(&self) -> Id {
        Id::from_u32(self.ids)
    }

    /// Gives the locals of `function` the ids of another module. This one can then only be looked at.
    pub fn adopt_ids(&mut self, function: Global, ids: impl IntoIterator<Item = (Value, Id)>) {
        ids.into_iter().for_each(|(local, id)| self.body_mut(function).set_id(local, id));
    }

    pub fn fresh_identity(&mut self, name: Name) -> Identity {
        self.ids += 1;
        Identity { id: Id::from_u32(self.ids - 1), origin: None, name }
    }

    /// A handle for a global that is not yet in the module, since it may be named before it is defined.
    pub fn reserve_global(&mut self, data: GlobalData) -> Global {
        self.globals.push(data)
    }

    /// Puts a reserved global at the end of the module.
    pub fn append_global(&mut self, global: Global, body: Option<Body>) {
        self.bodies[global] = body.map(Box::new);
        self.commit(global, Change::Listed(Some(self.order.len())));
    }

    /// Adds a function without blocks, to be filled with code from `source`. Its new unnamed values are
    /// numbered on from those of `source`, so that what moves in can keep its number.
    pub fn add_function(&mut self, data: GlobalData, source: Global) -> Global {
        let namer = self.edit(source).namer().successor();
        let global = self.reserve_global(data);
        self.namers[global] = Some(Box::new(namer));
        self.append_global(global, Some(Body::default()));
        global
    }

    /// Nothing that stays in the module may mention `global`.
    pub fn remove_global(&mut self, global: Global) {
        self.commit(global, Change::Listed(None));
    }

    /// `wish`, or where that is taken `wish.N`. As in LLVM, one counter serves the whole module.
    pub fn unique_global_name(&mut self, wish: &[u8]) -> Name {
        let mut text = wish.to_vec();
        while text.is_empty() || self.global_named(&text).is_some() {
            self.name_collisions += 1;
            text = [wish, format!(".{}", self.name_collisions).as_bytes()].concat();
        }
        Name::Text(self.symbols.intern(text))
    }

    /// `function` must be a function.
    pub fn update_header(&mut self, function: Global, change: impl FnOnce(&mut FunctionHeader)) {
        let mut data = self[function].clone();
        if let GlobalKind::Function(header) = &mut data.kind {
            change(header);
        }
        if data != self[function] {
            self.set_global(function, data);
        }
    }

    /// Replaces everything about a global but its body.
    pub fn set_global(&mut self, global: Global, data: GlobalData) {
        self.commit(global, Change::Header(Box::new(data)));
    }

    pub fn address_of(&mut self, global: Global) -> Constant {
        let ty = self.types.intern(TypeData::Ptr { address_space: self[global].address_space });
        self.constants.intern(ty, ConstantKind::Global(global))
    }

    /// The global whose address `value` is.
    pub fn as_global(&self, value: Value) -> Option<Global> {
        match self.constants[value.as_const()?].kind {
            ConstantKind::Global(global) => Some(global),
            _ => None,
        }
    }

    /// The value of an entry in `!llvm.module.flags`.
    pub fn flag(&self, name: &str) -> Option<Metadata> {
        let flags = self.named_metadata.get(&self.symbols.find("llvm.module.flags")?)?;
        flags.iter().find_map(|&flag| {
            let &[_, Some(key), value] = self.metadata.items(flag) else { return None };
            value.filter(|_| self.metadata_string(key) == Some(name.as_bytes()))
        })
    }

    /// The text of a metadata string.
    pub fn metadata_string(&self, node: Metadata) -> Option<&[u8]> {
        match self.metadata[node] {
            MetadataData::String(symbol) => Some(&self.symbols[symbol]),
            _ => None,
        }
    }

    /// The value of an integer wrapped as metadata.
    pub fn metadata_int(&self, node: Metadata) -> Option<u64> {
        match self.metadata[node] {
            MetadataData::Const(constant) => self.constants.int(constant)?.try_into().ok(),
            _ => None,
        }
    }

    /// A field of a specialised node, such as the `line` of a `!DILocation`.
    pub fn field(&self, node: Metadata, name: &str) -> Option<&FieldValue> {
        let MetadataData::Special { fields, .. } = &self.metadata[node] else { return None };
        let is_wanted = |field: &&Field| field.name.is_some_and(|own| self.symbols[own] == *name.as_bytes());
        fields.iter().find(is_wanted).map(|field| &field.value)
    }

    pub fn node_field(&self, node: Metadata, name: &str) -> Option<Metadata> {
        self.field(node, name)?.as_node()
    }

    /// Whether `node` is a specialised node of `kind`, such as `DILocation`.
    pub fn is_node_of(&self, node: Metadata, kind: &str) -> bool {
        matches!(self.metadata[node], MetadataData::Special { kind: own, .. } if self.symbols[own] == *kind.as_bytes())
    }

    pub(super) fn body_mut(&mut self, global: Global) -> &mut Body {
        self.bodies[global].as_mut().expect("only a function with a body is edited")
    }
}
