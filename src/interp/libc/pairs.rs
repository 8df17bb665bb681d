//! Models the functions and intrinsics that return two numbers.

use super::{BuiltinCall, Signature};
use crate::interp::end::{End, Flow, undefined, unsupported};
use crate::interp::shape::Shape;
use crate::ir::{Datum, Precision, elementary, sign_extend, truncate};

pub type Body = fn(&mut BuiltinCall) -> Flow<Datum>;

/// Takes a number apart, and gives the bits of each part.
pub type Split = fn(f64, Precision) -> [u128; 2];

pub fn named(name: &str) -> Option<(Signature, Body)> {
    Some(match name {
        "div" | "ldiv" | "lldiv" | "imaxdiv" => ("q:ii", |it| it.divide()),
        // The conversion of a `std::string` to a `std::string_view`, which is a length and an address.
        "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEcvSt17basic_string_viewIcS2_EEv" => {
            ("_:s", |it| {
                if it.call.result.members().len() != 2 {
                    return Err(unsupported("returns a std::string_view in a way that is not supported"));
                }
                let string = it.string_object(0)?;
                Ok([string.length, string.data].map(|field| Datum::Bits(field.into())).into_iter().collect())
            })
        }
        _ => return None,
    })
}

pub fn intrinsic(stem: &str) -> Option<(Signature, Body)> {
    Some(match stem {
        "frexp" => ("_:_", |it| it.split_lanes(frexp)),
        "modf" => ("_:_", |it| it.split_lanes(modf)),
        "sincos" => ("_:_", |it| it.split_lanes(sincos)),
        _ => return None,
    })
}

pub fn other_precision() -> Box<End> {
    unsupported("computes with a floating-point type that is not supported")
}

pub fn frexp(x: f64, precision: Precision) -> [u128; 2] {
    let (fraction, exponent) = if x.is_finite() { libm::frexp(x) } else { (x, 0) };
    [precision.write(fraction), exponent as u128]
}

pub fn modf(x: f64, precision: Precision) -> [u128; 2] {
    let whole = libm::trunc(x);
    let fraction = if x.is_infinite() { 0.0 } else { x - whole };
    [precision.write(fraction.copysign(x)), precision.write(whole)]
}

pub fn sincos(x: f64, precision: Precision) -> [u128; 2] {
    [precision.write(elementary::sin(x)), precision.write(elementary::cos(x))]
}

/// Returns whether `pair` is two of `half`, or an integer that is as wide as two.
pub fn holds_two(pair: &Shape, half: &Shape) -> bool {
    *pair == Shape::Int(2 * half.width()) || pair.members() == [half, half]
}

impl BuiltinCall<'_, '_> {
    fn divide(&self) -> Flow<Datum> {
        let width = self.call.parameters[0].shape.width();
        let dividend = self.signed(0)?;
        let divisor = self.signed(1)?;
        if divisor == 0 {
            return Err(undefined("divides by zero"));
        }
        let quotient = dividend.checked_div(divisor).filter(|&it| sign_extend(it as u128, width) == it);
        let quotient =
            quotient.ok_or_else(|| undefined("divides the least number by -1, which overflows"))?;
        let [first, second] = [quotient, dividend % divisor].map(|it| truncate(it as u128, width));
        Ok(match self.call.result {
            Shape::Int(_) if self.machine.memory.order.is_big_endian => Datum::Bits(first << width | second),
            Shape::Int(_) => Datum::Bits(second << width | first),
            _ => [first, second].into_iter().map(Datum::Bits).collect(),
        })
    }

    /// Each part of a vector is a vector. Undef is taken for zero, which is one of its values.
    fn split_lanes(&self, split: Split) -> Flow<Datum> {
        let shape = &self.call.parameters[0].shape;
        let scalars = shape.scalars(&self.values[0]);
        let mut parts = Vec::new();
        for (index, part) in self.call.result.members().into_iter().enumerate() {
            let mut lanes = Vec::new();
            for (lane, value) in &scalars {
                let precision = lane.precision().ok_or_else(other_precision)?;
                let bits =
                    value.bits_and_mask().map(|(bits, _)| split(precision.read(bits), precision)[index]);
                lanes.push(bits.map_or(Datum::Poison, |bits| Datum::Bits(truncate(bits, part.width()))));
            }
            parts.push(if shape.is_scalar() { lanes.remove(0) } else { lanes.into_iter().collect() });
        }
        Ok(parts.into_iter().collect())
    }
}
