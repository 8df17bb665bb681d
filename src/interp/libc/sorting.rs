//! Models `qsort` and `bsearch`, which compare the same items in the same order as glibc does.

use std::cmp::Ordering;

use super::{BuiltinCall, Row};
use crate::interp::end::{Flow, defined};
use crate::interp::shape::Shape;
use crate::ir::{Datum, sign_extend};

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "qsort" => ("v:piip", |it| {
            let start = it.number(0)?;
            let count = it.number(1)?;
            let size = it.number(2)?;
            if count > 1 && size > 0 {
                it.cells(start, count.saturating_mul(size))?;
                it.merge_sort(start, count, size)?;
            }
            Ok(0)
        }),
        "bsearch" => ("p:ppiip", |it| it.binary_search()),
        _ => return None,
    })
}

impl BuiltinCall<'_, '_> {
    /// Asks the function that is argument `function` about two addresses.
    fn order(&mut self, function: usize, items: [u64; 2]) -> Flow<Ordering> {
        let arguments = items.map(|address| (self.pointer(), Datum::Bits(address.into())));
        let answer = self.machine.call_back(self.number(function)?, &arguments, &Shape::Int(32))?;
        Ok(sign_extend(defined(&answer, "sorts by")?, 32).cmp(&0))
    }

    /// Sorts stably, and ends even if the comparison is not an order. The depth of the recursion is the
    /// logarithm of `count`.
    fn merge_sort(&mut self, start: u64, count: u64, size: u64) -> Flow<()> {
        if count < 2 {
            return Ok(());
        }
        let middle = start + count / 2 * size;
        let end = start + count * size;
        self.merge_sort(start, count / 2, size)?;
        self.merge_sort(middle, count - count / 2, size)?;
        self.machine.spend_fuel_on_bytes(count * size)?;
        let mut merged = Vec::new();
        let mut left = start;
        let mut right = middle;
        while left < middle && right < end {
            let next = if self.order(3, [left, right])?.is_le() { &mut left } else { &mut right };
            merged.extend(self.cells(*next, size)?);
            *next += size;
        }
        // What is left of the second half is in its place already.
        merged.extend(self.cells(left, middle - left)?);
        self.machine.memory.cells_mut(start, merged.len() as u64)?.copy_from_slice(&merged);
        Ok(())
    }

    fn binary_search(&mut self) -> Flow<u128> {
        let mut range = 0..self.number(2)?;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let item = self.number(1)?.wrapping_add(middle.wrapping_mul(self.number(3)?));
            match self.order(4, [self.number(0)?, item])? {
                Ordering::Less => range.end = middle,
                Ordering::Equal => return Ok(item.into()),
                Ordering::Greater => range.start = middle + 1,
            }
        }
        Ok(0)
    }
}
