//! Makes each choice, of a number or between alternatives, that goes into an input.
//!
//! A choice is known by a key that says what it is for. It follows from the key and the recipe alone, so
//! a search can alter one choice and leave all the others as they were.

use rustc_hash::FxHashMap;

use super::Hints;
use crate::interp::random::Random;
use crate::interp::shape::Shape;
use crate::ir::{Precision, truncate};

/// Small numbers stay below this, so that loops on them end soon.
const SMALL: u64 = 8;
/// The first recipes are plain, so that a plain fault gets a plain counterexample.
const PLAIN_RECIPES: u32 = 4;
const FIRST_SCATTERED_RECIPE: u32 = 128;
const HUGE_RECIPE: u32 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Small numbers, and nothing unusual.
    Plain,
    Small,
    /// Numbers near the code's own.
    NearConstants,
    Extreme,
    /// Any number up to a few thousand, for code that depends on a remainder or a hash.
    Scattered,
    /// Counts in the hundreds, for faults that show only late in a loop.
    Large,
    /// Counts just past sixteen bits.
    Huge,
}

/// How to make one input.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u32,
    pub style: Style,
    /// The choices that are not left to the seed, by key.
    pub fixed: FxHashMap<u64, u128>,
}

/// A choice that was made. Zero is always the simplest.
#[derive(Clone, Debug)]
pub struct Choice {
    pub key: u64,
    pub value: u128,
    /// The shape of a number, or `None` for a decision between alternatives.
    pub shape: Option<Shape>,
}

pub struct Choices<'a> {
    recipe: &'a Recipe,
    pub hints: &'a Hints,
    pub made: Vec<Choice>,
    /// Whether another seed could give another input, even if no choice was made.
    pub has_alternatives: bool,
}

impl Recipe {
    /// Returns the recipe for `seed`. Long runs are costly, so they come only if they are wanted, and the
    /// longest only once.
    pub fn numbered(seed: u32, are_long_runs_wanted: bool, hints: &Hints) -> Self {
        let style = match seed % 16 {
            _ if seed < PLAIN_RECIPES => Style::Plain,
            _ if seed == HUGE_RECIPE && are_long_runs_wanted && hints.has_sixteen_bits => Style::Huge,
            2 | 6 | 10 | 14 if seed >= FIRST_SCATTERED_RECIPE => Style::Scattered,
            15 if are_long_runs_wanted => Style::Large,
            turn => [Style::Small, Style::NearConstants, Style::Small, Style::Extreme][turn as usize % 4],
        };
        Self { seed, style, fixed: FxHashMap::default() }
    }

    pub fn with(&self, choices: impl IntoIterator<Item = (u64, u128)>) -> Self {
        let mut recipe = self.clone();
        recipe.fixed.extend(choices);
        recipe
    }
}

impl<'a> Choices<'a> {
    pub fn new(recipe: &'a Recipe, hints: &'a Hints) -> Self {
        Self { recipe, hints, made: Vec::new(), has_alternatives: false }
    }

    pub fn style(&self) -> Style {
        self.recipe.style
    }

    /// Returns randomness that is not recorded as a choice. It follows from the seed, and a search cannot
    /// alter it.
    pub fn chance(&self, key: Random) -> Random {
        key.with(self.recipe.seed.into())
    }

    /// Returns whether this input is one of those that try `feature`. Inputs that tried everything at once
    /// would seldom get far.
    pub fn tries(&mut self, feature: &str, odds: u64) -> bool {
        self.has_alternatives = true;
        self.style() != Style::Plain && self.chance(Random(0).with_text(feature)).one_in(odds)
    }

    fn choose(&mut self, key: Random, shape: Option<&Shape>, draw: impl FnOnce(&mut Random) -> u128) -> u128 {
        let mut random = self.chance(key);
        let value = self.recipe.fixed.get(&key.0).copied().unwrap_or_else(|| draw(&mut random));
        self.has_alternatives = true;
        self.made.push(Choice { key: key.0, value, shape: shape.cloned() });
        value
    }

    pub fn decide(&mut self, key: Random, draw: impl FnOnce(&mut Random) -> u64) -> u64 {
        self.choose(key, None, |random| draw(random).into()) as u64
    }

    pub fn one_in(&mut self, key: Random, odds: u64) -> bool {
        self.decide(key, |random| random.one_in(odds).into()) != 0
    }

    /// Chooses a number of `shape`, which is `usual` unless a search has fixed it.
    pub fn number_or(&mut self, key: Random, shape: &Shape, usual: u128) -> u128 {
        truncate(self.choose(key, Some(shape), |_| usual), shape.width())
    }

