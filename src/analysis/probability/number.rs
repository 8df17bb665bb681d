//! A probability in fixed point, so that every machine rounds it alike.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

/// A multiple of 2⁻³¹ from 0 to 1. Sums and differences stop at those bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probability(pub(super) u32);

impl Probability {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 31);

    /// Returns the probability nearest to `part / whole`. Like LLVM, it keeps only the leading 32 bits of `whole`.
    pub fn new(part: u64, whole: u64) -> Self {
        let excess = 32_u32.saturating_sub(whole.leading_zeros());
        let part = part.min(whole) >> excess;
        let whole = (whole >> excess).max(1);
        Self((((part << 31) + whole / 2) / whole) as u32)
    }

    /// Returns the probability in units of 2⁻³¹.
    pub fn numerator(self) -> u32 {
        self.0
    }

    /// Returns this share of `amount`, rounded down.
    pub fn scale(self, amount: u64) -> u64 {
        ((u128::from(amount) * u128::from(self.0)) >> 31) as u64
    }

    pub fn complement(self) -> Self {
        Self::ONE - self
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }
}

impl Add for Probability {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0)).min(Self::ONE)
    }
}

impl Sub for Probability {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Probability {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::ZERO, Add::add)
    }
}

/// Prints a percentage with at most two decimals, which never passes for 0% or 100% unless it is.
impl fmt::Display for Probability {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.as_f64() * 10_000.0).round() {
            0.0 if *self != Self::ZERO => out.write_str("<0.01%"),
            10_000.0 if *self != Self::ONE => out.write_str(">99.99%"),
            hundredths => write!(out, "{}%", hundredths / 100.0),
        }
    }
}
