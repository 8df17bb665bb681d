//! Moves code that seldom runs out of a function, so that the rest sits closer together in the cache.
//!
//! ```text
//! entry: br %failed, %report, %work            entry:    br %failed, %codeRepl, %work
//! report: call @log(…) ; cold             →    codeRepl: call @f.cold.1(…)
//!         …; br %work                                    br %work
//! ```

mod coldness;
mod cost;
mod growth;

use rustc_hash::FxHashSet;

use crate::analysis::{DomTree, ProfileSummary, is_entry_cold};
use crate::edit::{ExtractionSettings, Region, has_funclets, set_entry_count};
use crate::ir::*;
use crate::pass::words::{agree, counted, name, names};
use crate::pass::{ModuleContext, Pass, PassOption, Run, Topic, extraction, optnone};
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};
use coldness::ColdBlocks;
use growth::Growth;

pub static PASS: Pass = Pass {
    options: &[
        &THRESHOLD,
        &MAX_PARAMETERS,
        &ODDS,
        &STATIC_ANALYSIS,
        &OWN_SECTION,
        &SECTION_NAME,
        &extraction::AGGREGATE_ARGUMENTS,
    ],
    heeds_profile: true,
    ..Pass::new(
        "hotcoldsplit",
        "Move code that seldom runs into a function of its own.",
        Topic::Size,
        Run::Module(run),
    )
};

const THRESHOLD: PassOption = PassOption::number(
    "hotcoldsplit-threshold",
    2,
    "What a call costs before its parameters. At 0 or below, that is all that it costs.",
);
const MAX_PARAMETERS: PassOption =
    PassOption::number("hotcoldsplit-max-params", 4, "A cold function may have this many parameters.");
const ODDS: PassOption = PassOption::number(
    "hotcoldsplit-cold-probability-denom",
    100,
    "A branch weight makes an edge cold if it is taken at most once in this many times.",
);
const STATIC_ANALYSIS: PassOption = PassOption::switch(
    "hot-cold-static-analysis",
    true,
    "Take exception handling, `cold` calls and `unreachable` as signs of cold code.",
);
const OWN_SECTION: PassOption =
    PassOption::switch("enable-cold-section", false, "Put the new functions in a section of their own.");
const SECTION_NAME: PassOption =
    PassOption::text("hotcoldsplit-cold-section-name", "__llvm_cold", "The name of that section.");

fn run(cx: &mut ModuleContext) {
    let summary = ProfileSummary::of(cx.module);
    for function in cx.functions() {
        let f = cx.function(function);
        let has_cold_convention = f.header().convention.is_some_and(|it| f.module.symbols[it] == *b"coldcc");
        if f.has_attr(Attr::OptNone) {
            cx.decide(function, |f| optnone(f, PASS.name));
        } else if has_cold_convention || is_entry_cold(f, summary) {
            leave_whole(cx, function, |f| {
                let is_declared = has_cold_convention || f.has_attr(Attr::Cold);
                if is_declared { "it is declared so" } else { "its entry count is that low" }.into()
            });
        } else if let Some((reason, why)) = exemption(f) {
            cx.decide(function, |f| {
                let text = format!("Nothing is split out of {}, because {why}.", f.label());
                Decision::new(Subject::Function, Verdict::LeftAlone, reason, text)
            });
        } else {
            for (number, region) in (1..).zip(plan(cx, function, summary)) {
                split_off(cx, function, region, number, summary.is_some());
            }
        }
    }
}

fn exemption(f: Function) -> Option<(&'static str, &'static str)> {
    const SANITIZERS: [Attr; 4] =
        [Attr::SanitizeAddress, Attr::SanitizeHwAddress, Attr::SanitizeMemory, Attr::SanitizeThread];
    Some(if f.has_attr(Attr::AlwaysInline) || f.has_attr(Attr::NoInline) {
        ("hotcoldsplit.inlining-is-fixed", "`alwaysinline` or `noinline` asks for it to stay in one piece")
    } else if f.has_attr(Attr::NoReturn) {
        ("hotcoldsplit.noreturn", "it is marked noreturn, so an `unreachable` in it is no sign of cold code")
    } else if SANITIZERS.iter().any(|&attr| f.has_attr(attr)) {
        ("hotcoldsplit.sanitized", "a sanitizer will instrument it as a whole")
    } else if has_funclets(f) {
        ("hotcoldsplit.funclets", "its exception handlers are funclets, which are tied to its frame")
    } else {
        return None;
    })
}

