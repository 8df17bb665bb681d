//! Reads text by a format, as `scanf` does.

use super::BuiltinCall;
use super::ctype::is_space;
use super::format::{Cursor, Rest, take_any};
use super::numeral_reader::NumeralReader;
use super::numerals::{read_integer, read_real};
use super::reader::{END_OF_FILE, Reader};
use crate::interp::end::{Flow, unsupported};
use crate::interp::shape::Shape;
use crate::ir::Precision;

/// A conversion, from its `%` to its letter.
struct Conversion<'a> {
    /// A star makes it read without storing.
    stores: bool,
    width: Option<usize>,
    /// The length modifier, such as `ll`.
    length: &'a [u8],
    letter: u8,
    /// For `%[…]`, what stands between the brackets.
    set: &'a [u8],
}

enum Scanned {
    Number(Shape, u128),
    Text(Vec<u8>),
}

impl BuiltinCall<'_, '_> {
    /// Returns how many values were stored, or `EOF` if the text ended before the first. `format` is the index of
    /// the format string.
    pub(super) fn scan(&mut self, reader: &mut Reader, format: usize, rest: Rest) -> Flow<u128> {
        let mut cursor = self.cursor_after(format, rest)?;
        let format = self.string(format)?;
        let mut format = &format[..];
        let start = reader.bytes_read;
        let mut stored = 0;
        while let Some(&byte) = format.split_off_first() {
            if is_space(&byte) {
                self.skip_blanks(reader)?;
                continue;
            }
            let conversion = (byte == b'%').then(|| Conversion::take_from(&mut format));
            if let Some(count) = conversion.as_ref().filter(|it| it.letter == b'n') {
                let shape = Shape::Int(self.integer_width(count.length));
                self.deliver(
                    count,
                    &mut cursor,
                    Scanned::Number(shape, (reader.bytes_read - start) as u128),
                )?;
                continue;
            }
            if conversion.as_ref().is_some_and(|it| !b"c[".contains(&it.letter)) {
                self.skip_blanks(reader)?;
            }
            if self.peek(reader)?.is_none() {
                return Ok(if stored == 0 { END_OF_FILE } else { stored });
            }
            match conversion.filter(|it| it.letter != b'%') {
                None if self.take_if(reader, |next| next == byte)?.is_some() => {}
                Some(conversion) if let Some(scanned) = self.convert_input(reader, &conversion)? => {
                    self.deliver(&conversion, &mut cursor, scanned)?;
                    stored += u128::from(conversion.stores);
                }
                _ => break,
            }
        }
        Ok(stored)
    }

    fn skip_blanks(&mut self, reader: &mut Reader) -> Flow<()> {
        while self.take_if(reader, |byte| is_space(&byte))?.is_some() {}
        Ok(())
    }

    /// Gives `None` if the text does not fit the conversion.
    fn convert_input(&mut self, reader: &mut Reader, conversion: &Conversion) -> Flow<Option<Scanned>> {
        let Conversion { letter, length, width, .. } = *conversion;
        if b"cs[".contains(&letter) {
            let most = width.unwrap_or(if letter == b'c' { 1 } else { usize::MAX });
            let mut text = Vec::new();
            while text.len() < most && length.is_empty() {
                let Some(byte) = self.take_if(reader, |byte| conversion.accepts(byte))? else { break };
                text.push(byte);
            }
            return if length.is_empty() {
                Ok((!text.is_empty()).then_some(Scanned::Text(text)))
            } else {
                Err(unknown())
            };
        }
        let numeral = NumeralReader::new(self, reader, width);
        let (shape, bits, used) = match (letter.to_ascii_lowercase(), length) {
            (b'd' | b'i' | b'u' | b'o' | b'x', _) => {
                let (bits, used) = conversion.integer_in(&numeral.integer(conversion.radix())?);
                (Shape::Int(self.integer_width(length)), bits, used)
            }
            (b'a' | b'e' | b'f' | b'g', b"" | b"l") => {
                let precision = if length.is_empty() { Precision::Single } else { Precision::Double };
                let real = read_real(&numeral.real()?, precision);
                (Shape::Float(precision.width()), real.bits, real.length)
            }
            _ => return Err(unknown()),
        };
        Ok((used > 0).then_some(Scanned::Number(shape, bits)))
    }

    fn deliver(&mut self, conversion: &Conversion, cursor: &mut Cursor, scanned: Scanned) -> Flow<()> {
        if !conversion.stores {
            return Ok(());
        }
        let address = self.next(cursor, &self.pointer())? as u64;
        match scanned {
            Scanned::Number(shape, bits) => self.store(address, &Shape::Int(shape.width()), bits),
            Scanned::Text(mut text) => {
                text.extend((conversion.letter != b'c').then_some(0));
                self.machine.memory.store_bytes(address, &text)
            }
        }
    }
}

fn unknown() -> Box<crate::interp::end::End> {
    unsupported("reads by a conversion that is not supported")
}

impl<'a> Conversion<'a> {
    /// Parses what follows a `%`.
    fn take_from(format: &mut &'a [u8]) -> Self {
        let stores = take_any(format, b"*").is_empty();
        let width =
            str::from_utf8(take_any(format, b"0123456789")).ok().and_then(|digits| digits.parse().ok());
        let length = take_any(format, b"hlqjztL");
        let letter = format.split_off_first().copied().unwrap_or(b' ');
        let mut set: &[u8] = &[];
        if letter == b'[' {
            // A bracket that comes first is a member of the set.
            let first = 1 + usize::from(format.starts_with(b"^"));
            let end = format
                .iter()
                .skip(first)
                .position(|&byte| byte == b']')
                .map_or(format.len(), |at| first + at);
            set = &format[..end];
            *format = format.get(end + 1..).unwrap_or_default();
        }
        Self { stores, width: width.filter(|&width| width > 0), length, letter, set }
    }

    fn accepts(&self, byte: u8) -> bool {
        match (self.letter, self.set) {
            (b'c', _) => true,
            (b's', _) => !is_space(&byte),
            (_, [b'^', set @ ..]) => !is_in_set(byte, set),
            (_, set) => is_in_set(byte, set),
        }
    }

    /// Gives zero where the number's prefix decides.
    fn radix(&self) -> u32 {
        match self.letter {
            b'i' => 0,
            b'o' => 8,
            b'x' | b'X' => 16,
            _ => 10,
        }
    }

    /// Gives the bits of the integer that `numeral` starts with, and its length. As in glibc, it is read as a `long`.
    fn integer_in(&self, numeral: &[u8]) -> (u128, usize) {
        let (number, length) = read_integer(numeral, self.radix(), false);
        let number = match self.letter {
            b'd' | b'i' => number.clamp(i64::MIN.into(), i64::MAX.into()),
            _ if number.unsigned_abs() > u64::MAX.into() => u64::MAX.into(),
            _ => number,
        };
        (number as u128, length)
    }
}

fn is_in_set(byte: u8, mut set: &[u8]) -> bool {
    loop {
        set = match *set {
            [] => return false,
            [low, b'-', high, ..] if (low..=high).contains(&byte) => return true,
            [low, b'-', high, ref rest @ ..] if low <= high => rest,
            [member, ..] if member == byte => return true,
            [_, ref rest @ ..] => rest,
        };
    }
}
