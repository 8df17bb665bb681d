//! The arithmetic behind a decision.

use crate::ir::{Global, Inst};

/// The rows' sum, times each factor and rounded down, is `total`.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// What is reckoned, as in "What inlining costs here".
    pub title: String,
    pub rows: Vec<LedgerRow>,
    pub factors: Vec<LedgerFactor>,
    pub total: i64,
    pub limit: Limit,
    /// Whose costs these are, as in "x86-64 costs".
    pub basis: String,
}

#[derive(Clone, Debug)]
pub struct LedgerRow {
    /// An empty one stands for the instruction's text.
    pub label: String,
    pub inst: Option<(Global, Inst)>,
    pub cost: i64,
}

#[derive(Clone, Debug)]
pub struct LedgerFactor {
    pub label: String,
    pub factor: f64,
}

/// What a total is held against.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    /// As in "threshold" or "benefit".
    pub label: String,
    pub amount: i64,
    /// How the amount adds up. There may be none.
    pub rows: Vec<LedgerRow>,
    pub bound: Bound,
    /// A numeric option of the deciding pass that tips the balance. The page offers it as a slider.
    pub option: Option<&'static str>,
}

/// Where the total must stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Bound {
    #[default]
    Below,
    AtMost,
}

impl Ledger {
    pub fn is_within_limit(&self) -> bool {
        match self.limit.bound {
            Bound::Below => self.total < self.limit.amount,
            Bound::AtMost => self.total <= self.limit.amount,
        }
    }
}
