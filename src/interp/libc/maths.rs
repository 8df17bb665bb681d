//! Models the functions of `<math.h>` that the constant folder does not compute, and the errors of all of
//! them.

use super::errno::Errno;
use super::pairs::{self, Split, other_precision};
use super::{Builtin, BuiltinCall, Platform, Row, plain_name};
use crate::interp::end::{End, Flow, defined, undefined};
use crate::interp::program::Target;
use crate::interp::shape::Shape;
use crate::ir::{Datum, Flags, Math, Operation, Precision, Scalar};

/// These give zero for operands other than zero only where the true result is too small.
const UNDERFLOWING: [&str; 7] = ["exp", "exp2", "exp10", "pow", "atan2", "erfc", "tgamma"];
/// Outside its domain a function of glibc for x86-64 gives a negative NaN, unless it is one of these.
const WITH_POSITIVE_NAN: [&str; 4] = ["acos", "asin", "log10", "tgamma"];

/// Finds a function by its name. The form for `float` has an `f` after the name.
pub fn named(name: &str) -> Option<Builtin> {
    let find = |name, precision| {
        let math = Math::named(name).or(of_reals(name)).map(|math| Builtin::Math(math, precision));
        math.or(mixed(name).map(|(signature, body)| Builtin::Function(signature, body)))
    };
    find(name, Precision::Double).or_else(|| find(name.strip_suffix('f')?, Precision::Single))
}

