//! The inliner: replaces a call by the callee's body, where that costs less than the threshold.
//!
//! ```text
//! define @square(%x)  ret %x * %x            define @area(%r)
//! define @area(%r)    ret 3 * @square(%r)  →   ret 3 * (%r * %r)
//! ```
//!
//! It works bottom-up in the call graph, so a callee is priced with its own calls already inlined.

use super::context::ModuleContext;
use super::driver::optnone;
use super::words::{global, spelt};
use super::{PassOption, inlining};
use crate::analysis::*;
use crate::edit::{Profile, call_site_obstacle};
use crate::ir::*;
use crate::trace::{Remedy, Ruling, Story, Subject, Verdict};

pub(super) const OPTIONS: &[&PassOption] = &[
    &inlining::THRESHOLD,
    &inlining::INSTRUCTION_COST,
    &inlining::CALL_PENALTY,
    &inlining::HINT_THRESHOLD,
    &inlining::COLD_CALLEE_THRESHOLD,
    &inlining::HOT_CALL_THRESHOLD,
    &inlining::COLD_CALL_THRESHOLD,
];

/// Nested calls can double the code at each level, whatever each of them costs.
const MAX_CALLER_SIZE: usize = 20_000;

pub(super) fn run(cx: &mut ModuleContext) {
    let (mut uses, described) = (GlobalUses::default(), named_by_metadata(cx.module));
    let graph = uses.refresh(cx.module);
    let callees = |caller| {
        graph.by(caller).filter(|it| it.is_call && cx.module.function(it.used).is_some()).map(|it| it.used)
    };
    for caller in postorder(cx.functions(), callees) {
        let f = cx.function(caller);
        let has_body =
            |&call: &Inst| f.called_function(call).is_some_and(|callee| f.module.function(callee).is_some());
        let calls: Vec<Inst> = f.blocks().flat_map(|block| f.body.insts(block)).filter(has_body).collect();
        if f.has_attr(Attr::OptNone) {
            let stage = cx.stage;
            cx.decide(caller, |f| optnone(f, stage));
        } else if calls.is_empty() {
            cx.decide(caller, no_calls);
        } else {
            let mut frequencies = Profile::of(f).frequencies;
            for call in calls {
                if cx.recorder.excess.is_some() {
                    return;
                }
                if consider(cx, &mut uses, (caller, call), &frequencies, &described) {
                    frequencies = Profile::of(cx.function(caller)).frequencies;
                }
            }
        }
    }
}

/// Returns whether the call was inlined.
fn consider(
    cx: &mut ModuleContext,
    uses: &mut GlobalUses,
    (caller, call): Site,
    frequencies: &BlockFrequencies,
    described: &OrderedSet<Global>,
) -> bool {
    let f = cx.function(caller);
    let callee = cx.function(f.called_function(call).expect("the call is direct"));
    let is_only_use = callee.global != caller && uses.refresh(cx.module).of(callee.global).len() == 1;
    let obstacle = (callee.global == caller)
        .then_some("it calls itself")
        .or_else(|| {
            (f.size() > MAX_CALLER_SIZE).then_some("the caller is past the size at which inlining stops")
        })
        .or_else(|| call_site_obstacle(f, call, callee));
    let site = InlineSite { caller: f, call, frequencies, is_only_use };
    let cost = obstacle.map_or_else(
        || inline_cost(site, &inlining::inline_params(&cx.stage.options)),
        |reason| InlineCost::Never(Veto { reason, blame: None }),
    );
    let callee = callee.global;
    cx.step(caller, "inline.judge-call", |f| {
        Story::new("Judge a call", ruling(f, call, callee, &cost).text)
            .focus([call])
            .beside(callee, [] as [Value; 0])
    });
    cx.decide(caller, |f| ruling(f, call, callee, &cost));
    if !is_accepted(&cost) {
        return false;
    }
    inlining::inline_call(&mut cx.in_function(caller), call, callee, None);

    let data = &cx.module[callee];
    if is_only_use && data.linkage.is_discardable() && data.comdat.is_none() && !described.contains(&callee) {
        cx.module.remove_global(callee);
        cx.step(callee, "inline.delete-callee", |f| {
            Story::new(
                "Delete the callee",
                format!("That was the last call of {}, and no other module can need this copy.", f.label()),
            )
        });
    }
    true
}

fn is_accepted(cost: &InlineCost) -> bool {
    match cost {
        InlineCost::Always => true,
        InlineCost::Never(_) => false,
        InlineCost::Variable(Estimate { benefit: Some(benefit), .. }) => benefit.is_worthwhile,
        InlineCost::Variable(estimate) => estimate.cost.total < estimate.threshold.total,
    }
}

fn ruling(f: Function, call: Inst, callee: Global, cost: &InlineCost) -> Ruling {
    let source = f.module.body_of(callee);
    let (callee, caller, accepted) = (global(f.module, callee), f.label(), is_accepted(cost));
    let rule = |reason, text| {
        Ruling::new(
            Subject::Instruction(call),
            if accepted { Verdict::Transformed } else { Verdict::LeftAlone },
            reason,
            text,
        )
    };
    let estimate = match cost {
        InlineCost::Always => {
            let marked = if source.has_attr(Attr::AlwaysInline) { "" } else { "This call of " };
            return rule(
                "inline.always",
                format!("{marked}{callee} is marked alwaysinline, so its cost is not asked."),
            );
        }
        InlineCost::Never(Veto { reason, blame }) => {
            let place = blame.map(|inst| format!(": `{}`", spelt(source, inst))).unwrap_or_default();
            return rule(
                "inline.never",
                format!("{callee} cannot be inlined into {caller}, because {reason}{place}."),
            );
        }
        InlineCost::Variable(estimate) => estimate,
    };
    let (amount, threshold, not) =
        (estimate.cost.total, estimate.threshold.total, if accepted { "" } else { "not " });
    let text = match estimate.benefit {
        Some(_) => format!(
            "This call of {callee} is hot, so the profile decides: the cycles saved are {not}worth the code."
        ),
        None => format!(
            "Inlining {callee} into {caller} costs {amount}, which is {not}below the threshold of {threshold}."
        ),
    };
    Ruling {
        ledgers: vec![inlining::ledger(f, estimate)],
        remedy: (!accepted && estimate.benefit.is_none())
            .then_some(Remedy::SetOption { option: inlining::THRESHOLD.name, value: amount + 1 }),
        ..rule(if accepted { "inline.cheap-enough" } else { "inline.too-costly" }, text)
    }
}

fn no_calls(f: Function) -> Ruling {
    let text =
        format!("{} has no direct call that matches a function with a body in this module.", f.label());
    Ruling::new(Subject::Function, Verdict::LeftAlone, "inline.no-calls", text)
}
