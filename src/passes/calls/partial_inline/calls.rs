//! Judges each call of the clone, and inlines those where it pays.

use super::Inliner;
use super::attempt::Attempt;
use super::options::{MAX_CALLS, SKIP_COSTS};
use super::overhead::Overhead;
use super::verdict::{Finding, Judgement};
use super::{compat, explain};
use crate::analysis::{
    Estimate, InlineCost, InlineSite, Site, call_site_cost, entry_count, inline_cost, unsafe_to_inline,
};
use crate::edit::{call_site_obstacle, set_entry_count};
use crate::pass::inlining;

/// Inlines the calls that pay, and returns how many there were.
pub(super) fn inline_where_it_pays(pass: &mut Inliner, attempt: &Attempt, overhead: &Overhead) -> usize {
    let calls = compat::calls_in_use_list_order(pass, attempt);
    let count_before = entry_count(pass.cx.function(attempt.original));
    let counts = if count_before.is_some() { profile_counts(pass, &calls) } else { vec![0; calls.len()] };
    let mut inlined = 0;
    let mut count = count_before.unwrap_or(0);
    for (site @ (caller, call), runs) in calls.into_iter().zip(counts) {
        if pass.cx.recorder.excess.is_some() {
            break;
        }
        let judgement = attempt.with_calls_taken(pass, |pass| judge(pass, attempt, site, overhead));
        pass.cx.step(caller, "partial.judge-call", |f| judgement.explanation(f, call, attempt, overhead));
        pass.cx.decide(caller, |f| judgement.decision(f, call, attempt, overhead));
        if judgement.finding.is_favourable() {
            inlining::inline_call(
                &mut pass.cx.in_function(caller),
                call,
                attempt.clone,
                attempt.varargs_target,
            );
            pass.inlined_calls += 1;
            inlined += 1;
            count = count.saturating_sub(runs);
        }
    }
    if let Some(before) = count_before.filter(|&before| before != count) {
        set_entry_count(pass.cx.module, attempt.original, count);
        pass.cx
            .step(attempt.original, "partial.update-entry-count", |f| explain::entry_count(f, before, count));
    }
    inlined
}

/// Returns how often each call ran, by its caller's profile.
fn profile_counts(pass: &mut Inliner, calls: &[Site]) -> Vec<u64> {
    let mut counts = Vec::new();
    for &(caller, call) in calls {
        let profile = pass.cx.profile(caller);
        let f = pass.cx.function(caller);
        counts.push(profile.frequencies.count(f, f.block_of(call)).unwrap_or(0));
    }
    counts
}

fn judge(pass: &mut Inliner, attempt: &Attempt, (caller, call): Site, overhead: &Overhead) -> Judgement {
    let options = pass.cx.options;
    let caller = pass.cx.module.body_of(caller);
    let callee = pass.cx.module.body_of(attempt.clone);
    let params = inlining::inline_params(options);
    let limit = options.number(&MAX_CALLS);
    let savings = call_site_cost(caller, call, &params);
    let mut estimate = None;
    let mut looks_cold = false;
    let finding = if (0..=pass.inlined_calls).contains(&limit) {
        Finding::LimitReached(limit)
    } else if options.is_on(&SKIP_COSTS) {
        unsafe_to_inline(caller, call, callee)
            .map_or(Finding::CostsIgnored, |veto| Finding::Never(veto.reason))
    } else {
        let current = || pass.cx.analyses.of(caller.global).profile(caller);
        let frequencies = &pass.profiles.entry(caller.global).or_insert_with(current).frequencies;
        let block = caller.block_of(call);
        let is_new = caller.identity(block).is_some_and(|identity| identity.id >= pass.first_new_id);
        looks_cold = is_new && frequencies.of(block) == 0;
        let is_only_use =
            pass.cx.analyses.global_uses().is_only_use(pass.cx.module, attempt.clone, (caller.global, call));
        match inline_cost(InlineSite { caller, call, block, frequencies, is_only_use }, &params) {
            InlineCost::Always => Finding::Always,
            InlineCost::Never(veto) => Finding::Never(veto.reason),
            InlineCost::Variable(variable) => {
                weigh(estimate.insert(variable), overhead.weighted() <= savings)
            }
        }
    };
    let obstacle = call_site_obstacle(caller, call, callee).filter(|_| finding.is_favourable());
    Judgement { finding: obstacle.map_or(finding, Finding::Never), estimate, savings, looks_cold }
}

fn weigh(estimate: &Estimate, saves_time: bool) -> Finding {
    match estimate.benefit.as_ref().map(|benefit| benefit.is_worthwhile) {
        Some(true) => Finding::Always,
        Some(false) => Finding::Never("the profile shows that the cycles saved do not pay for the code"),
        None if estimate.cost.total >= estimate.threshold.total => Finding::TooCostly,
        None if saves_time => Finding::Pays,
        None => Finding::TooSlow,
    }
}
