//! Finds how much a call site may cost, by what is known of the caller, the callee and the call.

use super::{InlineParams, InlineSite, Tally};
use crate::analysis::{Probability, ProfileSummary, branch_weights, entry_count};
use crate::ir::*;

/// Without a profile, a call is cold below this share of the caller's calls, in percent.
const COLD_PERCENT: u64 = 2;

pub(super) struct Allowance {
    /// This threshold does not include the bonuses.
    pub threshold: Tally,
    /// Whether straight-line code and vector code may cost more.
    favours_shapes: bool,
    /// Whether the last call of an internal function may cost more.
    pub favours_last_call: bool,
}

impl Allowance {
    pub fn straight_line_bonus(&self) -> i64 {
        self.bonus(50)
    }

    pub fn vector_bonus(&self) -> i64 {
        self.bonus(150)
    }

    fn bonus(&self, percent: i64) -> i64 {
        if self.favours_shapes { self.threshold.total * percent / 100 } else { 0 }
    }
}

impl InlineSite<'_> {
    /// Returns how often the profile saw the call.
    pub(super) fn count(self, summary: ProfileSummary) -> Option<u64> {
        match summary.is_sampled {
            true => Some(branch_weights(self.caller, self.call)?.into_iter().fold(0, u64::saturating_add)),
            false => self.frequencies.count(self.caller, self.block),
        }
    }

    fn frequency(self) -> u64 {
        self.frequencies.of(self.block)
    }

    fn is_cold(self, summary: Option<ProfileSummary>) -> bool {
        let Some(summary) = summary else {
            return self.frequency() < Probability::new(COLD_PERCENT, 100).scale(self.frequencies.entry());
        };
        let is_unsampled = summary.is_sampled && entry_count(self.caller).is_some();
        self.count(summary).map_or(is_unsampled, |count| summary.is_cold_count(count))
    }

    fn is_hot(self, summary: Option<ProfileSummary>) -> bool {
        summary.is_some_and(|it| self.count(it).is_some_and(|count| it.is_hot_count(count)))
    }

    fn leads_to_unreachable(self) -> bool {
        let f = self.caller;
        let next = f[self.call].blocks().next().filter(|_| f[self.call].opcode == Opcode::Invoke);
        f[f.terminator(next.unwrap_or(f.block_of(self.call)))].opcode == Opcode::Unreachable
    }
}

pub(super) fn allowance(
    site: InlineSite,
    callee: Global,
    params: &InlineParams,
    summary: Option<ProfileSummary>,
) -> Allowance {
    let module = site.caller.module;
    let callee_has = |attr| {
        module[callee].as_function().is_some_and(|it| module.attributes.has(it.attributes.function, attr))
    };
    let callee_count = summary.zip(module.function(callee).and_then(entry_count));
    let mut threshold = Tally::default();
    threshold.set("the threshold to start from", params.threshold);
    let lower = |tally: &mut Tally, why, limit: Option<i64>| {
        tally.set(why, tally.total.min(limit.unwrap_or(i64::MAX)));
    };
    let raise = |tally: &mut Tally, why| tally.set(why, tally.total.max(params.hint_threshold));
    if site.leads_to_unreachable() {
        threshold.set("the call leads to `unreachable`, so the code may not grow", 0);
        return Allowance { threshold, favours_shapes: false, favours_last_call: false };
    }
    if site.caller.has_attr(Attr::MinSize) {
        lower(&mut threshold, "the caller is `minsize`", params.minsize_threshold);
        return Allowance { threshold, favours_shapes: false, favours_last_call: true };
    }
    let wants_small = site.caller.has_attr(Attr::OptSize);
    if wants_small {
        lower(&mut threshold, "the caller is `optsize`", params.optsize_threshold);
    }
    if callee_has(Attr::InlineHint) {
        raise(&mut threshold, "the callee has `inlinehint`");
    }
    let mut is_cold = false;
    if site.is_hot(summary) && !wants_small {
        threshold.set("the call is hot", params.hot_call_threshold);
    } else if site.is_cold(summary) {
        is_cold = true;
        lower(&mut threshold, "the call is cold", Some(params.cold_call_threshold));
    } else if callee_count.is_some_and(|(it, count)| it.is_hot_count(count)) {
        raise(&mut threshold, "the callee is hot");
    } else if callee_has(Attr::Cold) || callee_count.is_some_and(|(it, count)| it.is_cold_count(count)) {
        is_cold = true;
        lower(&mut threshold, "the callee is cold", params.cold_callee_threshold);
    }
    Allowance { threshold, favours_shapes: !is_cold, favours_last_call: !is_cold }
}
