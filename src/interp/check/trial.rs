//! Runs two versions of a function on one input.

use super::Versions;
use super::difference::Difference;
use super::refinement;
use crate::analysis::metadata_forbids_overlap;
use crate::interp::end::{End, Resource};
use crate::interp::explorer::{Choice, Explored, Features, Hints, Recipe};
use crate::interp::input::Input;
use crate::interp::machine::Settings;
use crate::interp::memory::Origin;
use crate::interp::outcome::Outcome;
use crate::interp::program::{Action, Program, Target};

/// `freeze` is made to choose each of these values in turn.
const FREEZE_CHOICES: [u128; 3] = [0, u128::MAX, 1];
/// The second version may use this many times the fuel of the first, plus `EXTRA_FUEL`.
const FUEL_FACTOR: u64 = 10;
const EXTRA_FUEL: u64 = 100_000;
/// What a run costs before its first instruction, besides its share of the program's size.
const SETUP_COST: u64 = 150;
/// What it costs to choose one value of an input.
const CHOICE_COST: u64 = 20;

pub struct Trial {
    pub recipe: Recipe,
    pub choices: Vec<Choice>,
    pub features: Features,
    pub input: Input,
    /// The run of the original on the whole input, however that ended.
    pub first: Outcome,
    pub result: TrialResult,
}

pub enum TrialResult {
    /// The original came to no proper end, or could have behaved otherwise, so the input shows nothing.
    Inconclusive,
    /// The original came to no proper end, and up to its last call or output the two agree.
    Partial,
    /// The two agree. This holds the run of the second version.
    Same(Box<Outcome>),
    Differs(Box<Mismatch>),
}

pub struct Mismatch {
    pub second: Outcome,
    pub difference: Difference,
}

pub struct Tester<'a> {
    pub versions: &'a mut dyn Versions,
    pub programs: [&'a Program; 2],
    pub hints: Hints,
    pub notes_comparisons: bool,
    pub fuel_used: u64,
    /// Whether the function has been seen to have more than one input.
    pub has_alternatives: bool,
}

impl Trial {
    pub fn mismatch(&self) -> Option<&Mismatch> {
        match &self.result {
            TrialResult::Differs(mismatch) => Some(mismatch),
            _ => None,
        }
    }

    pub fn is_counterexample(&self) -> bool {
        self.mismatch().is_some_and(|mismatch| mismatch.difference.doubt.is_none())
    }
}

