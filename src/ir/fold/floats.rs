//! Floating-point arithmetic. It never asks the host's maths library, so it is the same everywhere.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::elementary;
use super::integers::sign_bit;
use crate::ir::{Flags, FloatKind, FloatPredicate, Module, Opcode, Type, TypeData};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    pub fn of(module: &Module, ty: Type) -> Option<Self> {
        match module.types[ty] {
            TypeData::Float(FloatKind::Float) => Some(Self::Single),
            TypeData::Float(FloatKind::Double) => Some(Self::Double),
            _ => None,
        }
    }

    pub fn width(self) -> u32 {
        if self == Self::Single { 32 } else { 64 }
    }

    pub fn read(self, bits: u128) -> f64 {
        match self {
            Self::Single => f32::from_bits(bits as u32).into(),
            Self::Double => f64::from_bits(bits as u64),
        }
    }

    /// Returns whether `bits` are a denormal number, or the least normal one, to which a denormal one may be
    /// rounded.
    pub(super) fn is_tiny(self, bits: u128) -> bool {
        let size = self.read(bits).abs();
        size > 0.0 && size <= self.least_normal()
    }

    fn least_normal(self) -> f64 {
        if self == Self::Single { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE }
    }

    /// Rounds `value`. Processors differ in the NaNs that they make, so all become the same one.
    pub fn write(self, value: f64) -> u128 {
        match self {
            Self::Single if value.is_nan() => 0x7fc << 20,
            Self::Double if value.is_nan() => 0x7ff8 << 48,
            Self::Single => (value as f32).to_bits().into(),
            Self::Double => value.to_bits().into(),
        }
    }
}

/// A function from floating-point numbers to another. Those on `float` are computed as `double` and
/// then rounded, which for `+ - * /` and the square root is exact.
#[derive(Clone, Copy, Debug)]
pub enum Math {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    /// A library need not round these correctly.
    ApproximateUnary(fn(f64) -> f64),
    ApproximateBinary(fn(f64, f64) -> f64),
    /// These three touch only the sign bit, even of a NaN.
    Negate,
    Absolute,
    CopySign,
    FusedMultiplyAdd,
    /// LLVM lets the target fuse this or not. Here it is not fused, as on plain x86-64.
    MultiplyAdd,
}

impl Math {
    pub(super) fn of_opcode(opcode: Opcode) -> Option<Self> {
        Some(match opcode {
            Opcode::FAdd => Self::Binary(|x, y| x + y),
            Opcode::FSub => Self::Binary(|x, y| x - y),
            Opcode::FMul => Self::Binary(|x, y| x * y),
            Opcode::FDiv => Self::Binary(|x, y| x / y),
            Opcode::FRem => Self::Binary(libm::fmod),
            Opcode::FNeg => Self::Negate,
            _ => return None,
        })
    }

    /// Finds a function by the name that the C library gives it for `double`.
    pub fn named(name: &str) -> Option<Self> {
        use Math::{Binary, Unary};
        Some(match name {
            "fabs" => Self::Absolute,
            "copysign" => Self::CopySign,
            "fma" => Self::FusedMultiplyAdd,
            "sqrt" => Unary(libm::sqrt),
            "floor" => Unary(libm::floor),
            "ceil" => Unary(libm::ceil),
            "trunc" => Unary(libm::trunc),
            "round" => Unary(libm::round),
            "rint" | "nearbyint" | "roundeven" => Unary(libm::rint),
            "fmod" => Binary(libm::fmod),
            "remainder" => Binary(libm::remainder),
            "fmin" => Binary(libm::fminimum_num),
            "fmax" => Binary(libm::fmaximum_num),
            "fminimum" => Binary(libm::fminimum),
            "fmaximum" => Binary(libm::fmaximum),
            _ => return Self::approximate(name),
        })
    }

    /// Finds a function by the name of its intrinsic, without `llvm.`. Most have the names that they have in
    /// C.
    pub(super) fn of_intrinsic(stem: &str) -> Option<Self> {
        match stem {
            "fmuladd" => Some(Self::MultiplyAdd),
            "canonicalize" => Some(Self::Unary(|x| x)),
            "minnum" | "minimumnum" => Self::named("fmin"),
            "maxnum" | "maximumnum" => Self::named("fmax"),
            "minimum" => Self::named("fminimum"),
            "maximum" => Self::named("fmaximum"),
            _ => Self::named(stem),
        }
    }

