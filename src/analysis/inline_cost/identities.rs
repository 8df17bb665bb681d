//! Arithmetic that disappears although an operand is unknown, such as `x * 1` and `x & 0`.

use super::facts::{Facts, Known};
use crate::ir::*;

pub(super) enum Simplified {
    Constant(Known),
    /// A value that exists already.
    Existing,
}

impl Facts<'_> {
    pub(super) fn simplify_binary(&self, inst: Inst) -> Option<Simplified> {
        let Instruction { opcode, ty, ref operands, .. } = self.f[inst];
        let (left, right) = (operands[0], operands[1]);
        let commutes = {
            use Opcode::*;
            matches!(opcode, Add | Mul | And | Or | Xor | FAdd | FMul)
        };
        let is_poison = |value| self.constant(value) == Some(Known::Datum(Datum::Poison));
        if is_poison(left) || is_poison(right) {
            return Some(Simplified::Constant(Known::Datum(Datum::Poison)));
        }
        let in_order = |x, y| match self.f.module.types[self.f.module.types.scalar(ty)] {
            TypeData::Int { bits: width @ ..=128 } => self.integer_identity(opcode, width, x, y),
            TypeData::Float(kind) => self.float_identity(opcode, kind, y),
            _ => None,
        };
        in_order(left, right).or_else(|| commutes.then(|| in_order(right, left))?)
    }

    fn integer_identity(&self, opcode: Opcode, width: u32, x: Value, y: Value) -> Option<Simplified> {
        use Opcode::*;
        let ones = truncate(u128::MAX, width);
        let filled = |datum: Datum| {
            let whole = Datum::filled(self.f.module, self.f.type_of(x), &|_| datum.clone());
            whole.map(|whole| Simplified::Constant(Known::Datum(whole)))
        };
        let constant = |bits| filled(Datum::Bits(bits));
        let is_same =
            |a: Value, b: Value| a == b || self.bits(a).is_some_and(|bits| self.bits(b) == Some(bits));
        // The operands of `value`, if `wanted` computes it.
        let parts = |value: Value, wanted: Opcode| {
            let inner =
                self.f.definition(value).filter(|it| it.opcode == wanted && !self.is_derived(value))?;
            Some([inner.operands[0], inner.operands[1]])
        };
        let has_part = |value, wanted, part| {
            parts(value, wanted).is_some_and(|it| it.iter().any(|&it| is_same(it, part)))
        };
        let possible = self.possible_bits(x, width);
        match (opcode, self.bits(x), self.bits(y)) {
            (UDiv | SDiv | URem | SRem, _, Some(0)) => filled(Datum::Poison),
            (Shl | LShr | AShr, _, Some(amount)) if amount >= width.into() => filled(Datum::Poison),
            (Shl | LShr | AShr | UDiv | SDiv | URem | SRem, Some(0), _)
            | (Mul | And, _, Some(0))
            | (URem | SRem, _, Some(1)) => constant(0),
            (Or, _, Some(all)) | (AShr, Some(all), _) if all == ones => constant(ones),

            (Sub | Xor | URem | SRem, ..) if x == y => constant(0),
            (UDiv | SDiv, ..) if x == y => constant(1),
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (Mul | UDiv | SDiv, _, Some(1)) => {
                Some(Simplified::Existing)
            }
            (And, _, Some(all)) if all == ones => Some(Simplified::Existing),
            (And, _, Some(mask)) if self.is_shifted_within(x, mask, width) => Some(Simplified::Existing),
            (UDiv, _, Some(divisor)) if possible < divisor => constant(0),
            (URem, _, Some(divisor)) if possible < divisor => Some(Simplified::Existing),
            (And | Or, ..) if x == y || has_part(x, opcode, y) => Some(Simplified::Existing),
            (And, ..) if has_part(x, Or, y) => {
                Some(self.constant(y).map_or(Simplified::Existing, Simplified::Constant))
            }
            (Or, ..) if has_part(x, And, y) => {
                Some(self.constant(y).map_or(Simplified::Existing, Simplified::Constant))
            }
            (Xor, ..) if has_part(x, Xor, y) => Some(Simplified::Existing),
            (Sub, ..) if has_part(x, Add, y) || parts(y, Sub).is_some_and(|[whole, _]| is_same(whole, x)) => {
                Some(Simplified::Existing)
            }
            (Add, ..) if parts(x, Sub).is_some_and(|[_, taken]| is_same(taken, y)) => {
                Some(Simplified::Existing)
            }
            (Add, _, Some(added)) => {
                let [_, earlier] = parts(x, Add)?;
                (truncate(self.f.int(earlier)?.wrapping_add(added), width) == 0)
                    .then_some(Simplified::Existing)
            }
            _ => None,
        }
    }

    /// The bits that may be set in `value`, by the one instruction that computes it.
    fn possible_bits(&self, value: Value, width: u32) -> u128 {
        let f = self.f;
        let narrowed = f.definition(value).and_then(|inner| match inner.opcode {
            Opcode::ZExt => Some(truncate(u128::MAX, f.module.types.int_bits(f.type_of(inner.operands[0]))?)),
            Opcode::And => f.int(inner.operands[1]),
            Opcode::LShr => {
                truncate(u128::MAX, width).checked_shr(f.int(inner.operands[1])?.try_into().ok()?)
            }
            _ => None,
        });
        narrowed.unwrap_or(truncate(u128::MAX, width))
    }

    /// Whether `value` is a shift that has already cleared all the bits outside `mask`.
    fn is_shifted_within(&self, value: Value, mask: u128, width: u32) -> bool {
        let ones = truncate(u128::MAX, width);
        let left = self.f.definition(value).and_then(|shift| {
            let amount = || u32::try_from(self.f.int(shift.operands[1])?).ok();
            match shift.opcode {
                Opcode::Shl => Some(ones.checked_shl(amount()?)? & ones),
                Opcode::LShr => ones.checked_shr(amount()?),
                _ => None,
            }
        });
        left.is_some_and(|left| left & !mask == 0)
    }

    fn float_identity(&self, opcode: Opcode, kind: FloatKind, y: Value) -> Option<Simplified> {
        let value = match kind {
            FloatKind::Float => f32::from_bits(self.bits(y)? as u32).into(),
            FloatKind::Double => f64::from_bits(self.bits(y)? as u64),
            _ => return None,
        };
        let neutral: f64 = match opcode {
            Opcode::FAdd => -0.0,
            Opcode::FSub => 0.0,
            Opcode::FMul | Opcode::FDiv => 1.0,
            _ => return None,
        };
        (value.to_bits() == neutral.to_bits()).then_some(Simplified::Existing)
    }
}
