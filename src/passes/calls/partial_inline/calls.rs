//! Judges each call of the clone, and inlines those where it pays.

use super::Inliner;
use super::attempt::Attempt;
use super::explain;
use super::options::{MAX_CALLS, SKIP_COSTS};
use super::overhead::Overhead;
use super::verdict::Finding;
use crate::analysis::*;
use crate::edit::{call_site_obstacle, set_entry_count};
use crate::ir::Global;
use crate::pass::inlining;

/// Returns how many were inlined.
pub(super) fn inline_where_it_pays(pass: &mut Inliner, attempt: &Attempt, overhead: &Overhead) -> usize {
    let calls = in_llvms_order(pass, attempt);
    let count_before = entry_count(pass.cx.function(attempt.original));
    let counts = if count_before.is_some() { profile_counts(pass, &calls) } else { vec![0; calls.len()] };
    let (mut inlined, mut count) = (0, count_before.unwrap_or(0));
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
                attempt.varargs_heir,
            );
            pass.inlined_calls += 1;
            (inlined, count) = (inlined + 1, count.saturating_sub(runs));
        }
    }
    if let Some(before) = count_before.filter(|&before| before != count) {
        set_entry_count(pass.cx.module, attempt.original, count);
        pass.cx
            .step(attempt.original, "partial.update-entry-count", |f| explain::entry_count(f, before, count));
    }
    inlined
}

/// The order matters: the last call of an internal function is nearly free. LLVM follows its use list, which
/// has the calls from above the function backwards, then those from below it, then those that the pass made.
fn in_llvms_order(pass: &mut Inliner, attempt: &Attempt) -> Vec<Site> {
    let mut calls = attempt.calls(pass);
    let module = &*pass.cx.module;
    let uses = pass.cx.analyses.global_uses();
    let new_id = |&(caller, call): &Site| {
        module.body_of(caller).identity(call).map(|it| it.id).filter(|&id| id >= pass.first_new_id)
    };
    calls.sort_by_key(new_id);
    let is_above = |site: &&Site| new_id(site).is_none() && uses.place(site.0) < uses.place(attempt.original);
    let above = calls.iter().take_while(is_above).count();
    calls[..above].reverse();
    calls
}

/// How often each call ran, by its caller's profile.
fn profile_counts(pass: &Inliner, calls: &[Site]) -> Vec<u64> {
    let mut profiles: OrderedMap<Global, Profile> = OrderedMap::default();
    let count = |&(caller, call): &Site| {
        let f = pass.cx.function(caller);
        profiles
            .entry(caller)
            .or_insert_with(|| Profile::of(f))
            .frequencies
            .count(f, f.block_of(call))
            .unwrap_or(0)
    };
    calls.iter().map(count).collect()
}

pub(super) struct Judgement {
    pub finding: Finding,
    pub estimate: Option<Estimate>,
    /// What the call costs, and so what inlining it saves.
    pub savings: i64,
    /// The call stands in a block that is newer than what is known of its caller's frequencies.
    pub looks_cold: bool,
}

fn judge(pass: &mut Inliner, attempt: &Attempt, (caller, call): Site, overhead: &Overhead) -> Judgement {
    let options = pass.cx.options;
    let (caller, callee) = (pass.cx.module.body_of(caller), pass.cx.module.body_of(attempt.clone));
    let (params, limit) = (inlining::inline_params(options), options.number(&MAX_CALLS));
    let savings = call_site_cost(caller, call, &params);
    let (mut estimate, mut looks_cold) = (None, false);
    let finding = if (0..=pass.inlined_calls).contains(&limit) {
        Finding::LimitReached(limit)
    } else if options.is_on(&SKIP_COSTS) {
        unsafe_to_inline(caller, call, callee)
            .map_or(Finding::CostsIgnored, |veto| Finding::Never(veto.reason))
    } else {
        let frequencies =
            pass.frequencies.entry(caller.global).or_insert_with(|| Profile::of(caller).frequencies);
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
