//! Describes where libstdc++ keeps the fields of a stream.

use crate::interp::end::Flow;
use crate::interp::libc::builtin_call::store;
use crate::interp::memory::Memory;
use crate::interp::shape::Shape;

bitflags::bitflags! {
    /// The flags of `std::ios_base::fmtflags`.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct FormatFlags: u32 {
        const BOOLALPHA = 1;
        const DEC = 1 << 1;
        const FIXED = 1 << 2;
        const HEX = 1 << 3;
        const INTERNAL = 1 << 4;
        const LEFT = 1 << 5;
        const OCT = 1 << 6;
        const RIGHT = 1 << 7;
        const SCIENTIFIC = 1 << 8;
        const SHOWBASE = 1 << 9;
        const SHOWPOINT = 1 << 10;
        const SHOWPOS = 1 << 11;
        const SKIPWS = 1 << 12;
        const UPPERCASE = 1 << 14;
    }
}

/// Offsets from the start of a stream. The object that holds it goes on with the two other things that
/// inlined code reads: the start of its vtable, and its `std::ctype<char>`.
#[derive(Clone, Copy)]
pub struct StreamLayout {
    /// The size of a pointer.
    word: u64,
    /// The offset of the virtual base `std::basic_ios`, which starts with a `std::ios_base`.
    pub ios: u64,
}

impl StreamLayout {
    pub fn of_output(memory: &Memory) -> Self {
        Self { word: memory.pointer.size(), ios: memory.pointer.size() }
    }

    /// An input stream also counts the characters that it has read.
    pub fn of_input(memory: &Memory) -> Self {
        Self { word: memory.pointer.size(), ios: 2 * memory.pointer.size() }
    }

    pub fn precision(self) -> u64 {
        self.ios + self.word
    }

    pub fn width(self) -> u64 {
        self.ios + 2 * self.word
    }

    pub fn flags(self) -> u64 {
        self.ios + 3 * self.word
    }

    pub fn state(self) -> u64 {
        self.flags() + 8
    }

    /// Returns the offset of the padding character. It follows the callbacks, nine pairs of words for users,
    /// their count, a pointer to them, the locale and the tied stream. The next byte says whether it has been
    /// set.
    pub fn fill(self) -> u64 {
        (self.state() + 4).next_multiple_of(self.word) + 23 * self.word
    }

    fn facet_pointer(self) -> u64 {
        self.fill() + 2 * self.word
    }

    /// Two more facets end the stream. A vtable has the offset of the virtual base three words before its
    /// first function.
    fn base_offset(self) -> u64 {
        self.facet_pointer() + 3 * self.word
    }

    fn facet(self) -> u64 {
        self.base_offset() + 3 * self.word
    }

    /// Returns the offset of a byte that says that the table of `widen` is filled in, and then that table.
    fn widening(self) -> u64 {
        self.facet() + 7 * self.word
    }

    /// The facet ends with a second table and its byte.
    pub fn size(self) -> u64 {
        (self.widening() + 2 * 257).next_multiple_of(self.word)
    }

    pub fn initialize(self, memory: &mut Memory, base: u64) -> Flow<()> {
        let pointer = memory.pointer.clone();
        let size = Shape::Int(pointer.width());
        store(memory, base, &pointer, base + self.base_offset() + 3 * self.word)?;
        store(memory, base + self.base_offset(), &size, self.ios)?;
        store(memory, base + self.precision(), &size, 6_u32)?;
        store(memory, base + self.flags(), &Shape::Int(32), (FormatFlags::DEC | FormatFlags::SKIPWS).bits())?;
        store(memory, base + self.facet_pointer(), &pointer, base + self.facet())?;
        memory.store_bytes(base + self.fill(), &[b' ', 1])?;
        let widening: Vec<u8> = [1].into_iter().chain(0..=u8::MAX).collect();
        memory.store_bytes(base + self.widening(), &widening)
    }
}
