//! Alias analysis: may this instruction change what that load reads?
//!
//! The answers come from base objects and constant offsets, from addresses that never escape, and from
//! the types that the front end recorded in `!tbaa`.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::pointers::{
    address_of, as_variable, base_of, escapes, exact_size, fixed_layout, is_local_object, is_static_slot,
};
use super::tbaa::types_may_alias;
use super::{call_effects, may_write, memory_access, returns_twice};
use crate::ir::*;

/// A range of bytes in memory.
#[derive(Clone, Copy)]
struct Location {
    pointer: Value,
    base: Value,
    /// A type of `None` stands for any part of the object, before or after the address.
    accessed: Option<Type>,
    tbaa: Option<Metadata>,
}

pub struct Aliasing<'a> {
    f: Function<'a>,
    escaping: RefCell<FxHashMap<Value, bool>>,
    /// One access is usually compared with many, so its offset is kept.
    last_offset: Cell<Option<(Value, Option<i64>)>>,
}

/// Tells whether two accesses with these attachments promise never to touch the same byte. Scopes are taken to be apart
/// wherever one access is in a scope that the other excludes.
pub fn metadata_forbids_overlap(module: &Module, [a, b]: [&Attachments; 2]) -> bool {
    let scopes =
        |access: &Attachments, kind| access.get(kind).map_or(&[][..], |list| module.metadata.items(list));
    let excludes = |a, b| {
        scopes(a, MetadataKind::NOALIAS).iter().any(|it| scopes(b, MetadataKind::ALIAS_SCOPE).contains(it))
    };
    let tags = a.get(MetadataKind::TBAA).zip(b.get(MetadataKind::TBAA));
    excludes(a, b) || excludes(b, a) || tags.is_some_and(|(a, b)| !types_may_alias(module, a, b))
}

impl<'a> Aliasing<'a> {
    pub fn new(f: Function<'a>) -> Self {
        Self { f, escaping: RefCell::default(), last_offset: Cell::new(None) }
    }

    /// Tells whether `writer` may change the memory that `load` reads. A value that both addresses are computed from is
    /// taken to be the same for both, so in a loop the load's address must not vary.
    pub fn may_clobber(&self, writer: Inst, load: Inst) -> bool {
        let f = self.f;
        let Some(read) = self.location(load) else { return may_write(f, writer) };
        if !may_write(f, writer)
            || as_variable(f, read.base).is_some_and(|(_, variable)| variable.is_constant)
        {
            return false;
        }
        let is_ordered = f[writer].ordering() > Some(AtomicOrdering::Unordered);
        match (f[writer].opcode, self.location(writer)) {
            (opcode, _) if opcode.is_call() => self.call_may_access(writer, read, Access::WRITE),
            // Even a volatile load may change the memory that it reads, as a device's register does.
            (Opcode::Load | Opcode::Store, Some(written)) => is_ordered || self.may_alias(written, read),
            _ => true,
        }
    }

    /// Tells whether `other` may read or change the memory of `access`, a load or store whose address does not vary.
    pub fn may_touch(&self, other: Inst, access: Inst, trusts_types: bool) -> bool {
        let Some(mut location) = self.location(access) else { return true };
        location.tbaa = location.tbaa.filter(|_| trusts_types);
        let is_ordered = self.f[other].ordering() > Some(AtomicOrdering::Unordered);
        match (self.f[other].opcode, self.location(other)) {
            (opcode, _) if opcode.is_call() => self.call_may_access(other, location, Access::all()),
            (Opcode::Load | Opcode::Store, Some(touched)) => is_ordered || self.may_alias(touched, location),
            _ => !memory_access(self.f, other).is_empty(),
        }
    }

    /// Tells whether `other` may read what `store` writes, or let another thread do so.
    pub fn may_read(&self, other: Inst, store: Inst) -> bool {
        let Some(written) = self.location(store) else { return true };
        let is_ordered = self.f[other].ordering() > Some(AtomicOrdering::Unordered);
        match (self.f[other].opcode, self.location(other)) {
            (opcode, _) if opcode.is_call() => self.call_may_access(other, written, Access::READ),
            (Opcode::Load, Some(read)) => is_ordered || self.may_alias(read, written),
            (Opcode::Store, _) => is_ordered,
            _ => !memory_access(self.f, other).is_empty(),
        }
    }

    fn location(&self, access: Inst) -> Option<Location> {
        let f = self.f;
        let instruction = &self.f[access];
        let ty = if instruction.opcode == Opcode::Store {
            f.type_of(instruction.operands[0])
        } else {
            instruction.ty
        };
        let pointer = instruction.address()?;
        Some(Location {
            pointer,
            base: base_of(f, pointer),
            accessed: Some(ty),
            tbaa: instruction.metadata.get(MetadataKind::TBAA),
        })
    }