impl Tester<'_> {
    /// Makes an input from `recipe`, and runs both versions on it. `fuel` is for one run of the original.
    /// Returns `None` if `is_new` rejects the input.
    pub fn try_recipe(
        &mut self,
        recipe: Recipe,
        fuel: u64,
        is_new: impl FnOnce(&Input) -> bool,
    ) -> Option<Trial> {
        let settings = self.settings(fuel);
        let (Explored { input, choices, features, has_alternatives }, exploring) =
            self.programs[0].explore(&recipe, &self.hints, settings);
        self.charge_for_run(0, &exploring);
        self.fuel_used += CHOICE_COST * choices.len() as u64;
        self.has_alternatives |= has_alternatives;
        if !is_new(&input) {
            return None;
        }
        // Where nothing in memory was made up along the way, the exploring run was one on this very input.
        let is_exact = !input.fills_memory() || exploring.end == End::OutOf(Resource::Fuel);
        let first = if is_exact { exploring } else { self.run(0, &input, settings) };
        let mut trial = Trial { recipe, choices, features, input, first, result: TrialResult::Inconclusive };
        if trial.first.end.is_proper() {
            trial.result = self.judge(&trial.input, &trial.first, features, fuel);
        } else {
            self.try_stopping(&mut trial, fuel);
        }
        Some(trial)
    }

    /// Runs both versions on an input that someone has written down.
    pub fn try_input(&mut self, input: Input, fuel: u64) -> Trial {
        let first = self.run(0, &input, self.settings(fuel));
        let features = Features::empty();
        let result = if first.end.is_proper() {
            self.judge(&input, &first, features, fuel)
        } else {
            TrialResult::Inconclusive
        };
        Trial {
            recipe: Recipe::numbered(0, false, &self.hints),
            choices: Vec::new(),
            features,
            input,
            first,
            result,
        }
    }

    /// Tries the input again with the program ended from outside. A call may never return, so what the
    /// original does up to its last one counts, whatever follows.
    fn try_stopping(&mut self, trial: &mut Trial, fuel: u64) {
        let stops = &trial.first.notes.stops;
        let is_endless = matches!(trial.first.end, End::OutOf(_)) && stops.len() > 1;
        let Some(&stop) = stops.iter().rev().nth(usize::from(is_endless)) else { return };
        let mut input = trial.input.clone();
        input.surroundings.stop = Some(stop);
        let first = self.run(0, &input, self.settings(fuel));
        if !first.end.is_proper() {
            return;
        }
        match self.judge(&input, &first, trial.features, fuel) {
            TrialResult::Same(_) => trial.result = TrialResult::Partial,
            TrialResult::Differs(mismatch) if mismatch.difference.doubt.is_none() => {
                trial.input = input;
                trial.first = first;
                trial.result = TrialResult::Differs(mismatch);
            }
            _ => {}
        }
    }

    /// Runs the second version and compares it with `first`. Whatever the second version chooses for
    /// `freeze`, the first must have a choice that matches.
    fn judge(&mut self, input: &Input, first: &Outcome, features: Features, fuel: u64) -> TrialResult {
        let second_fuel = first.fuel_used.saturating_mul(FUEL_FACTOR).saturating_add(EXTRA_FUEL);
        let mut second = self.run(1, input, self.settings(second_fuel));
        let mut difference = self.difference(input, first, &second, fuel);
        if difference.is_none() && second.nondeterminism.has_chosen {
            second = self.run(1, input, Settings { frozen: FREEZE_CHOICES[1], ..self.settings(second_fuel) });
            difference = self.difference(input, first, &second, fuel);
        }
        let Some(mut difference) = difference else { return TrialResult::Same(Box::new(second)) };
        let misses_failure =
            input.surroundings.failing_allocation.is_some_and(|it| second.notes.allocations <= it);
        if misses_failure
            || self.breaks_library_promise(&second)
            || features.contains(Features::ALIASING) && self.breaks_aliasing_rules(input, fuel)
            || self.depends_on_float_details(input, first, fuel)
        {
            return TrialResult::Inconclusive;
        }
        difference.doubt = difference
            .doubt
            .take()
            .or_else(|| doubt(&difference, self.programs[0], [first, &second]).map(String::from));
        TrialResult::Differs(Box::new(Mismatch { second, difference }))
    }

    /// Returns `None` if `second` does what the original did, or might have done.
    fn difference(
        &mut self,
        input: &Input,
        first: &Outcome,
        second: &Outcome,
        fuel: u64,
    ) -> Option<Difference> {
        let difference = refinement::check(self.programs, input, [first, second]).err()?;
        let usual = self.settings(fuel);
        let frozen = FREEZE_CHOICES[1..]
            .iter()
            .map(|&frozen| Settings { frozen, ..usual })
            .filter(|_| first.nondeterminism.has_chosen);
        let perturbed = has_unspecified_floats(first).then_some(Settings { is_perturbed: true, ..usual });
        for settings in frozen.chain(perturbed) {
            let other = self.run(0, input, settings);
            if !other.end.is_proper() || refinement::check(self.programs, input, [&other, second]).is_ok() {
                return None;
            }
        }
        Some(difference)
    }

    /// Returns whether what the original does depends on the sign of a NaN or on the last digit of a function
    /// such as `sin`.
    fn depends_on_float_details(&mut self, input: &Input, first: &Outcome, fuel: u64) -> bool {
        has_unspecified_floats(first) && {
            let perturbed = self.run(0, input, Settings { is_perturbed: true, ..self.settings(fuel) });
            refinement::check([self.programs[0]; 2], input, [first, &perturbed]).is_err()
        }
    }

    /// Returns whether `second` has broken an attribute of a library function. LLVM only spells out there
    /// what the library has always demanded, so the original is just as undefined.
    fn breaks_library_promise(&self, second: &Outcome) -> bool {
        let program = self.programs[1];
        let last = program.ops.iter().find(|op| Some(op.site) == second.site).map(|op| &op.action);
        let callee = match last {
            Some(Action::Call(call)) if let Target::Direct(index) = call.target => &program.callees[index],
            _ => return false,
        };
        matches!(second.end, End::Undefined(_)) && callee.is_library && callee.builtin.is_none()
    }

    /// Returns whether the original, on this input, touches one byte by two accesses that it says are apart.
    fn breaks_aliasing_rules(&mut self, input: &Input, fuel: u64) -> bool {
        let notes = self.run(0, input, Settings { notes_overlaps: true, ..self.settings(fuel) }).notes;
        let ops = &self.programs[0].ops;
        let module = self.versions.module(0);
        let metadata = |op: usize| &module.body_of(ops[op].site.function).body[ops[op].site.inst].metadata;
        notes.has_shared_exclusive
            || notes.overlaps.iter().any(|pair| metadata_forbids_overlap(module, pair.map(metadata)))
    }

    fn settings(&self, fuel: u64) -> Settings {
        Settings { is_watched: true, notes_comparisons: self.notes_comparisons, ..Settings::with_fuel(fuel) }
    }

    fn run(&mut self, side: usize, input: &Input, settings: Settings) -> Outcome {
        let outcome = self.programs[side].run(input, settings);
        self.charge_for_run(side, &outcome);
        outcome
    }

    fn charge_for_run(&mut self, side: usize, run: &Outcome) {
        self.fuel_used += run.fuel_used
            + SETUP_COST
            + self.programs[side].ops.len() as u64 / 16
            + run.memory.bytes_used / 16;
    }
}

fn has_unspecified_floats(run: &Outcome) -> bool {
    run.nondeterminism.has_nan || run.nondeterminism.has_inexact_math
}

fn doubt(
    difference: &Difference,
    original: &Program,
    [first, second]: [&Outcome; 2],
) -> Option<&'static str> {
    let is_only_unfinished = difference.behaviors == [None, None];
    // The buffers of the input lie at the same addresses in both versions.
    let may_have_moved = |(anchor, origin): (&u64, &Origin)| {
        !matches!(origin, Origin::Argument(_))
            && second.nondeterminism.exposed.get(anchor).is_none_or(|other| other.name() != origin.name())
    };
    let depends_on_layout = first.nondeterminism.exposed.iter().any(may_have_moved)
        || original.ops_with_addresses.iter().any(|&op| first.op_counts[op] > 0);
    Some(match second.end {
        End::OutOf(_) if is_only_unfinished => "it may never end, or only take much longer",
        End::Unsupported(_) if is_only_unfinished => "how it would go on is not known",
        _ if depends_on_layout => "it reads addresses as numbers, and those may differ",
        _ if difference.is_less_defined => return None,
        _ if first.nondeterminism.has_chosen => {
            "the original gives a value to undef or poison, and might give another"
        }
        _ if first.nondeterminism.has_fast_math => {
            "the original lets floating-point results be rounded otherwise"
        }
        _ => return None,
    })
}
