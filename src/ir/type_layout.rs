//! Computes the size and alignment of a type under the module's data layout.

use super::data_layout::Rule;
use super::{Module, Type, TypeData};

/// The size and alignment of a type.
#[derive(Clone, Copy, Debug)]
pub struct TypeLayout {
    /// The size in bits. For a scalable vector, this is the minimum.
    pub bits: u64,
    pub is_scalable: bool,
    pub abi_align: u64,
    pub preferred_align: u64,
}

impl TypeLayout {
    /// Returns the number of bytes that a store overwrites.
    pub fn store_size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// Returns the distance between neighbours in an array.
    pub fn stride(self) -> u64 {
        self.store_size().next_multiple_of(self.abi_align)
    }
}

impl Module {
    /// Returns the width at which offsets from a pointer of type `ty`, or from a vector of them, wrap around.
    pub fn index_width(&self, ty: Type) -> Option<u32> {
        let address_space = self.types.address_space(self.types.scalar(ty))?;
        Some(self.data_layout.pointer(address_space).index_bits)
    }

    pub fn is_unstable_pointer(&self, ty: Type) -> bool {
        let address_space = self.types.address_space(self.types.scalar(ty));
        address_space.is_some_and(|space| self.data_layout.unstable_spaces.contains(&space))
    }

    /// Returns `None` for a type without a size. The parser bounds the depth of types, and so this recursion.
    pub fn layout_of(&self, ty: Type) -> Option<TypeLayout> {
        let rules = &self.data_layout;
        let from_rule = |rule: Rule, bits| TypeLayout {
            bits,
            is_scalable: false,
            abi_align: rule.abi,
            preferred_align: rule.preferred,
        };
        let from_rule_for_width = |rules: &[Rule], bits: u64| {
            let natural = bits.div_ceil(8).next_power_of_two();
            let rule = rules.iter().rfind(|rule| rule.bits == bits).copied();
            from_rule(rule.unwrap_or(Rule { bits, abi: natural, preferred: natural }), bits)
        };
        Some(match self.types[ty] {
            TypeData::Int { bits } => from_rule(rules.int(bits.into()), bits.into()),
            TypeData::Float(kind) => from_rule_for_width(&rules.floats, kind.bits().into()),
            TypeData::Ptr { address_space } => {
                from_rule(rules.pointer(address_space).rule, rules.pointer_bits(address_space))
            }
            TypeData::X86Amx => from_rule(Rule { bits: 0, abi: 64, preferred: 64 }, 8192),
            TypeData::Vector { len, element, scalable } => {
                let bits = self.layout_of(element)?.bits.checked_mul(len.into())?;
                TypeLayout { is_scalable: scalable, ..from_rule_for_width(&rules.vectors, bits) }
            }
            TypeData::Array { len, element } => {
                let element = self.layout_of(element)?;
                TypeLayout { bits: element.stride().checked_mul(len)?.checked_mul(8)?, ..element }
            }
            _ => {
                let body = self.types.struct_body(ty)?;
                let fields = self.lay_out_fields(ty, body.fields.len())?;
                let bits = fields.stride().checked_mul(8)?;
                let abi_align = if body.packed { 1 } else { fields.abi_align.max(rules.aggregates.abi) };
                let preferred_align = fields.abi_align.max(rules.aggregates.preferred);
                TypeLayout { bits, abi_align, preferred_align, ..fields }
            }
        })
    }

    /// Returns the offset of a struct's field, in bytes.
    pub fn field_offset(&self, ty: Type, index: usize) -> Option<u64> {
        let field = self.layout_of(*self.types.struct_body(ty)?.fields.get(index)?)?;
        Some(self.lay_out_fields(ty, index + 1)?.store_size() - field.stride())
    }

    /// Lays out the first `count` fields of a struct, without padding after the last.
    fn lay_out_fields(&self, ty: Type, count: usize) -> Option<TypeLayout> {
        let body = self.types.struct_body(ty)?;
        let mut whole = TypeLayout { bits: 0, is_scalable: false, abi_align: 1, preferred_align: 1 };
        for &field in &body.fields[..count] {
            let field = self.layout_of(field)?;
            let align = if body.packed { 1 } else { field.abi_align };
            whole.bits = (whole.store_size().next_multiple_of(align) + field.stride()).checked_mul(8)?;
            whole.abi_align = whole.abi_align.max(align);
            whole.is_scalable |= field.is_scalable;
        }
        Some(whole)
    }
}
