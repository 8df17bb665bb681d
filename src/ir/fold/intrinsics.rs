//! Computes the intrinsics that have no side effects.

use super::casts::to_integer;
use super::integers::{binary, sign_bit};
use super::{Precision, floats};
use crate::ir::{Flags, IntPredicate, Opcode, sign_extend, truncate};

/// An intrinsic that takes or gives an integer. A `u32` is the width of the result.
#[derive(Clone, Copy, Debug)]
pub enum IntFunction {
    /// A minimum or maximum. It gives the first operand if the predicate holds, or else the second.
    MinOrMax(IntPredicate),
    Absolute,
    /// Saturating arithmetic. The flag names the overflow that is clamped.
    Saturating(Opcode, Flags),
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    SwapBytes,
    ReverseBits,
    FunnelLeft,
    FunnelRight,
    /// A comparison that gives -1, 0 or 1. The predicate is its "less than".
    ThreeWay(IntPredicate, u32),
    Clamped {
        from: Precision,
        to: u32,
        is_signed: bool,
    },
    Rounded {
        from: Precision,
        to: u32,
        rounding: fn(f64) -> f64,
    },
    IsInClass(Precision),
    /// A function of a floating-point number and an integer, whose width is the one given to `compute`.
    Scale(Precision, fn(f64, i32) -> f64),
}

impl IntFunction {
    pub(super) fn result_width(self, width: u32) -> u32 {
        match self {
            Self::ThreeWay(_, to) | Self::Clamped { to, .. } | Self::Rounded { to, .. } => to,
            Self::IsInClass(_) => 1,
            Self::Scale(precision, _) => precision.width(),
            _ => width,
        }
    }

    /// Applies the function to operands of `width` bits. The result is `None` for poison.
    pub(super) fn compute(self, width: u32, [x, y, z]: [u128; 3]) -> Option<u128> {
        let unused = 128 - width;
        let is_negative = |value| sign_extend(value, width) < 0;
        let funnel = |left: u32| truncate(x.unbounded_shl(left) | y.unbounded_shr(width - left), width);
        Some(match self {
            Self::MinOrMax(predicate) => {
                if predicate.holds(x, y, width) {
                    x
                } else {
                    y
                }
            }
            // The second operand says whether the least integer (for `abs`) or zero (for a count) gives
            // poison.
            Self::Absolute if x == sign_bit(width) && y != 0 => return None,
            Self::LeadingZeros | Self::TrailingZeros if x == 0 && y != 0 => return None,
            Self::Absolute => sign_extend(x, width).unsigned_abs(),
            Self::LeadingZeros => (x.leading_zeros() - unused).into(),
            Self::TrailingZeros => x.trailing_zeros().min(width).into(),
            Self::CountOnes => x.count_ones().into(),
            Self::SwapBytes => x.swap_bytes() >> unused,
            Self::ReverseBits => x.reverse_bits() >> unused,
            Self::FunnelLeft => funnel((z % u128::from(width)) as u32),
            Self::FunnelRight => funnel(width - (z % u128::from(width)) as u32),
            Self::Saturating(Opcode::Shl, _) if y >= width.into() => return None,
            Self::Saturating(opcode, overflow) => {
                let bound = match (overflow, opcode) {
                    (Flags::NSW, _) => sign_bit(width) - u128::from(!is_negative(x)),
                    (_, Opcode::Sub) => 0,
                    _ => truncate(u128::MAX, width),
                };
                binary(opcode, overflow, width, x, y).ok().flatten().unwrap_or(bound)
            }
            Self::ThreeWay(less, to) if less.holds(x, y, width) => truncate(u128::MAX, to),
            Self::ThreeWay(..) => (x != y).into(),
            Self::Clamped { from, to, is_signed } => {
                to_integer(from.read(x), to, is_signed).unwrap_or_else(|nearest| nearest)
            }
            // What does not fit may be anything. This is what x86-64 gives.
            Self::Rounded { from, to, rounding } => {
                to_integer(rounding(from.read(x)), to, true).unwrap_or(sign_bit(to))
            }
            Self::IsInClass(precision) => (floats::class(precision, x) & y != 0).into(),
            Self::Scale(precision, scale) => {
                let power = sign_extend(y, width).clamp(i32::MIN.into(), i32::MAX.into());
                precision.write(scale(precision.read(x), power as i32))
            }
        })
    }
}
