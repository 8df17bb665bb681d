//! Parses and prints the numbers that Rust's own routines cannot: wide integers and LLVM's floating-point
//! forms.

use std::fmt::Write;

use crate::ir::FloatKind;

/// Converting takes quadratic time, so the length of a literal is bounded.
pub const MAX_DIGITS: usize = 20_000;

/// Parses an integer literal and wraps it to `bits`. The least significant word comes first.
pub fn parse_wide(literal: &str, bits: u32) -> Box<[u64]> {
    let (digits, radix) = match literal.split_once("0x") {
        Some((_, digits)) => (digits, 16),
        None => (literal.trim_start_matches('-'), 10),
    };
    let mut words: Vec<u64> = Vec::new();
    for digit in digits.chars().filter_map(|digit| digit.to_digit(radix)) {
        let mut carry = u64::from(digit);
        for word in &mut words {
            (*word, carry) = word.carrying_mul(radix.into(), carry);
        }
        if carry != 0 {
            words.push(carry);
        }
    }
    // LLVM takes the highest set bit of an `s0x` literal for its sign.
    let is_signed_hex = literal.starts_with('s') && !words.is_empty();
    if is_signed_hex && let Some(top) = words.last_mut() {
        *top |= u64::MAX << top.ilog2();
    }
    words.resize(bits.div_ceil(64) as usize, if is_signed_hex { u64::MAX } else { 0 });
    if literal.starts_with('-') {
        negate(&mut words);
    }
    clear_above(&mut words, bits);
    words.into()
}

/// Writes a wide integer in decimal, with a sign.
pub fn write_wide(out: &mut String, words: &[u64], bits: u32) {
    const CHUNK: u128 = 10u128.pow(19);
    let mut words = words.to_vec();
    if words[(bits as usize - 1) / 64] >> ((bits - 1) % 64) == 1 {
        out.push('-');
        negate(&mut words);
        clear_above(&mut words, bits);
    }
    let mut chunks = Vec::new();
    while let Some(top) = words.iter().rposition(|&word| word != 0) {
        words.truncate(top + 1);
        let mut remainder = 0;
        for word in words.iter_mut().rev() {
            let dividend = remainder << 64 | u128::from(*word);
            *word = (dividend / CHUNK) as u64;
            remainder = dividend % CHUNK;
        }
        chunks.push(remainder);
    }
    _ = write!(out, "{}", chunks.pop().unwrap_or(0));
    for chunk in chunks.iter().rev() {
        _ = write!(out, "{chunk:019}");
    }
}

fn negate(words: &mut [u64]) {
    let mut carry = true;
    for word in words {
        (*word, carry) = (!*word).overflowing_add(carry.into());
    }
}

fn clear_above(words: &mut [u64], bits: u32) {
    if let Some(top) = words.last_mut() {
        *top &= u64::MAX >> (bits.wrapping_neg() % 64);
    }
}

/// Returns the bits of a literal in the format `kind`, or `None` unless the format holds it exactly.
pub fn parse_float(literal: &str, kind: FloatKind) -> Option<u128> {
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    let double = match literal.strip_prefix("0x") {
        // Rust would take `+inf` too, which is no literal of LLVM 22.
        None if !literal.contains('.') => return None,
        None => literal.parse::<f64>().ok()?.to_bits(),
        Some(digits) if digits.starts_with(['K', 'L', 'M', 'H', 'R']) => {
            let bits = hex(digits.strip_prefix(format_letter(kind)?)?)?;
            return match kind.bits() {
                // The low word is written first.
                128 if digits.len() > 16 => {
                    Some(hex(&digits[1..17])? | hex(&digits[17..]).unwrap_or(0) << 64)
                }
                128 => Some(bits << 64),
                width => (bits >> width == 0).then_some(bits),
            };
        }
        Some(digits) => u64::try_from(hex(digits)?).ok()?,
    };
    match kind {
        FloatKind::Double => Some(double.into()),
        FloatKind::Float => narrow(double, 8, 23),
        FloatKind::Half => narrow(double, 5, 10),
        FloatKind::BFloat => narrow(double, 8, 7),
        _ => None,
    }
}

pub fn write_float(out: &mut String, bits: u128, kind: FloatKind) {
    if let Some(letter) = format_letter(kind) {
        let bits = if kind.bits() == 128 { bits.rotate_left(64) } else { bits };
        _ = write!(out, "0x{letter}{bits:0digits$X}", digits = kind.bits() as usize / 4);
        return;
    }
    let double = if kind == FloatKind::Float { widen(bits as u32) } else { bits as u64 };
    // Six significant digits are used where they give the very same number back.
    let decimal = format!("{:.5e}", f64::from_bits(double));
    _ = match decimal.split_once('e') {
        Some((digits, exponent)) if decimal.parse().map(f64::to_bits) == Ok(double) => {
            write!(out, "{digits}0e{:+03}", exponent.parse::<i32>().unwrap_or(0))
        }
        _ => write!(out, "0x{double:X}"),
    };
}

/// Returns what follows `0x` in the formats that are not written as a `double`.
fn format_letter(kind: FloatKind) -> Option<char> {
    match kind {
        FloatKind::Half => Some('H'),
        FloatKind::BFloat => Some('R'),
        FloatKind::X86Fp80 => Some('K'),
        FloatKind::Fp128 => Some('L'),
        FloatKind::PpcFp128 => Some('M'),
        FloatKind::Float | FloatKind::Double => None,
    }
}

/// Converts a `float` to a `double`. Unlike a cast, this keeps the payload of a NaN.
fn widen(float: u32) -> u64 {
    if !f32::from_bits(float).is_nan() {
        return f64::from(f32::from_bits(float)).to_bits();
    }
    u64::from(float >> 31) << 63 | 0x7ff << 52 | u64::from(float & 0x7f_ffff) << 29
}

/// Converts a `double` to a smaller IEEE format, or returns `None` if that would lose bits.
fn narrow(double: u64, exponent_bits: u32, fraction_bits: u32) -> Option<u128> {
    let exponent = (double >> 52 & 0x7ff) as i64;
    let fraction = double & ((1 << 52) - 1);
    let all_ones = (1 << exponent_bits) - 1;
    let excess = 52 - i64::from(fraction_bits);
    let (exponent, fraction, shift) = match exponent - 1023 + all_ones / 2 {
        _ if exponent == 0x7ff => (all_ones, fraction, excess),
        _ if exponent == 0 && fraction == 0 => (0, 0, 0),
        rebiased if rebiased >= all_ones => return None,
        rebiased if rebiased > 0 => (rebiased, fraction, excess),
        subnormal => (0, fraction | 1 << 52, excess + 1 - subnormal),
    };
    if i64::from(fraction.trailing_zeros()) < shift {
        return None;
    }
    let sign_and_exponent = (double >> 63) << exponent_bits | exponent as u64;
    Some((sign_and_exponent << fraction_bits | fraction >> shift).into())
}
