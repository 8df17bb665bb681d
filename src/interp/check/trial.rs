//! Runs two versions of a function on one input, and makes an input that tells them apart simpler.

use super::refinement::{Difference, Refinement};
use crate::interp::arguments::{Argument, Input};
use crate::interp::machine::Settings;
use crate::interp::outcome::{End, Outcome};
use crate::interp::program::Program;
use crate::ir::Datum;

/// What `freeze` is made to choose, in turn.
const CHOICES: [u128; 3] = [0, u128::MAX, 1];
/// The second version may take this many times as long as the first, and this much more.
const PATIENCE: (u64, u64) = (10, 100_000);
/// What a run costs before its first instruction, besides its share of the program's size.
const SETTING_UP: u64 = 150;
const MOST_SIMPLIFICATIONS: usize = 300;

pub enum Trial {
    /// The original came to no proper end, so anything goes.
    Void(Outcome),
    /// With the run of the second version.
    Same(Outcome),
    Differs(Box<Mismatch>),
}

pub struct Mismatch {
    pub input: Input,
    pub runs: [Outcome; 2],
    pub difference: Difference,
    /// Why this may be no fault.
    pub doubt: Option<&'static str>,
}

pub struct Tester<'a> {
    pub programs: [&'a Program; 2],
    /// For one run of the original.
    pub fuel: u64,
    pub fuel_used: u64,
}

impl Tester<'_> {
    /// Whatever the second version chooses for `freeze`, the first must have a choice that matches.
    pub fn try_input(&mut self, input: &Input) -> Trial {
        let first = self.run(0, input, self.fuel, CHOICES[0]);
        if !first.end.is_proper() {
            return Trial::Void(first);
        }
        let fuel = first.fuel_used.saturating_mul(PATIENCE.0).saturating_add(PATIENCE.1);
        let mut choices = CHOICES[..2].iter().peekable();
        loop {
            let second = self.run(1, input, fuel, choices.next().copied().unwrap_or(0));
            if let Err(difference) = Refinement::check(self.programs, [&first, &second])
                && !(first.latitude.has_chosen && self.has_other_choice(input, &second))
            {
                let doubt = doubt(&difference, [&first, &second]);
                let (input, runs) = (input.clone(), [first, second]);
                return Trial::Differs(Box::new(Mismatch { input, runs, difference, doubt }));
            }
            if !second.latitude.has_chosen || choices.peek().is_none() {
                return Trial::Same(second);
            }
        }
    }

    fn has_other_choice(&mut self, input: &Input, second: &Outcome) -> bool {
        CHOICES[1..].iter().any(|&choice| {
            let first = self.run(0, input, self.fuel, choice);
            !first.end.is_proper() || Refinement::check(self.programs, [&first, second]).is_ok()
        })
    }

    fn run(&mut self, side: usize, input: &Input, fuel: u64, frozen: u128) -> Outcome {
        let program = self.programs[side];
        let outcome = program.run(input, Settings { fuel, frozen, is_watched: true, path_length: 0 });
        self.fuel_used +=
            outcome.fuel_used + SETTING_UP + program.ops.len() as u64 / 16 + outcome.memory.bytes_used / 16;
        outcome
    }

    /// Stops once `budget` more fuel has been used.
    pub fn simplify(&mut self, mut found: Box<Mismatch>, budget: u64) -> Box<Mismatch> {
        let limit = self.fuel_used.saturating_add(budget);
        let mut tries = 0..MOST_SIMPLIFICATIONS;
        'simpler: loop {
            for input in simpler_inputs(&found.input) {
                if tries.next().is_none() || self.fuel_used > limit {
                    break;
                }
                if let Trial::Differs(simpler) = self.try_input(&input)
                    && simpler.doubt.is_none()
                {
                    found = simpler;
                    continue 'simpler;
                }
            }
            return found;
        }
    }
}

fn doubt(difference: &Difference, [first, second]: [&Outcome; 2]) -> Option<&'static str> {
    let is_only_unfinished = difference.deeds == [None, None];
    Some(match second.end {
        End::OutOf(_) if is_only_unfinished => "it may never end, or only take much longer",
        End::Unsupported(_) if is_only_unfinished => "how it would go on is not known",
        _ if difference.is_less_defined => return None,
        _ if first.latitude.has_chosen => {
            "the original gives a value to undef or poison, and might give another"
        }
        _ if first.latitude.has_fast_math => "the original lets floating-point results be rounded otherwise",
        _ if first.latitude.exposed != second.latitude.exposed => {
            "it reads addresses as numbers, and those differ"
        }
        _ => return None,
    })
}

fn simpler_inputs(input: &Input) -> Vec<Input> {
    let mut simpler = Vec::from_iter((input.seed != 0).then(|| Input { seed: 0, ..input.clone() }));
    for (index, argument) in input.arguments.iter().enumerate() {
        simpler.extend(simpler_arguments(argument).into_iter().map(|argument| {
            let mut input = input.clone();
            input.arguments[index] = argument;
            input
        }));
    }
    simpler
}

fn simpler_arguments(argument: &Argument) -> Vec<Argument> {
    match argument {
        Argument::Scalar(Datum::Members(_)) | Argument::Members(_) | Argument::SameAs(_) => Vec::new(),
        Argument::Scalar(value) => {
            let smaller =
                (0..value.bits().unwrap_or(1).min(3)).filter(|&it| it == 0 || value.bits() < Some(1 << 16));
            smaller.map(|bits| Argument::Scalar(Datum::Bits(bits))).collect()
        }
        Argument::Array(element, items) => {
            let lengths = [items.len() / 2, items.len().saturating_sub(1)].into_iter().filter(|&len| len > 0);
            let shorter = lengths.map(|len| items[..len].to_vec());
            let nonzero =
                (0..items.len()).filter(|&index| items[index] != Argument::NULL && items.len() <= 32);
            let zeroed =
                nonzero.map(|index| [&items[..index], &[Argument::NULL], &items[index + 1..]].concat());
            shorter.chain(zeroed).map(|items| Argument::Array(element.clone(), items)).collect()
        }
    }
}
