//! Sizes and alignments, from `target datalayout`.

use super::{Module, Type, TypeData};

/// An alignment rule for types of one width. Alignments are in bytes.
#[derive(Clone, Copy, Debug)]
struct Rule {
    bits: u64,
    abi: u64,
    preferred: u64,
}

/// The rule for the pointers of one address space.
#[derive(Clone, Copy, Debug)]
struct PointerRule {
    address_space: u32,
    rule: Rule,
    /// The width in which `getelementptr` computes offsets.
    index_bits: u32,
}

#[derive(Clone, Debug)]
pub struct DataLayout {
    /// As written; empty where the module gives none.
    pub text: String,
    pub is_big_endian: bool,
    pub alloca_address_space: u32,
    pub program_address_space: u32,
    pub globals_address_space: u32,
    /// The integer widths that the target computes with natively.
    pub native_ints: Vec<u32>,
    /// The address spaces in which a pointer's bits may change at any time, as under a copying collector.
    unstable_spaces: Vec<u32>,
    /// In each list, a later rule overrides an earlier one.
    pointers: Vec<PointerRule>,
    ints: Vec<Rule>,
    floats: Vec<Rule>,
    vectors: Vec<Rule>,
    aggregates: Rule,
}

impl Default for DataLayout {
    fn default() -> Self {
        let natural = |bits: u64| Rule { bits, abi: bits.div_ceil(8), preferred: bits.div_ceil(8) };
        Self {
            text: String::new(),
            is_big_endian: false,
            alloca_address_space: 0,
            program_address_space: 0,
            globals_address_space: 0,
            native_ints: Vec::new(),
            unstable_spaces: Vec::new(),
            pointers: vec![PointerRule { address_space: 0, rule: natural(64), index_bits: 64 }],
            ints: vec![natural(8), natural(16), natural(32), Rule { abi: 4, ..natural(64) }],
            floats: Vec::new(),
            vectors: Vec::new(),
            aggregates: Rule { bits: 0, abi: 1, preferred: 8 },
        }
    }
}

impl DataLayout {
    /// The error is the part of `text` that makes no sense.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        for part in text.split('-').filter(|_| !text.is_empty()) {
            let unnamed = part.split_once('(').zip(part.split_once(')')).map(|(a, b)| [a.0, b.1].concat());
            layout.add(unnamed.as_deref().unwrap_or(part)).ok_or(part)?;
        }
        Ok(layout)
    }

    /// The address space to which a part such as `p5(private):32:32` gives `name`.
    pub fn address_space_named(&self, name: &str) -> Option<u32> {
        let (before, _) = self.text.split_once(&format!("({name})"))?;
        Some(before.rsplit(char::is_alphabetic).next()?.parse().unwrap_or(0))
    }

    fn add(&mut self, part: &str) -> Option<()> {
        let letters = part.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(part.len());
        let (kind, rest) = part.split_at(letters);
        if matches!(kind, "e" | "E") {
            self.is_big_endian = kind == "E";
            return Some(());
        }
        if matches!(kind, "m" | "S" | "Fi" | "Fn" | "s") {
            return Some(());
        }
        let number = |field: &str| if field.is_empty() { Some(0) } else { field.parse::<u32>().ok() };
        let fields: Vec<u32> = rest.split(':').map(number).collect::<Option<_>>()?;
        let rule = |fields: &[u32]| {
            let bytes = |bits: &u32| Some(u64::from(bits / 8).max(1)).filter(|bytes| bytes.is_power_of_two());
            let abi = bytes(fields.get(1)?)?;
            Some(Rule { bits: fields[0].into(), abi, preferred: fields.get(2).map_or(Some(abi), bytes)? })
        };
        match kind {
            "A" => self.alloca_address_space = fields[0],
            "P" => self.program_address_space = fields[0],
            "G" => self.globals_address_space = fields[0],
            "n" => self.native_ints = fields,
            "ni" => self.unstable_spaces.extend(&fields[1..]),
            "i" => self.ints.push(rule(&fields)?),
            "f" => self.floats.push(rule(&fields)?),
            "v" => self.vectors.push(rule(&fields)?),
            "a" => self.aggregates = rule(&fields)?,
            "p" | "pe" | "pu" | "peu" | "pue" => {
                let rule = rule(&fields[1..]).filter(|rule| rule.bits > 0)?;
                let index_bits = *fields.get(4).or(fields.get(1)).filter(|&&bits| bits > 0)?;
                self.pointers.push(PointerRule { address_space: fields[0], rule, index_bits });
                self.unstable_spaces.extend(kind.contains('u').then_some(fields[0]));
            }
            _ => return None,
        }
        Some(())
    }

    pub fn pointer_bits(&self, address_space: u32) -> u64 {
        self.pointer(address_space).rule.bits
    }

    fn pointer(&self, address_space: u32) -> PointerRule {
        let find = |wanted| self.pointers.iter().rfind(|pointer| pointer.address_space == wanted);
        *find(address_space).or(find(0)).expect("address space 0 has a rule")
    }

    /// The rule for the narrowest integer that is wide enough, or else for the widest.
    fn int(&self, bits: u64) -> Rule {
        let wide_enough =
            self.ints.iter().rev().filter(|rule| rule.bits >= bits).min_by_key(|rule| rule.bits);
        *wide_enough.or(self.ints.iter().max_by_key(|rule| rule.bits)).expect("there are default rules")
    }
}

