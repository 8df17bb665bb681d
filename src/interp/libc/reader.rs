//! Reads standard input, or a string, a byte at a time.

use std::collections::VecDeque;

use super::BuiltinCall;
use crate::interp::end::Flow;

/// C's `EOF`, which is cut to the width of the result.
pub const END_OF_FILE: u128 = u128::MAX;

/// A text that is read byte by byte.
#[derive(Default)]
pub struct Reader {
    /// These bytes have arrived, and have not been read yet.
    pub(super) waiting: VecDeque<u8>,
    /// The text is a string in memory, so no more will arrive.
    is_string: bool,
    has_started: bool,
    /// A read has wanted a byte after the last.
    pub(super) has_hit_end: bool,
    pub bytes_read: usize,
}

impl BuiltinCall<'_, '_> {
    /// Gives the next byte without reading it. It waits for no more input than that takes.
    pub(super) fn peek(&mut self, reader: &mut Reader) -> Flow<Option<u8>> {
        self.machine.spend_fuel(1)?;
        if reader.waiting.is_empty() && !reader.is_string && !reader.has_hit_end {
            let bytes = self.machine.more_input(!reader.has_started);
            reader.has_started = true;
            reader.has_hit_end = bytes.is_empty();
            reader.waiting.extend(bytes);
        }
        Ok(reader.waiting.front().copied())
    }

    /// Reads the next byte, if there is one and `is_wanted` accepts it.
    pub(super) fn take_if(
        &mut self,
        reader: &mut Reader,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Flow<Option<u8>> {
        let byte = self.peek(reader)?.filter(|&byte| is_wanted(byte));
        if byte.is_some() {
            reader.waiting.pop_front();
            reader.bytes_read += 1;
        }
        Ok(byte)
    }
}

impl Reader {
    pub fn of_string(bytes: Vec<u8>) -> Self {
        Self { waiting: bytes.into(), is_string: true, ..Self::default() }
    }
}
