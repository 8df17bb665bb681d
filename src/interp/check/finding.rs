//! A finding is what the check says of one function.

use serde::Serialize;

use super::Versions;
use super::changes::BlockRef;
use super::search::SearchSummary;
use super::trial::Trial;
use crate::interp::describe::counted;
use crate::interp::explorer::Features;
use crate::interp::program::Program;
use crate::text::operand;

/// A finding names at most this many blocks, and only counts the rest.
const MAX_NAMED: usize = 3;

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
    /// The function's name, with its `@`.
    pub function: String,
    pub agreement: Agreement,
    /// The verdict in words, such as "same on 64 inputs, covering 5 of 6 blocks". It also says what was tried
    /// and what was not, or why there is no verdict.
    pub text: String,
    pub example: Option<Counterexample>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counterexample {
    /// The input in words, such as "@f(%n = 3) with @flag = 1".
    pub call: String,
    /// The arguments as a user would type them. Together with `surroundings`, which holds the rest of the
    /// input in a private form, they let the input be run again.
    pub arguments: Vec<String>,
    pub surroundings: String,
    /// `before` and `after` say what each version does, as in "returns 5".
    pub before: String,
    pub after: String,
}

impl Finding {
    pub fn new(function: &str, agreement: Agreement, reason: &str) -> Self {
        let verdict = if agreement == Agreement::Differs { "differs" } else { "cannot tell" };
        Self { function: function.into(), agreement, text: format!("{verdict}: {reason}"), example: None }
    }

    /// A log that lacks parts of the module may show half of a change, so a difference in it proves nothing.
    pub fn in_log(self, is_partial: bool) -> Self {
        if !is_partial || self.agreement != Agreement::Differs {
            return self;
        }
        let reason = "the two differ on this input, but the log lacks attributes and changes elsewhere that may explain it";
        Self { example: self.example, ..Self::new(&self.function, Agreement::Unknown, reason) }
    }

    /// Words the result of a search. `missed` has the changed blocks of each side that no input reached, and
    /// `is_enough` says whether the test counts all the same.
    pub(super) fn of(
        versions: &mut dyn Versions,
        programs: [&Program; 2],
        summary: &SearchSummary,
        missed: &[Vec<BlockRef>; 2],
        is_enough: bool,
    ) -> Self {
        let function = programs[0].name();
        if let Some(trial) = &summary.mismatch {
            return Self::of_mismatch(versions, programs, trial);
        }
        if summary.same == 0 {
            let reason = match &summary.unfinished {
                Some(run) => format!(
                    "no input counted. On the first, the original {}",
                    programs[0].describe_end(run, versions.module(0))
                ),
                None => "on every input tried, LLVM allows the original more than one result".into(),
            };
            return Self::new(function, Agreement::Unknown, &reason);
        }
        let inputs = counted(summary.same, "input");
        let missed = name_blocks(versions, programs, missed);
        if !is_enough {
            let reason =
                format!("no input reached {}. The two agree on {inputs}", missed.unwrap_or_default());
            return Self::new(function, Agreement::Unknown, &reason);
        }
        let entry = programs[1].callees[programs[1].entry].global;
        let blocks = &programs[1].entry_code().blocks;
        let covered =
            blocks.iter().filter(|&&(block, _)| summary.reached[1].contains(&(entry, block))).count();
        let mut text =
            format!("same on {inputs}, covering {covered} of {}", counted(blocks.len() as u64, "block"));
        let tried = FEATURES
            .iter()
            .filter(|(feature, _)| summary.features.contains(*feature))
            .map(|&(_, words)| words.into());
        for (heading, items) in
            [("Also tried", Vec::from_iter(tried)), ("Not tried", untried(summary, missed))]
        {
            if !items.is_empty() {
                text += &format!(". {heading}: {}", items.join(", "));
            }
        }
        Self { function: function.into(), agreement: Agreement::Same, text, example: None }
    }

    pub(super) fn of_mismatch(versions: &mut dyn Versions, programs: [&Program; 2], trial: &Trial) -> Self {
        let mismatch = trial.mismatch().expect("the two differed in it");
        let runs = [&trial.first, &mismatch.second];
        let [before, after] = [0, 1].map(|side| {
            let end = || programs[side].describe_end(runs[side], versions.module(side));
            mismatch.difference.behaviors[side].clone().unwrap_or_else(end)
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

fn untried(summary: &SearchSummary, missed: Option<String>) -> Vec<String> {
    let mut untried = Vec::from_iter(missed);
    if let Some(longest) = summary.longest_loop.filter(|_| summary.has_choices) {
        untried.push(format!("runs of over {}", counted(longest, "instruction")));
    }
    if summary.most_calls > 1 {
        untried.push(format!("more than {} in a row", counted(summary.most_calls as u64, "call")));
    }
    if summary.has_choices && untried.is_empty() {
        untried.push("any other input".into());
    }
    untried
}

/// Names `blocks`, as in "the changed block %a" or "the changed blocks %a, %b in @g and 2 more". Those of the
/// second version come first, since that is the one on screen.
fn name_blocks(
    versions: &mut dyn Versions,
    programs: [&Program; 2],
    blocks: &[Vec<BlockRef>; 2],
) -> Option<String> {
    let side = blocks.iter().rposition(|blocks| !blocks.is_empty())?;
    let module = versions.module(side);
    let name = |&(function, block): &BlockRef| {
        let f = module.body_of(function);
        let is_elsewhere = function != programs[side].callees[programs[side].entry].global;
        if is_elsewhere {
            format!("{} in {}", operand(f, block), f.label())
        } else {
            operand(f, block).to_string()
        }
    };
    let names: Vec<String> = blocks[side].iter().take(MAX_NAMED).map(name).collect();
    let plural = if names.len() > 1 { "s" } else { "" };
    let rest = blocks[side].len() - names.len();
    let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
    let whose = if side == 0 { " of the first version" } else { "" };
    Some(format!("the changed block{plural} {}{more}{whose}", names.join(", ")))
}
