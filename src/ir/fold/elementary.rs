//! Exponentials, logarithms and trigonometry, computed to some 70 bits and then rounded.
//!
//! The result is nearly always the nearest `double`, as glibc's is, so the two seldom differ. The `libm`
//! crate is often off by one in the last place. It still handles the special cases: zeros, infinities,
//! NaNs, huge angles and results that are denormal.

use std::f64::consts;
use std::sync::LazyLock;

use super::double_double::DoubleDouble;

const ONE: DoubleDouble = DoubleDouble { high: 1.0, low: 0.0 };
const LN_2: DoubleDouble = DoubleDouble { high: consts::LN_2, low: 2.319_046_813_846_299_6e-17 };
/// The sum of these is within 2^-160 of π/2.
const HALF_PI: [f64; 3] = [consts::FRAC_PI_2, 6.123_233_995_736_766e-17, -1.497_384_904_859_169_8e-33];
/// From here on, a `double` is too coarse to count the quarter turns in an angle.
const GREATEST_ANGLE: f64 = 1e15;
/// The later terms of each series are so small that a plain `double` will do for them.
const PRECISE_TERMS: usize = 7;

static INVERSE_FACTORIALS: LazyLock<Vec<DoubleDouble>> = LazyLock::new(|| {
    let mut inverses = vec![ONE];
    for n in 1..22_u8 {
        inverses.push(inverses[usize::from(n - 1)] / f64::from(n).into());
    }
    inverses
});

static INVERSE_ODD_NUMBERS: LazyLock<Vec<DoubleDouble>> =
    LazyLock::new(|| (0..16).map(|n| ONE / f64::from(2 * n + 1).into()).collect());

pub fn exp(x: f64) -> f64 {
    refined(libm::exp(x), || exponential(x.into()))
}

pub fn exp2(x: f64) -> f64 {
    refined(libm::exp2(x), || exponential(LN_2 * x.into()))
}

pub fn exp10(x: f64) -> f64 {
    pow(10.0, x)
}

pub fn log(x: f64) -> f64 {
    refined(libm::log(x), || logarithm(x).high)
}

pub fn log2(x: f64) -> f64 {
    refined(libm::log2(x), || (logarithm(x) / LN_2).high)
}

pub fn pow(x: f64, y: f64) -> f64 {
    let rough = libm::pow(x, y);
    match y {
        // LLVM turns a square into a product, and the two must round a tie alike.
        2.0 => x * x,
        _ if rough.abs() == 1.0 && (y == 0.0 || x.abs() == 1.0) => rough,
        _ => refined(rough, || exponential(logarithm(x.abs()) * y.into()).copysign(rough)),
    }
}

pub fn sin(x: f64) -> f64 {
    if is_ordinary_angle(x) { Angle::of(x).sine().high } else { libm::sin(x) }
}

pub fn cos(x: f64) -> f64 {
    if is_ordinary_angle(x) { Angle::of(x).cosine().high } else { libm::cos(x) }
}

pub fn tan(x: f64) -> f64 {
    if !is_ordinary_angle(x) {
        return libm::tan(x);
    }
    let angle = Angle::of(x);
    (angle.sine() / angle.cosine()).high
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    let rough = libm::atan2(y, x);
    if is_moderate(x) && is_moderate(y) { direction(x.into(), y.into(), rough) } else { rough }
}

pub fn asin(x: f64) -> f64 {
    let rough = libm::asin(x);
    if x.abs() < 1.0 && x.is_normal() { direction(other_leg(x), x.into(), rough) } else { rough }
}

pub fn acos(x: f64) -> f64 {
    let rough = libm::acos(x);
    if x.abs() < 1.0 { direction(x.into(), other_leg(x), rough) } else { rough }
}

pub fn hypot(x: f64, y: f64) -> f64 {
    if !is_moderate(x) || !is_moderate(y) {
        return libm::hypot(x, y);
    }
    root(DoubleDouble::product(x, x) + DoubleDouble::product(y, y)).high
}