    /// Chooses a number in the recipe's style. `is_item` says that it lies in memory, where there may be
    /// thousands like it.
    pub fn number(&mut self, key: Random, shape: &Shape, is_item: bool) -> u128 {
        let random = &mut self.chance(key.with(0));
        let style = match self.style() {
            Style::Plain => Style::Plain,
            Style::Large | Style::Huge if is_item => Style::Small,
            Style::Huge => Style::Huge,
            // Many numbers stay small in any style, so that loops on them end.
            _ if random.one_in(3) => Style::Small,
            style => style,
        };
        let usual = match shape.precision() {
            Some(precision) => float(random, style, precision, self.hints),
            None if shape.width() == 8 && is_item && random.one_in(2) => character(random, self.hints).into(),
            None => integer(random, style, shape.width(), self.hints) as u128,
        };
        self.number_or(key, shape, usual)
    }

    /// Returns the characters of a string, with its terminator. Each still has to be chosen by itself.
    pub fn suggest_string(&self, key: Random) -> Vec<u8> {
        let random = &mut self.chance(key);
        match random.pick(&self.hints.strings) {
            Some(known) if random.one_in(3) => known.clone(),
            _ => (0..random.below(SMALL)).map(|_| character(random, self.hints)).chain([0]).collect(),
        }
    }
}

fn character(random: &mut Random, hints: &Hints) -> u8 {
    let from_code = random.pick(&hints.compared).and_then(|&it| u8::try_from(it).ok()).filter(|&it| it != 0);
    let plain = *random.pick(b"abcxyzABZ019 .,-").expect("there are some");
    from_code.filter(|_| random.one_in(3)).unwrap_or(plain)
}

fn integer(random: &mut Random, style: Style, width: u32, hints: &Hints) -> i128 {
    match style {
        Style::Plain => random.below(SMALL).into(),
        Style::Small => i128::from(random.below(SMALL + 3)) - 2,
        Style::NearConstants => {
            let mut from_code =
                |numbers: &[i128]| random.pick(numbers).copied().unwrap_or(random.below(200).into());
            let compared = from_code(&hints.compared);
            let other = from_code(&hints.integers);
            let near =
                [compared, compared, compared, other, compared.wrapping_sub(other), other.wrapping_neg()];
            near[random.below(6) as usize].wrapping_add([0, 0, 1, -1][random.below(4) as usize])
        }
        Style::Extreme => {
            let least = i128::MIN >> (128 - width);
            let any = i128::from(random.next()) << 64 | i128::from(random.next());
            let power = 1_i128 << random.below(width.into());
            let shorter = any >> (128 - width + random.below(width.into()) as u32);
            [least, !least, !least, -1, least + 1, power, power.wrapping_sub(1), shorter, any, any]
                [random.below(10) as usize]
        }
        Style::Scattered => random.below(4096).into(),
        Style::Huge => (1 << 16) + 2 + i128::from(random.below(SMALL)),
        Style::Large => [random.below(100) + 30, random.below(50) + 256, random.below(100) + 1024]
            [random.below(3) as usize]
            .into(),
    }
}

fn float(random: &mut Random, style: Style, precision: Precision, hints: &Hints) -> u128 {
    let any = (random.next() as i64) as f64 / 2_f64.powi(63);
    match style {
        Style::Plain => precision.write(random.below(SMALL) as f64),
        Style::Small => precision
            .write((random.below(SMALL + 3) as f64 - 2.0) / [1.0, 1.0, 2.0, 10.0][random.below(4) as usize]),
        Style::NearConstants
            if let Some(&known) = random.pick(&hints.floats)
                && random.one_in(2) =>
        {
            let other = random.pick(&hints.floats).filter(|_| random.one_in(4)).unwrap_or(&0.0);
            let near = precision.write(known - other);
            // The numbers next to a finite one have the next bits.
            let is_ordinary = (known - other).is_normal();
            if is_ordinary { near + [1, 1, 0, 2][random.below(4) as usize] - 1 } else { near }
        }
        Style::NearConstants | Style::Scattered | Style::Large | Style::Huge => precision.write(any * 1000.0),
        Style::Extreme => {
            let [tiny, huge] = match precision {
                Precision::Single => [1e-40, f32::MAX.into()],
                Precision::Double => [1e-310, f64::MAX],
            };
            let extremes =
                [-0.0, tiny, huge, -huge, 1e30, any * 1e18, any, f64::INFINITY, -f64::INFINITY, f64::NAN];
            precision.write(extremes[random.below(10) as usize])
        }
    }
}
