//! The inliner: replaces a call by the callee's body, where that costs less than the threshold.
//!
//! ```text
//! define @square(%x)  ret %x * %x            define @area(%r)
//! define @area(%r)    ret 3 * @square(%r)  →   ret 3 * (%r * %r)
//! ```
//!
//! It works bottom-up in the call graph, so a callee is priced with its own calls already inlined.

use crate::analysis::{BlockFrequencies, Estimate, InlineCost, InlineSite, Site, Veto, inline_cost};
use crate::edit::{call_site_obstacle, forget_removed_globals};
use crate::ir::*;
use crate::pass::words::{global, spelt};
use crate::pass::{ModuleContext, OptParameter, Pass, Run, Topic, inlining, optnone};
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[
        &inlining::THRESHOLD,
        &inlining::INSTRUCTION_COST,
        &inlining::CALL_PENALTY,
        &inlining::HINT_THRESHOLD,
        &inlining::COLD_CALLEE_THRESHOLD,
        &inlining::HOT_CALL_THRESHOLD,
        &inlining::COLD_CALL_THRESHOLD,
    ],
    opt_parameters: &[OptParameter::Word("only-mandatory")],
    ..Pass::new(
        "inline",
        "Replace a call by the callee's body where that is cheap enough, callees first.",
        Topic::Calls,
        Run::Cgscc(run),
    )
};

/// Nested calls can double the code at each level, whatever each of them costs.
const MAX_CALLER_SIZE: usize = 20_000;

fn run(cx: &mut ModuleContext, component: &[Global]) {
    for &caller in component {
        // The last call of a function in this component may have been inlined already.
        if !cx.module.has_global(caller) {
            continue;
        }
        let f = cx.module.body_of(caller);
        let has_body =
            |&call: &Inst| f.called_function(call).is_some_and(|callee| f.module.function(callee).is_some());
        let calls: Vec<Inst> = f.blocks().flat_map(|block| f.body.insts(block)).filter(has_body).collect();
        if f.has_attr(Attr::OptNone) {
            cx.decide(caller, |f| optnone(f, PASS.name));
        } else if calls.is_empty() {
            cx.decide(caller, no_calls);
        } else {
            // Inlining splits the blocks that hold calls, but it does not change how often the other calls run.
            let analyses = cx.analyses.of(caller);
            analyses.begin_pass(&f);
            let profile = analyses.profile(f);
            let sites: Vec<(Inst, Block)> = calls.into_iter().map(|call| (call, f.block_of(call))).collect();
            for (call, block) in sites {
                if cx.recorder.excess.is_some() {
                    return;
                }
                consider(cx, (caller, call), block, &profile.frequencies);
            }
        }
    }
}

/// Inlines `call` if it is cheap enough. `block` is where it stood when `frequencies` were computed.
fn consider(cx: &mut ModuleContext, (caller, call): Site, block: Block, frequencies: &BlockFrequencies) {
    let f = cx.module.body_of(caller);
    let callee = cx.module.body_of(f.called_function(call).expect("the call is direct"));
    let is_only_use = callee.global != caller
        && cx.analyses.global_uses().is_only_use(cx.module, callee.global, (caller, call));
    let obstacle = if callee.global == caller {
        Some("it calls itself")
    } else if f.size() > MAX_CALLER_SIZE {
        Some("the caller is past the size at which inlining stops")
    } else {
        call_site_obstacle(f, call, callee)
    };
    let site = InlineSite { caller: f, call, block, frequencies, is_only_use };
    let cost = obstacle.map_or_else(
        || inline_cost(site, &inlining::inline_params(cx.options)),
        |reason| InlineCost::Never(Veto { reason, blame: None }),
    );
    let callee = callee.global;
    cx.step(caller, "inline.judge-call", |f| {
        Explanation::new("Decide whether to inline", decision(f, call, callee, &cost).text)
            .focus([call])
            .beside(callee, [] as [Value; 0])
    });
    cx.decide(caller, |f| decision(f, call, callee, &cost));
    if !is_accepted(&cost) {
        return;
    }
    inlining::inline_call(&mut cx.in_function(caller), call, callee, None);

    let data = &cx.module[callee];
    if is_only_use
        && data.linkage.is_discardable()
        && data.comdat.is_none()
        && !cx.analyses.global_uses().named_by_metadata().contains(&callee)
    {
        cx.module.remove_global(callee);
        if cx.analyses.global_uses().is_in_a_record(callee) {
            forget_removed_globals(cx.module);
        }
        cx.step(callee, "inline.delete-callee", |f| {
            Explanation::new(
                "Delete the callee",
                format!("That was the last call of {}, and no other module can need this copy.", f.label()),
            )
        });
    }
}

fn is_accepted(cost: &InlineCost) -> bool {
    match cost {
        InlineCost::Always => true,
        InlineCost::Never(_) => false,
        InlineCost::Variable(Estimate { benefit: Some(benefit), .. }) => benefit.is_worthwhile,
        InlineCost::Variable(estimate) => estimate.cost.total < estimate.threshold.total,
    }
}

fn decision(f: Function, call: Inst, callee: Global, cost: &InlineCost) -> Decision {
    let source = f.module.body_of(callee);
    let callee = global(f.module, callee);
    let caller = f.label();
    let accepted = is_accepted(cost);
    let rule = |reason, text| {
        Decision::new(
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
                format!("{marked}{callee} is marked alwaysinline, so its cost does not matter."),
            );
        }
        InlineCost::Never(Veto { reason, blame }) => {
            let culprit = blame.map(|inst| format!(": `{}`", spelt(source, inst))).unwrap_or_default();
            return rule(
                "inline.never",
                format!("{callee} cannot be inlined into {caller}, because {reason}{culprit}."),
            );
        }
        InlineCost::Variable(estimate) => estimate,
    };
    let amount = estimate.cost.total;
    let threshold = estimate.threshold.total;
    let not = if accepted { "" } else { "not " };
    let text = match estimate.benefit {
        Some(_) => format!(
            "This call of {callee} is hot, so the profile decides: the cycles saved are {not}worth the code."
        ),
        None => format!(
            "Inlining {callee} into {caller} costs {amount}, which is {not}below the threshold of {threshold}."
        ),
    };
    Decision {
        ledgers: vec![inlining::ledger(f, estimate)],
        remedy: (!accepted && estimate.benefit.is_none())
            .then_some(Remedy::SetOption { option: inlining::THRESHOLD.name, value: amount + 1 }),
        ..rule(if accepted { "inline.cheap-enough" } else { "inline.too-costly" }, text)
    }
}

fn no_calls(f: Function) -> Decision {
    let text =
        format!("{} has no direct call that matches a function with a body in this module.", f.label());
    Decision::new(Subject::Function, Verdict::LeftAlone, "inline.no-calls", text)
}
