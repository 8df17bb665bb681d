//! What the front ends ask and are told, as plain data.
//!
//! Steps are numbered from one. Step zero is the input, and step `n` is the module after `n` steps.

use serde::Serialize;

use crate::link::{OptionValue, Stage, StepAnchor};
use crate::scene::LineRange;
use crate::trace::{Bound, Parameter, Question, Table};

/// What there is to choose from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    pub passes: Vec<PassEntry>,
    pub presets: Vec<Preset>,
    /// What is done to loops before any loop pass, for someone who skips those steps.
    pub loop_preparation: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PassEntry {
    pub name: &'static str,
    pub summary: &'static str,
    /// The part of a course that the pass belongs to.
    pub topic: &'static str,
    pub options: Vec<OptionEntry>,
    /// A pipeline that has this pass is about it.
    pub is_main: bool,
    /// For a pass that prepares for others, what it does, for someone who skips its steps.
    pub preparation: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OptionEntry {
    pub name: &'static str,
    pub help: &'static str,
    /// Its type is the option's type.
    pub default: OptionValue,
    /// It takes fractions. JavaScript cannot tell that from the default.
    pub is_ratio: bool,
    /// A text must be one of these, unless there are none.
    pub choices: &'static [&'static str],
}

/// A ready-made pipeline.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preset {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub stages: Vec<Stage>,
}

/// An example: a `.ll` file whose opening comment says what to do with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    /// Empty if the header has none.
    pub title: String,
    /// The heading that the menu lists it under.
    pub topic: String,
    /// What textbooks call its subject. The menu's search finds it by these too.
    pub keywords: String,
    /// Empty if the header names no pipeline.
    pub stages: Vec<Stage>,
    /// What its pipeline asks of `opt` that has no effect here.
    pub warnings: Vec<String>,
    /// What to watch for.
    pub watch: String,
    /// Something for the student to try.
    pub exercise: String,
    /// Each with the number or the kind of the steps that it is for.
    pub notes: Vec<[String; 2]>,
    /// The file without its header and its C.
    pub source: String,
    pub c: Option<String>,
}

/// There is an outline exactly when there is no diagnostic.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub diagnostics: Vec<Problem>,
    pub outline: Option<Outline>,
    /// What was wrong with the source without stopping the run, such as debug info that was dropped.
    pub warnings: Vec<String>,
    /// If the source opens with a lesson's header.
    pub lesson: Option<Lesson>,
    /// How long each stage took, with the recording of its steps. It is empty in a session without a clock.
    pub stage_milliseconds: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DecodedFile {
    pub text: String,
    /// How it was read, if not as UTF-8.
    pub note: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub message: String,
    /// There is none where the fault is not in the source, as with an unknown pass.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    /// From one.
    pub line: u32,
    /// From one, in characters.
    pub column: u32,
    /// The span's start, in UTF-16 code units from the start of the source.
    pub from: u32,
    pub to: u32,
}

/// All that a run did and decided, without the pictures.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// The functions that have a body at some step.
    pub functions: Vec<FunctionEntry>,
    /// The one that the input is shown by.
    pub opening_function: Option<String>,
    pub stages: Vec<StageOutline>,
    pub step_count: usize,
    /// The numbers of the first and the last step of each run of steps that only prepare.
    pub preparations: Vec<[usize; 2]>,
    pub size_before: ModuleSize,
    pub size_after: ModuleSize,
    /// The pass that the pipeline is about, if it left everything alone. A long run is about no one pass.
    pub idle_stage: Option<usize>,
    /// Each mangled name, with what it stands for.
    pub readable_names: Vec<[String; 2]>,
    /// Whether the input has an `@src` and a `@tgt`, which the check of step zero compares.
    pub has_rewrites: bool,
    /// The number of instructions in the module at the start, and after each step. Only a long run has these.
    pub sizes: Vec<usize>,
    pub log: Option<LogOutline>,
}

/// What is particular to a run that comes from a log of LLVM's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LogOutline {
    /// Each dump had the whole module.
    pub is_whole: bool,
    /// For each pass of the log, ours that one can step inside with.
    pub our_passes: Vec<Option<&'static str>>,
    /// It is there if the steps are those of our pass, and not the log's own.
    pub inside: Option<InsideOutline>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct InsideOutline {
    /// The number of the pass in the log, from one.
    pub number: usize,
    pub pass: String,
    pub ends_at_llvms_code: bool,
}

