//! A decision says whether a pass transformed one subject, and why.

use super::{Alignment, Ledger};
use crate::ir::{Block, Global, Inst};

#[derive(Clone, Debug)]
pub struct RecordedDecision {
    /// The index in the pipeline of the pass that decided.
    pub stage: usize,
    /// The function that the handles in `decision` belong to.
    pub function: Global,
    /// The number of steps recorded before it. The decision is about the module as the last of them left it.
    pub steps_before: usize,
    pub decision: Decision,
}

/// What a pass says about a decision.
#[derive(Clone, Debug)]
pub struct Decision {
    pub subject: Subject,
    pub verdict: Verdict,
    /// The stable code of one of the pass's reasons, as in `unswitch.too-costly`.
    pub reason: &'static str,
    pub text: String,
    pub blame: Option<Inst>,
    pub ledgers: Vec<Ledger>,
    pub alignment: Option<Alignment>,
    pub remedy: Option<Remedy>,
    /// An earlier decision that this one is a footnote to, as [`Recorder::decide`](super::Recorder::decide) named it.
    pub under: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Loop { header: Block },
    Region { header: Block },
    Instruction(Inst),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Transformed,
    LeftAlone,
}

/// A change that might remove the reason for a refusal. It is only a hint until it has been tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// Set an option of the deciding pass. A switch is 0 or 1.
    SetOption { option: &'static str, value: i64 },
    /// Run this pass just before the deciding one.
    RunFirst { pass: &'static str },
    /// Run this pass before all others, since what it removes stops them too. The label says what it does.
    RunAtStart { pass: &'static str, label: &'static str },
    /// Run the program, and give it that run's profile.
    Profile,
    /// Promise that only this parameter reaches the memory that it points to.
    Restrict(Parameter),
}

/// A function and one of its parameters, as the text spells them after the `@` and the `%`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Parameter {
    pub function: String,
    pub name: String,
}

impl Decision {
    pub fn new(subject: Subject, verdict: Verdict, reason: &'static str, text: impl Into<String>) -> Self {
        Self {
            subject,
            verdict,
            reason,
            text: text.into(),
            blame: None,
            ledgers: Vec::new(),
            alignment: None,
            remedy: None,
            under: None,
        }
    }
}
