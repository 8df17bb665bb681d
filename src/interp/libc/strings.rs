//! `<string.h>`, and reading numbers from strings.

use super::process::is_space;
use super::{Body, Invocation};
use crate::interp::cells::Cell;
use crate::interp::outcome::{Flow, undefined};
use crate::interp::shape::Shape;
use crate::ir::{Datum, Precision, truncate};

pub fn named(name: &str) -> Option<(&'static str, Body)> {
    Some(match name {
        "memcpy" | "__memcpy_chk" => ("p:ppi", |it| it.copy(false)),
        "memmove" | "__memmove_chk" => ("p:ppi", |it| it.copy(true)),
        "memset" | "__memset_chk" => ("p:pii", |it| it.fill()),
        "memcmp" | "bcmp" => ("i:ppi", |it| it.compare(it.number(2)?, None)),
        "memchr" => ("p:pii", |it| {
            let wanted = it.number(1)? as u8;
            let bytes = it.bytes_until(it.number(0)?, it.number(2)?, wanted)?;
            it.found(bytes.iter().position(|&byte| byte == wanted))
        }),
        "strlen" => ("i:p", |it| Ok(it.string(0)?.len() as u128)),
        "strnlen" => ("i:pi", |it| Ok(it.string_at(it.number(0)?, it.number(1)?)?.len() as u128)),
        "strcmp" | "strcoll" => ("i:pp", |it| it.compare(u64::MAX, Some(|byte| *byte))),
        "strncmp" => ("i:ppi", |it| it.compare(it.number(2)?, Some(|byte| *byte))),
        "strcasecmp" => ("i:pp", |it| it.compare(u64::MAX, Some(u8::to_ascii_lowercase))),
        "strncasecmp" => ("i:ppi", |it| it.compare(it.number(2)?, Some(u8::to_ascii_lowercase))),
        "strcpy" | "__strcpy_chk" => ("p:pp", |it| it.append(0, u64::MAX).and(it.found(Some(0)))),
        "stpcpy" => ("p:pp", |it| it.append(0, u64::MAX).and_then(|end| it.found(Some(end)))),
        "strcat" | "__strcat_chk" => ("p:pp", |it| it.concatenate(u64::MAX)),
        "strncat" => ("p:ppi", |it| it.concatenate(it.number(2)?)),
        "strncpy" => ("p:ppi", |it| {
            let (to, size) = (it.number(0)?, it.number(2)?);
            let text = it.string_at(it.number(1)?, size)?;
            it.machine.burn_bytes(size)?;
            it.machine.memory.cells_mut(to, size)?.fill(Cell::byte(0));
            it.machine.memory.store_bytes(to, &text).and(Ok(to.into()))
        }),
        "strchr" => ("p:pi", |it| {
            let (text, wanted) = (it.bytes_until(it.number(0)?, u64::MAX, 0)?, it.number(1)? as u8);
            it.found(text.iter().position(|&byte| byte == wanted))
        }),
        "strrchr" => ("p:pi", |it| {
            let (text, wanted) = (it.bytes_until(it.number(0)?, u64::MAX, 0)?, it.number(1)? as u8);
            it.found(text.iter().rposition(|&byte| byte == wanted))
        }),
        "strstr" => ("p:pp", |it| {
            let (text, wanted) = (it.string(0)?, it.string(1)?);
            it.machine.burn(text.len() as u64 * wanted.len() as u64 / 256)?;
            it.found((0..=text.len()).find(|&start| text[start..].starts_with(&wanted)))
        }),
        "strspn" => ("i:pp", |it| Ok(span(&it.string(0)?, &it.string(1)?, true) as u128)),
        "strcspn" => ("i:pp", |it| Ok(span(&it.string(0)?, &it.string(1)?, false) as u128)),
        "strpbrk" => ("p:pp", |it| {
            let (text, set) = (it.string(0)?, it.string(1)?);
            it.found(Some(span(&text, &set, false)).filter(|&index| index < text.len()))
        }),
        "strtok" => ("p:pp", |it| it.next_token()),
        "atoi" | "atol" | "atoll" => ("i:p", |it| Ok(read_integer(&it.string(0)?, 10).0 as u128)),
        "strtol" | "strtoll" | "__isoc23_strtol" | "__isoc23_strtoll" => ("i:ppi", |it| {
            let limit = 1 << (it.call.result.width().clamp(1, 64) - 1);
            Ok(it.read_number(read_integer)?.clamp(-limit, limit - 1) as u128)
        }),
        "strtoul" | "strtoull" | "__isoc23_strtoul" | "__isoc23_strtoull" => ("i:ppi", |it| {
            let (number, limit) =
                (it.read_number(read_integer)?, truncate(u128::MAX, it.call.result.width().max(1)));
            Ok(if number.unsigned_abs() > limit { limit } else { number as u128 })
        }),
        "atof" => ("d:p", |it| Ok(read_float(&it.string(0)?, 10).0)),
        "strtod" => ("d:pp", |it| it.read_number(read_float)),
        _ => return None,
    })
}

impl Invocation<'_, '_> {
    /// The address of a byte of the first argument, or null.
    fn found(&self, index: Option<usize>) -> Flow<u128> {
        index.map_or(Ok(0), |index| Ok(u128::from(self.number(0)?) + index as u128))
    }

