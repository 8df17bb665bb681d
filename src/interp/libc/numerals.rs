//! Models the functions that read numbers from strings, such as `strtol` and `strtod`.

use rustc_apfloat::ieee::{Double, Single};
use rustc_apfloat::{Float, Round, Status, StatusAnd};

use super::ctype::is_space;
use super::errno::Errno;
use super::{BuiltinCall, Row};
use crate::interp::end::Flow;
use crate::ir::{Precision, truncate};

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "atoi" | "atol" | "atoll" => ("i:p", |it| {
            let (number, _) = read_integer(&it.numeral()?, 10, false);
            it.signed_result(number, it.long_width().max(it.call.result.width()))
        }),
        "strtol" | "strtoll" | "strtoimax" => ("i:ppi", |it| it.read_signed(false)),
        // Since C23, a number may start with `0b`.
        "__isoc23_strtol" | "__isoc23_strtoll" | "__isoc23_strtoimax" => ("i:ppi", |it| it.read_signed(true)),
        "strtoul" | "strtoull" | "strtoumax" => ("i:ppi", |it| it.read_unsigned(false)),
        "__isoc23_strtoul" | "__isoc23_strtoull" | "__isoc23_strtoumax" => {
            ("i:ppi", |it| it.read_unsigned(true))
        }
        "atof" => ("f:p", |it| Ok(it.read_real()?.bits)),
        "strtod" | "strtof" => ("f:pp", |it| {
            let real = it.read_real()?;
            it.mark_end(real.length).and(Ok(real.bits))
        }),
        "nan" | "nanf" => ("f:p", |it| Ok(nan(&it.string(0)?, it.result_precision()))),
        _ => return None,
    })
}

/// A floating-point number that has been read.
#[derive(Default)]
pub struct Real {
    pub bits: u128,
    pub length: usize,
    is_out_of_range: bool,
}

impl BuiltinCall<'_, '_> {
    /// Returns the start of the first argument, as far as it can belong to a number. Reading no further keeps
    /// a loop over a long text linear.
    fn numeral(&mut self) -> Flow<Vec<u8>> {
        let start = self.number(0)?;
        let mut text = self.bytes_until(start, u64::MAX, |byte| !is_space(&byte))?;
        text.pop();
        let is_foreign = |byte: u8| !byte.is_ascii_alphanumeric() && !b"+-._()".contains(&byte);
        text.extend(self.bytes_until(start + text.len() as u64, u64::MAX, is_foreign)?);
        Ok(text)
    }

    /// Stores the address of the number's end through the second argument, unless that is null.
    fn mark_end(&mut self, length: usize) -> Flow<()> {
        match self.number(1)? {
            0 => Ok(()),
            place => self.store(place, &self.pointer(), self.found(Some(length))?),
        }
    }

    fn read_in_radix(&mut self, knows_binary: bool) -> Flow<i128> {
        let radix @ (0 | 2..=36) = self.number(2)? else { return self.set_errno(Errno::Invalid).and(Ok(0)) };
        let (number, length) = read_integer(&self.numeral()?, radix as u32, knows_binary);
        self.mark_end(length).and(Ok(number))
    }

    fn read_signed(&mut self, knows_binary: bool) -> Flow<u128> {
        let number = self.read_in_radix(knows_binary)?;
        self.signed_result(number, self.call.result.width())
    }

    fn signed_result(&mut self, number: i128, width: u32) -> Flow<u128> {
        let limit = 1 << (width.clamp(1, 64) - 1);
        if !(-limit..limit).contains(&number) {
            self.set_errno(Errno::Range)?;
        }
        Ok(number.clamp(-limit, limit - 1) as u128)
    }

    fn read_unsigned(&mut self, knows_binary: bool) -> Flow<u128> {
        let number = self.read_in_radix(knows_binary)?;
        let greatest = truncate(u128::MAX, self.call.result.width().max(1));
        if number.unsigned_abs() > greatest {
            return self.set_errno(Errno::Range).and(Ok(greatest));
        }
        Ok(number as u128)
    }

    fn read_real(&mut self) -> Flow<Real> {
        let real = read_real(&self.numeral()?, self.result_precision());
        if real.is_out_of_range {
            self.set_errno(Errno::Range)?;
        }
        Ok(real)
    }
}

/// Returns whether `text` is negative, and what follows its blanks and its sign.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match &text[text.iter().take_while(|byte| is_space(byte)).count()..] {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        rest => (false, rest),
    }
}

/// Returns the digits at the start of `text`, and what follows them.
fn split_digits(text: &[u8], radix: u32) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count())
}

fn values(digits: &[u8]) -> impl Iterator<Item = u32> {
    digits.iter().filter_map(|&byte| char::from(byte).to_digit(36))
}