    /// Finds one of the functions whose results a library need not round correctly.
    pub(super) fn approximate(name: &str) -> Option<Self> {
        use Math::{ApproximateBinary as Binary, ApproximateUnary as Unary};
        Some(match name {
            "cbrt" => Unary(libm::cbrt),
            "exp" => Unary(elementary::exp),
            "exp2" => Unary(elementary::exp2),
            "exp10" => Unary(elementary::exp10),
            "expm1" => Unary(libm::expm1),
            "log" => Unary(elementary::log),
            "log2" => Unary(elementary::log2),
            "log10" => Unary(libm::log10),
            "log1p" => Unary(libm::log1p),
            "sin" => Unary(elementary::sin),
            "cos" => Unary(elementary::cos),
            "tan" => Unary(elementary::tan),
            "asin" => Unary(elementary::asin),
            "acos" => Unary(elementary::acos),
            "atan" => Unary(elementary::atan),
            "sinh" => Unary(libm::sinh),
            "cosh" => Unary(libm::cosh),
            "tanh" => Unary(libm::tanh),
            "erf" => Unary(libm::erf),
            "tgamma" => Unary(libm::tgamma),
            "pow" => Binary(elementary::pow),
            "atan2" => Binary(elementary::atan2),
            "hypot" => Binary(elementary::hypot),
            _ => return None,
        })
    }

    pub fn is_exact(self) -> bool {
        !matches!(self, Self::ApproximateUnary(_) | Self::ApproximateBinary(_))
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Unary(_) | Self::ApproximateUnary(_) | Self::Negate | Self::Absolute => 1,
            Self::Binary(_) | Self::ApproximateBinary(_) | Self::CopySign => 2,
            Self::FusedMultiplyAdd | Self::MultiplyAdd => 3,
        }
    }

    pub fn compute(self, flags: Flags, precision: Precision, operands: [u128; 3]) -> Option<u128> {
        let sign = sign_bit(precision.width());
        let numbers @ [x, y, z] = operands.map(|bits| precision.read(bits));
        let result = match self {
            Self::Unary(function) | Self::ApproximateUnary(function) => precision.write(function(x)),
            Self::Binary(function) | Self::ApproximateBinary(function) => precision.write(function(x, y)),
            Self::Negate => operands[0] ^ sign,
            Self::Absolute => operands[0] & !sign,
            Self::CopySign => operands[0] & !sign | operands[1] & sign,
            Self::FusedMultiplyAdd if precision == Precision::Single => {
                precision.write(libm::fmaf(x as f32, y as f32, z as f32).into())
            }
            Self::FusedMultiplyAdd => precision.write(libm::fma(x, y, z)),
            Self::MultiplyAdd => precision.write(precision.read(precision.write(x * y)) + z),
        };
        (satisfy_fast_math_flags(flags, &numbers)
            && satisfy_fast_math_flags(flags, &[precision.read(result)]))
        .then_some(result)
    }
}

/// Returns whether `numbers` have no NaN under `nnan`, and no infinity under `ninf`.
pub(super) fn satisfy_fast_math_flags(flags: Flags, numbers: &[f64]) -> bool {
    !(flags.contains(Flags::NNAN) && numbers.iter().any(|number| number.is_nan())
        || flags.contains(Flags::NINF) && numbers.iter().any(|number| number.is_infinite()))
}

pub(super) fn compare(
    predicate: FloatPredicate,
    flags: Flags,
    precision: Precision,
    left: u128,
    right: u128,
) -> Option<u128> {
    let numbers @ [left, right] = [left, right].map(|bits| precision.read(bits));
    // A predicate's index in its enum is the bit set of the outcomes that it accepts.
    let outcome = match left.partial_cmp(&right) {
        Some(Equal) => 1,
        Some(Greater) => 2,
        Some(Less) => 4,
        None => 8,
    };
    satisfy_fast_math_flags(flags, &numbers).then_some((predicate as u8 & outcome != 0).into())
}

/// Returns the bit of `llvm.is.fpclass` that stands for the class of `bits`.
pub(super) fn class(precision: Precision, bits: u128) -> u128 {
    let number = precision.read(bits);
    let quiet_bit = if precision == Precision::Single { 22 } else { 51 };
    let distance_from_zero = match number.abs() {
        _ if number.is_nan() => return 1 << (bits >> quiet_bit & 1),
        0.0 => 0,
        f64::INFINITY => 3,
        size if size < precision.least_normal() => 1,
        _ => 2,
    };
    1 << if number.is_sign_negative() { 5 - distance_from_zero } else { 6 + distance_from_zero }
}
