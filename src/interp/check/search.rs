//! Looks for an input on which two versions differ.
//!
//! Random inputs come first. Then each comparison that has not yet had every outcome is a goal: one number of
//! the input that came nearest is altered by what the comparison lacked, as in Korel's chaining of branch
//! distances (1990).

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::changes::BlockRef;
use super::shrink::shrink;
use super::trial::{Tester, Trial, TrialResult};
use super::{Effort, Versions};
use crate::analysis::{OrderedMap, OrderedSet};
use crate::interp::end::{End, Resource};
use crate::interp::explorer::{Choice, Features, Hints, Recipe, Style};
use crate::interp::input::{Input, Surroundings};
use crate::interp::outcome::{Comparison, Outcome};
use crate::interp::program::Program;
use crate::ir::{Sort, sign_extend, truncate};

/// The first runs get this much fuel. It is enough for small arguments, and little enough that many endless
/// runs can be afforded.
const FIRST_FUEL: u64 = 5_000;
const LEAST_FUEL: u64 = 400;
/// How many inputs are tried before the fuel is thought too little.
const SEEDS_BEFORE_MORE_FUEL: u32 = 12;
/// After this many recipes in a row that give nothing new, there is nothing new to give.
const MAX_REPEATS: u32 = 48;
/// How many numbers of an input are altered for one goal.
const MAX_ALTERED_NUMBERS: usize = 5;
const MAX_LONG_RUNS: u32 = 2;

/// What the search found.
#[derive(Default)]
pub struct SearchSummary {
    /// The number of inputs on which both versions ran to their ends and agreed.
    pub same: u64,
    /// The number of inputs on which they agreed as far as the original ran.
    pub partial: u64,
    /// The number of inputs that were of no use.
    pub inconclusive: u64,
    pub features: Features,
    /// Whether the function has any input to vary.
    pub has_choices: bool,
    /// The most instructions that the original ran on an input that counted, if it has a loop.
    pub longest_loop: Option<u64>,
    /// The most calls from outside, one after the other, on such an input.
    pub most_calls: usize,
    /// For each side, the blocks that ran on such inputs.
    pub reached: [FxHashSet<BlockRef>; 2],
    /// The first mismatch that leaves no doubt, or else the first of any kind.
    pub mismatch: Option<Trial>,
    /// The first run of the original that came to no proper end.
    pub unfinished: Option<Outcome>,
}

impl SearchSummary {
    /// Returns, for each side, those of `blocks` that no input reached.
    pub fn missed(&self, blocks: &[OrderedSet<BlockRef>; 2]) -> [Vec<BlockRef>; 2] {
        [0, 1]
            .map(|side| blocks[side].iter().copied().filter(|it| !self.reached[side].contains(it)).collect())
    }
}

/// A comparison, by its side, its op and its case.
type GoalKey = (usize, usize, usize);

struct Goal {
    comparison: Comparison,
    /// How the input that came nearest was made.
    nearest: Rc<(Recipe, Vec<Choice>)>,
    /// The gap from which it was last pursued.
    pursued_from: Option<i128>,
}

struct Search<'a> {
    tester: Tester<'a>,
    effort: Effort,
    /// The fuel for one run of the original.
    fuel: u64,
    /// How many probes have been given the most fuel.
    long_runs: u32,
    next_seed: u32,
    /// The most fuel that the original has used on an input that counted.
    longest_run: u64,
    tried: FxHashSet<Input>,
    goals: OrderedMap<GoalKey, Goal>,
    /// For each side and each op, whether it has run on an input that counted.
    has_run: [Vec<bool>; 2],
    summary: SearchSummary,
}