    fn copy(&mut self, may_overlap: bool) -> Flow<u128> {
        let size = self.number(2)?;
        if size > 0 {
            let (to, from) = (self.number(0)?, self.number(1)?);
            self.machine.burn_bytes(size)?;
            self.machine.memory.copy(to, from, size)?;
            if !may_overlap && to != from && to.abs_diff(from) < size {
                return Err(undefined("copies between ranges that overlap"));
            }
        }
        Ok(self.values[0].bits().unwrap_or(0))
    }

    fn fill(&mut self) -> Flow<u128> {
        let size = self.number(2)?;
        if size > 0 {
            let mut byte = [Cell::UNDEF];
            self.machine.memory.order.write(&Shape::Int(8), &self.values[1], &mut byte);
            self.machine.burn_bytes(size)?;
            self.machine.memory.cells_mut(self.number(0)?, size)?.fill(byte[0]);
        }
        Ok(self.values[0].bits().unwrap_or(0))
    }

    /// Strings are compared through `as_text`, and end at a zero.
    fn compare(&mut self, limit: u64, as_text: Option<fn(&u8) -> u8>) -> Flow<u128> {
        for index in 0..limit {
            self.machine.burn(u64::from(index % 4 == 3))?;
            let byte_of =
                |argument| match self.machine.memory.cells(self.number(argument)?.wrapping_add(index), 1)? {
                    [cell] if cell.is_defined() => {
                        Ok(as_text.map_or(cell.bits, |convert| convert(&cell.bits)))
                    }
                    _ => Err(undefined("compares uninitialized memory")),
                };
            let (left, right) = (byte_of(0)?, byte_of(1)?);
            if left != right || left == 0 && as_text.is_some() {
                return Ok(u128::from(left).wrapping_sub(right.into()));
            }
        }
        Ok(0)
    }

    /// Writes the second argument at `offset` of the first, and gives the offset of its end.
    fn append(&mut self, offset: usize, limit: u64) -> Flow<usize> {
        let text = self.string_at(self.number(1)?, limit)?;
        self.store_string(self.number(0)? + offset as u64, &text)?;
        Ok(offset + text.len())
    }

    fn concatenate(&mut self, limit: u64) -> Flow<u128> {
        let end = self.string(0)?.len();
        self.append(end, limit)?;
        self.found(Some(0))
    }

    fn next_token(&mut self) -> Flow<u128> {
        let from =
            Some(self.number(0)?).filter(|&text| text != 0).unwrap_or(self.machine.library.rest_of_tokens);
        let (text, separators) = (self.string_at(from, u64::MAX)?, self.string(1)?);
        let start = span(&text, &separators, true);
        let end = start + span(&text[start..], &separators, false);
        if end < text.len() {
            self.store_string(from + end as u64, b"")?;
        }
        self.machine.library.rest_of_tokens = from + text.len().min(end + 1) as u64;
        Ok(if start == end { 0 } else { u128::from(from) + start as u128 })
    }

    /// As `strtol` does: the second argument, unless it is null, learns where the number ends.
    fn read_number<T>(&mut self, read: fn(&[u8], u32) -> (T, usize)) -> Flow<T> {
        let radix = if self.values.len() > 2 { self.number(2)? as u32 } else { 10 };
        let (number, len) = read(&self.string(0)?, radix);
        if let end @ 1.. = self.number(1)? {
            let (pointer, value) = (self.machine.memory.pointer.clone(), Datum::Bits(self.found(Some(len))?));
            self.machine.memory.store(end, &pointer, &value)?;
        }
        Ok(number)
    }
}

/// How many bytes at the start of `text` are in `set`, or are not.
fn span(text: &[u8], set: &[u8], are_in_set: bool) -> usize {
    let mut is_in_set = [false; 256];
    set.iter().for_each(|&byte| is_in_set[usize::from(byte)] = true);
    text.iter().take_while(|&&byte| is_in_set[usize::from(byte)] == are_in_set).count()
}

/// The number at the start of `text`, and its length. A radix of zero lets the prefix decide.
fn read_integer(text: &[u8], radix: u32) -> (i128, usize) {
    let blank = text.iter().take_while(|byte| is_space(byte)).count();
    let mut start = blank + usize::from(matches!(text.get(blank), Some(b'+' | b'-')));
    let radix = match (radix, &text[start..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            start += 2;
            16
        }
        (0, [b'0', ..]) => 8,
        (0, _) => 10,
        (2..=36, _) => radix,
        _ => return (0, 0),
    };
    let digits: Vec<u32> = text[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix)).collect();
    let size = digits
        .iter()
        .fold(0_i128, |sum, &digit| sum.saturating_mul(radix.into()).saturating_add(digit.into()));
    (
        if text.get(blank) == Some(&b'-') { -size } else { size },
        if digits.is_empty() { 0 } else { start + digits.len() },
    )
}

/// The longest decimal number at the start of `text`, as the bits of a `double`.
fn read_float(text: &[u8], _radix: u32) -> (u128, usize) {
    const LONGEST: usize = 400;
    let blank = text.iter().take_while(|byte| is_space(byte)).count();
    let parse =
        |end| Some((Precision::Double.write(str::from_utf8(&text[blank..end]).ok()?.parse().ok()?), end));
    (blank..=text.len().min(blank + LONGEST)).rev().find_map(parse).unwrap_or((0, 0))
}
