//! The ids and names by which a scene knows things. Mangled names are shown as their authors wrote them.
//!
//! LLVM names the block after an inlined call for the callee, so in what rustc prints, blocks are mangled too.

use crate::ir::{Function, Global, Id, Module, Name, Value};
use crate::text::{self, TokenClass};

/// Without its `%`. `None` for a name that is not mangled.
pub fn demangled_local(f: Function, local: impl Into<Value>) -> Option<String> {
    match f.name(local.into()) {
        Name::Text(symbol) => text::demangled(&f.module.symbols[symbol]),
        _ => None,
    }
}

/// Without its `%`.
pub(super) fn readable_local(f: Function, local: impl Into<Value>) -> String {
    let local = local.into();
    demangled_local(f, local).unwrap_or_else(|| f.module.symbols.spell(f.name(local)).to_string())
}

/// Gives a global's name as its author wrote it, without its `@`.
pub(super) fn readable_global(module: &Module, global: Global) -> String {
    text::demangled(module.global_name(global)).unwrap_or_else(|| function_name(module, global))
}

/// The name that `token` holds, with its sigil, if that is mangled.
pub(super) fn demangled_token(f: Function, token: &text::Token) -> Option<String> {
    match token.class {
        TokenClass::Global(global) => Some(format!("@{}", text::demangled(f.module.global_name(global))?)),
        TokenClass::Label(block) => Some(format!("%{}", demangled_local(f, block)?)),
        TokenClass::Value(value) => Some(format!("%{}", demangled_local(f, value)?)),
        _ => None,
    }
}

pub fn id_of(function: Function, local: impl Into<Value>) -> Id {
    function.identity(local).expect("a block, an instruction or an argument has an identity").id
}

/// What scenes, outlines and links call a function: its name as it is spelt after the `@`.
pub fn function_name(module: &Module, function: Global) -> String {
    module.symbols.spell(module[function].name).to_string()
}
