//! Ending a program, and the rest of `<stdlib.h>` and `<ctype.h>`.

use super::{Body, Invocation};
use crate::interp::cells::Cell;
use crate::interp::machine::defined;
use crate::interp::outcome::{End, Flow, Stream, unsupported};
use crate::interp::shape::Shape;
use crate::ir::{Datum, Precision, sign_extend};

type Test = fn(&u8) -> bool;

/// In the order of their bits in glibc's table.
const CLASSES: [(&str, Test); 12] = [
    ("isupper", u8::is_ascii_uppercase),
    ("islower", u8::is_ascii_lowercase),
    ("isalpha", u8::is_ascii_alphabetic),
    ("isdigit", u8::is_ascii_digit),
    ("isxdigit", u8::is_ascii_hexdigit),
    ("isspace", is_space),
    ("isprint", |byte| (b' '..=b'~').contains(byte)),
    ("isgraph", u8::is_ascii_graphic),
    ("isblank", |byte| matches!(byte, b' ' | b'\t')),
    ("iscntrl", u8::is_ascii_control),
    ("ispunct", u8::is_ascii_punctuation),
    ("isalnum", u8::is_ascii_alphanumeric),
];

pub fn named(name: &str) -> Option<(&'static str, Body)> {
    Some(match name {
        "exit" => ("v:i", |it| Err(Box::new(End::Exited(it.number(0)? as u8)))),
        "_exit" | "_Exit" => ("v:i", |it| {
            it.machine.library.exit_handlers.clear();
            Err(Box::new(End::Exited(it.number(0)? as u8)))
        }),
        "abort" => ("v:", |_| Err(Box::new(End::Aborted("aborts".into())))),
        "__assert_fail" => ("v:p", |it| {
            let message = [b"Assertion `", &it.string(0)?[..], b"' failed.\n"].concat();
            it.machine.print(Stream::Error, &message)?;
            Err(Box::new(End::Aborted("aborts".into())))
        }),
        "atexit" | "__cxa_atexit" => ("i:p", |it| {
            let handler = (it.number(0)?, it.values.get(1).cloned().unwrap_or(Datum::Bits(0)));
            it.machine.reserve_output(64 * it.machine.library.exit_handlers.len() as u64)?;
            it.machine.library.exit_handlers.push(handler);
            Ok(0)
        }),
        // To treat these as events would be to run another program.
        "longjmp" | "_longjmp" | "siglongjmp" => {
            ("v:", |_| Err(unsupported("is a longjmp, which is not supported")))
        }
        "setjmp" | "_setjmp" | "__sigsetjmp" => ("i:p", |_| Ok(0)),
        "__cxa_throw" | "__cxa_rethrow" | "_Unwind_RaiseException" => {
            ("v:", |_| Err(unsupported("throws an exception, which is not supported")))
        }
        "__cxa_guard_acquire" => ("i:p", |it| Ok(it.string_at(it.number(0)?, 1)?.is_empty().into())),
        "__cxa_guard_release" => ("v:p", |it| it.machine.memory.store_bytes(it.number(0)?, &[1]).map(|()| 0)),

        "abs" | "labs" | "llabs" => ("i:i", |it| Ok(it.signed(0)?.unsigned_abs())),
        "ldexp" | "scalbn" => ("d:di", |it| {
            Ok(Precision::Double.write(libm::ldexp(f64::from_bits(it.number(0)?), it.signed(1)? as i32)))
        }),
        "lround" | "llround" => ("i:d", |it| Ok(libm::round(f64::from_bits(it.number(0)?)) as i64 as u128)),
        "srand" => ("v:i", |it| {
            it.seed(it.number(0)? as u32);
            Ok(0)
        }),
        "rand" => ("i:", |it| Ok((it.next_random() >> 1).into())),
        "qsort" => ("v:piip", |it| it.sort()),
        "__errno_location" => ("p:", |it| it.shared("errno", |it| it.allocate(4, Cell::byte(0)))),

        "toupper" => ("i:i", |it| Ok(convert(it.signed(0)?, u8::to_ascii_uppercase))),
        "tolower" => ("i:i", |it| Ok(convert(it.signed(0)?, u8::to_ascii_lowercase))),
        "__ctype_toupper_loc" => {
            ("p:", |it| it.table("upper", 32, |code| convert(code, u8::to_ascii_uppercase)))
        }
        "__ctype_tolower_loc" => {
            ("p:", |it| it.table("lower", 32, |code| convert(code, u8::to_ascii_lowercase)))
        }
        "__ctype_b_loc" => ("p:", |it| it.table("classes", 16, |code| classes_of(code).swap_bytes().into())),
        _ => ("i:i", CLASS_TESTS[CLASSES.iter().position(|&(class, _)| class == name)?]),
    })
}

