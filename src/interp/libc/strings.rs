//! Models the functions of `<string.h>` that work on strings.

use super::{BuiltinCall, Row};
use crate::interp::cells::Cell;
use crate::interp::end::Flow;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "strlen" => ("i:p", |it| Ok(it.string(0)?.len() as u128)),
        "strnlen" => ("i:pi", |it| Ok(it.string_at(it.number(0)?, it.number(1)?)?.len() as u128)),
        "wcslen" => ("i:p", |it| Ok(it.wide_string(0)?.len() as u128)),

        "strcmp" | "strcoll" => ("i:pp", |it| it.compare(u64::MAX, Some(|byte| *byte))),
        "strncmp" => ("i:ppi", |it| it.compare(it.number(2)?, Some(|byte| *byte))),
        "strcasecmp" | "_stricmp" => ("i:pp", |it| it.compare(u64::MAX, Some(u8::to_ascii_lowercase))),
        "strncasecmp" | "_strnicmp" => {
            ("i:ppi", |it| it.compare(it.number(2)?, Some(u8::to_ascii_lowercase)))
        }

        "strcpy" => ("p:pp", |it| it.copy_string(0, u64::MAX).and(it.found(Some(0)))),
        "stpcpy" => ("p:pp", |it| it.copy_string(0, u64::MAX).and_then(|end| it.found(Some(end)))),
        "strcat" => ("p:pp", |it| it.concatenate(u64::MAX)),
        "strncat" => ("p:ppi", |it| it.concatenate(it.number(2)?)),
        "strncpy" => ("p:ppi", |it| it.copy_padded().and(it.found(Some(0)))),
        "stpncpy" => ("p:ppi", |it| it.copy_padded().and_then(|end| it.found(Some(end)))),
        "strlcpy" | "strxfrm" => ("i:ppi", |it| it.copy_what_fits(0)),
        "strlcat" => ("i:ppi", |it| {
            let end = it.string_at(it.number(0)?, it.number(2)?)?.len();
            it.copy_what_fits(end)
        }),

        "strchr" => ("p:pi", |it| {
            let wanted = it.number(1)? as u8;
            let bytes = it.bytes_until(it.number(0)?, u64::MAX, |byte| byte == wanted || byte == 0)?;
            it.found(bytes.iter().position(|&byte| byte == wanted))
        }),
        "strrchr" => ("p:pi", |it| {
            let wanted = it.number(1)? as u8;
            let bytes = it.bytes_until(it.number(0)?, u64::MAX, |byte| byte == 0)?;
            it.found(bytes.iter().rposition(|&byte| byte == wanted))
        }),
        "strstr" => ("p:pp", |it| {
            let wanted = it.string(1)?;
            let index = it.search(&wanted, |it, limit| it.string_at(it.number(0)?, limit))?;
            it.found(index)
        }),
        "strspn" => ("i:pp", |it| Ok(it.span(it.number(0)?, true)?.length.into())),
        "strcspn" => ("i:pp", |it| Ok(it.span(it.number(0)?, false)?.length.into())),
        "strpbrk" => ("p:pp", |it| {
            let span = it.span(it.number(0)?, false)?;
            it.found((!span.ends_string).then_some(span.length as usize))
        }),
        "strtok" => ("p:pp", |it| {
            let start = Some(it.number(0)?).filter(|&start| start != 0);
            let (token, rest) = it.split_token(start.unwrap_or(it.machine.library.rest_of_tokens))?;
            it.machine.library.rest_of_tokens = rest;
            Ok(token.into())
        }),
        "strtok_r" | "__strtok_r" => ("p:ppp", |it| {
            let saved = it.number(2)?;
            let start = if it.number(0)? == 0 { it.load(saved, &it.pointer())? } else { it.number(0)? };
            let (token, rest) = it.split_token(start)?;
            it.store(saved, &it.pointer(), rest).and(Ok(token.into()))
        }),
        _ => return None,
    })
}

/// The bytes at the start of a string that are all in a set, or all outside it.
struct Span {
    length: u64,
    ends_string: bool,
}

impl BuiltinCall<'_, '_> {
    /// Writes the second argument at `offset` of the first, and gives the offset of its end.
    fn copy_string(&mut self, offset: usize, limit: u64) -> Flow<usize> {
        let text = self.string_at(self.number(1)?, limit)?;
        self.write_string(offset, &text)?;
        Ok(offset + text.len())
    }

    fn concatenate(&mut self, limit: u64) -> Flow<u128> {
        let end = self.string(0)?.len();
        self.copy_string(end, limit)?;
        self.found(Some(0))
    }

    /// Copies as `strncpy` does, and returns the number of bytes that come before the padding.
    fn copy_padded(&mut self) -> Flow<usize> {
        let size = self.number(2)?;
        let text = self.string_at(self.number(1)?, size)?;
        for (index, cell) in self.destination(0, size)?.iter_mut().enumerate() {
            *cell = Cell::byte(text.get(index).copied().unwrap_or(0));
        }
        Ok(text.len())
    }

    /// Copies as `strlcpy` does, but to `offset`. Returns the length that the whole would have.
    fn copy_what_fits(&mut self, offset: usize) -> Flow<u128> {
        let text = self.string(1)?;
        let size = self.number(2)?;
        self.require_room(size)?;
        if let Some(room) = size.checked_sub(offset as u64 + 1) {
            self.write_string(offset, &text[..room.min(text.len() as u64) as usize])?;
        }
        Ok((offset + text.len()) as u128)
    }

    /// Returns where `wanted` first occurs in a text, of which `read` gives at most so many bytes. It reads
    /// twice as far each time, so that a loop over the matches in a long text stays linear.
    pub(super) fn search(
        &mut self,
        wanted: &[u8],
        read: impl Fn(&mut Self, u64) -> Flow<Vec<u8>>,
    ) -> Flow<Option<usize>> {
        let mut limit = 32;
        loop {
            let text = read(self, limit)?;
            self.machine.spend_fuel(text.len() as u64 * (16 + wanted.len() as u64) / 256)?;
            let index = (0..=text.len()).find(|&start| text[start..].starts_with(wanted));
            if index.is_some() || (text.len() as u64) < limit {
                return Ok(index);
            }
            limit *= 2;
        }
    }

    /// Measures the bytes from `start` on that are all in the set, or all outside it. The set is the second
    /// argument.
    fn span(&mut self, start: u64, is_in_set: bool) -> Flow<Span> {
        let mut set = [false; 256];
        for byte in self.string(1)? {
            set[usize::from(byte)] = true;
        }
        let is_last = |byte| byte == 0 || set[usize::from(byte)] != is_in_set;
        let bytes = self.bytes_until(start, u64::MAX, is_last)?;
        Ok(Span { length: bytes.len() as u64 - 1, ends_string: bytes.last() == Some(&0) })
    }

    /// Ends the first token from `start` on. Gives its address or null, and the address of what follows.
    fn split_token(&mut self, start: u64) -> Flow<(u64, u64)> {
        let token = start + self.span(start, true)?.length;
        let span = self.span(token, false)?;
        let end = token + span.length;
        if span.ends_string {
            return Ok((if span.length == 0 { 0 } else { token }, end));
        }
        self.machine.memory.store_bytes(end, &[0])?;
        Ok((token, end + 1))
    }
}
