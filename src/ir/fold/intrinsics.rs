//! The intrinsics that only compute.

use super::casts::to_integer;
use super::integers::{binary, sign_bit};
use super::{Math, Operation, Precision, Scalar, elementary, floats};
use crate::ir::*;

/// An intrinsic that takes or gives an integer. A `u32` is the width of the result.
#[derive(Clone, Copy, Debug)]
pub enum IntFunction {
    /// The first operand if the predicate holds, or else the second.
    Extreme(IntPredicate),
    Absolute,
    /// The flag names the overflow that is clamped.
    Saturating(Opcode, Flags),
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    SwapBytes,
    ReverseBits,
    FunnelLeft,
    FunnelRight,
    /// -1, 0 or 1. The predicate is "less".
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
    /// Of a floating-point number and an integer, whose width is the one given to `compute`.
    Scale(Precision, fn(f64, i32) -> f64),
}

pub(super) fn decode(f: Function, call: &Instruction, stem: &str) -> Option<Operation> {
    use IntFunction::*;
    let lane_of = |index| Some(f.module.types.scalar(f.type_of(*call.arguments().get(index)?)));
    let lane = lane_of(0)?;
    let (width, precision) = (f.module.scalar_width(lane)?, Precision::of(f.module, lane));
    let result_width = f.module.scalar_width(f.module.types.scalar(call.ty));
    let extreme = |name| {
        let predicates = [IntPredicate::Slt, IntPredicate::Sgt, IntPredicate::Ult, IntPredicate::Ugt];
        Some(Extreme(predicates[["smin", "smax", "umin", "umax"].iter().position(|&known| known == name)?]))
    };
    // `sadd` is `add`, overflowing as a signed integer.
    let arithmetic = |name: &str| {
        let overflow = if name.starts_with('s') { Flags::NSW } else { Flags::NUW };
        Some((Opcode::from_keyword(name.get(1..)?)?, overflow))
    };
    if let Some(name) = stem.strip_prefix("vector.reduce.") {
        let opcode = Opcode::from_keyword(name);
        let scalar = match opcode.and_then(Math::of_opcode).or(Math::named(name)) {
            Some(math) => Scalar::Float(math, call.flags, precision?),
            None if let Some(opcode) = opcode => Scalar::Int(opcode, Flags::empty(), width),
            None => Scalar::IntFunction(extreme(name)?, width),
        };
        let vector = f.type_of(*call.arguments().last()?);
        return (call.ty == lane && lane == f.module.types.scalar(vector))
            .then_some(Operation::Reduce(scalar));
    }
    if let Some((opcode, overflow)) = stem.strip_suffix(".with.overflow").and_then(arithmetic) {
        return Some(Operation::WithOverflow(opcode, overflow, width));
    }
    if let Some(math) = Math::of_intrinsic(stem) {
        return Some(Operation::Lanewise(Scalar::Float(math, call.flags, precision?)));
    }
    let function = match stem {
        "expect"
        | "expect.with.probability"
        | "ssa.copy"
        | "arithmetic.fence"
        | "annotation"
        | "ptr.annotation"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "threadlocal.address" => {
            return Some(Operation::Copy);
        }
        "vector.reverse" => return Some(Operation::Reverse),
        // A narrower mask would leave the pointer's other bits alone.
        "ptrmask" if f.module.scalar_width(lane_of(1)?) == Some(width) => {
            return Some(Operation::Lanewise(Scalar::Int(Opcode::And, Flags::empty(), width)));
        }
        "powi" | "ldexp" => {
            let scale =
                if stem == "powi" { |x, power: i32| elementary::pow(x, power.into()) } else { libm::ldexp };
            let width = f.module.scalar_width(lane_of(1)?)?;
            return Some(Operation::Lanewise(Scalar::IntFunction(Scale(precision?, scale), width)));
        }
        "abs" => Absolute,
        "ctpop" => CountOnes,
        "ctlz" => LeadingZeros,
        "cttz" => TrailingZeros,
        "bswap" => SwapBytes,
        "bitreverse" => ReverseBits,
        "fshl" => FunnelLeft,
        "fshr" => FunnelRight,
        "scmp" => ThreeWay(IntPredicate::Slt, result_width?),
        "ucmp" => ThreeWay(IntPredicate::Ult, result_width?),
        "fptosi.sat" | "fptoui.sat" => {
            Clamped { from: precision?, to: result_width?, is_signed: stem == "fptosi.sat" }
        }
        "lround" | "llround" => Rounded { from: precision?, to: result_width?, rounding: libm::round },
        "lrint" | "llrint" => Rounded { from: precision?, to: result_width?, rounding: libm::rint },
        "is.fpclass" => IsInClass(precision?),
        _ if let Some((opcode, overflow)) = stem.strip_suffix(".sat").and_then(arithmetic) => {
            Saturating(opcode, overflow)
        }
        _ => extreme(stem)?,
    };
    Some(Operation::Lanewise(Scalar::IntFunction(function, width)))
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

    /// `None` is poison.
    pub(super) fn compute(self, width: u32, [x, y, z]: [u128; 3]) -> Option<u128> {
        let unused = 128 - width;
        let is_negative = |value| sign_extend(value, width) < 0;
        let funnel = |left: u32| truncate(x.unbounded_shl(left) | y.unbounded_shr(width - left), width);
        Some(match self {
            Self::Extreme(predicate) => {
                if predicate.holds(x, y, width) {
                    x
                } else {
                    y
                }
            }
            // The second operand says whether the one awkward input gives poison.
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