/// Products and quotients of two such numbers neither overflow nor lose bits.
fn is_moderate(x: f64) -> bool {
    (1e-100..1e100).contains(&x.abs())
}

fn refined(rough: f64, precise: impl FnOnce() -> f64) -> f64 {
    if rough.is_normal() { precise() } else { rough }
}

/// Evaluates a polynomial by Horner's rule. Its coefficients are every `step`th of `coefficients`, from the
/// constant term on.
fn polynomial(x: DoubleDouble, coefficients: &[DoubleDouble], step: usize) -> DoubleDouble {
    let (first, last) = coefficients.split_at(PRECISE_TERMS * step);
    let tail = last.iter().step_by(step).rfold(0.0, |sum, coefficient| sum * x.high + coefficient.high);
    first.iter().step_by(step).rfold(tail.into(), |sum, &coefficient| sum * x + coefficient)
}

/// e^x is 2^n e^r, where r is small enough for Taylor's series.
fn exponential(x: DoubleDouble) -> f64 {
    let n = libm::rint(x.high / consts::LN_2);
    let r = x - LN_2 * n.into();
    libm::ldexp(polynomial(r, &INVERSE_FACTORIALS, 1).high, n as i32)
}

/// x is 2^n m with m near 1, and ln m is 2 (s + s³/3 + s⁵/5 + …) for s = (m - 1) / (m + 1).
fn logarithm(x: f64) -> DoubleDouble {
    let (m, n) = match libm::frexp(x) {
        (m, n) if m < consts::FRAC_1_SQRT_2 => (2.0 * m, n - 1),
        parts => parts,
    };
    let s = DoubleDouble::sum(m, -1.0) / DoubleDouble::sum(m, 1.0);
    LN_2 * f64::from(n).into() + (s + s) * polynomial(s * s, &INVERSE_ODD_NUMBERS, 1)
}

fn is_ordinary_angle(x: f64) -> bool {
    x.is_normal() && x.abs() < GREATEST_ANGLE
}

/// A number of quarter turns, and a rest that is small enough for Taylor's series.
#[derive(Clone, Copy)]
struct Angle {
    quarters: i64,
    rest: DoubleDouble,
}

impl Angle {
    fn of(x: f64) -> Self {
        let quarters = libm::rint(x / consts::FRAC_PI_2);
        let mut rest = DoubleDouble::from(x);
        for part in HALF_PI {
            // The product is subtracted one `double` at a time, since nearly all of the rest may cancel.
            let product = DoubleDouble::product(quarters, part);
            rest = rest - product.high.into() - product.low.into();
        }
        Self { quarters: quarters as i64, rest }
    }

    fn sine(self) -> DoubleDouble {
        let step = -(self.rest * self.rest);
        let size = match self.quarters % 2 {
            0 => self.rest * polynomial(step, &INVERSE_FACTORIALS[1..], 2),
            _ => polynomial(step, &INVERSE_FACTORIALS, 2),
        };
        if self.quarters.rem_euclid(4) < 2 { size } else { -size }
    }

    fn cosine(self) -> DoubleDouble {
        Self { quarters: self.quarters + 1, ..self }.sine()
    }
}

/// Returns the angle of the point (x, y). Turned back by `rough`, the point has so small an angle that this
/// equals its tangent.
fn direction(x: DoubleDouble, y: DoubleDouble, rough: f64) -> f64 {
    let angle = Angle::of(rough);
    let sine = angle.sine();
    let cosine = angle.cosine();
    rough + (y * cosine - x * sine).high / (x * cosine + y * sine).high
}

/// Returns the square root of 1 - x².
fn other_leg(x: f64) -> DoubleDouble {
    root(DoubleDouble::sum(1.0, -x) * DoubleDouble::sum(1.0, x))
}

/// Returns the square root. One step of Newton's method doubles the bits of the rough root.
fn root(square: DoubleDouble) -> DoubleDouble {
    let rough = libm::sqrt(square.high);
    DoubleDouble::sum(rough, (square - DoubleDouble::product(rough, rough)).high / (2.0 * rough))
}
