//! What the page asks and is told about running, as plain data.

use serde::{Deserialize, Serialize};

use crate::interp::{CheckReport, MemoryTable};
use crate::playground::Problem;
use crate::scene::{Counts, Scene, Size};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct RunRequest {
    pub step: usize,
    /// Without one: `main`, or else the outermost caller of the function that the step is about.
    pub function: Option<String>,
    /// A function that has none here gets arguments that show what it does.
    pub typed: Vec<TypedArguments>,
    /// What the program reads.
    pub input: String,
    /// The most instructions that each version may run. Without a number, as many as the page allows.
    pub fuel: Option<u64>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TypedArguments {
    pub function: String,
    pub arguments: Vec<String>,
    /// Those of a counterexample, or empty.
    pub surroundings: String,
}

/// One function on one input, in several versions of the module.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RunReport {
    pub function: String,
    /// Those of the input, any of which can be run.
    pub functions: Vec<String>,
    pub parameters: Vec<ParameterEntry>,
    /// What the input has besides its arguments: "@flag = 1".
    pub surroundings: String,
    /// The input's comes first. There are none while an argument has a problem.
    pub measurements: Vec<Measurement>,
    /// Where an `@src` and its `@tgt` were run in place of two steps, their names.
    pub rewrite: Option<[String; 2]>,
    /// It is empty unless every version has come to its end.
    pub memory: MemoryTable,
    /// If a version ran out of the fuel that was asked for, and the page allows more.
    pub progress: Option<Progress>,
    /// What runs less often in the last version than in the first, or than after the steps that only prepare.
    pub headlines: Vec<String>,
    /// Of the last version.
    pub counts: Option<Counts>,
    pub path: Vec<PathStop>,
    pub is_path_cut: bool,
}

/// What a run has gained.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gains {
    /// The input, the prepared input if there is one, and the result.
    pub versions: Vec<Version>,
    /// The call that was run in each version. There is none unless all came to their end.
    pub call: Option<String>,
    /// What runs less often in the result than in the version before it.
    pub headlines: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Version {
    pub title: &'static str,
    /// How many instructions the module has.
    pub size: usize,
    /// How many instructions the call ran, but for phis and jumps.
    pub executed: Option<u64>,
}

/// How many instructions a run has had, and how many it may have.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub done: u64,
    pub limit: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ParameterEntry {
    pub name: String,
    pub ty: String,
    pub argument: String,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Measurement {
    /// A word or a value: "42", "exit 1", "undefined".
    pub result: String,
    /// What went wrong, if the function did not return or exit.
    pub trouble: Option<String>,
    /// The id of the instruction to blame for that.
    pub blame: Option<u32>,
    /// The start of what it printed, with a line for each call of a declared function.
    pub output: String,
    /// Whether all of that is as in the first version, as far as both got if one was cut off.
    pub has_same_output: bool,
    /// The declared functions and variables for which something was made up.
    pub stand_ins: Vec<String>,
    /// Executed, but for phis and jumps.
    pub instructions: u64,
    /// Those that have a choice.
    pub branches: u64,
    /// But for intrinsics.
    pub calls: u64,
    pub loads: u64,
    pub stores: u64,
    /// The loads and stores of spill slots. There is no number unless registers have been allocated.
    pub spills: Option<u64>,
    /// How many instructions the module has.
    pub size: usize,
}

/// A block on the executed path, or what is left of one after a call.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PathStop {
    pub function: String,
    pub block: u32,
    pub name: String,
    pub depth: usize,
    pub is_resumed: bool,
    /// Each name with its value.
    pub values: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct AttemptRequest {
    /// The user's edited copy of the module.
    pub text: String,
    /// Whether the graph is compared with the passes' result, rather than with the input.
    pub is_against_result: bool,
    /// The text answers a task, which has no passes, and whose grade has the check.
    pub is_answer: bool,
    /// The function to draw. Without one, the first that differs.
    pub drawn: Option<String>,
    pub detail: bool,
    pub reveal: Vec<u32>,
    /// As for a scene.
    pub room: Option<Size>,
    pub run: RunRequest,
}

/// Where there are problems, there is nothing else.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AttemptReport {
    pub problems: Vec<Problem>,
    /// Against the input.
    pub check: Option<CheckReport>,
    /// Whether its functions are those of the result, but for names and the order of blocks.
    pub is_result: bool,
    /// Whether they are those of the input, in the same sense.
    pub is_input: bool,
    /// Those that can be drawn: both versions have them.
    pub functions: Vec<String>,
    pub scene: Option<Scene>,
    /// Of the input, the result and the attempt. An answer to a task has no result beside it.
    pub run: Option<RunReport>,
}

/// A branch or a switch of the input.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BranchWeights {
    pub id: u32,
    /// "the branch on %c in %loop".
    pub subject: String,
    /// For each edge, its label and its weight. Without weights, its estimated share of 100.
    pub ways: Vec<(String, u64)>,
    pub has_weights: bool,
}

/// Values of an option, among which are some that tip a ledger.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SliderRange {
    pub option: &'static str,
    pub least: i64,
    pub most: i64,
}
