//! Parses `target datalayout` into the rules for sizes and alignments.

/// An alignment rule for types of one width. Alignments are in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub(super) bits: u64,
    pub(super) abi: u64,
    pub(super) preferred: u64,
}

/// The rule for the pointers of one address space.
#[derive(Clone, Copy, Debug)]
pub(super) struct PointerRule {
    address_space: u32,
    pub(super) rule: Rule,
    /// The width in which `getelementptr` computes offsets.
    pub(super) index_bits: u32,
}

#[derive(Clone, Debug)]
pub struct DataLayout {
    /// The string as it was written. It is empty if the module has none.
    pub text: String,
    pub is_big_endian: bool,
    pub alloca_address_space: u32,
    pub program_address_space: u32,
    pub globals_address_space: u32,
    /// The integer widths that the target computes with natively.
    pub native_ints: Vec<u32>,
    /// The address spaces in which a pointer's bits may change at any time, as under a copying collector.
    pub(super) unstable_spaces: Vec<u32>,
    /// In each list, a later rule overrides an earlier one.
    pointers: Vec<PointerRule>,
    ints: Vec<Rule>,
    pub(super) floats: Vec<Rule>,
    pub(super) vectors: Vec<Rule>,
    pub(super) aggregates: Rule,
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
    /// Parses a layout string. The error is the part of `text` that is not valid.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        if text.is_empty() {
            return Ok(layout);
        }
        for part in text.split('-') {
            layout.add(&without_name(part)).ok_or(part)?;
        }
        Ok(layout)
    }

    /// Returns the address space to which a part such as `p5(private):32:32` gives `name`.
    pub fn address_space_named(&self, name: &str) -> Option<u32> {
        let (before, _) = self.text.split_once(&format!("({name})"))?;
        Some(before.rsplit(char::is_alphabetic).next()?.parse().unwrap_or(0))
    }

    /// Records one part of a layout string, such as `i64:64`. Returns `None` if it is not valid.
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
                if kind.contains('u') {
                    self.unstable_spaces.push(fields[0]);
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub fn pointer_bits(&self, address_space: u32) -> u64 {
        self.pointer(address_space).rule.bits
    }

    pub(super) fn pointer(&self, address_space: u32) -> PointerRule {
        let find = |wanted| self.pointers.iter().rfind(|pointer| pointer.address_space == wanted);
        *find(address_space).or(find(0)).expect("address space 0 has a rule")
    }

    /// Returns the rule for the narrowest integer that is wide enough, or else for the widest.
    pub(super) fn int(&self, bits: u64) -> Rule {
        let wide_enough =
            self.ints.iter().rev().filter(|rule| rule.bits >= bits).min_by_key(|rule| rule.bits);
        *wide_enough.or(self.ints.iter().max_by_key(|rule| rule.bits)).expect("there are default rules")
    }
}

/// Drops the name of an address space, so that `p5(private):32:32` becomes `p5:32:32`.
fn without_name(part: &str) -> String {
    match (part.split_once('('), part.split_once(')')) {
        (Some((before, _)), Some((_, after))) => format!("{before}{after}"),
        _ => part.to_owned(),
    }
}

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

#[derive(Clone, Debug)]
pub(super) struct StructLayout {
    pub whole: Option<TypeLayout>,
    /// The offsets in bytes, up to the first field that has no size.
    pub offsets: Vec<u64>,
}
