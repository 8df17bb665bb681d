//! Computes the size and alignment of a type under the module's data layout.

use std::sync::OnceLock;

use cranelift_entity::EntityRef;

use super::data_layout::{Rule, StructLayout};
use super::{Module, Type, TypeData, TypeLayout};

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
            _ => self.with_struct_layout(ty, |layout| layout.whole)?,
        })
    }

    /// Returns the offset of a struct's field, in bytes.
    pub fn field_offset(&self, ty: Type, index: usize) -> Option<u64> {
        self.with_struct_layout(ty, |layout| layout.offsets.get(index).copied())
    }

    /// Says that the data layout and the structs so far are final, so that their layouts can be kept.
    pub fn keep_struct_layouts(&mut self) {
        self.struct_layouts = vec![OnceLock::new(); self.types.count()];
    }

    fn with_struct_layout<T>(&self, ty: Type, read: impl FnOnce(&StructLayout) -> Option<T>) -> Option<T> {
        match self.struct_layouts.get(ty.index()) {
            Some(kept) => read(kept.get_or_init(|| self.struct_layout(ty))),
            None => read(&self.struct_layout(ty)),
        }
    }

    fn struct_layout(&self, ty: Type) -> StructLayout {
        let mut offsets = Vec::new();
        StructLayout { whole: self.lay_out_fields(ty, &mut offsets), offsets }
    }

    fn lay_out_fields(&self, ty: Type, offsets: &mut Vec<u64>) -> Option<TypeLayout> {
        let body = self.types.struct_body(ty)?;
        let mut fields = TypeLayout { bits: 0, is_scalable: false, abi_align: 1, preferred_align: 1 };
        for &field in &body.fields {
            let field = self.layout_of(field)?;
            let align = if body.packed { 1 } else { field.abi_align };
            let offset = fields.store_size().next_multiple_of(align);
            fields.bits = (offset + field.stride()).checked_mul(8)?;
            offsets.push(offset);
            fields.abi_align = fields.abi_align.max(align);
            fields.is_scalable |= field.is_scalable;
        }
        let rule = self.data_layout.aggregates;
        Some(TypeLayout {
            bits: fields.stride().checked_mul(8)?,
            is_scalable: fields.is_scalable,
            abi_align: if body.packed { 1 } else { fields.abi_align.max(rule.abi) },
            preferred_align: fields.abi_align.max(rule.preferred),
        })
    }
}
