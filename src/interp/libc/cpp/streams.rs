//! Models output to `std::cout`, `std::cerr` and `std::clog`.

use crate::interp::end::{Flow, unsupported};
use crate::interp::libc::notation::{Alignment, Notation, Numeral, pad};
use crate::interp::libc::stream_layout::{FormatFlags, StreamLayout};
use crate::interp::libc::{BuiltinCall, LibraryVariable, Row};
use crate::interp::memory::{Memory, Origin};
use crate::interp::outcome::Stream;
use crate::interp::shape::Shape;
use crate::ir::Datum;

/// This is `std::ios_base::badbit`.
const BAD: u64 = 1;
/// The mangled names of `std::endl`, `std::ends` and `std::flush` end in this.
const MANIPULATOR: &str = "IcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_";

pub fn named(name: &str) -> Option<Row> {
    let after = |prefix: &str| name.strip_prefix(prefix);
    let inserted = after("_ZNSolsE").or(after("_ZNSo9_M_insertI").and_then(|it| it.strip_suffix("EERSoT_")));
    let row = inserted
        .and_then(member_inserter)
        .or(after("_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_").and_then(character_inserter))
        .or(after("_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_").and_then(setter))
        .or(after("_ZNSt9basic_iosIcSt11char_traitsIcEE").and_then(ios_member))
        .or(after("_ZNKSt9basic_iosIcSt11char_traitsIcEE").and_then(ios_member))
        .or(name.strip_suffix(MANIPULATOR).and_then(manipulator))
        .or(other(name));
    // Treating such a call as an event would silently give the wrong output, so it is refused.
    let is_about_streams = ["_ZNSo", "_ZNKSo", "_ZNSt9basic_ios", "_ZNKSt9basic_ios", "_ZNSt8ios_base"]
        .iter()
        .any(|class| name.starts_with(class))
        || name.starts_with("_ZSt") && name.contains("basic_ostream");
    let refusal: Row = ("_:o", |_| Err(unsupported("uses a part of <iostream> that is not supported")));
    row.or(is_about_streams.then_some(refusal))
}

/// Finds the member `operator<<` by the mangled type of its operand.
fn member_inserter(operand: &str) -> Option<Row> {
    Some(match operand {
        "s" | "i" | "l" | "x" => ("p:oi", |it| it.insert_integer(it.signed(1)?, b'd')),
        "t" | "j" | "m" | "y" => ("p:oi", |it| it.insert_integer(it.signed(1)?, b'u')),
        "f" | "d" => ("p:of", |it| it.insert_real()),
        "b" => ("p:oi", |it| match it.number(1)? {
            bit if !it.flags()?.contains(FormatFlags::BOOLALPHA) => it.insert_integer(bit.into(), b'd'),
            0 => it.insert(b"", b"false"),
            _ => it.insert(b"", b"true"),
        }),
        "PKv" => ("p:op", |it| {
            let address = it.number(1)?;
            it.machine.expose(&Datum::Bits(address.into()));
            it.insert(if address == 0 { b"" } else { b"0x" }, format!("{address:x}").as_bytes())
        }),
        "Dn" => ("p:o", |it| it.insert(b"", b"nullptr")),
        "PFRSoS_E" => ("p:op", |it| it.manipulate(it.number(0)?)),
        "PFRSt8ios_baseS0_E" => ("p:op", |it| it.manipulate(it.field(|layout| layout.ios)?)),
        _ => return None,
    })
}

fn character_inserter(operand: &str) -> Option<Row> {
    Some(match operand {
        "c" | "a" | "h" => ("p:oi", |it| it.insert(b"", &[it.number(1)? as u8])),
        "PKc" | "PKa" | "PKh" => ("p:op", |it| match it.number(1)? {
            0 => it.set_state(it.state()? | BAD).and(it.found(Some(0))),
            _ => it.string(1).and_then(|text| it.insert(b"", &text)),
        }),
        _ => return None,
    })
}

/// Finds a manipulator of `<iomanip>`. Each operand is a struct of one number, which is passed as that
/// number.
fn setter(operand: &str) -> Option<Row> {
    Some(match operand {
        "St5_Setw" => ("p:oi", |it| it.set_size(StreamLayout::width, it.number(1)? as i32)),
        "St13_Setprecision" => ("p:oi", |it| it.set_size(StreamLayout::precision, it.number(1)? as i32)),
        "St8_SetfillIS3_E" => ("p:oi", |it| it.set_fill().and(it.found(Some(0)))),
        _ => return None,
    })
}

