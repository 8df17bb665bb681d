//! Numbers of about 106 bits, each held as the sum of two `double`s (Dekker, 1971).

use std::ops::{Add, Div, Mul, Neg, Sub};

/// `high` is the `double` that is nearest to the sum.
#[derive(Clone, Copy)]
pub struct DoubleDouble {
    pub high: f64,
    pub low: f64,
}

impl DoubleDouble {
    /// Adds exactly: `low` is the rounding error of the addition.
    pub fn sum(left: f64, right: f64) -> Self {
        let high = left + right;
        let right_part = high - left;
        let left_part = high - right_part;
        Self { high, low: (left - left_part) + (right - right_part) }
    }

    /// Multiplies exactly: `low` is the rounding error of the multiplication.
    pub fn product(left: f64, right: f64) -> Self {
        let high = left * right;
        Self { high, low: libm::fma(left, right, -high) }
    }
}

impl From<f64> for DoubleDouble {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for DoubleDouble {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Add for DoubleDouble {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let highs = Self::sum(self.high, other.high);
        Self::sum(highs.high, highs.low + self.low + other.low)
    }
}

impl Sub for DoubleDouble {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for DoubleDouble {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let highs = Self::product(self.high, other.high);
        Self::sum(highs.high, highs.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for DoubleDouble {
    type Output = Self;

    /// This is long division, with `double`s for digits.
    fn div(self, divisor: Self) -> Self {
        let first = self.high / divisor.high;
        let remainder = self - divisor * first.into();
        Self::sum(first, remainder.high / divisor.high)
    }
}