/// Searches for an input on which the two programs differ. `wanted` has the blocks of each side that the
/// inputs should reach, and `is_enough` is asked how many of those they have reached and missed.
pub fn search(
    versions: &mut dyn Versions,
    programs: [&Program; 2],
    effort: Effort,
    wanted: &[OrderedSet<BlockRef>; 2],
    is_enough: fn(usize, usize) -> bool,
) -> SearchSummary {
    let tester = Tester {
        versions,
        programs,
        hints: Hints::of(programs),
        notes_comparisons: effort.is_thorough,
        fuel_used: 0,
        has_alternatives: false,
    };
    let mut search = Search {
        tester,
        effort,
        fuel: FIRST_FUEL.min(effort.fuel),
        long_runs: 0,
        next_seed: 0,
        longest_run: 0,
        tried: FxHashSet::default(),
        goals: OrderedMap::default(),
        has_run: programs.map(|program| vec![false; program.ops.len()]),
        summary: SearchSummary::default(),
    };
    let first_seeds = if effort.is_thorough { 4 * effort.inputs } else { 2 * effort.inputs };
    search.try_random(first_seeds, |search| search.summary.same >= effort.inputs.into());
    let has_reached_enough = |search: &Search| {
        let reached = search.reached();
        let count =
            (0..2).map(|side| wanted[side].iter().filter(|it| reached[side].contains(it)).count()).sum();
        is_enough(count, wanted[0].len() + wanted[1].len() - count)
    };
    if effort.is_thorough {
        search.pursue_goals(effort.inputs.into());
    }
    if !has_reached_enough(&search) {
        search.tester.notes_comparisons = true;
        search.try_random(4 * effort.inputs, |search| {
            search.tried.len().is_multiple_of(16) && has_reached_enough(search)
        });
    }
    if !has_reached_enough(&search) {
        search.pursue_goals(effort.inputs.into());
    }
    search.finish()
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.tester.fuel_used > self.effort.fuel
            || self.summary.mismatch.as_ref().is_some_and(Trial::is_counterexample)
            || !self.tried.is_empty() && !self.tester.has_alternatives
    }

    /// Returns the fuel for the inputs that are meant to run long.
    fn ample_fuel(&self) -> u64 {
        self.fuel.max(self.effort.fuel / 256)
    }

    /// Returns the fuel for the few inputs that are meant to run very long.
    fn most_fuel(&self) -> u64 {
        self.fuel.max(self.effort.fuel / 16)
    }

    /// Tries random inputs, from the next seed up to `end`, until `is_done`.
    fn try_random(&mut self, end: u32, is_done: impl Fn(&Self) -> bool) {
        let mut repeats = 0;
        while !self.is_over()
            && repeats < MAX_REPEATS.min(self.effort.inputs / 3)
            && !is_done(self)
            && self.next_seed < end
        {
            let seed = self.next_seed;
            self.next_seed += 1;
            let recipe = Recipe::numbered(seed, self.effort.is_thorough, &self.tester.hints);
            let fuel = match recipe.style {
                Style::Huge => self.most_fuel(),
                Style::Large => self.ample_fuel(),
                _ if self.effort.is_thorough || self.summary.same < u64::from(SEEDS_BEFORE_MORE_FUEL / 2) => {
                    self.fuel
                }
                // A step has no time to wait for an input that runs far longer than those before it.
                _ => self.fuel.min(LEAST_FUEL.max(4 * self.longest_run)),
            };
            // An input that has come up before may be given more fuel this time.
            let is_new = |input: &Input| {
                self.tried.insert(input.clone()) || self.summary.same == 0 && seed == SEEDS_BEFORE_MORE_FUEL
            };
            let Some(mut trial) = self.tester.try_recipe(recipe, fuel, is_new) else {
                repeats += 1;
                continue;
            };
            repeats = 0;
            // Most inputs are small, so if none of the first has come to an end, all need more fuel.
            let has_waited = seed >= SEEDS_BEFORE_MORE_FUEL
                || !self.tester.has_alternatives
                || self.tester.programs[0].is_main();
            let most = if self.tester.programs[0].plain_input().is_some() {
                self.effort.fuel
            } else {
                self.most_fuel()
            };
            while trial.first.end == End::OutOf(Resource::Fuel)
                && self.summary.same == 0
                && has_waited
                && self.fuel < most
            {
                self.fuel = most.min(self.fuel.saturating_mul(16));
                trial =
                    self.tester.try_recipe(trial.recipe, self.fuel, |_| true).expect("any input is taken");
            }
            // A function that only some inputs keep busy for ever gets no more than the others need.
            if self.summary.same == 0 && trial.first.end.is_proper() {
                self.fuel = self.fuel.min(FIRST_FUEL.max(8 * trial.first.fuel_used));
            }
            self.record(trial);
        }
    }

    fn record(&mut self, trial: Trial) {
        self.note_goals(&trial);
        match &trial.result {
            TrialResult::Same(second) => {
                self.summary.same += 1;
                self.longest_run = self.longest_run.max(trial.first.fuel_used);
                self.summary.features |= trial.features;
                let Surroundings { before, after, .. } = &trial.input.surroundings;
                self.summary.most_calls = self.summary.most_calls.max(before.len() + 1 + after.len());
                for (has_run, run) in self.has_run.iter_mut().zip([&trial.first, second]) {
                    for (has_run, &count) in has_run.iter_mut().zip(&run.op_counts) {
                        *has_run |= count > 0;
                    }
                }
                if trial.first.op_counts.iter().any(|&count| count > 3) {
                    self.summary.longest_loop =
                        self.summary.longest_loop.max(Some(trial.first.op_counts.iter().sum()));
                }
                return;
            }
            TrialResult::Differs(_) => {
                if trial.is_counterexample() || self.summary.mismatch.is_none() {
                    self.summary.mismatch = Some(trial);
                }
                return;
            }
            TrialResult::Partial => {
                self.summary.partial += 1;
                self.summary.features |= Features::STOPS;
            }
            TrialResult::Inconclusive => self.summary.inconclusive += 1,
        }
        if !trial.first.end.is_proper() {
            self.summary.unfinished.get_or_insert(trial.first);
        }
    }

    fn note_goals(&mut self, trial: &Trial) {
        let mut made = None;
        for (key, &comparison) in comparisons(trial) {
            let mut nearest = || {
                Rc::clone(made.get_or_insert_with(|| Rc::new((trial.recipe.clone(), trial.choices.clone()))))
            };
            let goal = self.goals.entry(key).or_insert_with(|| Goal {
                comparison,
                nearest: nearest(),
                pursued_from: None,
            });
            let outcomes =
                std::array::from_fn(|index| goal.comparison.outcomes[index] || comparison.outcomes[index]);
            if comparison.gap.unsigned_abs() < goal.comparison.gap.unsigned_abs() {
                goal.comparison = comparison;
                goal.nearest = nearest();
            }
            goal.comparison.outcomes = outcomes;
        }
    }

    /// Tries about `inputs` more inputs. Reaching one goal may bring further ones into view.
    fn pursue_goals(&mut self, inputs: u64) {
        let limit = self.tried.len() + inputs as usize;
        while !self.is_over() && self.tried.len() < limit {
            let is_open = |&(&(_, _, case), goal): &(&GoalKey, &Goal)| {
                let Comparison { outcomes, gap, .. } = goal.comparison;
                let is_met = if case == 0 { outcomes == [true; 3] } else { outcomes[1] };
                !is_met && goal.pursued_from.is_none_or(|earlier| earlier != 0 && gap == 0)
            };
            // A comparison that has never come out equal is likely to guard the most unreached code.
            let open = self.goals.iter().filter(is_open).min_by_key(|(_, goal)| goal.comparison.outcomes[1]);
            let Some((&key, _)) = open else { return };
            self.pursue(key);
        }
    }

    fn pursue(&mut self, key: GoalKey) {
        let goal = &mut self.goals[&key];
        let Comparison { gap, nearest: operands, .. } = goal.comparison;
        goal.pursued_from = Some(gap);
        let nearest = Rc::clone(&goal.nearest);
        let (recipe, choices) = &*nearest;
        let mut numbers = Vec::from_iter(choices.iter().filter_map(|choice| {
            Some((choice, choice.shape.as_ref().filter(|shape| shape.precision().is_none())?.width()))
        }));
        // A number that is itself an operand of the comparison is tried first, then the arguments and the
        // numbers that were read last.
        let count = numbers.len();
        if count > MAX_ALTERED_NUMBERS {
            numbers[MAX_ALTERED_NUMBERS / 2 + 1..].reverse();
        }
        numbers.order_by_key(|(choice, _)| !operands.contains(&choice.value));
        for (choice, width) in numbers.into_iter().take(MAX_ALTERED_NUMBERS) {
            let mut gap_after = |step: i128| {
                let value = truncate(choice.value.wrapping_add_signed(step), width);
                self.probe(recipe.with([(choice.key, value)]), key)
            };
            if gap == 0 {
                gap_after(1);
                gap_after(-1);
            } else if close_gap(gap, width, gap_after) {
                return;
            }
        }
    }

    /// Tries a recipe, and gives the gap that it leaves at `goal` if it gets there.
    fn probe(&mut self, recipe: Recipe, goal: GoalKey) -> Option<i128> {
        if self.is_over() {
            return None;
        }
        let gap_of = |trial: &Trial| comparisons(trial).find(|&(key, _)| key == goal).map(|(_, it)| it.gap);
        let mut trial =
            self.tester.try_recipe(recipe, self.ample_fuel(), |input| self.tried.insert(input.clone()))?;
        // A loop that was cut off on its way to the goal gets one more chance.
        let is_on_its_way = |gap: i128| {
            gap.unsigned_abs() < self.goals[&goal].comparison.gap.unsigned_abs()
                && gap.unsigned_abs() < 1 << 17
        };
        if trial.first.end == End::OutOf(Resource::Fuel)
            && self.long_runs < MAX_LONG_RUNS
            && gap_of(&trial).is_some_and(is_on_its_way)
        {
            self.long_runs += 1;
            trial = self.tester.try_recipe(trial.recipe, self.most_fuel(), |_| true)?;
        }
        let gap = gap_of(&trial);
        self.record(trial);
        gap
    }

    fn reached(&self) -> [FxHashSet<BlockRef>; 2] {
        [0, 1].map(|side| {
            let blocks = self.tester.programs[side].functions().flat_map(|(function, code)| {
                code.blocks.iter().map(move |&(block, op)| ((function, block), op))
            });
            blocks.filter(|&(_, op)| self.has_run[side][op]).map(|(block_ref, _)| block_ref).collect()
        })
    }

    fn finish(mut self) -> SearchSummary {
        self.summary.reached = self.reached();
        self.summary.has_choices = self.tried.len() > 1;
        if let Some(found) = self.summary.mismatch.take_if(|trial| trial.is_counterexample()) {
            let fuel = self.fuel.max(2 * found.first.fuel_used);
            self.summary.mismatch = Some(shrink(&mut self.tester, found, fuel, self.effort.fuel / 4));
        }
        self.summary
    }
}

