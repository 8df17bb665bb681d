//! For a call that a profile shows to be hot, the time saved is weighed against the code added.

use super::call_site_cost;
use super::walk::Walk;
use crate::analysis::{BlockFrequencies, BranchProbabilities, entry_count};
use crate::ir::*;

/// This much code is not charged.
const SIZE_ALLOWANCE: i64 = 100;
/// The savings for each unit of size, times this, must reach the least hot count.
const SAVINGS_FACTOR: u128 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Benefit {
    /// The cost of the instructions that would no longer run, over the whole profile.
    pub savings: u128,
    /// The cost of the code that ran, less the allowance.
    pub size: u128,
    pub is_worthwhile: bool,
}

impl Walk<'_> {
    pub(super) fn benefit(&self) -> Option<Benefit> {
        let f = self.callee;
        let site = self.site;
        let summary = self.summary.filter(|it| it.is_instrumentation && self.threshold.total != 0)?;
        let calls_here = site.count(summary).filter(|&count| summary.is_hot_count(count))?;
        let calls = u128::from(entry_count(f).filter(|&count| count > 0)?);
        let frequencies = BlockFrequencies::new(f, &BranchProbabilities::new(f));
        let runs = |block| frequencies.count(f, block).unwrap_or(0);

        let vanishes =
            |&inst: &Inst| self.facts.is_derived(inst.into()) || self.facts.known_successor(inst).is_some();
        let vanishing = |block| f.insts(block).filter(vanishes).count() as u128 * u128::from(runs(block));
        let unit = self.params.instruction_cost.max(0) as u128;
        let per_call = (f.blocks().map(vanishing).sum::<u128>() * unit + calls / 2) / calls;
        let call = call_site_cost(site.caller, site.call, &self.params).max(0) as u128;
        let savings = (per_call + call).saturating_mul(calls_here.into());

        let never_ran = |inst: Inst| {
            let block = f.block_of(inst);
            runs(block) == 0 && self.facts.known_successor(f.terminator(block)).is_none()
        };
        let cold_cost: i64 =
            self.cost.charges.iter().filter(|it| it.inst.is_some_and(never_ran)).map(|it| it.amount).sum();
        let size = (self.cost.total - cold_cost - SIZE_ALLOWANCE).max(1) as u128;

        let is_worthwhile =
            savings.saturating_mul(SAVINGS_FACTOR) >= size * u128::from(summary.least_hot_count);
        Some(Benefit { savings, size, is_worthwhile })
    }
}