/// How a type lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct TypeLayout {
    /// For a scalable vector, the least size.
    pub bits: u64,
    pub is_scalable: bool,
    pub abi_align: u64,
    pub preferred_align: u64,
}

impl TypeLayout {
    /// The bytes that a store overwrites.
    pub fn store_size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The distance between neighbours in an array.
    pub fn stride(self) -> u64 {
        self.store_size().next_multiple_of(self.abi_align)
    }
}

impl Module {
    /// The width at which offsets from a pointer of type `ty`, or from a vector of them, wrap around.
    pub fn index_width(&self, ty: Type) -> Option<u32> {
        let address_space = self.types.address_space(self.types.scalar(ty))?;
        Some(self.data_layout.pointer(address_space).index_bits)
    }

    pub fn is_unstable_pointer(&self, ty: Type) -> bool {
        let address_space = self.types.address_space(self.types.scalar(ty));
        address_space.is_some_and(|space| self.data_layout.unstable_spaces.contains(&space))
    }

    /// `None` for a type without a size. The parser bounds the depth of types, and so this recursion.
    pub fn layout_of(&self, ty: Type) -> Option<TypeLayout> {
        let rules = &self.data_layout;
        let by = |rule: Rule, bits| TypeLayout {
            bits,
            is_scalable: false,
            abi_align: rule.abi,
            preferred_align: rule.preferred,
        };
        let exact = |rules: &[Rule], bits: u64| {
            let natural = bits.div_ceil(8).next_power_of_two();
            let rule = rules.iter().rfind(|rule| rule.bits == bits).copied();
            by(rule.unwrap_or(Rule { bits, abi: natural, preferred: natural }), bits)
        };
        Some(match self.types[ty] {
            TypeData::Int { bits } => by(rules.int(bits.into()), bits.into()),
            TypeData::Float(kind) => exact(&rules.floats, kind.bits().into()),
            TypeData::Ptr { address_space } => {
                by(rules.pointer(address_space).rule, rules.pointer_bits(address_space))
            }
            TypeData::X86Amx => by(Rule { bits: 0, abi: 64, preferred: 64 }, 8192),
            TypeData::Vector { len, element, scalable } => {
                let bits = self.layout_of(element)?.bits.checked_mul(len.into())?;
                TypeLayout { is_scalable: scalable, ..exact(&rules.vectors, bits) }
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

    /// Where a struct's field starts, in bytes.
    pub fn field_offset(&self, ty: Type, index: usize) -> Option<u64> {
        let field = self.layout_of(*self.types.struct_body(ty)?.fields.get(index)?)?;
        Some(self.lay_out_fields(ty, index + 1)?.store_size() - field.stride())
    }

    /// The first `count` fields of a struct, without padding after the last.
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
