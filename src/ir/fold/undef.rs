//! Propagates poison and undef through operations.
//!
//! Undef is followed bit by bit, since clang sets a bit-field by masking uninitialized memory. Where
//! the exact answer is costly, more bits are called undef than need be.

use super::integers::{binary, extremes};
use super::{Computed, Datum, Scalar, UndefinedBehavior};
use crate::ir::{Flags, IntPredicate, Opcode, truncate};

/// Returns the result of `scalar` where some operand is not wholly defined.
#[cold]
pub fn propagate(scalar: &Scalar, operands: &[&Datum]) -> Computed {
    use Opcode::*;
    if let Scalar::Int(opcode @ (UDiv | SDiv | URem | SRem), _, width) = *scalar {
        match operands[1].bits_and_mask() {
            None => return Err(UndefinedBehavior("divides by poison")),
            Some((0, 1..)) => return Err(UndefinedBehavior("divides by undef, which may be zero")),
            Some((divisor, _)) => _ = binary(opcode, Flags::empty(), width, 0, divisor)?,
        }
    }
    let mut parts = [(0, 0); 3];
    for (part, operand) in parts.iter_mut().zip(operands) {
        let Some(bits_and_mask) = operand.bits_and_mask() else { return Ok(Datum::Poison) };
        *part = bits_and_mask;
    }
    let [(left, left_mask), (right, right_mask), _] = parts;
    let either = left_mask | right_mask;
    Ok(match *scalar {
        Scalar::Int(opcode, _, width) => {
            let without_flags = |left| binary(opcode, Flags::empty(), width, left, right);
            let mask = match opcode {
                And => Some(either & (left | left_mask) & (right | right_mask)),
                Or => Some(either & !left & !right),
                Xor => Some(either),
                Mul if parts[..2].contains(&(0, 0)) => Some(0),
                // A carry only goes upwards.
                Add | Sub | Mul => Some(truncate(u128::MAX << either.trailing_zeros(), width)),
                Shl | LShr | AShr if right_mask == 0 => without_flags(left_mask)?,
                _ => return Ok(Datum::undef(width)),
            };
            without_flags(left)?.zip(mask).map_or(Datum::Poison, |(bits, mask)| Datum::partly(bits, mask))
        }
        Scalar::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne), ..)
            if (left ^ right) & !either != 0 =>
        {
            Datum::bool(predicate == IntPredicate::Ne)
        }
        Scalar::ICmp(IntPredicate::Eq | IntPredicate::Ne, ..) => Datum::undef(1),
        // If the extremes agree, so does all between.
        Scalar::ICmp(predicate, _, width) => {
            let [least_left, greatest_left] = extremes(left, left_mask, width, predicate.is_signed());
            let [least_right, greatest_right] = extremes(right, right_mask, width, predicate.is_signed());
            let one = predicate.holds(least_left, greatest_right, width);
            Datum::partly(one.into(), (one != predicate.holds(greatest_left, least_right, width)).into())
        }
        Scalar::Cast(cast) if let Some((bits, mask)) = cast.resize(left).zip(cast.resize(left_mask)) => {
            Datum::partly(bits, mask)
        }
        _ => Datum::undef(scalar.result_width()),
    })
}

/// Computes a `select`. Only the chosen value's poison propagates, and an undef condition keeps the bits that
/// both values share.
pub fn select(condition: &Datum, yes: &Datum, no: &Datum) -> Datum {
    match (condition, yes) {
        (Datum::Bits(0), _) => no.clone(),
        (Datum::Bits(_), _) => yes.clone(),
        (_, Datum::Members(members)) => {
            members.iter().zip(no.members()).map(|(yes, no)| select(condition, yes, no)).collect()
        }
        _ => match (condition.bits_and_mask(), yes.bits_and_mask(), no.bits_and_mask()) {
            (Some(_), Some((yes, yes_mask)), Some((no, no_mask))) => {
                Datum::partly(yes, yes_mask | no_mask | (yes ^ no))
            }
            _ => Datum::Poison,
        },
    }
}
