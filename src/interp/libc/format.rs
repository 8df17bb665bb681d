//! The format strings of `printf`.

use super::{Invocation, Platform};
use crate::interp::machine::defined;
use crate::interp::outcome::{Flow, undefined, unsupported};
use crate::interp::shape::Shape;
use crate::ir::{Datum, sign_extend, truncate};

/// No `double` has more digits than this, and Rust formats at most 65,535.
const MOST_DIGITS: usize = 2000;

/// Where the values after the format are.
#[derive(Clone, Copy)]
pub enum Rest {
    Passed,
    /// In a `va_list`.
    Listed,
}

/// The next value: the index of an argument, or an address in a list.
struct Cursor(Rest, u64);

/// What stands between `%` and the letter of a conversion.
#[derive(Default)]
struct Specification {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
}

impl Invocation<'_, '_> {
    /// `format` is the index of the format string.
    pub(super) fn format(&mut self, format: usize, rest: Rest) -> Flow<Vec<u8>> {
        let mut cursor = match rest {
            Rest::Passed => Cursor(rest, format as u64 + 1),
            Rest::Listed => Cursor(rest, self.machine.cursor_of(self.number(format + 1)?)?),
        };
        let format = self.string(format)?;
        let (mut format, mut out) = (&format[..], Vec::new());
        while let Some(&byte) = format.split_off_first() {
            if byte == b'%' {
                let text = self.conversion(&mut format, &mut cursor)?;
                self.machine.reserve_output((out.len() + text.len()) as u64)?;
                self.machine.burn(1 + text.len() as u64 / 4)?;
                out.extend(text);
            } else {
                out.push(byte);
            }
        }
        Ok(out)
    }

    fn conversion(&mut self, format: &mut &[u8], cursor: &mut Cursor) -> Flow<Vec<u8>> {
        let mut spec =
            Specification { flags: take_any(format, b"-+ #0'").into(), ..Specification::default() };
        let width = self.amount(format, cursor)?;
        spec.flags.extend((width < 0).then_some(b'-'));
        spec.width = width.unsigned_abs() as usize;
        if !take_any(format, b".").is_empty() {
            spec.precision = usize::try_from(self.amount(format, cursor)?).ok();
        }
        let pointer = self.machine.memory.pointer.clone();
        let length = take_any(format, b"hlqjztL");
        let width = match length {
            b"hh" => 8,
            b"h" => 16,
            b"" => 32,
            b"l" if self.machine.program.platform == Platform::Windows => 32,
            b"l" | b"z" | b"t" => pointer.width(),
            _ => 64,
        };
        Ok(match format.split_off_first().copied().unwrap_or(b' ') {
            b'%' => vec![b'%'],
            b'c' => spec.pad("", &[self.next(cursor, &Shape::Int(32))? as u8], false),
            b's' if length.is_empty() => {
                let address = self.next(cursor, &pointer)? as u64;
                spec.pad(
                    "",
                    &self.string_at(address, spec.precision.map_or(u64::MAX, |it| it as u64))?,
                    false,
                )
            }
            b'p' => {
                let address = self.next(cursor, &pointer)?;
                self.machine.expose(&Datum::Bits(address));
                spec.pad(
                    "",
                    if address == 0 { "(nil)".into() } else { format!("{address:#x}") }.as_bytes(),
                    false,
                )
            }
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b') => {
                spec.integer(letter, truncate(self.next(cursor, &Shape::Int(width.max(32)))?, width), width)
            }
            letter @ (b'f' | b'F' | b'e' | b'E' | b'g' | b'G') if length != b"L" => {
                spec.float(letter, f64::from_bits(self.next(cursor, &Shape::Float(64))? as u64))
            }
            letter => {
                let conversion = format!("%{}{}", length.escape_ascii(), letter.escape_ascii());
                return Err(unsupported(format!("has `{conversion}` in its format, which is not supported")));
            }
        })
    }

    /// A width or a precision: digits, or a star for the next value.
    fn amount(&mut self, format: &mut &[u8], cursor: &mut Cursor) -> Flow<i64> {
        let amount = if take_any(format, b"*").is_empty() {
            let digits = take_any(format, b"0123456789").iter();
            digits.fold(0_i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
        } else {
            sign_extend(self.next(cursor, &Shape::Int(32))?, 32) as i64
        };
        self.machine.reserve_output(amount.unsigned_abs())?;
        Ok(amount)
    }

    fn next(&mut self, Cursor(rest, position): &mut Cursor, wanted: &Shape) -> Flow<u128> {
        if let Rest::Listed = rest {
            return defined(&self.machine.next_argument(position, wanted)?, "prints");
        }
        let index = *position as usize;
        *position += 1;
        let shape = self.call.parameters.get(index).map(|parameter| &parameter.shape);
        match (shape, wanted) {
            (None, _) => Err(undefined("has fewer arguments than its format asks for")),
            (Some(Shape::Float(64)), Shape::Float(_))
            | (Some(Shape::Int(_) | Shape::Pointer(_)), Shape::Int(_) | Shape::Pointer(_)) => {
                defined(&self.values[index], "prints")
            }
            _ => Err(undefined("passes an argument of another type than its format asks for")),
        }
    }
}

