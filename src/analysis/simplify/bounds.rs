//! Finds the least and the greatest value that an integer can have, unless it is poison.

use std::cell::Cell;

use super::Operand;
use crate::analysis::unanimous;
use crate::ir::*;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub unsigned: (u128, u128),
    pub signed: (i128, i128),
    /// The flag `nuw` narrows these bounds.
    pub rests_on_nuw: bool,
    width: u32,
}

impl Bounds {
    /// These depths say how many instructions to look through: only the one that makes the value, or a few.
    pub const SHALLOW: u32 = 1;
    pub const DEEP: u32 = 4;

    fn unknown(width: u32) -> Self {
        let ones = truncate(u128::MAX, width);
        let greatest = i128::MAX >> (128 - width);
        Self { unsigned: (0, ones), signed: (!greatest, greatest), rests_on_nuw: false, width }
    }

    fn unsigned(least: u128, greatest: u128, width: u32) -> Self {
        let signed = (sign_extend(least, width), sign_extend(greatest, width));
        let all = Self::unknown(width);
        Self {
            unsigned: (least, greatest),
            signed: if signed.0 <= signed.1 { signed } else { all.signed },
            ..all
        }
    }

    fn signed(least: i128, greatest: i128, width: u32) -> Self {
        let unsigned = (truncate(least as u128, width), truncate(greatest as u128, width));
        let all = Self::unknown(width);
        Self {
            signed: (least, greatest),
            unsigned: if unsigned.0 <= unsigned.1 { unsigned } else { all.unsigned },
            ..all
        }
    }

    /// Bounds the range from `start` up to just before `end`, which may wrap around.
    fn range(start: u128, end: u128, width: u32) -> Self {
        let last = truncate(end.wrapping_sub(1), width);
        match (sign_extend(start, width), sign_extend(last, width)) {
            _ if start <= last => Self::unsigned(start, last, width),
            (least, greatest) if least <= greatest => Self::signed(least, greatest, width),
            _ => Self::unknown(width),
        }
    }

    /// Bounds `value`, which is an integer of `width` bits or a vector of them.
    pub fn of(f: Function, value: Value, width: u32, depth: u32) -> Self {
        if let Some(bits) = Operand::of(f, value).bits() {
            return Self::unsigned(bits, bits, width);
        }
        let computed = || Self::computed(f, f.definition(value)?, width, depth.checked_sub(1)?);
        let promised = promised_range(f, value).map(|(start, end)| Self::range(start, end, width));
        promised.or_else(computed).unwrap_or(Self::unknown(width))
    }

    fn computed(f: Function, instruction: &Instruction, width: u32, depth: u32) -> Option<Self> {
        use Opcode::*;
        let rests_on_nuw = Cell::new(false);
        let of = |index: usize| {
            let operand = instruction.operands[index];
            let width =
                f.module.types.int_bits(f.module.types.scalar(f.type_of(operand))).filter(|&it| it <= 128)?;
            // An extension costs no depth: widths only shrink on the way.
            let bounds = Self::of(f, operand, width, depth + u32::from(instruction.opcode.is_cast()));
            rests_on_nuw.set(rests_on_nuw.get() || bounds.rests_on_nuw);
            Some(bounds)
        };
        let constant = || Operand::of(f, instruction.operands[1]).bits();
        let shift = || constant().filter(|&amount| amount < width.into());
        let all = Self::unknown(width);
        let promises = instruction.flags;
        let bounds = match instruction.opcode {
            ZExt => of(0).map(|it| Self::unsigned(it.unsigned.0, it.unsigned.1, width))?,
            SExt => of(0).map(|it| Self::signed(it.signed.0, it.signed.1, width))?,
            And => Self::unsigned(0, of(0)?.unsigned.1.min(of(1)?.unsigned.1), width),
            Or => {
                let [left, right] = [of(0)?.unsigned, of(1)?.unsigned];
                let greatest = u128::MAX.unbounded_shr((left.1 | right.1).leading_zeros());
                Self::unsigned(left.0.max(right.0), greatest, width)
            }
            LShr => Self::unsigned(0, of(0)?.unsigned.1 >> shift().unwrap_or(0), width),
            AShr => Self::signed(all.signed.0 >> shift()?, all.signed.1 >> shift()?, width),
            UDiv => Self::unsigned(0, of(0)?.unsigned.1.checked_div(constant()?)?, width),
            URem => Self::unsigned(0, constant()?.checked_sub(1)?, width),
            SRem => {
                let size = sign_extend(constant()?, width).checked_abs().filter(|&size| size > 0)? - 1;
                Self::signed(-size, size, width)
            }
            Add if promises.contains(Flags::NUW) => Self::unsigned(constant()?, all.unsigned.1, width),
            Select => of(1)?.joined(of(2)?),
            _ => return None,
        };
        Some(Self { rests_on_nuw: rests_on_nuw.get() || instruction.opcode == Add, ..bounds })
    }

    fn joined(self, other: Self) -> Self {
        Self {
            unsigned: (self.unsigned.0.min(other.unsigned.0), self.unsigned.1.max(other.unsigned.1)),
            signed: (self.signed.0.min(other.signed.0), self.signed.1.max(other.signed.1)),
            ..self
        }
    }

    /// Returns the outcome of comparing with `constant`, if it is the same for all the values within the bounds.
    pub fn compare(self, predicate: IntPredicate, constant: u128) -> Option<bool> {
        let is_possible = |bits: &u128| {
            (self.unsigned.0..=self.unsigned.1).contains(bits)
                && (self.signed.0..=self.signed.1).contains(&sign_extend(*bits, self.width))
        };
        let ends = [self.unsigned.0, self.unsigned.1, self.signed.0 as u128, self.signed.1 as u128, constant];
        unanimous(
            samples(&ends, self.width)
                .filter(is_possible)
                .map(|it| predicate.holds(it, constant, self.width)),
        )
    }
}

/// Picks a number from each interval that `points`, and the two changes of sign, cut the integers into. A comparison
/// with one of the points has one outcome throughout an interval.
pub(super) fn samples(points: &[u128], width: u32) -> impl Iterator<Item = u128> {
    let around = |point: u128| [point.wrapping_sub(1), point, point.wrapping_add(1)];
    points.iter().copied().chain([0, 1 << (width - 1)]).flat_map(around).map(move |it| truncate(it, width))
}

/// Reads a `range` attribute, or `!range` metadata with one interval.
fn promised_range(f: Function, value: Value) -> Option<(u128, u128)> {
    let module = f.module;
    let of_set = |set| match module.attributes.get(set, Attr::Range)? {
        AttrValue::Range(start, end) => module.constants.int(start).zip(module.constants.int(end)),
        _ => None,
    };
    let Value::Inst(inst) = value else { return of_set(f.arg_attrs(value.as_arg()?)) };
    f.call_attr_lists(inst).find_map(|list| of_set(list.result)).or_else(|| {
        let &[start, end] = module.metadata.items(f[inst].metadata.get(MetadataKind::RANGE)?) else {
            return None;
        };
        Some((module.metadata_int(start?)?.into(), module.metadata_int(end?)?.into()))
    })
}