    fn size_of(&self, location: Location) -> Option<u64> {
        fixed_layout(self.f, location.accessed?).map(TypeLayout::store_size)
    }

    /// Tells whether `call` may access `location` with one of these `kinds` of access.
    fn call_may_access(&self, call: Inst, location: Location, kinds: Access) -> bool {
        let f = self.f;
        let includes_reads = kinds.contains(Access::READ);
        // These claim to write only so that passes do not move them.
        if !includes_reads && matches!(f.intrinsic(call), Some(Intrinsic::Guard | Intrinsic::InvariantStart))
        {
            return false;
        }
        // The rest of this function runs between the two returns, and may write even what no callee can name.
        if returns_twice(f, call) {
            return true;
        }
        if f.intrinsic(call) == Some(Intrinsic::StackRestore) && is_dynamic_slot(f, location.base) {
            return true;
        }
        let effects = call_effects(f, call);
        let reaches = |part| effects.on(part).intersects(kinds);
        let reaches_elsewhere = reaches(MemoryPart::Other) || reaches(MemoryPart::Errno);
        if reaches_elsewhere && (location.base == call.into() || !self.is_private(location.base)) {
            return true;
        }
        let reaches_through = |(index, &argument): (usize, &Value)| {
            let has = |attr| f.call_param_has(call, index, attr);
            let is_used = reaches(MemoryPart::Arguments)
                && !has(Attr::ReadNone)
                && (kinds != Access::READ || !has(Attr::WriteOnly))
                && (includes_reads || !has(Attr::ReadOnly));
            // The copy for a byval argument is made whatever the callee does.
            let is_copied = includes_reads && has(Attr::ByVal);
            let target =
                Location { pointer: argument, base: base_of(f, argument), accessed: None, tbaa: None };
            let types = &f.module.types;
            types.is_pointer(types.scalar(f.type_of(argument)))
                && (is_used || is_copied)
                && self.may_alias(target, location)
        };
        f[call].arguments().iter().enumerate().any(reaches_through)
    }

    fn may_alias(&self, a: Location, b: Location) -> bool {
        if a.base == b.base {
            if let Some(overlap) = self.overlap(a, b) {
                return overlap;
            }
        } else if self.excludes(a.base, b) || self.excludes(b.base, a) {
            return false;
        }
        a.tbaa.zip(b.tbaa).is_none_or(|(a, b)| types_may_alias(self.f.module, a, b))
    }

    /// Tells whether two locations with one base share a byte, if their offsets and sizes are known. Addresses lie on a
    /// circle, since offsets wrap at the index width.
    fn overlap(&self, a: Location, b: Location) -> Option<bool> {
        let width = self.f.module.index_width(self.f.type_of(a.base))?.min(u128::BITS);
        let kept = self.last_offset.get().filter(|&(pointer, _)| pointer == b.pointer);
        let (_, b_offset) = kept.unwrap_or_else(|| (b.pointer, address_of(self.f, b.pointer).offset));
        self.last_offset.set(Some((b.pointer, b_offset)));
        let distance = i128::from(b_offset?) - i128::from(address_of(self.f, a.pointer).offset?);
        let reaches =
            |distance: i128, from| Some(truncate(distance as u128, width) < self.size_of(from)?.into());
        Some(reaches(distance, a)? | reaches(-distance, b)?)
    }

    /// Tells whether an access at `other` cannot touch `object`: it is elsewhere, or would not fit.
    fn excludes(&self, object: Value, other: Location) -> bool {
        let is_too_small = || exact_size(self.f, object).is_some_and(|size| Some(size) < self.size_of(other));
        self.are_distinct_objects(object, other.base) || is_too_small()
    }

    /// Tells whether `other`, a different base, is known not to point into `object`.
    fn are_distinct_objects(&self, object: Value, other: Value) -> bool {
        let f = self.f;
        let is_global = |base| as_variable(f, base).is_some();
        if !is_local_object(f, object) {
            return is_global(object) && is_global(other);
        }
        // An intrinsic may return its argument without capturing it.
        let comes_from_outside = other.as_inst().is_some_and(|inst| {
            f[inst].opcode == Opcode::Load || (f[inst].opcode.is_call() && f.intrinsic(inst).is_none())
        });
        is_local_object(f, other)
            || is_global(other)
            || other.as_arg().is_some()
            || (comes_from_outside && self.is_private(object))
    }

    /// Tells whether only this function's own instructions can name the object.
    fn is_private(&self, base: Value) -> bool {
        is_local_object(self.f, base)
            && !*self.escaping.borrow_mut().entry(base).or_insert_with(|| escapes(self.f, base))
    }
}

/// Tells whether `base` is a stack slot that `llvm.stackrestore` may free.
fn is_dynamic_slot(f: Function, base: Value) -> bool {
    base.as_inst().is_some_and(|slot| f[slot].opcode == Opcode::Alloca && !is_static_slot(f, slot))
}
