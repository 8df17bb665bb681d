//! A ledger shows the arithmetic behind a decision.

use crate::ir::{Global, Inst};

/// The rows' sum, times each factor and rounded down, is `total`.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// The title names what is added up, as in "What inlining costs here".
    pub title: String,
    pub rows: Vec<LedgerRow>,
    pub factors: Vec<LedgerFactor>,
    pub total: i64,
    pub limit: Limit,
    /// The cost model that gave the figures, as in "x86-64 costs".
    pub basis: String,
}

#[derive(Clone, Debug)]
pub struct LedgerRow {
    /// An empty label stands for the instruction's text.
    pub label: String,
    pub inst: Option<(Global, Inst)>,
    pub cost: i64,
}

#[derive(Clone, Debug)]
pub struct LedgerFactor {
    pub label: String,
    pub factor: f64,
}

/// The amount that a total is compared with.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    /// The label names the amount, as in "threshold" or "benefit".
    pub label: String,
    pub amount: i64,
    /// The rows add up to the amount, unless there are none.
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
