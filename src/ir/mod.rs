//! LLVM IR in memory.
//!
//! Types, constants, strings, attributes and metadata are interned in pools that only grow, so their
//! handles compare by value and never dangle. Everything else changes through [`Editor`], which
//! writes the journal.

mod attributes;
mod body;
mod constants;
mod data_layout;
mod editor;
mod fold;
mod function;
mod globals;
mod halves;
mod instructions;
mod intrinsics;
mod journal;
mod keywords;
mod metadata;
mod module;
mod naming;
mod opcodes;
mod pool;
mod symbols;
mod types;
mod values;

pub use attributes::*;
pub use body::*;
pub use constants::*;
pub use data_layout::*;
pub use editor::*;
pub use fold::*;
pub use function::*;
pub use globals::*;
pub use instructions::*;
pub use intrinsics::*;
pub use journal::*;
pub use keywords::Keyword;
pub use metadata::*;
pub use module::*;
pub use naming::NewName;
pub use opcodes::*;
pub use symbols::*;
pub use types::*;
pub use values::*;