/// Returns the functions from floating-point numbers to another for which LLVM has no intrinsic of that name.
fn of_reals(name: &str) -> Option<Math> {
    Some(match name {
        "asinh" => Math::Unary(libm::asinh),
        "acosh" => Math::Unary(|x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        "atanh" => Math::Unary(libm::atanh),
        "erfc" => Math::Unary(libm::erfc),
        "lgamma" => Math::Unary(libm::lgamma),
        "fdim" => Math::Binary(libm::fdim),
        "fminimum_num" => return Math::named("fmin"),
        "fmaximum_num" => return Math::named("fmax"),
        "cabs" | "_hypot" => return Math::named("hypot"),
        "__exp10" => return Math::named("exp10"),
        _ => return None,
    })
}

/// Returns the functions that take or give an integer or a pointer, or that depend on the format.
fn mixed(name: &str) -> Option<Row> {
    Some(match name {
        "ldexp" | "scalbn" | "scalbln" => ("f:fi", |it| {
            let x = it.real(0)?;
            let result = it.rounded(libm::ldexp(x, it.signed(1)?.clamp(-9999, 9999) as i32));
            it.give(result, x.is_finite() && x != 0.0 && (result.is_infinite() || result == 0.0))
        }),
        "frexp" => ("f:fp", |it| it.give_and_store(pairs::frexp, Shape::Int(32))),
        "modf" => ("f:fp", |it| it.give_and_store(pairs::modf, it.call.parameters[0].shape.clone())),
        "sincos" => ("v:fpp", |it| {
            let shape = &it.call.parameters[0].shape;
            let x = it.real(0)?;
            let [sine, cosine] = pairs::sincos(x, shape.precision().ok_or_else(other_precision)?);
            if x.is_infinite() {
                it.set_errno(Errno::Domain)?;
            }
            it.store(it.number(1)?, shape, sine)?;
            it.store(it.number(2)?, shape, cosine).and(Ok(0))
        }),
        // x86-64 passes a complex `float` as a vector.
        "cabsf" => ("f:_", |it| match it.values[0].members() {
            [real, imaginary] => {
                let part = |value| Ok::<_, Box<End>>(Precision::Single.read(defined(value, "passes")?));
                it.give(libm::hypot(part(real)?, part(imaginary)?), false)
            }
            _ => Err(other_precision()),
        }),
        "remquo" => ("f:ffp", |it| it.remainder_and_quotient()),
        "lround" | "llround" => ("i:f", |it| Ok(it.as_integer(libm::round(it.real(0)?)))),
        "lrint" | "llrint" => ("i:f", |it| Ok(it.as_integer(libm::rint(it.real(0)?)))),
        "ilogb" => ("i:f", |it| {
            let x = it.real(0)?;
            if x == 0.0 || !x.is_finite() {
                it.set_errno(Errno::Domain)?;
            }
            Ok(libm::ilogb(x) as u128)
        }),
        "logb" => ("f:f", |it| match it.real(0)? {
            0.0 => it.give(f64::NEG_INFINITY, false),
            x if x.is_finite() => it.give(libm::ilogb(x).into(), false),
            x => it.give(x.abs(), false),
        }),
        "nextafter" => ("f:ff", |it| {
            let from = it.real(0)?;
            let towards = it.real(1)?;
            let (next, is_normal) = match it.result_precision() {
                Precision::Single => {
                    let next = libm::nextafterf(from as f32, towards as f32);
                    (next.into(), next.is_normal())
                }
                Precision::Double => {
                    let next = libm::nextafter(from, towards);
                    (next, next.is_normal())
                }
            };
            it.give(next, !is_normal && !next.is_nan() && from != towards && from != 0.0)
        }),
        _ => return None,
    })
}

impl BuiltinCall<'_, '_> {
    /// Computes `math`, and sets `errno`. A NaN from operands that are numbers is a domain error, and an
    /// infinity from finite operands is a range error.
    pub(super) fn compute(&mut self, math: Math, precision: Precision) -> Flow<Datum> {
        let operation = Operation::Lanewise(Scalar::Float(math, Flags::empty(), precision));
        let result = operation.apply(&self.values.iter().collect::<Vec<_>>());
        let result = result.map_err(|fault| undefined(fault.0))?;
        let is_ordinary = |bits: &u128| precision.read(*bits).is_normal();
        let may_fail = self.sets_errno() && !matches!(math, Math::FusedMultiplyAdd);
        let Some(bits) = result.bits().filter(|bits| may_fail && !is_ordinary(bits)) else {
            return Ok(result);
        };
        let all_operands = |test: fn(f64) -> bool| {
            self.values.iter().all(|value| value.bits().is_some_and(|bits| test(precision.read(bits))))
        };
        let number = precision.read(bits);
        if number.is_nan() && all_operands(|x| !x.is_nan()) {
            self.set_errno(Errno::Domain)?;
            let is_negative =
                self.platform() == Platform::Gnu && !self.is_compared() && !self.is_among(&WITH_POSITIVE_NAN);
            return Ok(Datum::Bits(bits | u128::from(is_negative) << (precision.width() - 1)));
        }
        let underflows = number == 0.0 && all_operands(|x| x != 0.0) && self.is_among(&UNDERFLOWING);
        if (number.is_infinite() || underflows) && all_operands(f64::is_finite) {
            self.set_errno(Errno::Range)?;
        }
        Ok(result)
    }

    /// Returns whether the call names one of these functions, in either precision.
    fn is_among(&self, names: &[&str]) -> bool {
        let Target::Direct(index) = self.call.target else { return false };
        let name = plain_name(self.machine.program.callees[index].name.trim_start_matches('@'));
        names.contains(&name.strip_suffix('f').unwrap_or(name))
    }

    /// A call may ignore the result by declaring none.
    pub(super) fn result_precision(&self) -> Precision {
        self.call.result.precision().unwrap_or(Precision::Double)
    }

    fn rounded(&self, number: f64) -> f64 {
        self.result_precision().read(self.result_precision().write(number))
    }

    fn give(&mut self, result: f64, is_out_of_range: bool) -> Flow<u128> {
        if is_out_of_range {
            self.set_errno(Errno::Range)?;
        }
        Ok(self.result_precision().write(result))
    }

    /// Splits the first argument in two. It returns the first part, and stores the second where the second
    /// argument points.
    fn give_and_store(&mut self, split: Split, second_shape: Shape) -> Flow<u128> {
        let [first, second] = split(self.real(0)?, self.result_precision());
        self.store(self.number(1)?, &second_shape, second).and(Ok(first))
    }

    /// Converts a whole number to the call's result type. A number that does not fit may give anything, and
    /// this is what x86-64 gives.
    fn as_integer(&self, whole: f64) -> u128 {
        let least = -1_i128 << (self.call.result.width().clamp(1, 64) - 1);
        if whole.abs() < -(least as f64) { whole as i128 as u128 } else { least as u128 }
    }

    /// C asks for the last three bits of the quotient. LLVM folds to all of it. glibc keeps three bits of
    /// the truncated quotient, and then rounds.
    fn remainder_and_quotient(&mut self) -> Flow<u128> {
        let dividend = self.real(0)?;
        let (remainder, quotient) = libm::remquo(dividend, self.real(1)?);
        let rounding = i32::from(remainder != 0.0 && (remainder < 0.0) != (dividend < 0.0));
        let short = ((quotient.abs() - rounding) % 8 + rounding) * quotient.signum();
        if !remainder.is_nan() {
            let stored = if self.is_compared() { quotient } else { short };
            self.store(self.number(2)?, &Shape::Int(32), stored as u32)?;
        }
        self.give(remainder, false)
    }
}
