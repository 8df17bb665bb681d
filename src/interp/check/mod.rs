//! Tests whether a changed function still does what the original does. It proves nothing.

mod inputs;
mod refinement;
mod steps;
mod trial;

use rustc_hash::FxHashSet;
use serde::Serialize;

pub use steps::Steps;

use super::describe::counted;
use super::outcome::{End, Outcome, Resource};
use super::program::Program;
use crate::ir::{Global, Module};
use inputs::Inputs;
use trial::{Mismatch, Tester, Trial};

/// How hard to try, for each function.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The inputs to try. Up to four times as many are, while blocks remain that none has reached.
    pub inputs: u32,
    /// For all of them together.
    pub fuel: u64,
}

impl Effort {
    /// For a comparison that was asked for, and may take a second.
    pub const THOROUGH: Self = Self { inputs: 500, fuel: 20_000_000 };
}

/// The original, which is side 0, and the changed module. They need not exist at the same time.
pub trait Versions {
    fn module(&mut self, side: usize) -> &Module;
}

impl Versions for [&Module; 2] {
    fn module(&mut self, side: usize) -> &Module {
        self[side]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Agreement {
    Same,
    Unknown,
    Differs,
}

/// What the check found for one function.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// With its `@`.
    pub function: String,
    pub agreement: Agreement,
    /// "same on 64 inputs, covering 5 of 6 blocks", or why that cannot be said.
    pub text: String,
    pub example: Option<Counterexample>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counterexample {
    /// "@f(%n = 3)".
    pub call: String,
    /// The same, to run it again.
    pub arguments: Vec<String>,
    pub seed: u32,
    /// What each version does: "returns 5".
    pub before: String,
    pub after: String,
}

/// `functions` has a function with a body in each version.
pub fn check_function(versions: &mut impl Versions, functions: [Global; 2], effort: Effort) -> Finding {
    let mut build = |side: usize, peer: Option<&Program>| {
        Program::beside(versions.module(side).body_of(functions[side]), peer)
    };
    let before = build(0, None);
    let after = build(1, Some(&before));
    let programs =
        [if after.knowledge() == before.knowledge() { before } else { build(0, Some(&after)) }, after];
    let [before, after] = &programs;
    let finding =
        |agreement, text| Finding { function: before.name().into(), agreement, text, example: None };
    let signature = |program: &Program| {
        (program.result().clone(), Vec::from_iter(program.parameters().iter().map(|it| it.shape.clone())))
    };
    if signature(before) != signature(after) {
        return finding(Agreement::Differs, "differs: its parameters or its result have other types".into());
    }
    let mut tally = test([before, after], effort);
    if let Some(found) = tally.mismatch.take() {
        let Mismatch { input, runs, difference, doubt } = *found;
        let [old, new] = [0, 1].map(|side| {
            let end = || programs[side].describe_end(&runs[side], versions.module(side));
            difference.deeds[side].clone().unwrap_or_else(end)
        });
        let (call, arguments) = (before.describe_input(&input), before.spell_arguments(&input));
        let example = Some(Counterexample { call, arguments, seed: input.seed, before: old, after: new });
        return match doubt {
            None => Finding { example, ..finding(Agreement::Differs, "differs on this input".into()) },
            Some(doubt) => {
                Finding { example, ..finding(Agreement::Unknown, format!("cannot tell: {doubt}")) }
            }
        };
    }
    match tally.void.filter(|_| tally.same == 0) {
        Some(run) => {
            let end = before.describe_end(&run, versions.module(0));
            finding(Agreement::Unknown, format!("cannot tell: on every input tried, the original {end}"))
        }
        None => {
            let covered = tally.is_covered.iter().filter(|&&is_covered| is_covered).count();
            let blocks = counted(tally.is_covered.len() as u64, "block");
            finding(
                Agreement::Same,
                format!("same on {}, covering {covered} of {blocks}", counted(tally.same, "input")),
            )
        }
    }
}

#[derive(Default)]
struct Tally {
    same: u64,
    /// For each block of the changed function.
    is_covered: Vec<bool>,
    /// The first that leaves no doubt, or else the first.
    mismatch: Option<Box<Mismatch>>,
    /// The first run of the original that was of no use.
    void: Option<Outcome>,
}

fn test(programs: [&Program; 2], effort: Effort) -> Tally {
    /// Enough for small arguments, and little enough that many endless runs can be afforded.
    const FIRST_FUEL: u64 = 5_000;
    let blocks = &programs[1].entry_code().blocks;
    let mut tally = Tally { is_covered: vec![false; blocks.len()], ..Tally::default() };
    let mut inputs = Inputs::new(programs[0], programs[1]);
    let mut tester = Tester { programs, fuel: FIRST_FUEL.min(effort.fuel), fuel_used: 0 };
    let mut tried = FxHashSet::default();
    for index in 0..4 * effort.inputs {
        let is_enough = tally.same >= effort.inputs.into() && !tally.is_covered.contains(&false);
        if is_enough || tester.fuel_used > effort.fuel {
            break;
        }
        let input = inputs.get(index);
        if !tried.insert(input.clone()) {
            continue;
        }
        let mut trial = tester.try_input(&input);
        // The first inputs are small, so if one of them needs more fuel, so will the rest.
        while let Trial::Void(Outcome { end: End::OutOf(Resource::Fuel), .. }) = trial
            && tally.same == 0
            && let most = if programs[0].plain_input().is_some() { effort.fuel } else { effort.fuel / 16 }
            && tester.fuel < most
        {
            tester.fuel = most.min(tester.fuel.saturating_mul(16));
            trial = tester.try_input(&input);
        }
        match trial {
            Trial::Void(run) => _ = tally.void.get_or_insert(run),
            Trial::Same(run) => {
                tally.same += 1;
                tally
                    .is_covered
                    .iter_mut()
                    .zip(blocks)
                    .for_each(|(it, &(_, op))| *it |= run.op_counts[op] > 0);
                // A function that only some inputs keep busy for ever gets no more than the others need.
                if tally.same == 1 {
                    tester.fuel = tester.fuel.min(FIRST_FUEL.max(8 * run.fuel_used));
                }
            }
            Trial::Differs(found) if found.doubt.is_some() => _ = tally.mismatch.get_or_insert(found),
            Trial::Differs(found) => {
                tally.mismatch = Some(tester.simplify(found, effort.fuel / 4));
                break;
            }
        }
    }
    tally
}

/// Each function of the original that other modules can call, or else each of its functions, against
/// the one of the same name. A function that only its own module calls may be changed along with them.
pub fn check_modules(modules: [&Module; 2], only: Option<Global>, effort: Effort) -> Vec<Finding> {
    use crate::ir::Linkage::{AvailableExternally, Internal, LinkOnce, LinkOnceOdr, Private};
    let [before, after] = modules;
    let may_go = |global: Global| {
        matches!(before[global].linkage, Internal | Private | LinkOnce | LinkOnceOdr | AvailableExternally)
    };
    let is_local = |global: Global| matches!(before[global].linkage, Internal | Private);
    let has_only_local = before.functions().all(|f| is_local(f.global));
    let is_wanted = |global| only.map_or(has_only_local || !is_local(global), |only| only == global);
    let twins: rustc_hash::FxHashMap<String, Global> =
        after.functions().map(|f| (f.label().to_string(), f.global)).collect();
    let findings = before.functions().filter(|f| is_wanted(f.global)).filter_map(|f| {
        let function = f.label().to_string();
        match twins.get(&function) {
            Some(&twin) => Some(check_function(&mut { modules }, [f.global, twin], effort)),
            None if may_go(f.global) && only.is_none() && !has_only_local => None,
            None => {
                let text = "differs: it is no longer defined".into();
                Some(Finding { function, agreement: Agreement::Differs, text, example: None })
            }
        }
    });
    findings.collect()
}
