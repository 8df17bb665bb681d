//! Folds constant addresses, and loads from constants.

use super::{Operand, Simpler, Simplification, existing, filled};
use crate::analysis::{address_of, as_variable, fixed_layout, gep_terms, member_at, wrap_offset};
use crate::ir::*;

pub(super) fn address(f: Function, gep: &Instruction) -> Option<Simplification> {
    let (Payload::GetElementPtr { source }, base) = (&gep.payload, gep.operands[0]) else { return None };
    if f.type_of(base) != gep.ty {
        return None;
    }
    if gep.operands.iter().any(|&operand| f.constant(operand) == Some(&ConstantKind::Poison)) {
        return filled(f, gep.ty, "poison spreads", Datum::Poison);
    }
    if gep.operands[1..].iter().all(|&index| Operand::of(f, index).bits() == Some(0)) {
        return existing("an offset of 0 changes no address", base);
    }
    let step = gep_terms(f, *source, &gep.operands[1..]).filter(|terms| terms.scales.is_empty())?;
    let start = address_of(f, base);
    f.module.as_global(start.base).filter(|_| base.is_const())?;
    let offset = wrap_offset(f, base, start.offset?.checked_add(step.offset)?);
    // Only what is plain from the global's size is promised.
    let is_inside = u64::try_from(offset).is_ok_and(|offset| Some(offset) <= known_size(f, start.base));
    let flags = if is_inside { Flags::INBOUNDS | Flags::NUSW | Flags::NUW } else { Flags::empty() };
    let result = Simpler::Address { base: start.base.as_const()?, offset, flags };
    Some(Simplification { rule: "constant folding", result })
}

fn known_size(f: Function, global: Value) -> Option<u64> {
    let (data, _) = as_variable(f, global).filter(|(data, _)| data.linkage != Linkage::ExternWeak)?;
    Some(fixed_layout(f, data.value_type)?.store_size())
}

pub(super) fn load(f: Function, load: &Instruction) -> Option<Simplification> {
    const RULE: &str = "a load from a constant gives its contents";
    let pointer = Some(load.operands[0]).filter(|pointer| pointer.is_const() && !load.is_volatile())?;
    let address = address_of(f, pointer);
    let (data, variable) = as_variable(f, address.base)?;
    // The linker joins the arrays of an appending global.
    let is_final = !f.module.is_interposable(data) && data.linkage != Linkage::Appending;
    let whole = variable
        .initializer
        .filter(|_| variable.is_constant && !variable.externally_initialized && is_final)?;
    let offset = u64::try_from(address.offset?).ok()?;
    let size = fixed_layout(f, load.ty)?.store_size();
    let is_whole_load =
        |&(part, offset): &(Constant, u64)| offset == 0 && f.module.constants[part].ty == load.ty;
    if let Some((part, _)) = parts_at(f, whole, offset).find(is_whole_load) {
        return existing(RULE, part.into());
    }
    let width = f.module.scalar_width(load.ty).filter(|&width| u64::from(width) == 8 * size)?;
    let mut bits = 0;
    let mut undefined = 0;
    for (shift, index) in (0..width).step_by(8).zip(0..) {
        let (byte, mask) = byte_at(f, whole, offset + byte_index(f, index, size))?;
        bits |= byte << shift;
        undefined |= mask << shift;
    }
    filled(f, load.ty, RULE, Datum::partly(bits, undefined))
}

/// Lists `whole` and the nested members that hold the byte at `offset`, each with the byte's offset in it.
fn parts_at(f: Function, whole: Constant, offset: u64) -> impl Iterator<Item = (Constant, u64)> {
    std::iter::successors(Some((whole, offset)), move |&(part, offset)| {
        let ConstantData { ty, kind: ConstantKind::Aggregate(members) } = &f.module.constants[part] else {
            return None;
        };
        let (index, start) = member_at(f.module, *ty, offset).filter(|_| !f.module.types.is_vector(*ty))?;
        Some((*members.get(index)?, offset - start))
    })
}

/// Returns the bits of a byte, and which of them are undef. Returns `None` in padding, and in an address.
fn byte_at(f: Function, whole: Constant, offset: u64) -> Option<(u128, u128)> {
    let (part, offset) = parts_at(f, whole, offset).last()?;
    let ConstantData { ty, ref kind } = f.module.constants[part];
    let layout = fixed_layout(f, ty).filter(|layout| offset < layout.store_size() && layout.bits % 8 == 0)?;
    match *kind {
        ConstantKind::Zero => Some((0, 0)),
        ConstantKind::Undef => Some((0, 0xff)),
        ConstantKind::Bytes(bytes) => Some((f.module.symbols[bytes][offset as usize].into(), 0)),
        ConstantKind::Int(bits) => Some((bits >> (8 * byte_index(f, offset, layout.store_size())) & 0xff, 0)),
        _ => None,
    }
}

/// Turns a byte's index by significance into its index in memory, and back.
fn byte_index(f: Function, index: u64, size: u64) -> u64 {
    if f.module.data_layout.is_big_endian { size - 1 - index } else { index }
}
