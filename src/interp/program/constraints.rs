//! The constraints that attributes and metadata put on a value, such as `nonnull` or `!range`.

use crate::interp::end::{Flow, undefined};
use crate::interp::memory::Memory;
use crate::ir::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// Breaking `is_noundef` or `dereferenceable` is undefined behaviour.
    pub is_noundef: bool,
    pub dereferenceable: u64,
    /// Breaking `is_nonnull`, `align` or `ranges` makes the value poison. Ranges are half-open and may wrap.
    pub is_nonnull: bool,
    pub align: u64,
    pub ranges: Vec<(u128, u128)>,
    /// `nofpclass` rules out some kinds of floating-point numbers.
    pub limits_classes: bool,
    /// The bytes behind the pointer unless it is null. This one is not enforced.
    pub dereferenceable_or_null: u64,
}

impl Constraints {
    /// Collects the constraints in `sets`, or returns `None` if there are none.
    pub fn of_attributes(module: &Module, sets: impl Iterator<Item = AttrSet>) -> Option<Box<Self>> {
        let mut constraints = Self::default();
        for attribute in sets.flat_map(|set| &module.attributes[set]) {
            match *attribute {
                Attribute::Known(Attr::NoUndef, _) => constraints.is_noundef = true,
                Attribute::Known(Attr::NonNull, _) => constraints.is_nonnull = true,
                Attribute::Known(Attr::Align, AttrValue::Int(align)) => constraints.align = align,
                Attribute::Known(Attr::Dereferenceable, AttrValue::Int(size)) => {
                    constraints.dereferenceable = size
                }
                Attribute::Known(Attr::DereferenceableOrNull, AttrValue::Int(size)) => {
                    constraints.dereferenceable_or_null = size
                }
                Attribute::Known(Attr::NoFpClass, _) => constraints.limits_classes = true,
                Attribute::Known(_, AttrValue::Range(low, high)) => {
                    constraints.ranges =
                        Vec::from_iter(module.constants.int(low).zip(module.constants.int(high)));
                }
                _ => {}
            }
        }
        constraints.if_any()
    }

    pub fn of_load(module: &Module, metadata: &Attachments) -> Option<Box<Self>> {
        let numbers = |kind| {
            let items = metadata.get(kind).map_or(&[][..], |node| module.metadata.items(node));
            items.iter().filter_map(|&item| module.metadata_int(item?))
        };
        let bounds: Vec<u128> = numbers(MetadataKind::RANGE).map(u128::from).collect();
        let constraints = Self {
            is_noundef: metadata.has(MetadataKind::NOUNDEF),
            dereferenceable: numbers(MetadataKind::DEREFERENCEABLE).next().unwrap_or(0),
            is_nonnull: metadata.has(MetadataKind::NONNULL),
            align: numbers(MetadataKind::ALIGN).next().unwrap_or(0),
            ranges: bounds.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect(),
            limits_classes: false,
            dereferenceable_or_null: numbers(MetadataKind::DEREFERENCEABLE_OR_NULL).next().unwrap_or(0),
        };
        constraints.if_any()
    }

    fn if_any(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }

    pub fn admits(&self, bits: u128, memory: &Memory) -> bool {
        let is_inside = |&(low, high): &(u128, u128)| bits.wrapping_sub(low) < high.wrapping_sub(low);
        !(self.is_nonnull && bits == 0)
            && bits as u64 & self.align.min(memory.greatest_alignment()).saturating_sub(1) == 0
            && (self.ranges.is_empty() || self.ranges.iter().any(is_inside))
    }

    /// Returns an integer within the first range that depends on `bits`, for a number that is not admitted.
    pub fn nearest(&self, bits: u128, width: u32) -> u128 {
        let Some(&(low, high)) = self.ranges.first() else { return bits };
        truncate(low.wrapping_add(bits % truncate(high.wrapping_sub(low), width).max(1)), width)
    }

    /// Makes `value` poison, or ends the run, if it breaks a constraint. `verb` says what the instruction
    /// does with the value, as in "passes".
    pub fn enforce(&self, value: &mut Datum, memory: &Memory, verb: &str) -> Flow<()> {
        let is_broken = value.bits().is_some_and(|bits| !self.admits(bits, memory));
        if is_broken {
            *value = Datum::Poison;
        }
        if self.is_noundef && !value.is_defined() {
            let what = match value {
                _ if is_broken => "a value outside its nonnull, align or range, which makes it poison,",
                Datum::Poison => "poison",
                _ => "undef",
            };
            return Err(undefined(format!("{verb} {what} where noundef is promised")));
        }
        let size = self.dereferenceable;
        if size > 0 && value.bits().is_none_or(|address| memory.cells(address as u64, size).is_err()) {
            return Err(undefined(format!("{verb} a pointer that breaks its dereferenceable({size})")));
        }
        Ok(())
    }
}
