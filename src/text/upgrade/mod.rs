//! Brings older spellings that `opt` still reads up to date, as `opt` does.

mod debug_info;
mod intrinsics;
mod metadata;
mod target;

pub use intrinsics::needs_no_declaration;
pub use target::{default_data_layout, normalized_triple};

use crate::ir::{Body, Global, Metadata, Module};

/// A module whose globals can still be dropped and reordered.
pub(super) struct Draft {
    pub module: Module,
    pub globals: Vec<(Global, Option<Body>)>,
}

impl Draft {
    pub fn into_module(mut self) -> Module {
        for (global, body) in self.globals {
            self.module.append_global(global, body);
        }
        self.module
    }
}

fn named_metadata<'a>(module: &'a Module, name: &str) -> &'a [Metadata] {
    module.symbols.find(name).and_then(|name| module.named_metadata.get(&name)).map_or(&[], Vec::as_slice)
}
