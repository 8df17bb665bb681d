//! Runs two versions of a function on one given input, and counts what the second does.

use super::trial::{Tester, TrialResult};
use super::{Agreement, Finding, pair};
use crate::interp::explorer::Hints;
use crate::interp::{Input, Site};
use crate::ir::{Global, Module};

/// Gives how often each instruction of the second version ran, or else why the two are not known to agree.
pub fn count_call(
    mut modules: [&Module; 2],
    functions: [Global; 2],
    input: &Input,
    fuel: u64,
) -> Result<Vec<(Site, u64)>, Box<Finding>> {
    let name = modules[0].body_of(functions[0]).label().to_string();
    let programs = pair::programs(&mut modules, functions)
        .map_err(|reason| Box::new(Finding::new(&name, Agreement::Differs, &reason)))?;
    let programs = programs.each_ref();
    let mut tester = Tester {
        versions: &mut modules,
        programs,
        hints: Hints::of(programs),
        notes_comparisons: false,
        fuel_used: 0,
        has_alternatives: false,
    };
    let trial = tester.try_input(input.clone(), fuel);
    Err(Box::new(match &trial.result {
        TrialResult::Same(second) => return Ok(programs[1].instruction_counts(second).collect()),
        TrialResult::Differs(_) => Finding::of_mismatch(&mut modules, programs, &trial),
        TrialResult::Inconclusive | TrialResult::Partial => {
            let end = programs[0].describe_end(&trial.first, modules[0]);
            Finding::new(&name, Agreement::Unknown, &format!("on the task's call, the original {end}"))
        }
    }))
}
