//! Finds the bytes of a slot that each of its accesses touches.

use std::ops::Range;

use crate::analysis::{OrderedSet, fixed_layout, gep_terms, is_static_slot};
use crate::ir::*;

/// LLVM gives up at the same number.
pub(super) const MAX_SLICES: usize = 1024;

/// A load or store of a struct, an array or a vector is taken member by member, if it is no larger than this.
const MAX_MEMBERS: usize = 8;
const MAX_SPLIT_SIZE: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Load,
    Store,
    /// A `memset`.
    Fill,
    /// A `memcpy` or `memmove` into the slot, or out of it.
    CopyIn,
    CopyOut,
}

pub(super) struct Slice {
    pub access: Inst,
    pub kind: Kind,
    pub bytes: Range<u64>,
}

pub(super) struct Slices {
    pub slot: Inst,
    pub ty: Type,
    pub size: u64,
    pub accesses: Vec<Slice>,
    /// The scalars that are loaded or stored, each with its access and its offset.
    pub scalars: Vec<(Inst, u64, Type)>,
    /// The addresses and lifetime markers, which go when the slot does. Each comes after what it uses.
    pub helpers: Vec<Inst>,
}

#[derive(Clone, Copy)]
pub(super) enum Refusal {
    NoFixedSize,
    Escapes(Inst),
    VariableOffset(Inst),
    Volatile(Inst),
    /// The access lies outside the slot, copies the slot to itself, or is of something that cannot be cut.
    Awkward(Inst),
    TooManySlices,
    OnePiece,
}

impl Slices {
    pub fn of(f: Function, slot: Inst) -> Result<Self, Refusal> {
        let Payload::Alloca { allocated: ty, .. } = f[slot].payload else {
            unreachable!("a slot is an alloca")
        };
        let is_plain =
            is_static_slot(f, slot) && f.int(f[slot].operands[0]) == Some(1) && f[slot].flags.is_empty();
        let size = fixed_layout(f, ty).filter(|_| is_plain).ok_or(Refusal::NoFixedSize)?.stride();
        let mut slices =
            Self { slot, ty, size, accesses: Vec::new(), scalars: Vec::new(), helpers: Vec::new() };
        let mut addresses = vec![(slot, 0_i64)];
        let mut seen = OrderedSet::default();
        while let Some((address, offset)) = addresses.pop() {
            for user in f.users(address) {
                if !seen.insert(user) {
                    return Err(if f.intrinsic(user).is_some() {
                        Refusal::Awkward(user)
                    } else {
                        Refusal::Escapes(user)
                    });
                }
                if let Payload::GetElementPtr { source } = f[user].payload {
                    let terms = gep_terms(f, source, &f[user].operands[1..]);
                    let step = terms.filter(|it| it.scales.is_empty() && f[user].ty == f[slot].ty);
                    let offset = step.and_then(|step| offset.checked_add(step.offset));
                    addresses.push((user, offset.ok_or(Refusal::VariableOffset(user))?));
                    slices.helpers.push(user);
                } else if f.is_lifetime_marker(user) {
                    slices.helpers.push(user);
                } else {
                    slices.add(f, user, address.into(), offset)?;
                }
            }
        }
        slices.accesses.order_by_key(|slice| slice.access);
        Ok(slices)
    }

    fn add(&mut self, f: Function, access: Inst, address: Value, offset: i64) -> Result<(), Refusal> {
        let operands = &f[access].operands;
        let kind = match (f.opcode(access), f.intrinsic(access)) {
            (Opcode::Load, _) => Kind::Load,
            (Opcode::Store, _) if operands[0] != address => Kind::Store,
            (Opcode::Call, Some(Intrinsic::MemSet)) if operands[0] == address => Kind::Fill,
            (Opcode::Call, Some(Intrinsic::MemCpy | Intrinsic::MemMove)) if operands[0] == address => {
                Kind::CopyIn
            }
            (Opcode::Call, Some(Intrinsic::MemCpy | Intrinsic::MemMove)) if operands[1] == address => {
                Kind::CopyOut
            }
            _ => return Err(Refusal::Escapes(access)),
        };
        let is_scalar = matches!(kind, Kind::Load | Kind::Store);
        let ty = f.type_of(f.accessed_value(access));
        let (size, is_plain) = if is_scalar {
            (fixed_layout(f, ty).map(TypeLayout::store_size), f[access].plain_access().is_some())
        } else {
            let length = f.int(operands[2]).ok_or(Refusal::VariableOffset(access))?;
            (length.try_into().ok(), operands[3] == Constant::FALSE.into())
        };
        if !is_plain {
            return Err(Refusal::Volatile(access));
        }
        let bytes = u64::try_from(offset)
            .ok()
            .zip(size)
            .and_then(|(start, size)| Some(start..start.checked_add(size)?));
        let bytes = bytes.filter(|it| it.end <= self.size).ok_or(Refusal::Awkward(access))?;
        if is_scalar {
            self.scalars
                .extend(scalars_of(f.module, ty, bytes.start).into_iter().map(|(at, ty)| (access, at, ty)));
        }
        self.accesses.push(Slice { access, kind, bytes });
        if self.accesses.len() > MAX_SLICES { Err(Refusal::TooManySlices) } else { Ok(()) }
    }

    /// Lists the addresses at the other end of the copies.
    pub fn partners(&self, f: Function) -> impl Iterator<Item = Value> {
        self.accesses.iter().filter_map(move |slice| match slice.kind {
            Kind::CopyIn => Some(f[slice.access].operands[1]),
            Kind::CopyOut => Some(f[slice.access].operands[0]),
            _ => None,
        })
    }
}

pub(super) fn size_of(module: &Module, ty: Type) -> u64 {
    module.layout_of(ty).map_or(0, TypeLayout::store_size)
}

/// Tells whether `ty` is an integer or a float that fills its bytes, and so is no more than those.
pub(super) fn is_number(module: &Module, ty: Type) -> bool {
    let bits = match module.types[ty] {
        TypeData::Int { bits } => bits,
        TypeData::Float(kind) if kind != FloatKind::PpcFp128 => kind.bits(),
        _ => return false,
    };
    bits.is_multiple_of(8) && bits <= u128::BITS
}

/// Returns the offsets and types of the members of a small struct, array or vector.
pub(super) fn members_of(module: &Module, ty: Type) -> Option<Vec<(u64, Type)>> {
    if !(1..=MAX_SPLIT_SIZE).contains(&size_of(module, ty)) {
        return None;
    }
    let repeated = |count: u64, element, stride: u64| {
        (count <= MAX_MEMBERS as u64)
            .then(|| Vec::from_iter((0..count).map(|index| (index * stride, element))))
    };
    match module.types[ty] {
        TypeData::Array { len, element } => repeated(len, element, module.layout_of(element)?.stride()),
        TypeData::Vector { len, element, .. } if is_number(module, element) => {
            repeated(len.into(), element, size_of(module, element))
        }
        _ => {
            let fields = Some(&module.types.struct_body(ty)?.fields).filter(|it| it.len() <= MAX_MEMBERS)?;
            fields
                .iter()
                .enumerate()
                .map(|(index, &field)| Some((module.field_offset(ty, index)?, field)))
                .collect()
        }
    }
}

/// Takes `ty` apart as far as [`members_of`] goes. The parser bounds the depth of types, and so this recursion.
fn scalars_of(module: &Module, ty: Type, start: u64) -> Vec<(u64, Type)> {
    match members_of(module, ty) {
        Some(members) => {
            members.into_iter().flat_map(|(offset, it)| scalars_of(module, it, start + offset)).collect()
        }
        None => vec![(start, ty)],
    }
}
