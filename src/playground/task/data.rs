//! What the page and the grader are told about tasks and answers, as plain data.

use serde::Serialize;

use crate::interp::CheckReport;
use crate::playground::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum AnswerKind {
    Transformation,
    Analysis,
    Rules,
}

/// It has either a task or problems.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskReading {
    pub task: Option<TaskEntry>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TaskEntry {
    pub title: String,
    /// The paragraphs that say what to do.
    pub statement: Vec<String>,
    pub kind: AnswerKind,
    pub goals: Vec<String>,
    /// The IR that the student works on.
    pub program: String,
    /// The text that an answer starts from.
    pub starter: String,
    /// The facts are to be those of a reference, and none has been recorded for this program.
    pub lacks_reference: bool,
    /// The program meets all goals as it stands.
    pub is_met_already: bool,
    /// The function and the arguments of the first call whose instructions a goal counts.
    pub call: Option<(String, Vec<String>)>,
}

/// The grader's CSV spells these, so none may be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    /// The answer is right, but a goal is not met.
    Incomplete,
    Undecided,
    /// There is a counterexample.
    Wrong,
    Unreadable,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grade {
    pub status: Status,
    pub feedback: String,
    pub goals: Vec<GoalResult>,
    /// What is wrong, at its place in the answer.
    pub problems: Vec<Problem>,
    /// The test of the transformed program against the task's.
    pub check: Option<CheckReport>,
    pub rules: Vec<RuleResult>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GoalResult {
    pub goal: String,
    pub is_met: bool,
    /// What was measured, in words that follow the goal: "it is 3". It is empty where there is nothing to add.
    pub found: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleResult {
    pub line: usize,
    pub rule: String,
    /// `pass`, `wrong` or `undecided`.
    pub status: Status,
    /// These words follow "The rule".
    pub verdict: String,
}

impl Grade {
    pub(super) fn new(status: Status, feedback: String, goals: Vec<GoalResult>) -> Self {
        Self { status, feedback, goals, problems: Vec::new(), check: None, rules: Vec::new() }
    }

    /// Grades an answer in which no fault was found. The sentence `evidence` says how it was tested.
    pub(super) fn by_goals(evidence: &str, goals: Vec<GoalResult>) -> Self {
        let (status, outcome) = match goals.iter().find(|goal| !goal.is_met) {
            None => (Status::Pass, "Every goal is met.".into()),
            Some(GoalResult { goal, found, .. }) => {
                (Status::Incomplete, format!("The goal `{goal}` is not met: {found}."))
            }
        };
        Self::new(status, format!("{outcome} {evidence}"), goals)
    }
}
