//! What the check says of one function.

use serde::Serialize;

use super::Versions;
use super::changes::Spot;
use super::search::Tally;
use super::trial::Trial;
use crate::interp::describe::counted;
use crate::interp::explorer::Features;
use crate::interp::program::Program;
use crate::text::operand;

/// Of more blocks than this, the rest are only counted.
const MOST_NAMED: usize = 3;

const FEATURES: [(Features, &str); 9] = [
    (Features::ALIASING, "overlapping pointers"),
    (Features::NULL, "null"),
    (Features::CONSTANTS, "constant memory"),
    (Features::POISON, "poison"),
    (Features::STORES, "callees that write"),
    (Features::STOPS, "callees that never return"),
    (Features::EXCEPTIONS, "exceptions"),
    (Features::SEQUENCES, "calls in a row"),
    (Features::FAILED_ALLOCATIONS, "allocations that fail"),
];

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
    /// "same on 64 inputs, covering 5 of 6 blocks", with what was tried and what was not; or why that
    /// cannot be said.
    pub text: String,
    pub example: Option<Counterexample>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counterexample {
    /// "@f(%n = 3) with @flag = 1".
    pub call: String,
    /// The same, to run it again: the arguments as a user would type them, and the rest in a private form.
    pub arguments: Vec<String>,
    pub surroundings: String,
    /// What each version does: "returns 5".
    pub before: String,
    pub after: String,
}

impl Finding {
    pub(super) fn new(function: &str, agreement: Agreement, reason: &str) -> Self {
        let verdict = if agreement == Agreement::Differs { "differs" } else { "cannot tell" };
        Self { function: function.into(), agreement, text: format!("{verdict}: {reason}"), example: None }
    }

    /// `missed` has the changed blocks of each side that no input reached, and `is_enough` says whether the
    /// test counts all the same.
    pub(super) fn of(
        versions: &mut dyn Versions,
        programs: [&Program; 2],
        tally: &Tally,
        missed: &[Vec<Spot>; 2],
        is_enough: bool,
    ) -> Self {
        let function = programs[0].name();
        if let Some(trial) = &tally.mismatch {
            return Self::of_mismatch(versions, programs, trial);
        }
        if tally.same == 0 {
            let reason = match &tally.unfinished {
                Some(run) => format!(
                    "no input counted. On the first, the original {}",
                    programs[0].describe_end(run, versions.module(0))
                ),
                None => "on every input tried, LLVM allows the original more than one result".into(),
            };
            return Self::new(function, Agreement::Unknown, &reason);
        }
        let inputs = counted(tally.same, "input");
        let missed = name_blocks(versions, programs, missed);
        if !is_enough {
            let reason =
                format!("no input reached {}. The two agree on {inputs}", missed.unwrap_or_default());
            return Self::new(function, Agreement::Unknown, &reason);
        }
        let entry = programs[1].callees[programs[1].entry].global;
        let blocks = &programs[1].entry_code().blocks;
        let covered = blocks.iter().filter(|&&(block, _)| tally.reached[1].contains(&(entry, block))).count();
        let mut text =
            format!("same on {inputs}, covering {covered} of {}", counted(blocks.len() as u64, "block"));
        let tried = FEATURES
            .iter()
            .filter(|(feature, _)| tally.features.contains(*feature))
            .map(|&(_, words)| words.into());
        for (heading, items) in [("Also tried", Vec::from_iter(tried)), ("Not tried", untried(tally, missed))]
        {
            if !items.is_empty() {
                text += &format!(". {heading}: {}", items.join(", "));
            }
        }
        Self { function: function.into(), agreement: Agreement::Same, text, example: None }
    }

    fn of_mismatch(versions: &mut dyn Versions, programs: [&Program; 2], trial: &Trial) -> Self {
        let mismatch = trial.mismatch().expect("the two differed in it");
        let runs = [&trial.first, &mismatch.second];
        let [before, after] = [0, 1].map(|side| {
            let end = || programs[side].describe_end(runs[side], versions.module(side));
            mismatch.difference.deeds[side].clone().unwrap_or_else(end)
        });
        let example = Some(Counterexample {
            call: programs[0].describe_input(&trial.input, &trial.first),
            arguments: programs[0].spell_arguments(&trial.input),
            surroundings: trial.input.to_private_form(),
            before,
            after,
        });
        let function = programs[0].name();
        match &mismatch.difference.doubt {
            Some(doubt) => Self { example, ..Self::new(function, Agreement::Unknown, doubt) },
            None => Self {
                function: function.into(),
                agreement: Agreement::Differs,
                text: "differs on this input".into(),
                example,
            },
        }
    }
}

fn untried(tally: &Tally, missed: Option<String>) -> Vec<String> {
    let mut untried = Vec::from_iter(missed);
    if let Some(longest) = tally.longest_loop.filter(|_| tally.has_choices) {
        untried.push(format!("runs of over {}", counted(longest, "instruction")));
    }
    if tally.most_calls > 1 {
        untried.push(format!("more than {} in a row", counted(tally.most_calls as u64, "call")));
    }
    if tally.has_choices && untried.is_empty() {
        untried.push("any other input".into());
    }
    untried
}

/// "the changed block %a", or "the changed blocks %a, %b in @g and 2 more". Those of the second version come
/// first, since that is the one on screen.
fn name_blocks(
    versions: &mut dyn Versions,
    programs: [&Program; 2],
    blocks: &[Vec<Spot>; 2],
) -> Option<String> {
    let side = blocks.iter().rposition(|blocks| !blocks.is_empty())?;
    let module = versions.module(side);
    let name = |&(function, block): &Spot| {
        let f = module.body_of(function);
        let is_elsewhere = function != programs[side].callees[programs[side].entry].global;
        if is_elsewhere {
            format!("{} in {}", operand(f, block), f.label())
        } else {
            operand(f, block).to_string()
        }
    };
    let names: Vec<String> = blocks[side].iter().take(MOST_NAMED).map(name).collect();
    let plural = if names.len() > 1 { "s" } else { "" };
    let rest = blocks[side].len() - names.len();
    let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
    let whose = if side == 0 { " of the first version" } else { "" };
    Some(format!("the changed block{plural} {}{more}{whose}", names.join(", ")))
}
