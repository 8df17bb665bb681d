//! LLVM IR in memory.
//!
//! Types, constants, strings, attributes and metadata are interned in pools that only grow, so their handles
//! compare by value and never dangle. Everything else changes through [`Editor`], which writes the journal.
//!
//! The files form layers. The plain data comes first, from `handles.rs` and `types.rs` up to `body.rs`, and
//! knows no module. `module/` owns that data. The [`Function`] view, the editor, type layout and the constant
//! folder are built on the module.

mod attributes;
mod bits;
mod body;
mod constants;
mod data_layout;
mod edge_log;
mod editor;
mod flags;
mod fold;
mod function;
mod globals;
mod handles;
mod instructions;
mod intrinsic_table;
mod intrinsics;
mod keywords;
mod metadata;
mod module;
mod naming;
mod opcodes;
mod parallel;
mod pool;
mod sorting;
mod symbols;
mod type_layout;
mod types;
mod values;

pub use attributes::*;
pub use bits::*;
pub use body::*;
pub use constants::*;
pub use data_layout::*;
pub use edge_log::ChangedEdge;
pub use editor::*;
pub use flags::*;
pub use fold::*;
pub use function::*;
pub use globals::*;
pub use handles::*;
pub use instructions::*;
pub use intrinsic_table::*;
pub use intrinsics::*;
pub use keywords::Keyword;
pub(crate) use keywords::keywords;
pub use metadata::*;
pub use module::*;
pub use naming::NewName;
pub use opcodes::*;
pub use sorting::Sort;
pub use symbols::*;
pub use types::*;
pub use values::*;