fn ios_member(member: &str) -> Option<Row> {
    Some(match member {
        "5widenEc" => ("i:oi", |it| Ok(it.number(1)?.into())),
        "4fillEv" => ("i:o", |it| Ok(it.fill_character()?.into())),
        "4fillEc" => ("i:oi", |it| it.set_fill()),
        "7rdstateEv" => ("i:o", |it| Ok(it.state()?.into())),
        "4goodEv" => ("i:o", |it| Ok((it.state()? == 0).into())),
        "5clearESt12_Ios_Iostate" => ("v:oi", |it| it.set_state(it.number(1)?).and(Ok(0))),
        "8setstateESt12_Ios_Iostate" => ("v:oi", |it| it.set_state(it.state()? | it.number(1)?).and(Ok(0))),
        // Nothing is buffered, so it makes no difference which stream flushes which.
        "3tieEPSo" => ("p:pp", |_| Ok(0)),
        _ => return None,
    })
}

fn manipulator(name: &str) -> Option<Row> {
    Some(match name {
        "_ZSt4endl" => ("p:o", |it| it.put(b"\n")),
        "_ZSt4ends" => ("p:o", |it| it.put(b"\0")),
        "_ZSt5flush" => ("p:o", |it| it.put(b"")),
        _ => return None,
    })
}

fn other(name: &str) -> Option<Row> {
    // The last letter of these two is the type of a size, which differs between targets.
    let stem = name.strip_suffix(['i', 'l', 'x']).unwrap_or(name);
    Some(match stem {
        "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_" => {
            ("p:opi", |it| it.insert(b"", &it.printable(it.number(1)?, it.number(2)?)?))
        }
        "_ZNSo5writeEPKc" => ("p:opi", |it| it.put(&it.printable(it.number(1)?, it.number(2)?)?)),
        "_ZNSo3putEc" => ("p:oi", |it| it.put(&[it.number(1)? as u8])),
        "_ZNSo5flushEv" => ("p:o", |it| it.put(b"")),
        "_ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE" => {
            ("p:os", |it| {
                let string = it.string_object(1)?;
                it.insert(b"", &it.printable(string.data, string.length)?)
            })
        }
        "_ZNSt8ios_base15sync_with_stdioEb" => ("i:i", |_| Ok(1)),
        _ => return None,
    })
}

/// Returns the standard output stream that `address` points into, and the address of its start.
pub fn stream_at(memory: &Memory, address: u64) -> Option<(Stream, u64)> {
    let LibraryVariable::OutputStream(stream) = LibraryVariable::at(memory, address)? else { return None };
    Some((stream, memory.object(address)?.base))
}

/// The stream is the first argument of each of these. Those that write give it back.
impl BuiltinCall<'_, '_> {
    fn output_stream(&self) -> Flow<(Stream, u64)> {
        let stream = stream_at(&self.machine.memory, self.number(0)?);
        stream.ok_or_else(|| {
            unsupported("writes to a stream other than the standard ones, which is not supported")
        })
    }

    fn field(&self, offset: fn(StreamLayout) -> u64) -> Flow<u64> {
        Ok(self.output_stream()?.1 + offset(StreamLayout::of_output(&self.machine.memory)))
    }

    fn flags(&self) -> Flow<FormatFlags> {
        Ok(
            FormatFlags::from_bits_retain(
                self.load(self.field(StreamLayout::flags)?, &Shape::Int(32))? as u32
            ),
        )
    }

    fn state(&self) -> Flow<u64> {
        self.load(self.field(StreamLayout::state)?, &Shape::Int(32))
    }

    fn set_state(&mut self, state: u64) -> Flow<()> {
        self.store(self.field(StreamLayout::state)?, &Shape::Int(32), state)
    }

    fn fill_character(&self) -> Flow<u8> {
        Ok(self.load(self.field(StreamLayout::fill)?, &Shape::Int(8))? as u8)
    }

    /// Sets the padding character, and returns the old one.
    fn set_fill(&mut self) -> Flow<u128> {
        let old = self.fill_character()?;
        self.store(self.field(StreamLayout::fill)?, &Shape::Int(8), self.number(1)?).and(Ok(old.into()))
    }

