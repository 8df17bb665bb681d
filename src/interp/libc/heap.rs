//! `malloc` and its kin, with C++'s `new` and `delete`. None of them fails: the run ends instead.

use super::{Body, Invocation};
use crate::interp::cells::Cell;
use crate::interp::memory::{Origin, Region};
use crate::interp::outcome::{Flow, undefined};

pub fn named(name: &str) -> Option<(&'static str, Body)> {
    Some(match name {
        "malloc" | "_Znwm" | "_Znam" | "_Znwj" | "_Znaj" => {
            ("p:i", |it| it.allocate(it.number(0)?, Cell::UNDEF))
        }
        "aligned_alloc" => ("p:ii", |it| it.allocate(it.number(1)?, Cell::UNDEF)),
        "calloc" => ("p:ii", |it| it.allocate(it.number(0)?.saturating_mul(it.number(1)?), Cell::byte(0))),
        "realloc" => ("p:pi", |it| {
            let (old, size) = (it.number(0)?, it.number(1)?);
            let kept = it.block_size(old)?.min(size);
            let new = it.allocate(size, Cell::UNDEF)?;
            it.machine.memory.copy(new as u64, old, kept)?;
            it.machine.memory.release(old);
            Ok(new)
        }),
        "free" | "_ZdlPv" | "_ZdaPv" | "_ZdlPvm" | "_ZdaPvm" | "_ZdlPvj" | "_ZdaPvj" => ("v:p", |it| {
            let block = it.number(0)?;
            it.block_size(block)?;
            it.machine.memory.release(block);
            Ok(0)
        }),
        "strdup" => ("p:p", |it| it.duplicate(u64::MAX)),
        "strndup" => ("p:pi", |it| it.duplicate(it.number(1)?)),
        _ => return None,
    })
}

impl Invocation<'_, '_> {
    pub(super) fn allocate(&mut self, size: u64, fill: Cell) -> Flow<u128> {
        self.machine.burn_bytes(size)?;
        Ok(self.machine.memory.allocate(Region::Heap, Origin::Heap, size, fill)?.into())
    }

    /// The size of a block that is about to be freed. Null is an empty one.
    fn block_size(&self, address: u64) -> Flow<u64> {
        let memory = &self.machine.memory;
        match memory.object(address) {
            _ if address == 0 => Ok(0),
            Some(block) if block.origin == Origin::Heap && block.base == address => {
                Ok(block.cells.len() as u64)
            }
            // What an argument points to may have come from `malloc`.
            Some(block) if matches!(block.origin, Origin::Argument(_)) && block.base == address => {
                Ok(block.cells.len() as u64)
            }
            None if matches!(memory.region(address), Some(Region::Heap | Region::Arguments)) => {
                Err(undefined("frees memory that has been freed"))
            }
            _ => Err(undefined("frees an address that malloc did not give")),
        }
    }

    fn duplicate(&mut self, limit: u64) -> Flow<u128> {
        let text = self.string_at(self.number(0)?, limit)?;
        let copy = self.allocate(text.len() as u64 + 1, Cell::UNDEF)?;
        self.store_string(copy as u64, &text)?;
        Ok(copy)
    }
}
