//! Handles, and what an operand can be.

use cranelift_entity::entity_impl;

use super::{Constant, Metadata};

/// An instruction of one function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inst(u32);
entity_impl!(Inst, "inst");

/// A basic block of one function. A block made later has a greater handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "block");

/// An argument of one function; the handle's index is its position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arg(u32);
entity_impl!(Arg, "arg");

/// The identity of an instruction, block or argument. Unlike a handle it is unique in the module,
/// survives a move to another function, and is never reused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);
entity_impl!(Id, "id");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Inst(Inst),
    Arg(Arg),
    Block(Block),
    Const(Constant),
    /// `metadata !0` as an operand. `metadata i32 %x` is plain `%x` where the callee takes `metadata`.
    Metadata(Metadata),
}

macro_rules! value_kind {
    ($variant:ident, $handle:ty, $getter:ident) => {
        impl From<$handle> for Value {
            fn from(handle: $handle) -> Self {
                Self::$variant(handle)
            }
        }

        impl Value {
            pub fn $getter(self) -> Option<$handle> {
                match self {
                    Self::$variant(handle) => Some(handle),
                    _ => None,
                }
            }
        }
    };
}
value_kind!(Inst, Inst, as_inst);
value_kind!(Arg, Arg, as_arg);
value_kind!(Block, Block, as_block);
value_kind!(Const, Constant, as_const);
value_kind!(Metadata, Metadata, as_metadata);

impl Value {
    /// Whether it belongs to one function.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Inst(_) | Self::Arg(_) | Self::Block(_))
    }

    pub fn is_const(self) -> bool {
        self.as_const().is_some()
    }
}
