//! Models `malloc` and the other allocators of C, and C++'s `new` and `delete`. They fail only for a size
//! that no machine has. Any other block that is too large for the interpreter ends the run.

use super::errno::Errno;
use super::process::throws;
use super::{BuiltinCall, Row};
use crate::interp::cells::Cell;
use crate::interp::end::{Flow, undefined, unsupported};
use crate::interp::memory::{Origin, Region};

/// No machine can allocate a terabyte.
const IMPOSSIBLE_SIZE: u64 = 1 << 40;
const PAGE: u64 = 4096;

pub fn named(name: &str) -> Option<Row> {
    Some(match name {
        "malloc" => ("p:i", |it| it.try_allocate(it.number(0)?, Cell::UNDEF)),
        "valloc" => ("p:i", |it| it.allocate_aligned(it.number(0)?, PAGE)),
        "pvalloc" => {
            ("p:i", |it| it.allocate_aligned(it.number(0)?.div_ceil(PAGE).saturating_mul(PAGE), PAGE))
        }
        "aligned_alloc" | "memalign" => ("p:ii", |it| it.allocate_aligned(it.number(1)?, it.number(0)?)),
        "_aligned_malloc" => ("p:ii", |it| it.allocate_aligned(it.number(0)?, it.number(1)?)),
        "posix_memalign" => ("i:pii", |it| {
            let alignment = it.number(1)?;
            if !alignment.is_power_of_two() || alignment < it.pointer().size() {
                return Ok(Errno::Invalid as u128);
            }
            match it.allocate_aligned(it.number(2)?, alignment)? {
                0 => Ok(Errno::NoMemory as u128),
                block => it.store(it.number(0)?, &it.pointer(), block).and(Ok(0)),
            }
        }),
        "calloc" => {
            ("p:ii", |it| it.try_allocate(it.number(0)?.saturating_mul(it.number(1)?), Cell::byte(0)))
        }
        "realloc" => ("p:pi", |it| it.reallocate(it.number(1)?)),
        "reallocf" => ("p:pi", |it| match it.reallocate(it.number(1)?)? {
            0 if it.number(1)? > 0 => it.free(it.number(0)?).and(Ok(0)),
            block => Ok(block),
        }),
        "reallocarray" => ("p:pii", |it| it.reallocate(it.number(1)?.saturating_mul(it.number(2)?))),
        "free" | "_aligned_free" => ("v:p", |it| it.free(it.number(0)?).and(Ok(0))),
        "strdup" | "__strdup" | "_strdup" => ("p:p", |it| it.duplicate(u64::MAX)),
        "strndup" | "__strndup" => ("p:pi", |it| it.duplicate(it.number(1)?)),
        _ => return operator(name),
    })
}

/// Returns the global `new` and `delete`, as the Itanium ABI and Microsoft mangle them. Their forms that
/// place an object, or that take a user's own types, are not the library's.
fn operator(name: &str) -> Option<Row> {
    let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
    let new = after(&["_Znwm", "_Znam", "_Znwj", "_Znaj", "_Znwy", "_Znay"]).or(after(&[
        "??2@YAPEAX_K",
        "??_U@YAPEAX_K",
        "??2@YAPAXI",
        "??_U@YAPAXI",
    ]));
    if let Some(parameters) = new {
        return Some(match parameters {
            "" | "@Z" => ("p:i", |it| or_throw(it.try_allocate(it.number(0)?, Cell::UNDEF)?)),
            "St11align_val_t" => ("p:ii", |it| or_throw(it.allocate_aligned(it.number(0)?, it.number(1)?)?)),
            "RKSt9nothrow_t" | "AEBUnothrow_t@std@@@Z" | "ABUnothrow_t@std@@@Z" => return named("malloc"),
            "St11align_val_tRKSt9nothrow_t" => return named("_aligned_malloc"),
            _ => return None,
        });
    }
    let delete = after(&["_ZdlPv", "_ZdaPv", "??3@YAXPEAX", "??_V@YAXPEAX", "??3@YAXPAX", "??_V@YAXPAX"])?;
    let after_size = ["m", "j", "y", "_K", "I"].iter().find_map(|size| delete.strip_prefix(size));
    let rest = after_size.unwrap_or(delete).trim_start_matches("St11align_val_t");
    named("free").filter(|_| matches!(rest, "" | "@Z" | "RKSt9nothrow_t"))
}

fn or_throw(block: u128) -> Flow<u128> {
    if block == 0 { Err(throws()) } else { Ok(block) }
}

impl BuiltinCall<'_, '_> {
    pub(super) fn allocate(&mut self, size: u64, fill: Cell) -> Flow<u128> {
        self.machine.spend_fuel_on_bytes(size)?;
        Ok(self.machine.memory.allocate(Region::Heap, Origin::Heap, size, fill)?.into())
    }

    pub(super) fn allocate_string(&mut self, text: &[u8]) -> Flow<u64> {
        let block = self.allocate(text.len() as u64 + 1, Cell::byte(0))? as u64;
        self.machine.memory.store_bytes(block, text).and(Ok(block))
    }

    /// Allocates a block, or returns null for an impossible size. LLVM removes an unused allocation as if it
    /// had succeeded, so a run that is compared never sees a failure.
    fn try_allocate(&mut self, size: u64, fill: Cell) -> Flow<u128> {
        let half_of_all_addresses = 1 << (self.pointer().width() - 1);
        if size >= IMPOSSIBLE_SIZE.min(half_of_all_addresses) && !self.is_compared() {
            return self.set_errno(Errno::NoMemory).and(Ok(0));
        }
        self.allocate(size, fill)
    }

    fn allocate_aligned(&mut self, size: u64, alignment: u64) -> Flow<u128> {
        if alignment > self.machine.memory.greatest_alignment() {
            return Err(unsupported(format!("asks for an alignment of {alignment}, which is not supported")));
        }
        self.try_allocate(size, Cell::UNDEF)
    }

    fn reallocate(&mut self, size: u64) -> Flow<u128> {
        let old = self.number(0)?;
        let kept = self.block_size(old)?.min(size);
        if old != 0 && size == 0 {
            return self.free(old).and(Ok(0));
        }
        let new = self.try_allocate(size, Cell::UNDEF)?;
        if new != 0 {
            self.machine.memory.copy(new as u64, old, kept)?;
            self.free(old)?;
        }
        Ok(new)
    }

    pub(super) fn free(&mut self, block: u64) -> Flow<()> {
        self.block_size(block)?;
        self.machine.memory.release(block);
        Ok(())
    }

    /// Returns the size of a block that is about to be freed. Null counts as an empty block.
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
        Ok(self.allocate_string(&text)?.into())
    }
}