/// Returns the number at the start of `text`, and its length. A radix of zero lets the prefix decide.
pub fn read_integer(text: &[u8], radix: u32, knows_binary: bool) -> (i128, usize) {
    let (is_negative, rest) = split_sign(text);
    let (radix, rest) = match (radix, rest) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, &rest[2..]),
        (0 | 2, [b'0', b'b' | b'B', b'0' | b'1', ..]) if knows_binary => (2, &rest[2..]),
        (0, [b'0', ..]) => (8, rest),
        (0, _) => (10, rest),
        _ => (radix, rest),
    };
    let (digits, rest) = split_digits(rest, radix);
    let size =
        values(digits).fold(0_i128, |sum, it| sum.saturating_mul(radix.into()).saturating_add(it.into()));
    (if is_negative { -size } else { size }, if digits.is_empty() { 0 } else { text.len() - rest.len() })
}

/// Returns the longest number at the start of `text`.
pub fn read_real(text: &[u8], precision: Precision) -> Real {
    let (is_negative, rest) = split_sign(text);
    let unsigned = read_word(rest, precision)
        .or_else(|| read_hexadecimal(rest, precision))
        .or_else(|| read_decimal(rest, precision));
    let Some(Real { bits, length, is_out_of_range }) = unsigned else { return Real::default() };
    let sign = u128::from(is_negative) << (precision.width() - 1);
    Real { bits: bits | sign, length: text.len() - rest.len() + length, is_out_of_range }
}

fn read_word(text: &[u8], precision: Precision) -> Option<Real> {
    let starts =
        |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()));
    let word = ["infinity", "inf", "nan"].into_iter().find(starts)?;
    let after = &text[word.len()..];
    let tag_length = after.iter().skip(1).take_while(|&&it| it.is_ascii_alphanumeric() || it == b'_').count();
    let (bits, length) = match (word, after.get(..tag_length + 2)) {
        ("nan", Some([b'(', tag @ .., b')'])) => (nan(tag, precision), "nan()".len() + tag.len()),
        ("nan", _) => (precision.write(f64::NAN), word.len()),
        _ => (precision.write(f64::INFINITY), word.len()),
    };
    Some(Real { bits, length, is_out_of_range: false })
}

/// Returns a quiet NaN. If `tag` is a number, that is its payload.
fn nan(tag: &[u8], precision: Precision) -> u128 {
    let (number, length) = read_integer(tag, 0, false);
    let is_number = length == tag.len() && tag.first().is_some_and(u8::is_ascii_digit);
    let payload = if is_number { number.min(u64::MAX.into()) as u128 } else { 0 };
    precision.write(f64::NAN) | truncate(payload, fraction_width(precision))
}

/// A number as it is written: digits around a point, and then an exponent.
struct Written<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i128,
    length: usize,
}

impl<'a> Written<'a> {
    /// `marker` is the small letter that starts the exponent.
    fn at(text: &'a [u8], radix: u32, marker: u8) -> Option<Self> {
        let (whole, rest) = split_digits(text, radix);
        let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), |it| split_digits(it, radix));
        let (exponent, exponent_length) = match rest {
            [letter, next, ..] if letter.to_ascii_lowercase() == marker && !is_space(next) => {
                read_integer(&rest[1..], 10, false)
            }
            _ => (0, 0),
        };
        let length = text.len() - rest.len() + exponent_length + usize::from(exponent_length > 0);
        (whole.len() + fraction.len() > 0).then_some(Self { whole, fraction, exponent, length })
    }

    fn digits(&self) -> impl Iterator<Item = u32> {
        values(self.whole).chain(values(self.fraction))
    }
}

fn read_decimal(text: &[u8], precision: Precision) -> Option<Real> {
    let written = Written::at(text, 10, b'e')?;
    let text = str::from_utf8(&text[..written.length]).ok()?;
    // Rounding to `double` first could move a number onto a tie between two `float`s.
    let number: f64 = match precision {
        Precision::Single => text.parse::<f32>().ok()?.into(),
        Precision::Double => text.parse().ok()?,
    };
    let bits = precision.write(number);
    let underflows = bits >> fraction_width(precision) == 0 && written.digits().any(|digit| digit != 0);
    Some(Real { bits, length: written.length, is_out_of_range: number.is_infinite() || underflows })
}

fn read_hexadecimal(text: &[u8], precision: Precision) -> Option<Real> {
    let [b'0', b'x' | b'X', rest @ ..] = text else { return None };
    let Written { whole, fraction, exponent, length } = Written::at(rest, 16, b'p')?;
    // In C, the exponent may be missing.
    let exponent = exponent.clamp(-9_999_999, 9_999_999);
    let literal = format!("0x0{}.{}p{exponent}", whole.escape_ascii(), fraction.escape_ascii());
    let StatusAnd { status, value: bits } = match precision {
        Precision::Single => Single::from_str_r(&literal, Round::NearestTiesToEven).ok()?.map(Float::to_bits),
        Precision::Double => Double::from_str_r(&literal, Round::NearestTiesToEven).ok()?.map(Float::to_bits),
    };
    let is_out_of_range = status.intersects(Status::OVERFLOW | Status::UNDERFLOW);
    Some(Real { bits, length: "0x".len() + length, is_out_of_range })
}

/// Returns the bits of the significand that are stored.
fn fraction_width(precision: Precision) -> u32 {
    if precision == Precision::Single { f32::MANTISSA_DIGITS - 1 } else { f64::MANTISSA_DIGITS - 1 }
}
