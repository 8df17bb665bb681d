//! Implements the numbers of the frequency analysis. They round as LLVM's do, since thresholds are compared with the
//! results.

use std::ops::{Div, Mul};

use crate::analysis::Probability;

/// A share of one entry into a region, of which [`FULL`] is the whole.
pub(super) type Mass = u64;
pub(super) const FULL: Mass = u64::MAX;

/// Distributes all of `mass` by `weights`, none of which may be zero. What one share loses to rounding goes to the
/// next.
pub(super) fn distribute(
    mut mass: Mass,
    weights: impl Iterator<Item = u64> + Clone,
) -> impl Iterator<Item = Mass> {
    let sum: u128 = weights.clone().map(u128::from).sum();
    let shift = match u64::try_from(sum) {
        Ok(sum) if sum <= u32::MAX.into() => 0,
        Ok(sum) => 33 - sum.leading_zeros(),
        Err(_) => 33,
    };
    let shrunk =
        weights.map(move |weight| (((u128::from(weight) + (1 << shift >> 1)) >> shift) as u64).max(1));
    let mut left: u64 = shrunk.clone().sum();
    shrunk.map(move |weight| {
        let share = Probability::new(weight, left).scale(mass);
        mass -= share;
        left -= weight;
        share
    })
}

/// `digits × 2^exponent`: a positive number with 64 significant bits, where `f64` has 53.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Real {
    exponent: i64,
    /// The top bit is set.
    digits: u64,
}

impl Real {
    pub(super) const fn power_of_two(exponent: i64) -> Self {
        Self { exponent: exponent - 63, digits: 1 << 63 }
    }

    pub(super) fn from_mass(mass: Mass) -> Self {
        Self::rounded(u128::from(mass) + 1, -64)
    }

    /// Rounds down to an integer. The number must be below 2⁶⁴.
    pub(super) fn to_int(self) -> u64 {
        self.digits.unbounded_shr(u32::try_from(-self.exponent).unwrap_or(u32::MAX))
    }

    /// Rounds to 64 significant bits. Halves round up.
    fn rounded(digits: u128, exponent: i64) -> Self {
        let shift = digits.leading_zeros();
        let digits = digits << shift;
        let exponent = exponent + 64 - i64::from(shift);
        match ((digits >> 64) as u64).checked_add((digits >> 63) as u64 & 1) {
            Some(digits) => Self { exponent, digits },
            None => Self::power_of_two(exponent + 64),
        }
    }
}

impl Mul for Real {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::rounded(u128::from(self.digits) * u128::from(other.digits), self.exponent + other.exponent)
    }
}

impl Div for Real {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let dividend = u128::from(self.digits) << 64;
        let divisor = u128::from(other.digits);
        // Compute one more bit of the quotient, for the rounding to look at.
        let quotient = 2 * (dividend / divisor) + 2 * (dividend % divisor) / divisor;
        Self::rounded(quotient, self.exponent - other.exponent - 65)
    }
}