const CLASS_TESTS: [Body; 12] = [
    is_in::<0>,
    is_in::<1>,
    is_in::<2>,
    is_in::<3>,
    is_in::<4>,
    is_in::<5>,
    is_in::<6>,
    is_in::<7>,
    is_in::<8>,
    is_in::<9>,
    is_in::<10>,
    is_in::<11>,
];

fn is_in<const CLASS: u16>(it: &mut Invocation) -> Flow<u128> {
    Ok((classes_of(it.signed(0)?) >> CLASS & 1).into())
}

pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn classes_of(code: i128) -> u16 {
    let Ok(byte) = u8::try_from(code) else { return 0 };
    CLASSES.iter().rfold(0, |bits, (_, test)| bits << 1 | u16::from(test(&byte)))
}

fn convert(code: i128, change: fn(&u8) -> u8) -> u128 {
    u8::try_from(code).map_or(code as u128, |byte| change(&byte).into())
}

impl Invocation<'_, '_> {
    /// The address of something that the library makes once.
    fn shared(&mut self, name: &'static str, make: impl FnOnce(&mut Self) -> Flow<u128>) -> Flow<u128> {
        if let Some(&(_, address)) = self.machine.library.statics.iter().find(|(other, _)| *other == name) {
            return Ok(address.into());
        }
        let address = make(self)?;
        self.machine.library.statics.push((name, address as u64));
        Ok(address)
    }

    /// glibc's macros index a table from -128 to 255, which they reach through a pointer.
    fn table(&mut self, name: &'static str, width: u32, entry: fn(i128) -> u128) -> Flow<u128> {
        self.shared(name, |it| {
            let (shape, pointer) = (Shape::Int(width), it.machine.memory.pointer.clone());
            let start = it.allocate(384 * shape.size(), Cell::UNDEF)? as u64;
            for (code, index) in (-128..256).zip(0..) {
                it.machine.memory.store(start + index * shape.size(), &shape, &Datum::Bits(entry(code)))?;
            }
            let holder = it.allocate(pointer.size(), Cell::UNDEF)?;
            it.machine.memory.store(
                holder as u64,
                &pointer,
                &Datum::Bits((start + 128 * shape.size()).into()),
            )?;
            Ok(holder)
        })
    }

    /// An additive generator with lags 3 and 31, seeded so that it gives glibc's numbers.
    fn seed(&mut self, seed: u32) {
        let first = i64::from(seed.max(1) as i32);
        let words = std::iter::successors(Some(first), |word| Some((word * 16_807).rem_euclid(0x7fff_ffff)));
        self.machine.library.random = words.take(31).map(|word| word as u32).collect();
        self.machine.library.random.rotate_left(3);
        (0..310).for_each(|_| _ = self.next_random());
    }

    fn next_random(&mut self) -> u32 {
        let Some(oldest) = self.machine.library.random.pop_front() else {
            self.seed(1);
            return self.next_random();
        };
        let words = &mut self.machine.library.random;
        let next = oldest.wrapping_add(words[words.len() - 3]);
        words.push_back(next);
        next
    }

    /// A merge sort, which is stable and ends even if the comparison is no order.
    fn sort(&mut self) -> Flow<u128> {
        let (base, count, size, function) =
            (self.number(0)?, self.number(1)?, self.number(2)?, self.number(3)?);
        if count < 2 || size == 0 {
            return Ok(0);
        }
        let cells = self.machine.memory.cells(base, count.saturating_mul(size))?.to_vec();
        self.machine.burn_bytes(count * size)?;
        let pointer = self.machine.memory.pointer.clone();
        let mut runs: Vec<Vec<u64>> = (0..count).map(|index| vec![index]).collect();
        while runs.len() > 1 {
            let mut merged_runs = Vec::new();
            for pair in runs.chunks(2) {
                let (mut left, mut right) = (&pair[0][..], pair.get(1).map_or(&[][..], |run| run));
                let mut merged = Vec::new();
                while let (Some(first), Some(second)) = (left.first(), right.first()) {
                    let items = [first, second]
                        .map(|index| (pointer.clone(), Datum::Bits((base + index * size).into())));
                    let order = self.machine.call_back(function, &items, &Shape::Int(32))?;
                    let side = if sign_extend(defined(&order, "sorts by")?, 32) > 0 {
                        &mut right
                    } else {
                        &mut left
                    };
                    merged.extend(side.split_off_first());
                }
                merged_runs.push([&merged, left, right].concat());
            }
            runs = merged_runs;
        }
        let items = self.machine.memory.cells_mut(base, count * size)?.chunks_mut(size as usize);
        items
            .zip(&runs[0])
            .for_each(|(item, from)| item.copy_from_slice(&cells[(from * size) as usize..][..size as usize]));
        Ok(0)
    }
}
