//! Parses the floating-point literals of LLVM 23: any decimal, `0x1.8p3`, `f0x3F800000`, `+inf`, `-qnan` and
//! `+snan(0x1)`.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, Round, Status};

use super::numbers::MAX_DIGITS;
use crate::ir::FloatKind;

/// Returns the bits of `literal` in the format `kind`, or what is wrong with it.
pub fn parse_newer_float(literal: &str, kind: FloatKind) -> Result<u128, &'static str> {
    if let Some(digits) = literal.strip_prefix("f0x") {
        let bits = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() * 4 == kind.bits() as usize);
        return bits.ok_or("it has another number of bits");
    }
    if literal.starts_with("0x") && !literal.contains('.') {
        return Err("it would lose bits");
    }
    if literal.len() > MAX_DIGITS {
        return Err("it has too many digits");
    }
    match kind {
        FloatKind::Half => rounded::<Half>(literal),
        FloatKind::BFloat => rounded::<BFloat>(literal),
        FloatKind::Float => rounded::<Single>(literal),
        FloatKind::Double => rounded::<Double>(literal),
        FloatKind::X86Fp80 => rounded::<X87DoubleExtended>(literal),
        FloatKind::Fp128 => rounded::<Quad>(literal),
        FloatKind::PpcFp128 => rounded::<rustc_apfloat::ppc::DoubleDouble>(literal),
    }
}

fn rounded<F: Float>(literal: &str) -> Result<u128, &'static str> {
    let magnitude = literal.trim_start_matches(['+', '-']);
    let payload = |digits: &str| {
        u128::from_str_radix(digits.trim_end_matches(')'), 16).map_err(|_| "its payload is too long")
    };
    let value = match magnitude.split_once("(0x") {
        Some(("snan", digits)) => F::snan(Some(payload(digits)?)),
        Some((_, digits)) => F::qnan(Some(payload(digits)?)),
        None if magnitude == "qnan" => F::qnan(None),
        None if magnitude == "inf" => F::INFINITY,
        None => {
            let read = F::from_str_r(magnitude, Round::NearestTiesToEven).map_err(|_| "it is no number")?;
            if read.status.contains(Status::OVERFLOW) {
                return Err("it is too large");
            }
            if read.status.contains(Status::UNDERFLOW) && read.value.is_zero() {
                return Err("it is too close to zero");
            }
            read.value
        }
    };
    Ok(if literal.starts_with('-') { -value } else { value }.to_bits())
}
