//! Makes an input that tells two versions apart simpler, by simplifying the choices that it was made from.

use super::trial::{Tester, Trial};
use crate::interp::explorer::Choice;
use crate::ir::{sign_extend, truncate};

const MAX_TRIES: usize = 400;
/// How many of the first numbers, which are the arguments, are made smaller before all else.
const LEADING_NUMBERS: usize = 4;

struct Shrinker<'a, 'b> {
    tester: &'b mut Tester<'a>,
    best: Trial,
    fuel: u64,
    /// When the tester has used this much fuel, the search ends.
    fuel_limit: u64,
    tries: usize,
}

/// Returns the simplest counterexample that it can find, starting from `found`. `fuel` is for one run, and
/// `budget` for all.
pub fn shrink(tester: &mut Tester, found: Trial, fuel: u64, budget: u64) -> Trial {
    let fuel_limit = tester.fuel_used.saturating_add(budget);
    tester.notes_comparisons = false;
    let mut shrinker = Shrinker { tester, best: found, fuel, fuel_limit, tries: 0 };
    shrinker.reduce_numbers(LEADING_NUMBERS);
    shrinker.zero_choices();
    shrinker.reduce_numbers(usize::MAX);
    shrinker.zero_choices();
    shrinker.best
}

impl Shrinker<'_, '_> {
    /// Zeroes all choices, then each half, and so on down to single ones.
    fn zero_choices(&mut self) {
        let mut size = self.best.choices.len().next_power_of_two();
        while size > 0 {
            for chunk in self.nonzero().chunks(size) {
                self.attempt(chunk.iter().map(|choice| (choice.key, 0)));
            }
            size = self.nonzero().len().min(size) / 2;
        }
    }

    fn reduce_numbers(&mut self, count: usize) {
        for choice in self.nonzero().into_iter().filter(|choice| choice.shape.is_some()).take(count) {
            let shape = choice.shape.as_ref().expect("it is a number");
            let simple = [0, 1, 2, -1].into_iter().filter_map(|number| shape.number(number).bits());
            let mut is_simple_now = false;
            for bits in simple.take_while(|&bits| bits != choice.value) {
                if self.attempt([(choice.key, bits)]) {
                    is_simple_now = true;
                    break;
                }
            }
            if !is_simple_now && shape.precision().is_none() {
                self.bisect(&choice, shape.width());
            }
        }
    }

    /// Looks for the number nearest to zero that still shows the difference, as if all beyond it did.
    fn bisect(&mut self, choice: &Choice, width: u32) {
        let mut failing = sign_extend(choice.value, width);
        let mut passing = 0;
        for size in [1 << 8, 1 << 16] {
            let smaller = failing.signum() * size;
            if size < failing.saturating_abs()
                && self.attempt([(choice.key, truncate(smaller as u128, width))])
            {
                failing = smaller;
            }
        }
        // Few faults start at a number larger than those, and a search for one would use up the tries.
        while (2..1 << 17).contains(&failing.abs_diff(passing)) {
            let middle = failing.midpoint(passing);
            if self.attempt([(choice.key, truncate(middle as u128, width))]) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
    }

    fn nonzero(&self) -> Vec<Choice> {
        self.best.choices.iter().filter(|choice| choice.value != 0).cloned().collect()
    }

    /// Keeps these choices if the two versions still differ, and says whether they do.
    fn attempt(&mut self, choices: impl IntoIterator<Item = (u64, u128)>) -> bool {
        if self.tries == MAX_TRIES || self.tester.fuel_used > self.fuel_limit {
            return false;
        }
        self.tries += 1;
        let trial = self.tester.try_recipe(self.best.recipe.with(choices), self.fuel, |_| true);
        // A read past a buffer that has been emptied says less than the difference that was found.
        let is_as_informative =
            |trial: &Trial| trial.is_counterexample() && (is_defined(trial) || !is_defined(&self.best));
        let Some(trial) = trial.filter(is_as_informative) else { return false };
        self.best = trial;
        true
    }
}

fn is_defined(trial: &Trial) -> bool {
    trial.mismatch().is_some_and(|mismatch| mismatch.second.end.is_proper())
}
