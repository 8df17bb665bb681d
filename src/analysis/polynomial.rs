//! Polynomials over the values of a function, in arithmetic that wraps around.

use smallvec::SmallVec;

use super::OrderedMap;
use crate::ir::{Sort, Value, sign_extend, truncate};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Factor {
    Value(Value),
    /// The number of the loop's iteration, counted from 0.
    Iteration,
}

/// The factors of one term, in order. The constant term has none.
pub type Product = SmallVec<[Factor; 2]>;

#[derive(Clone, PartialEq)]
pub struct Polynomial {
    /// No coefficient is 0.
    terms: OrderedMap<Product, u128>,
    pub width: u32,
}

impl Polynomial {
    pub fn constant(bits: u128, width: u32) -> Self {
        Self::of_terms([(Product::new(), bits)], width)
    }

    pub fn factor(factor: Factor, width: u32) -> Self {
        Self::of_terms([(Product::from_slice(&[factor]), 1)], width)
    }

    fn of_terms(parts: impl IntoIterator<Item = (Product, u128)>, width: u32) -> Self {
        let mut terms: OrderedMap<Product, u128> = OrderedMap::default();
        for (product, coefficient) in parts {
            let sum = terms.entry(product).or_default();
            *sum = truncate(sum.wrapping_add(coefficient), width);
        }
        terms.retain(|_, coefficient| *coefficient != 0);
        Self { terms, width }
    }

    /// Lists the terms with their signed coefficients.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Product, i128)> {
        self.terms.iter().map(|(product, &coefficient)| (product, sign_extend(coefficient, self.width)))
    }

    pub fn factors(&self) -> impl Iterator<Item = Factor> {
        self.terms.keys().flatten().copied()
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.factors().next().is_none().then(|| self.terms().map(|(_, coefficient)| coefficient).sum())
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::of_terms(self.terms.clone().into_iter().chain(other.terms.clone()), self.width)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(&Self::constant(u128::MAX, self.width)))
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut terms = Vec::new();
        for (left, left_coefficient) in &self.terms {
            for (right, right_coefficient) in &other.terms {
                let mut product: Product = left.iter().chain(right).copied().collect();
                product.order();
                terms.push((product, left_coefficient.wrapping_mul(*right_coefficient)));
            }
        }
        Self::of_terms(terms, self.width)
    }

    /// Puts in the place of each factor what `replacement` gives for it, if it gives something for all.
    pub fn substituted(&self, mut replacement: impl FnMut(Factor) -> Option<Self>) -> Option<Self> {
        let mut sum = Self::constant(0, self.width);
        for (product, &coefficient) in &self.terms {
            let mut term = Self::constant(coefficient, self.width);
            for &factor in product {
                term = term.times(&replacement(factor)?);
            }
            sum = sum.plus(&term);
        }
        Some(sum)
    }

    /// Gives the polynomial with a number in the place of the iteration.
    pub fn on_iteration(&self, number: &Self) -> Self {
        let replacement = |factor| match factor {
            Factor::Iteration => Some(number.clone()),
            _ => Some(Self::factor(factor, self.width)),
        };
        self.substituted(replacement).expect("each factor has a replacement")
    }

    /// Writes the polynomial as in `2 * a - b + 1`.
    pub fn spell(&self, name: impl Fn(Factor) -> String) -> String {
        let mut text = String::new();
        for (product, coefficient) in self.terms() {
            text += match (text.is_empty(), coefficient < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let size = Some(coefficient.unsigned_abs()).filter(|&size| size != 1 || product.is_empty());
            let factors =
                size.map(|size| size.to_string()).into_iter().chain(product.iter().map(|&it| name(it)));
            text += &Vec::from_iter(factors).join(" * ");
        }
        if text.is_empty() { "0".into() } else { text }
    }
}
