//! Integers of any width up to 128 bits are held in a `u128`. These functions cut and extend them.

/// Returns the low `bits` (1 to 128) of `value`.
pub fn truncate(value: u128, bits: u32) -> u128 {
    value & (u128::MAX >> (128 - bits))
}

/// Returns the low `bits` (1 to 128) of `value`, read as two's complement.
pub fn sign_extend(value: u128, bits: u32) -> i128 {
    ((value << (128 - bits)) as i128) >> (128 - bits)
}
