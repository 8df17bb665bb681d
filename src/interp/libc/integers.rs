//! Models the functions from integers to integers.

use super::Row;
use crate::interp::end::undefined;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "abs" | "labs" | "llabs" | "imaxabs" => ("i:i", |it| {
            let size = it.signed(0)?.unsigned_abs();
            // glibc gives the least number back, and LLVM treats it as poison.
            if size >> (it.call.parameters[0].shape.width() - 1) == 1 && it.is_compared() {
                return Err(undefined("takes the absolute value of the least number, which overflows"));
            }
            Ok(size)
        }),
        "ffs" | "ffsl" | "ffsll" => ("i:i", |it| match it.number(0)? {
            0 => Ok(0),
            bits => Ok((bits.trailing_zeros() + 1).into()),
        }),
        "fls" | "flsl" | "flsll" => ("i:i", |it| Ok((u64::BITS - it.number(0)?.leading_zeros()).into())),
        "htonl" | "ntohl" => ("i:i", |it| {
            let bits = it.number(0)? as u32;
            Ok(if it.machine.memory.order.is_big_endian { bits } else { bits.swap_bytes() }.into())
        }),
        "htons" | "ntohs" => ("i:i", |it| {
            let bits = it.number(0)? as u16;
            Ok(if it.machine.memory.order.is_big_endian { bits } else { bits.swap_bytes() }.into())
        }),
        _ => return None,
    })
}
