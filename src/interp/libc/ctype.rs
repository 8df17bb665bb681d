//! Models `<ctype.h>` in the "C" locale. Each system's header turns the tests into look-ups in a table of its
//! own.

use super::builtin_call::store;
use super::{Body, BuiltinCall, Platform, Row};
use crate::interp::cells::Cell;
use crate::interp::end::Flow;
use crate::interp::memory::Memory;
use crate::interp::shape::Shape;

/// A class of characters, with its bit in the tables of glibc, macOS and Windows.
struct Class {
    name: &'static str,
    contains: fn(&u8) -> bool,
    bits: [u32; 3],
}

const fn class(name: &'static str, contains: fn(&u8) -> bool, bits: [u32; 3]) -> Class {
    Class { name, contains, bits }
}

const CLASSES: [Class; 12] = [
    class("isupper", u8::is_ascii_uppercase, [0x100, 0x8000, 0x1]),
    class("islower", u8::is_ascii_lowercase, [0x200, 0x1000, 0x2]),
    class("isalpha", u8::is_ascii_alphabetic, [0x400, 0x100, 0x100]),
    class("isdigit", u8::is_ascii_digit, [0x800, 0x400, 0x4]),
    class("isxdigit", u8::is_ascii_hexdigit, [0x1000, 0x10000, 0x80]),
    class("isspace", is_space, [0x2000, 0x4000, 0x8]),
    class("isprint", |byte| (b' '..=b'~').contains(byte), [0x4000, 0x40000, 0]),
    class("isgraph", u8::is_ascii_graphic, [0x8000, 0x800, 0]),
    class("isblank", |byte| matches!(byte, b' ' | b'\t'), [0x1, 0x20000, 0x40]),
    class("iscntrl", u8::is_ascii_control, [0x2, 0x200, 0x20]),
    class("ispunct", u8::is_ascii_punctuation, [0x4, 0x2000, 0x10]),
    class("isalnum", u8::is_ascii_alphanumeric, [0x8, 0, 0]),
];

const TESTS: [Body; 12] = [
    test::<0>, test::<1>, test::<2>, test::<3>, test::<4>, test::<5>, test::<6>, test::<7>, test::<8>,
    test::<9>, test::<10>, test::<11>,
];

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "isascii" | "__isascii" => ("i:i", |it| Ok((it.number(0)? < 128).into())),
        "toascii" | "__toascii" => ("i:i", |it| Ok((it.number(0)? % 128).into())),
        "toupper" | "__toupper" => ("i:i", |it| Ok(upper(it.signed(0)?))),
        "tolower" | "__tolower" => ("i:i", |it| Ok(lower(it.signed(0)?))),
        "__maskrune" => {
            ("i:ii", |it| Ok(classes(it.signed(0)?, Platform::Apple) & u128::from(it.number(1)?)))
        }
        "_isctype" => {
            ("i:ii", |it| Ok(classes(it.signed(0)?, Platform::Windows) & u128::from(it.number(1)?)))
        }
        "__pctype_func" => ("p:", |it| {
            it.static_object("classes", |it| it.table(16, |code| classes(code, Platform::Windows)))
        }),
        "__ctype_toupper_loc" => ("p:", |it| it.static_object("upper", |it| it.pointer_to_table(32, upper))),
        "__ctype_tolower_loc" => ("p:", |it| it.static_object("lower", |it| it.pointer_to_table(32, lower))),
        "__ctype_b_loc" => ("p:", |it| {
            // The masks in glibc's header have their bytes swapped on a big-endian target.
            let is_swapped = it.machine.memory.order.is_big_endian;
            let entry = |code| match classes(code, Platform::Gnu) {
                bits if is_swapped => (bits as u16).swap_bytes().into(),
                bits => bits,
            };
            it.static_object("pointer to classes", |it| it.pointer_to_table(16, entry))
        }),
        _ => ("i:i", TESTS[CLASSES.iter().position(|class| class.name == name)?]),
    })
}

/// glibc answers with the class's bit. LLVM turns `isdigit` into a comparison, which answers with 1.
fn test<const INDEX: usize>(it: &mut BuiltinCall) -> Flow<u128> {
    let class = &CLASSES[INDEX];
    let is_folded = it.is_compared() && class.name == "isdigit";
    let yes = if it.platform() == Platform::Gnu && !is_folded { class.bits[0] } else { 1 };
    Ok(if u8::try_from(it.signed(0)?).is_ok_and(|byte| (class.contains)(&byte)) { yes.into() } else { 0 })
}

pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn classes(code: i128, platform: Platform) -> u128 {
    let Ok(byte) = u8::try_from(code) else { return 0 };
    // Windows tests for a printable character with the bit of blanks, so its tab does not have that.
    let is_hidden = |class: &Class| platform == Platform::Windows && byte == b'\t' && class.name == "isblank";
    let members = CLASSES.iter().filter(|class| (class.contains)(&byte) && !is_hidden(class));
    members.fold(0, |bits, class| bits | u128::from(class.bits[platform as usize]))
}

fn upper(code: i128) -> u128 {
    convert(code, u8::to_ascii_uppercase)
}

fn lower(code: i128) -> u128 {
    convert(code, u8::to_ascii_lowercase)
}

/// glibc takes a negative `char` other than `EOF` for the `unsigned char` with its bits.
fn convert(code: i128, change: fn(&u8) -> u8) -> u128 {
    if matches!(code, -128..=-2 | 0..=255) { change(&(code as u8)).into() } else { code as u128 }
}

impl BuiltinCall<'_, '_> {
    /// Allocates a table, and returns the address of its entry 0. Its indices run from -128 to 255.
    fn table(&mut self, width: u32, entry: impl Fn(i128) -> u128) -> Flow<u64> {
        let shape = Shape::Int(width);
        let start = self.allocate(384 * shape.size(), Cell::UNDEF)? as u64;
        for (code, index) in (-128..256).zip(0..) {
            self.store(start + index * shape.size(), &shape, entry(code))?;
        }
        Ok(start + 128 * shape.size())
    }

    fn pointer_to_table(&mut self, width: u32, entry: impl Fn(i128) -> u128) -> Flow<u64> {
        let table = self.table(width, entry)?;
        let holder = self.allocate(self.pointer().size(), Cell::UNDEF)? as u64;
        self.store(holder, &self.pointer(), table).and(Ok(holder))
    }
}

/// The size of `_DefaultRuneLocale` on macOS.
pub const RUNE_LOCALE_SIZE: u64 = 3208;

/// Fills in `_DefaultRuneLocale`. Its three tables follow two names of 40 bytes together, two pointers and an
/// `int`.
pub fn fill_rune_locale(memory: &mut Memory, base: u64) -> Flow<()> {
    let mut address = base + 40 + 2 * memory.pointer.size() + 4;
    for entry in [|code| classes(code, Platform::Apple), lower, upper] {
        for code in 0..256 {
            store(memory, address, &Shape::Int(32), entry(code))?;
            address += 4;
        }
    }
    Ok(())
}