/// Chooses the regions to split off. They have no block in common.
fn plan(cx: &mut ModuleContext, function: Global, summary: Option<ProfileSummary>) -> Vec<Region> {
    let analyses = cx.analyses.of(function);
    let f = cx.function(function);
    let dom = analyses.dom(&f);
    let post_dom = analyses.post_dom(&f);
    let mut cold_blocks = ColdBlocks::new(f, cx.options, summary);
    let mut regions = Vec::new();
    let mut claimed = FxHashSet::default();
    let mut rejected = FxHashSet::default();
    let mut has_cold_block = false;
    for &seed in dom.reverse_postorder() {
        if claimed.contains(&seed) || rejected.contains(&seed) {
            continue;
        }
        let Some(evidence) = cold_blocks.evidence_for(cx.function(function), seed) else { continue };
        has_cold_block = true;
        cx.step(function, "hotcoldsplit.cold-block", |f| evidence.explanation(f, seed));
        let pieces = match growth::grow(cx.function(function), seed, &dom, &post_dom) {
            Growth::Pieces(pieces) => pieces,
            Growth::WholeFunction { start } => {
                leave_whole(cx, function, |f| why_all_is_cold(f, start, seed));
                return Vec::new();
            }
        };
        tell_growth(cx, function, seed, &pieces);
        for piece in pieces {
            if let Some(region) = judge(cx, function, &piece, &dom, &claimed) {
                claimed.extend(piece);
                regions.push(region);
                continue;
            }
            // A block that always runs together with the seed would grow into the same region.
            let are_control_equivalent =
                |first, last| dom.dominates(first, last) && post_dom.post_dominates(last, first);
            rejected.extend(
                piece.into_iter().filter(|&block| {
                    are_control_equivalent(seed, block) || are_control_equivalent(block, seed)
                }),
            );
        }
    }
    if !has_cold_block {
        cx.decide(function, |f| cold_blocks.nothing_found(f));
    }
    regions
}

/// Says why the whole function is cold: `start` has no predecessors, and must lead to the cold block `seed`.
fn why_all_is_cold(f: Function, start: Block, seed: Block) -> String {
    let path = format!("every path from {} passes {}", name(f, start), name(f, seed));
    if start != f.entry() {
        format!("{path}, and LLVM takes any block without predecessors for the entry")
    } else if start == seed {
        "its entry block does".into()
    } else {
        path
    }
}

fn tell_growth(cx: &mut ModuleContext, function: Global, seed: Block, pieces: &[Vec<Block>]) {
    if let Some((blame, why)) = growth::obstacle(cx.function(function), seed) {
        cx.decide(function, |f| {
            let text =
                format!("{} counts as cold but must stay in {}, because {why}.", name(f, seed), f.label());
            let subject = Subject::Region { header: seed };
            Decision {
                blame: Some(blame),
                ..Decision::new(subject, Verdict::LeftAlone, "hotcoldsplit.anchored", text)
            }
        });
    }
    let others: Vec<Block> = pieces.concat().into_iter().filter(|&block| block != seed).collect();
    if others.is_empty() {
        return;
    }
    cx.step(function, "hotcoldsplit.grow", |f| {
        let mut text = format!(
            "What must lead to {} is cold too, and so is what can only be reached through it. That adds {}.",
            name(f, seed),
            names(f, others.iter().copied())
        );
        if pieces.len() > 1 {
            let headers = names(f, pieces.iter().map(|piece| piece[0]));
            text +=
                &format!(" A function has one entry, so this is cut into pieces that start at {headers}.");
        }
        Explanation::new("Grow the cold region", text).focus(pieces.concat())
    });
}

