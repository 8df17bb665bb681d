//! A module owns the pools, the globals and the bodies of the functions.

mod constants;
mod journal;
mod linkage;
mod metadata;

use std::ops::Index;
use std::sync::OnceLock;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::data_layout::StructLayout;
use super::naming::Namer;
use super::{
    AttrSets, Body, ComdatSelection, Constant, ConstantKind, Constants, DataLayout, FunctionHeader, Global,
    GlobalData, GlobalKind, Id, Identity, Metadata, MetadataPool, Name, Symbol, Symbols, TypeData, Types,
    Value,
};
pub(super) use journal::Change;
use journal::Journal;
pub use journal::JournalPosition;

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
    order: Vec<Global>,
    pub(super) bodies: SecondaryMap<Global, Option<Box<Body>>>,
    pub(super) namers: SecondaryMap<Global, Option<Box<Namer>>>,
    /// By the index of a type. Each is computed when it is first asked for.
    pub(super) struct_layouts: Vec<OnceLock<StructLayout>>,
    journal: Journal,
    id_count: u32,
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

    /// Returns the name of `global`, which is empty if it has only a number.
    pub fn global_name(&self, global: Global) -> &[u8] {
        match self[global].name {
            Name::Text(name) => &self.symbols[name],
            _ => &[],
        }
    }

    /// Returns the id that the next new value gets. Ids are given out in order, so every later value has a
    /// greater one.
    pub fn next_id(&self) -> Id {
        Id::from_u32(self.id_count)
    }

    /// Gives the locals of `function` the ids of another module. This module must not be edited afterwards.
    pub fn adopt_ids(&mut self, function: Global, ids: impl IntoIterator<Item = (Value, Id)>) {
        for (local, id) in ids {
            self.body_mut(function).set_id(local, id);
        }
    }

    pub fn fresh_identity(&mut self, name: Name) -> Identity {
        let id = self.next_id();
        self.id_count += 1;
        Identity { id, origin: None, name }
    }

    /// Returns a handle for a global that is not yet in the module, since it may be named before it is
    /// defined.
    pub fn reserve_global(&mut self, data: GlobalData) -> Global {
        self.globals.push(data)
    }

    /// Puts a reserved global at the end of the module.
    pub fn append_global(&mut self, global: Global, body: Option<Body>) {
        self.bodies[global] = body.map(Box::new);
        self.commit(global, Change::Listed(Some(self.order.len())));
    }

    /// Removes `global`. Nothing that stays in the module may mention it.
    pub fn remove_global(&mut self, global: Global) {
        self.commit(global, Change::Listed(None));
    }

    /// Removes `global` and gives its body away, as if it had only been reserved. The journal must not have started.
    pub fn withdraw_global(&mut self, global: Global) -> Option<Body> {
        self.remove_global(global);
        self.bodies[global].take().map(|body| *body)
    }

    /// Returns `requested` if that name is free, and otherwise `requested.N`. As in LLVM, one counter serves
    /// the whole module.
    pub fn unique_global_name(&mut self, requested: &[u8]) -> Name {
        let mut text = requested.to_vec();
        while text.is_empty() || self.global_named(&text).is_some() {
            self.name_collisions += 1;
            text = [requested, format!(".{}", self.name_collisions).as_bytes()].concat();
        }
        Name::Text(self.symbols.intern(text))
    }

    /// Changes the header of `function`, which must be a function.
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

    /// Returns the global whose address `value` is.
    pub fn as_global(&self, value: Value) -> Option<Global> {
        match self.constants[value.as_const()?].kind {
            ConstantKind::Global(global) => Some(global),
            _ => None,
        }
    }

    pub(super) fn body_mut(&mut self, global: Global) -> &mut Body {
        self.bodies[global].as_mut().expect("only a function with a body is edited")
    }
}