/// How far the condensing of a log has come.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogProgress {
    /// From 0 to 1.
    pub share: f64,
    /// It is there at the end, unless no dump held a whole function.
    pub condensed: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ModuleSize {
    pub instructions: usize,
    /// By the target's costs, as the outliner weighs code.
    pub code_size: i64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FunctionEntry {
    /// As it is spelt after the `@`.
    pub name: String,
    /// There is none for a function that a pass made.
    pub source: Option<LineRange>,
    /// The line of the C at which it starts.
    pub c_line: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StageOutline {
    pub pass: &'static str,
    /// Their numbers interleave with another stage's where the two share a walk over the loops.
    pub steps: Vec<StepEntry>,
    pub decisions: Vec<DecisionEntry>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StepEntry {
    pub number: usize,
    /// Holds the step's function and kind.
    pub anchor: StepAnchor,
    pub title: String,
    pub text: String,
    /// A step that changes nothing only points.
    pub changes_ir: bool,
    /// The names of the functions that it shows or edits, its own first.
    pub functions: Vec<String>,
    pub table: Option<Table>,
    /// What predict mode asks before it shows the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub question: Option<Question>,
    /// It is about probabilities.
    pub shows_heat: bool,
    /// It sets regions of code side by side.
    pub is_aligned: bool,
    /// The lines of the C that it is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DecisionEntry {
    /// Its place among all the decisions of the run, from zero.
    pub index: usize,
    /// The index of the decision that this one is a footnote to.
    pub under: Option<usize>,
    /// The step whose module the decision is about. It may belong to an earlier stage, or be zero.
    pub step: usize,
    pub function: String,
    pub subject_kind: SubjectKind,
    /// The function, the header of the loop or region, or the instruction.
    pub subject: Mention,
    pub verdict: VerdictEntry,
    /// A stable code, as in `unswitch.too-costly`.
    pub reason: &'static str,
    pub text: String,
    pub blame: Option<Mention>,
    pub ledgers: Vec<LedgerEntry>,
    /// Trying one takes further runs, so the page asks for it apart.
    pub remedy: Option<RemedyEntry>,
    /// It sets regions of code side by side.
    pub is_aligned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SubjectKind {
    Function,
    Loop,
    Region,
    Instruction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum VerdictEntry {
    Transformed,
    LeftAlone,
}

/// Something in the program that a decision points at.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mention {
    pub function: String,
    /// The id of the block or instruction in a scene. A function has none.
    pub id: Option<u32>,
    /// A name, or an instruction's text.
    pub text: String,
    pub source_line: Option<u32>,
    /// The lines of the C that it comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u32>>", optional))]
    pub c_lines: Vec<u32>,
}

/// The rows' sum, times each factor and rounded down, is `total`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LedgerEntry {
    pub title: String,
    pub rows: Vec<LedgerLine>,
    pub factors: Vec<FactorLine>,
    pub total: i64,
    pub limit: LimitEntry,
    pub is_within_limit: bool,
    /// Whose costs these are.
    pub basis: String,
}

/// What a ledger's total is held against.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LimitEntry {
    pub label: String,
    pub amount: i64,
    /// How the amount adds up. There may be none.
    pub rows: Vec<LedgerLine>,
    pub bound: Bound,
    /// An option of the deciding pass that tips the balance.
    pub option: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LedgerLine {
    pub label: String,
    pub instruction: Option<Mention>,
    pub amount: i64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactorLine {
    pub label: String,
    pub factor: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RemedyEntry {
    /// What a button would say.
    pub label: String,
    /// The whole pipeline, with the remedy applied.
    pub stages: Vec<Stage>,
    /// The text, if the remedy changes that too.
    pub source: Option<String>,
    /// The text now marks these `noalias`, so its C should say `restrict`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Parameter>>", optional))]
    pub restricted: Vec<Parameter>,
    /// Whether the pass then does more. If not, the remedy only lets it give its own reasons.
    pub suffices: bool,
}

/// Where a link's step is in this run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundStep {
    pub step: usize,
    /// What to tell the user where the step is gone, and `step` is the nearest.
    pub notice: Option<String>,
}