/// Takes bytes from the start of `text` while they are in `set`.
fn take_any<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
    taken
}

impl Specification {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            () if is_negative => "-",
            () if self.has(b'+') => "+",
            () if self.has(b' ') => " ",
            () => "",
        }
    }

    /// Zeros go between `prefix` and `body`.
    fn pad(&self, prefix: &str, body: &[u8], allows_zeros: bool) -> Vec<u8> {
        let (prefix, missing) = (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + body.len()));
        if self.has(b'-') {
            [prefix, body, &vec![b' '; missing]].concat()
        } else if self.has(b'0') && allows_zeros {
            [prefix, &vec![b'0'; missing], body].concat()
        } else {
            [&vec![b' '; missing], prefix, body].concat()
        }
    }

    fn integer(&self, letter: u8, bits: u128, width: u32) -> Vec<u8> {
        let signed = sign_extend(bits, width);
        let marked = |prefix| if self.has(b'#') && bits != 0 { prefix } else { "" };
        let (prefix, digits) = match letter {
            b'u' => ("", bits.to_string()),
            b'o' => ("", format!("{}{bits:o}", marked("0"))),
            b'x' => (marked("0x"), format!("{bits:x}")),
            b'X' => (marked("0X"), format!("{bits:X}")),
            b'b' => (marked("0b"), format!("{bits:b}")),
            _ => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
        };
        let is_omitted = bits == 0 && self.precision == Some(0) && !(letter == b'o' && self.has(b'#'));
        let digits = if is_omitted { "" } else { &digits };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        self.pad(prefix, (zeros + digits).as_bytes(), self.precision.is_none())
    }

    fn float(&self, letter: u8, number: f64) -> Vec<u8> {
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6).min(MOST_DIGITS));
        let scientific = |precision: usize| {
            let text = format!("{size:.precision$e}");
            let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (digits.to_owned(), exponent.parse::<i64>().ok())
        };
        let (mut digits, exponent) = match letter.to_ascii_lowercase() {
            _ if !size.is_finite() => (size.to_string().to_lowercase(), None),
            b'f' => (format!("{size:.precision$}"), None),
            b'e' => scientific(precision),
            _ => match scientific(precision.max(1) - 1) {
                (_, Some(exponent)) if (-4..precision.max(1) as i64).contains(&exponent) => {
                    (format!("{size:.*}", (precision.max(1) as i64 - 1 - exponent) as usize), None)
                }
                scientific => scientific,
            },
        };
        if self.has(b'#') && size.is_finite() && !digits.contains('.') {
            digits.push('.');
        } else if !self.has(b'#') && letter.eq_ignore_ascii_case(&b'g') && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        digits.extend(exponent.map(|exponent| format!("e{exponent:+03}")));
        if letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.pad(self.sign(number.is_sign_negative()), digits.as_bytes(), size.is_finite())
    }
}