    /// Returns the width or the precision, unless it is negative.
    fn size(&self, offset: fn(StreamLayout) -> u64) -> Flow<Option<usize>> {
        let width = self.pointer().width();
        let size = self.load(self.field(offset)?, &Shape::Int(width))?;
        if size >> (width - 1) == 1 {
            return Ok(None);
        }
        self.machine.reserve_output(size).and(Ok(Some(size as usize)))
    }

    fn set_size(&mut self, offset: fn(StreamLayout) -> u64, size: i32) -> Flow<u128> {
        self.store(self.field(offset)?, &Shape::Int(self.pointer().width()), size as u128)?;
        self.found(Some(0))
    }

    /// Writes `bytes` without padding. A stream that has failed writes nothing.
    fn put(&mut self, bytes: &[u8]) -> Flow<u128> {
        if self.state()? == 0 {
            self.machine.print(self.output_stream()?.0, bytes)?;
        }
        self.found(Some(0))
    }

    /// Writes one item, padded to the stream's width, and then resets the width.
    fn insert(&mut self, prefix: &[u8], body: &[u8]) -> Flow<u128> {
        if self.state()? != 0 {
            return self.found(Some(0));
        }
        let alignment = match self.flags()? & (FormatFlags::LEFT | FormatFlags::RIGHT | FormatFlags::INTERNAL)
        {
            FormatFlags::LEFT => Alignment::Left,
            FormatFlags::INTERNAL => Alignment::Internal,
            _ => Alignment::Right,
        };
        let width = self.size(StreamLayout::width)?.unwrap_or(0);
        self.put(&pad(prefix, body, width, self.fill_character()?, alignment))?;
        self.set_size(StreamLayout::width, 0)
    }

    /// Returns the notation that the stream's flags ask for. `letter` is that of `printf`, and `alternative`
    /// is the flag that stands for its `#`.
    fn notation(&self, letter: u8, alternative: FormatFlags, precision: Option<usize>) -> Flow<Notation> {
        let flags = self.flags()?;
        let is_upper = flags.contains(FormatFlags::UPPERCASE) && b"xega".contains(&letter);
        Ok(Notation {
            letter: if is_upper { letter.to_ascii_uppercase() } else { letter },
            plus: if flags.contains(FormatFlags::SHOWPOS) { "+" } else { "" },
            is_alternative: flags.contains(alternative),
            precision,
        })
    }

    /// `decimal` is the letter of `printf` for a decimal number of the operand's type.
    fn insert_integer(&mut self, signed: i128, decimal: u8) -> Flow<u128> {
        let letter = match self.flags()? & (FormatFlags::DEC | FormatFlags::HEX | FormatFlags::OCT) {
            FormatFlags::HEX => b'x',
            FormatFlags::OCT => b'o',
            _ => decimal,
        };
        let notation = self.notation(letter, FormatFlags::SHOWBASE, None)?;
        let Numeral { prefix, digits } = notation.integer(signed, self.number(1)?.into());
        self.insert(prefix.as_bytes(), digits.as_bytes())
    }

    fn insert_real(&mut self) -> Flow<u128> {
        let flags = self.flags()?;
        let precision = self.size(StreamLayout::precision)?;
        let (letter, precision) =
            match (flags.contains(FormatFlags::FIXED), flags.contains(FormatFlags::SCIENTIFIC)) {
                (false, false) => (b'g', precision),
                (true, false) => (b'f', precision),
                (false, true) => (b'e', precision),
                (true, true) => (b'a', None),
            };
        let Numeral { prefix, digits } =
            self.notation(letter, FormatFlags::SHOWPOINT, precision)?.real(self.real(1)?);
        // If there is a sign, the padding follows that and not the `0x`.
        let (sign, radix) = prefix.split_at(if prefix.starts_with(['+', '-']) { 1 } else { prefix.len() });
        self.insert(sign.as_bytes(), format!("{radix}{digits}").as_bytes())
    }

    /// Applies the function that is the second argument to `operand`, which is the stream or its base.
    fn manipulate(&mut self, operand: u64) -> Flow<u128> {
        let function = self.number(1)?;
        if let Some((Origin::Function(name, index), 0)) = self.machine.memory.target(function)
            && self.machine.program.callees[index].code.is_none()
            && let Some((_, body)) = name[1..].strip_suffix(MANIPULATOR).and_then(manipulator)
        {
            return body(self);
        }
        let pointer = self.pointer();
        self.machine.call_back(function, &[(pointer.clone(), Datum::Bits(operand.into()))], &pointer)?;
        self.found(Some(0))
    }
}
