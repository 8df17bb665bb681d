//! A decision: what a pass made of one subject, and why.

use crate::ir::{Block, Global, Inst};

#[derive(Clone, Debug)]
pub struct Decision {
    /// Which pass of the pipeline made it, from zero.
    pub stage: usize,
    /// The function that the handles in `ruling` belong to.
    pub function: Global,
    /// How many steps had been recorded: the decision is about the module as the last of them left it.
    pub steps_before: usize,
    pub ruling: Ruling,
}

/// What a pass says about a decision.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub subject: Subject,
    pub verdict: Verdict,
    /// The stable code of one of the pass's reasons, as in `unswitch.too-costly`.
    pub reason: &'static str,
    pub text: String,
    pub blame: Option<Inst>,
    pub ledger: Option<Ledger>,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Loop { header: Block },
    Instruction(Inst),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Transformed,
    LeftAlone,
}

/// The arithmetic behind a decision. The rows' sum, times each factor, is `total`.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub rows: Vec<LedgerRow>,
    pub factors: Vec<LedgerFactor>,
    pub total: i64,
    /// The total must stay below this.
    pub threshold: i64,
    /// The option that sets the threshold.
    pub option: &'static str,
    /// Whose costs these are, as in "x86-64 costs".
    pub basis: String,
}

#[derive(Clone, Debug)]
pub struct LedgerRow {
    pub label: String,
    pub inst: Option<Inst>,
    pub cost: i64,
}

#[derive(Clone, Debug)]
pub struct LedgerFactor {
    pub label: String,
    pub factor: i64,
}

/// A change to the pipeline that would remove the reason for a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Set an option of the deciding pass. A switch is 0 or 1.
    SetOption { option: &'static str, value: i64 },
    /// Run this pass just before the deciding one.
    RunFirst { pass: &'static str },
}

impl Ruling {
    pub fn new(subject: Subject, verdict: Verdict, reason: &'static str, text: impl Into<String>) -> Self {
        Self { subject, verdict, reason, text: text.into(), blame: None, ledger: None, remedy: None }
    }
}
