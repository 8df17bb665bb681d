//! Measures what extraction has cost: the size of the call that replaces a region, and the time that it adds.

use super::attempt::Attempt;
use super::frequency::Frequency;
use super::options::{EXTRA_PENALTY, FREQUENCY_FLOOR, SKIP_COSTS};
use super::size::Sizes;
use super::{Inliner, explain};
use crate::analysis::Probability;
use crate::pass::inlining;
use crate::trace::{Bound, Decision, Ledger, LedgerFactor, LedgerRow, Limit, Remedy, Subject, Verdict};

const BASIS: &str = "the partial inliner's own costs: 5 for most instructions";

/// The time that going through the extracted code adds to an average call.
pub(super) struct Overhead {
    terms: [(&'static str, i64); 5],
    frequency: Frequency,
}

impl Overhead {
    pub fn weighted(&self) -> i64 {
        self.weighted_by(self.frequency.share())
    }

    fn weighted_by(&self, share: Probability) -> i64 {
        let sum: i64 = self.terms.iter().map(|&(_, cost)| cost).sum();
        share.scale(sum.max(0) as u64) as i64
    }

    /// The floor only moves the share between the estimate and all calls, which may be too little to tip the ledger.
    fn tipping_option(&self, savings: i64) -> &'static str {
        match self.frequency {
            Frequency::Raised(estimate, _)
                if (self.weighted_by(estimate)..self.weighted_by(Probability::new(1, 1)))
                    .contains(&savings) =>
            {
                FREQUENCY_FLOOR.name
            }
            _ => EXTRA_PENALTY.name,
        }
    }

    /// Compares the overhead with `savings`, which is the cost of the call that inlining removes.
    pub fn ledger(&self, savings: i64) -> Ledger {
        let row = |&(label, cost): &(&str, i64)| LedgerRow { label: label.into(), inst: None, cost };
        Ledger {
            title: "Calling the rest".into(),
            rows: self.terms.iter().filter(|&&(_, cost)| cost != 0).map(row).collect(),
            factors: vec![LedgerFactor {
                label: self.frequency.label(),
                factor: self.frequency.share().as_f64(),
            }],
            total: self.weighted(),
            limit: Limit {
                label: "the call that is saved".into(),
                amount: savings,
                bound: Bound::AtMost,
                option: Some(self.tipping_option(savings)),
                ..Limit::default()
            },
            basis: BASIS.into(),
        }
    }
}

/// Compares the extracted regions with the calls that replace them. Returns `None` if nothing was extracted, or if the
/// clone has grown.
pub(super) fn compare_sizes(pass: &mut Inliner, attempt: &Attempt) -> Option<Overhead> {
    let cx = &mut *pass.cx;
    let parts = Some(&attempt.parts).filter(|parts| !parts.is_empty())?;
    let clone = cx.function(attempt.clone);
    let options = cx.options;
    let calling = Sizes::new(clone, options).rows(parts.iter().map(|part| clone.block_of(part.call)));
    let regions: Vec<LedgerRow> = parts.iter().flat_map(|part| part.region.clone()).collect();
    let [calling_size, region_size] =
        [&calling, &regions].map(|rows| rows.iter().map(|row| row.cost).sum::<i64>());
    let functions = parts.iter().map(|part| cx.function(part.function));
    let terms = [
        ("the block that calls", calling_size),
        ("the extracted function", functions.map(|f| Sizes::new(f, options).of_blocks(f.blocks())).sum()),
        ("less the region, which ran before too", -region_size),
        (
            "less two jumps that layout will remove",
            -2 * inlining::inline_params(options).instruction_cost * parts.len() as i64,
        ),
        (EXTRA_PENALTY.name, options.number(&EXTRA_PENALTY)),
    ];
    let ledger = Ledger {
        title: "The call to the region".into(),
        rows: calling,
        total: calling_size,
        limit: Limit {
            label: "the region".into(),
            amount: region_size,
            rows: regions,
            bound: Bound::AtMost,
            option: None,
        },
        basis: BASIS.into(),
        ..Ledger::default()
    };
    let goes_on = ledger.is_within_limit() || options.is_on(&SKIP_COSTS);
    cx.step(attempt.clone, "partial.compare-sizes", |f| explain::sizes(f, parts, &ledger, goes_on));
    cx.decide(attempt.original, |f| {
        let sizes = format!(
            "The code extracted from {} costs {region_size}, and calling it costs {calling_size}",
            f.label()
        );
        let decision = if goes_on {
            let excuse =
                if ledger.is_within_limit() { "" } else { ". That is more, but costs are to be ignored" };
            Decision::new(
                Subject::Function,
                Verdict::Transformed,
                "partial.split",
                format!("{sizes}{excuse}, so the clone is split and its calls are judged."),
            )
        } else {
            let text = format!(
                "{sizes}, so the rest would be larger than the whole. That is a job for the plain inliner."
            );
            let remedy = Some(Remedy::SetOption { option: SKIP_COSTS.name, value: 1 });
            Decision {
                remedy,
                ..Decision::new(Subject::Function, Verdict::LeftAlone, "partial.no-smaller", text)
            }
        };
        Decision { ledgers: vec![ledger], ..decision }
    });
    goes_on.then_some(Overhead { terms, frequency: attempt.frequency })
}
