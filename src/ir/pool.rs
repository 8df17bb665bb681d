//! A pool interns data, so that equal data gets the same handle.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Index;

use cranelift_entity::EntityRef;
use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

/// Handles are given out in order from zero, so a pool can be seeded with well-known entries.
#[derive(Clone, Debug)]
pub struct Pool<Handle, Data> {
    entries: IndexSet<Data, FxBuildHasher>,
    handle: PhantomData<Handle>,
}

impl<Handle: EntityRef, Data: Hash + Eq> Pool<Handle, Data> {
    pub fn seeded(entries: impl IntoIterator<Item = Data>) -> Self {
        Self { entries: entries.into_iter().collect(), handle: PhantomData }
    }

    pub fn intern(&mut self, data: Data) -> Handle {
        Handle::new(self.entries.insert_full(data).0)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn find(&self, data: &(impl Hash + Equivalent<Data> + ?Sized)) -> Option<Handle> {
        self.entries.get_index_of(data).map(Handle::new)
    }
}

impl<Handle: EntityRef, Data> Index<Handle> for Pool<Handle, Data> {
    type Output = Data;

    fn index(&self, handle: Handle) -> &Data {
        &self.entries[handle.index()]
    }
}
