//! A [`Value`] is whatever an operand can be.

use super::{Arg, Block, Constant, Inst, Metadata};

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
    /// Returns whether the value belongs to one function.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Inst(_) | Self::Arg(_) | Self::Block(_))
    }

    pub fn is_const(self) -> bool {
        self.as_const().is_some()
    }
}
