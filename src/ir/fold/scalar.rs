//! Operations on scalars whose bits are all defined.

use super::casts::Cast;
use super::intrinsics::IntFunction;
use super::{Math, Precision, UndefinedBehavior, floats, integers};
use crate::ir::{Flags, FloatPredicate, IntPredicate, Opcode};

/// An operation on scalars. Each `u32` is a width in bits.
#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Int(Opcode, Flags, u32),
    ICmp(IntPredicate, Flags, u32),
    IntFunction(IntFunction, u32),
    Float(Math, Flags, Precision),
    FCmp(FloatPredicate, Flags, Precision),
    Cast(Cast),
}

impl Scalar {
    /// Computes the result from operands that are wholly defined. `Ok(None)` is poison.
    #[inline]
    pub(super) fn compute(&self, operands: [u128; 3]) -> Result<Option<u128>, UndefinedBehavior> {
        let [left, right, _] = operands;
        Ok(match *self {
            Self::Int(opcode, flags, width) => integers::binary(opcode, flags, width, left, right)?,
            Self::ICmp(predicate, flags, width) => integers::compare(predicate, flags, width, left, right),
            Self::IntFunction(function, width) => function.compute(width, operands),
            Self::Float(math, flags, precision) => math.compute(flags, precision, operands),
            Self::FCmp(predicate, flags, precision) => {
                floats::compare(predicate, flags, precision, left, right)
            }
            Self::Cast(cast) => cast.compute(left),
        })
    }

    pub(super) fn result_width(&self) -> u32 {
        match *self {
            Self::Int(_, _, width) => width,
            Self::ICmp(..) | Self::FCmp(..) => 1,
            Self::IntFunction(function, width) => function.result_width(width),
            Self::Float(_, _, precision) => precision.width(),
            Self::Cast(cast) => cast.to,
        }
    }
}