/// Decides whether to split `piece` off, and if so returns it as a region.
fn judge(
    cx: &mut ModuleContext,
    function: Global,
    piece: &[Block],
    dom: &DomTree,
    claimed: &FxHashSet<Block>,
) -> Option<Region> {
    let f = cx.function(function);
    let header = piece[0];
    let options = cx.options;
    let subject = Subject::Region { header };
    let what = |f: Function| format!("The cold region at {}", name(f, header));
    let refusal = |f: Function, reason, why: String| {
        Decision::new(subject, Verdict::LeftAlone, reason, format!("{} stays, because {why}.", what(f)))
    };
    let region = Region::new(dom, piece.iter().copied());
    if let Some(obstacle) = region.obstacle(f, false) {
        cx.decide(function, |f| extraction::refusal(f, subject, &what(f), obstacle));
        return None;
    }
    let shared: Vec<Block> = piece.iter().copied().filter(|block| claimed.contains(block)).collect();
    if !shared.is_empty() {
        let why = |f: Function| {
            format!(
                "{} already {} to an earlier region",
                names(f, shared.iter().copied()),
                agree(shared.len(), "belongs", "belong")
            )
        };
        cx.decide(function, |f| refusal(f, "hotcoldsplit.overlap", why(f)));
        return None;
    }
    let balance = cost::Balance::new(f, piece, &region, options.number(&THRESHOLD));
    let parameters = balance.parameters();
    let most = options.number(&MAX_PARAMETERS);
    if parameters > most.max(0) {
        let why = || {
            format!(
                "its inputs and outputs count as {}, and the limit is {most}",
                counted(parameters as usize, "parameter")
            )
        };
        let remedy = Some(Remedy::SetOption { option: MAX_PARAMETERS.name, value: parameters });
        cx.decide(function, |f| Decision { remedy, ..refusal(f, "hotcoldsplit.too-many-parameters", why()) });
        return None;
    }
    let benefit = balance.benefit();
    let penalty = balance.penalty();
    cx.decide(function, |f| {
        let sums = format!("its code has a size of {benefit}, and calling it would cost {penalty}");
        let decision = if benefit > penalty {
            let text = format!("{} is split off: {sums}.", what(f));
            Decision::new(subject, Verdict::Transformed, "hotcoldsplit.split", text)
        } else {
            let remedy =
                Some(Remedy::SetOption { option: THRESHOLD.name, value: balance.winning_threshold() });
            Decision { remedy, ..refusal(f, "hotcoldsplit.too-small", sums) }
        };
        Decision { ledgers: vec![balance.ledger(f)], ..decision }
    });
    (benefit > penalty).then_some(region)
}

fn split_off(cx: &mut ModuleContext, function: Global, region: Region, number: usize, has_profile: bool) {
    let suffix = format!("cold.{number}");
    let settings = ExtractionSettings { suffix: Some(&suffix), ..extraction::settings(cx.options) };
    let extracted = extraction::extract(cx, function, region, settings);
    let module = &mut *cx.module;
    let options = cx.options;
    let cold = extracted.function;

    let mut call = module.body_of(function)[extracted.call].clone();
    if let Payload::Call(data) = &mut call.payload {
        data.attributes.function = module.attributes.intern(&[Attr::NoInline.into()], &module.symbols);
    }
    module.edit(function).update(extracted.call, |old| *old = call);
    let own_section = options.is_on(&OWN_SECTION).then(|| options.text(&SECTION_NAME));
    let section = match own_section {
        Some(name) => (!name.is_empty()).then(|| module.symbols.intern(name)),
        None => module[function].section,
    };
    module.set_global(cold, GlobalData { section, ..module[cold].clone() });
    mark_cold(module, cold);
    if has_profile {
        set_entry_count(module, cold, 0);
    }
    cx.step(function, "hotcoldsplit.mark-part", |f| {
        let part = f.module.body_of(cold);
        let text = format!(
            "{} is marked cold and minsize, so that it is compiled for size. The call is marked noinline, or the inliner would undo this.",
            part.label()
        );
        Explanation::new("Mark the new function cold", text).focus([extracted.call]).beside(cold, [part.entry()])
    });
}

/// Marks the whole function cold. It has no hot part to make smaller.
fn leave_whole(cx: &mut ModuleContext, function: Global, why: impl Fn(Function) -> String) {
    cx.decide(function, |f| {
        let text = format!(
            "All of {} counts as cold, because {}. So it has no hot part to make smaller.",
            f.label(),
            why(f)
        );
        Decision::new(Subject::Function, Verdict::LeftAlone, "hotcoldsplit.all-cold", text)
    });
    if [Attr::Cold, Attr::MinSize].iter().all(|&attr| cx.function(function).has_attr(attr)) {
        return;
    }
    mark_cold(cx.module, function);
    cx.step(function, "hotcoldsplit.mark-whole", |f| {
        let text = format!("{} is marked cold and minsize, so that it is compiled for size.", f.label());
        Explanation::new("Mark the function cold", text).focus([f.entry()])
    });
}

fn mark_cold(module: &mut Module, function: Global) {
    let old = module.body_of(function).header().attributes.function;
    // LLVM's verifier does not allow `optdebug` beside `minsize`.
    let old = module.attributes.without(old, &[Attr::OptDebug]);
    let new = module.attributes.with(old, &[Attr::Cold.into(), Attr::MinSize.into()], &module.symbols);
    module.update_header(function, |header| header.attributes.function = new);
}
