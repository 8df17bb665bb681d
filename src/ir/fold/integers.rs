//! Integer arithmetic. Operands are zero-extended, and `None` is poison.

use super::UndefinedBehavior;
use crate::ir::{Flags, IntPredicate, Opcode, sign_extend, truncate};

#[inline]
pub fn binary(
    opcode: Opcode,
    flags: Flags,
    width: u32,
    left: u128,
    right: u128,
) -> Result<Option<u128>, UndefinedBehavior> {
    use Opcode::*;
    let wrap = |value: u128| truncate(value, width);
    let signed = |value: u128| sign_extend(value, width);
    let has = |flag| flags.contains(flag);
    // Under `nuw` or `nsw`, a result that has wrapped is poison.
    let checked = |wrapping: u128,
                   as_unsigned: fn(u128, u128) -> Option<u128>,
                   as_signed: fn(i128, i128) -> Option<i128>| {
        let result = wrap(wrapping);
        let is_poison = has(Flags::NUW) && as_unsigned(left, right) != Some(result)
            || has(Flags::NSW) && as_signed(signed(left), signed(right)) != Some(signed(result));
        (!is_poison).then_some(result)
    };
    Ok(match opcode {
        Add => checked(left.wrapping_add(right), u128::checked_add, i128::checked_add),
        Sub => checked(left.wrapping_sub(right), u128::checked_sub, i128::checked_sub),
        Mul => checked(left.wrapping_mul(right), u128::checked_mul, i128::checked_mul),

        UDiv | URem | SDiv | SRem if right == 0 => return Err(UndefinedBehavior("divides by zero")),
        SDiv | SRem if left == sign_bit(width) && signed(right) == -1 => {
            return Err(UndefinedBehavior("divides the least integer by -1, which overflows"));
        }
        UDiv if has(Flags::EXACT) && !left.is_multiple_of(right) => None,
        SDiv if has(Flags::EXACT) && signed(left) % signed(right) != 0 => None,
        UDiv => Some(left / right),
        URem => Some(left % right),
        SDiv => Some(wrap((signed(left) / signed(right)) as u128)),
        SRem => Some(wrap((signed(left) % signed(right)) as u128)),

        Shl | LShr | AShr if right >= width.into() => None,
        Shl if has(Flags::NUW) && wrap(left << right) >> right != left => None,
        Shl if has(Flags::NSW) && signed(left << right) >> right != signed(left) => None,
        LShr | AShr if has(Flags::EXACT) && left >> right << right != left => None,
        Shl => Some(wrap(left << right)),
        LShr => Some(left >> right),
        AShr => Some(wrap((signed(left) >> right) as u128)),

        Or if has(Flags::DISJOINT) && left & right != 0 => None,
        And => Some(left & right),
        Or => Some(left | right),
        Xor => Some(left ^ right),
        _ => unreachable!("only an integer operator is decoded as one"),
    })
}

#[inline]
pub fn compare(predicate: IntPredicate, flags: Flags, width: u32, left: u128, right: u128) -> Option<u128> {
    let is_poison = flags.contains(Flags::SAMESIGN) && (left ^ right) & sign_bit(width) != 0;
    (!is_poison).then(|| predicate.holds(left, right, width).into())
}

/// Returns the mask of the sign bit, which is also the least signed integer.
pub fn sign_bit(width: u32) -> u128 {
    1 << (width - 1)
}

/// Returns the least and the greatest value of `bits` when those in `mask` may be anything.
pub fn extremes(bits: u128, mask: u128, width: u32, is_signed: bool) -> [u128; 2] {
    let free_sign = if is_signed { mask & sign_bit(width) } else { 0 };
    [bits | free_sign, (bits | mask) & !free_sign]
}
