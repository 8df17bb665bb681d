//! Addresses that need no computing, and loads from constants.

use super::*;
use crate::analysis::{address_of, as_variable, exact_size, fixed_layout, gep_terms};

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
    let offset = start.offset?.checked_add(step.offset)?;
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
    let is_final = exact_size(f, address.base).is_some()
        || matches!(data.linkage, Linkage::LinkOnceOdr | Linkage::WeakOdr);
    let mut part = variable
        .initializer
        .filter(|_| variable.is_constant && !variable.externally_initialized && is_final)?;
    let mut offset = u64::try_from(address.offset?).ok()?;
    let end = |offset: u64| offset.checked_add(fixed_layout(f, load.ty)?.store_size());
    loop {
        let ConstantData { ty, kind } = &f.module.constants[part];
        if offset == 0 && *ty == load.ty {
            return existing(RULE, part.into());
        }
        if end(offset)? > fixed_layout(f, *ty)?.store_size() {
            return None;
        }
        match kind {
            ConstantKind::Zero => return filled(f, load.ty, RULE, Datum::Bits(0)),
            ConstantKind::Bytes(bytes) if load.ty == Type::I8 => {
                return filled(
                    f,
                    load.ty,
                    RULE,
                    Datum::Bits(f.module.symbols[*bytes][offset as usize].into()),
                );
            }
            ConstantKind::Aggregate(members) if !f.module.types.is_vector(*ty) => {
                let (index, start) = member_at(f, *ty, offset)?;
                (part, offset) = (*members.get(index)?, offset - start);
            }
            _ => return None,
        }
    }
}

/// The last member of a struct or array that starts at or before `offset`, and where it starts.
fn member_at(f: Function, ty: Type, offset: u64) -> Option<(usize, u64)> {
    let Some(body) = f.module.types.struct_body(ty) else {
        let stride = fixed_layout(f, f.module.types.member(ty, 0)?)?.stride();
        let index = offset.checked_div(stride)?;
        return Some((index.try_into().ok()?, index * stride));
    };
    let starts = (0..body.fields.len()).map_while(|index| Some((index, f.module.field_offset(ty, index)?)));
    starts.take_while(|&(_, start)| start <= offset).last()
}
