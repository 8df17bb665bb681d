//! Interprets the format strings of `printf`.

use super::notation::{Alignment, Notation, Numeral, pad};
use super::{BuiltinCall, Platform};
use crate::interp::end::{Flow, defined, undefined, unsupported};
use crate::interp::shape::Shape;
use crate::ir::{Datum, sign_extend, truncate};

/// Where the values that a format asks for are.
#[derive(Clone, Copy)]
pub enum Rest {
    /// They are the arguments after the format.
    Passed,
    /// They are in a `va_list` that is the last argument.
    Listed,
}

/// The next value: the index of an argument, or an address in a list.
pub struct Cursor(Rest, u64);

/// A conversion, from its `%` to its letter.
struct Specification<'a> {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    /// The length modifier, such as `ll`.
    length: &'a [u8],
    letter: u8,
}

impl BuiltinCall<'_, '_> {
    /// Returns the formatted text. `format` is the index of the format string.
    pub(super) fn format(&mut self, format: usize, rest: Rest) -> Flow<Vec<u8>> {
        let mut cursor = self.cursor_after(format, rest)?;
        let format = self.string(format)?;
        let mut format = &format[..];
        let mut out = Vec::new();
        while let Some(&byte) = format.split_off_first() {
            if byte == b'%' {
                let specification = self.specification(&mut format, &mut cursor)?;
                let text = self.convert(&specification, &mut cursor, out.len())?;
                self.machine.reserve_output((out.len() + text.len()) as u64)?;
                self.machine.spend_fuel(1 + text.len() as u64 / 4)?;
                out.extend(text);
            } else {
                out.push(byte);
            }
        }
        Ok(out)
    }

    /// Finds the first value for the format string at index `format`.
    pub(super) fn cursor_after(&mut self, format: usize, rest: Rest) -> Flow<Cursor> {
        Ok(match rest {
            Rest::Passed => Cursor(rest, format as u64 + 1),
            Rest::Listed => Cursor(rest, self.machine.cursor_of(self.number(self.values.len() - 1)?)?),
        })
    }

    /// Gives the bits of the integer that a length modifier asks for.
    pub(super) fn integer_width(&self, length: &[u8]) -> u32 {
        match length {
            b"hh" => 8,
            b"h" => 16,
            b"" | b"I32" => 32,
            b"l" => self.long_width(),
            b"z" | b"t" | b"I" => self.pointer().width(),
            _ => 64,
        }
    }

    fn specification<'f>(&mut self, format: &mut &'f [u8], cursor: &mut Cursor) -> Flow<Specification<'f>> {
        let mut flags = take_any(format, b"-+ #0'").to_vec();
        let width = self.amount(format, cursor)?;
        if width < 0 {
            flags.push(b'-');
        }
        let has_precision = !take_any(format, b".").is_empty();
        let precision = if has_precision { usize::try_from(self.amount(format, cursor)?).ok() } else { None };
        let is_microsofts = self.platform() == Platform::Windows && format.starts_with(b"I");
        let length = take_any(format, if is_microsofts { b"I3264" } else { b"hlqjztL" });
        let letter = format.split_off_first().copied().unwrap_or(b' ');
        Ok(Specification { flags, width: width.unsigned_abs() as usize, precision, length, letter })
    }

    /// Returns the text of one conversion. `written` counts the bytes that come before this conversion.
    fn convert(
        &mut self,
        specification: &Specification,
        cursor: &mut Cursor,
        written: usize,
    ) -> Flow<Vec<u8>> {
        let Specification { length, letter, precision, .. } = *specification;
        let pointer = self.pointer();
        let width = self.integer_width(length);
        Ok(match letter {
            b'%' => vec![b'%'],
            b'c' if length.is_empty() => specification.pad_text(&[self.next(cursor, &Shape::Int(32))? as u8]),
            b's' if length.is_empty() => {
                let limit = precision.map_or(u64::MAX, |it| it as u64);
                let text = match self.next(cursor, &pointer)? as u64 {
                    // C leaves this undefined, and LLVM may turn the call into a `puts` that would crash.
                    0 if !self.is_compared() => if limit < 6 { &b""[..] } else { b"(null)" }.to_vec(),
                    address => self.string_at(address, limit)?,
                };
                specification.pad_text(&text)
            }
            b'm' => {
                let text = self.describe_errno()?;
                specification.pad_text(&text.as_bytes()[..precision.unwrap_or(usize::MAX).min(text.len())])
            }
            b'n' => {
                let place = self.next(cursor, &pointer)? as u64;
                self.store(place, &Shape::Int(width), written as u64)?;
                Vec::new()
            }
            b'p' => {
                let address = self.next(cursor, &pointer)?;
                self.machine.expose(&Datum::Bits(address));
                specification.address(address, self.platform(), pointer.size() as usize)
            }
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' | b'B' => {
                let bits = truncate(self.next(cursor, &Shape::Int(width.max(32)))?, width);
                let numeral = specification.notation().integer(sign_extend(bits, width), bits);
                specification.pad_number(&numeral, precision.is_none())
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' if length != b"L" => {
                let number = f64::from_bits(self.next(cursor, &Shape::Float(64))? as u64);
                specification.pad_number(&specification.notation().real(number), number.is_finite())
            }
            _ => {
                let conversion = format!("%{}{}", length.escape_ascii(), letter.escape_ascii());
                return Err(unsupported(format!("has `{conversion}` in its format, which is not supported")));
            }
        })
    }

    /// Parses a width or a precision, which is digits, or a star for the next value.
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

    pub(super) fn next(&mut self, Cursor(rest, position): &mut Cursor, wanted: &Shape) -> Flow<u128> {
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
pub fn take_any<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
    *text = rest;
    taken
}

impl Specification<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn notation(&self) -> Notation {
        let plus = ["+", " "].into_iter().find(|sign| self.has(sign.as_bytes()[0])).unwrap_or("");
        Notation { letter: self.letter, plus, is_alternative: self.has(b'#'), precision: self.precision }
    }

    /// Formats an address for `%p`. `size` is that of a pointer.
    fn address(&self, address: u128, platform: Platform, size: usize) -> Vec<u8> {
        match platform {
            Platform::Windows => self.pad_text(format!("{address:00$X}", 2 * size).as_bytes()),
            Platform::Gnu if address == 0 => self.pad_text(b"(nil)"),
            _ => {
                let notation = Notation { letter: b'x', is_alternative: false, ..self.notation() };
                let numeral =
                    Numeral { prefix: format!("{}0x", notation.plus), ..notation.integer(0, address) };
                self.pad_number(&numeral, self.precision.is_none())
            }
        }
    }

    fn pad_text(&self, text: &[u8]) -> Vec<u8> {
        pad(b"", text, self.width, b' ', if self.has(b'-') { Alignment::Left } else { Alignment::Right })
    }

    fn pad_number(&self, Numeral { prefix, digits }: &Numeral, allows_zeros: bool) -> Vec<u8> {
        if allows_zeros && self.has(b'0') && !self.has(b'-') {
            return pad(prefix.as_bytes(), digits.as_bytes(), self.width, b'0', Alignment::Internal);
        }
        self.pad_text(format!("{prefix}{digits}").as_bytes())
    }
}