fn comparisons(trial: &Trial) -> impl Iterator<Item = (GoalKey, &Comparison)> {
    let second = match &trial.result {
        TrialResult::Same(second) => Some(&**second),
        _ => None,
    };
    let runs = [Some(&trial.first), second].into_iter().flatten().enumerate();
    runs.flat_map(|(side, run)| {
        run.notes.comparisons.iter().map(move |(&(op, case), it)| ((side, op, case), it))
    })
}

/// Looks for a step, to be added to a number of `width` bits, that closes `gap`. It guesses that the number is
/// compared as it is or after a shift, and goes on by the secant method from any step that has an effect.
fn close_gap(gap: i128, width: u32, mut gap_after: impl FnMut(i128) -> Option<i128>) -> bool {
    let guesses = [gap, gap.wrapping_neg(), gap.wrapping_shl(8), gap.wrapping_shl(16)];
    for guess in guesses.map(|step| sign_extend(truncate(step as u128, width), width)) {
        let mut earlier = (0, gap);
        let mut step = guess;
        for _ in 0..6 {
            let Some(left) = gap_after(step).filter(|&left| left != earlier.1) else { break };
            if left == 0 {
                return true;
            }
            let slope = (left as f64 - earlier.1 as f64) / (step as f64 - earlier.0 as f64);
            earlier = (step, left);
            step = step.wrapping_sub((left as f64 / slope).round() as i128);
        }
    }
    false
}
