//! Takes the characters of one number for `scanf`. As in glibc, only one character is looked at ahead, so the start of
//! a longer number stays read even if its end never comes: the `e` of `1e`, or the `x` of `0x`.

use super::BuiltinCall;
use super::reader::Reader;
use crate::interp::end::Flow;

pub(super) struct NumeralReader<'a, 'b, 'c> {
    call: &'a mut BuiltinCall<'b, 'c>,
    reader: &'a mut Reader,
    /// The conversion may read at most this many characters.
    width: usize,
    text: Vec<u8>,
}

impl<'a, 'b, 'c> NumeralReader<'a, 'b, 'c> {
    pub fn new(call: &'a mut BuiltinCall<'b, 'c>, reader: &'a mut Reader, width: Option<usize>) -> Self {
        Self { call, reader, width: width.unwrap_or(usize::MAX), text: Vec::new() }
    }

    /// A radix of zero lets the prefix decide.
    pub fn integer(mut self, mut radix: u32) -> Flow<Vec<u8>> {
        self.take_one_of(b"+-")?;
        if matches!(radix, 0 | 16) && self.take_one_of(b"0")? {
            radix = if self.take_one_of(b"x")? { 16 } else { radix.max(8) };
        }
        self.take_digits(if radix == 0 { 10 } else { radix })?;
        Ok(self.text)
    }

    /// Gives no text for what breaks off before it is a number.
    pub fn real(mut self) -> Flow<Vec<u8>> {
        self.take_one_of(b"+-")?;
        let is_number = if self.take_one_of(b"i")? {
            self.take_word(b"nf")? && (!self.take_one_of(b"i")? || self.take_word(b"nity")?)
        } else if self.take_one_of(b"n")? {
            self.take_word(b"an")?
        } else {
            self.take_finite()?
        };
        Ok(if is_number { self.text } else { Vec::new() })
    }

    fn take_finite(&mut self) -> Flow<bool> {
        let starts_with_zero = self.take_one_of(b"0")?;
        let is_hexadecimal = starts_with_zero && self.take_one_of(b"x")?;
        let (radix, exponent_marker) = if is_hexadecimal { (16, b"p") } else { (10, b"e") };
        let mut has_digits = self.take_digits(radix)? || starts_with_zero && !is_hexadecimal;
        if self.take_one_of(b".")? {
            has_digits |= self.take_digits(radix)?;
        }
        if has_digits && self.take_one_of(exponent_marker)? {
            self.take_one_of(b"+-")?;
            self.take_digits(10)?;
        }
        Ok(has_digits)
    }

    /// Tells whether there were any.
    fn take_digits(&mut self, radix: u32) -> Flow<bool> {
        let length = self.text.len();
        while self.take_if(|byte| char::from(byte).is_digit(radix))? {}
        Ok(self.text.len() > length)
    }

    fn take_word(&mut self, word: &[u8]) -> Flow<bool> {
        for &letter in word {
            if !self.take_one_of(&[letter])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A small letter stands for its capital too.
    fn take_one_of(&mut self, choices: &[u8]) -> Flow<bool> {
        self.take_if(|byte| choices.contains(&byte.to_ascii_lowercase()))
    }

    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Flow<bool> {
        if self.text.len() == self.width {
            return Ok(false);
        }
        let byte = self.call.take_if(self.reader, is_wanted)?;
        self.text.extend(byte);
        Ok(byte.is_some())
    }
}
