//! Older spellings that `opt` still reads, brought up to date as it does.

use crate::ir::{Body, DataLayout, Global, Module};

/// A module whose globals can still be dropped and reordered.
pub(super) struct Draft {
    pub module: Module,
    pub globals: Vec<(Global, Option<Body>)>,
}

impl Draft {
    pub fn upgrade(mut self) -> Module {
        for (global, body) in self.globals {
            self.module.append_global(global, body);
        }
        self.module
    }
}

pub fn default_data_layout(_: &str) -> DataLayout {
    DataLayout::default()
}
pub fn normalized_triple(triple: &str) -> String {
    triple.to_owned()
}
pub fn is_upgradable_intrinsic(_: &Module, _: Global, _: &[(Global, Option<Body>)]) -> bool {
    false
}
