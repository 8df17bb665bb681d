//! Finds and extracts cold regions: the blocks dominated by the target of an edge that a profile shows to be rarely
//! taken.

use super::attempt::Attempt;
use super::compat::dominated;
use super::options::{
    COLD_RATIO, DISABLE_COLD_REGIONS, FORCE_LIVE_EXITS, MARK_COLDCC, MIN_BLOCK_COUNT, MIN_REGION_RATIO,
    SKIP_COSTS,
};
use super::shapes::ColdRegion;
use super::size::Sizes;
use super::{Inliner, explain};
use crate::analysis::{OrderedSet, Probability, depth_first, entry_count, only};
use crate::edit::{Extracted, ExtractionSettings, Region};
use crate::ir::*;
use crate::pass::words::{name, names};
use crate::pass::{Options, extraction};
use crate::trace::{Bound, Decision, Ledger, LedgerRow, Limit, Remedy, Subject, Verdict};

#[derive(Clone, Copy)]
enum Flaw {
    SeveralEntries,
    NotOneExit(usize),
    TooSmall { size: i64, least: i64, whole: i64 },
}

/// Finds the cold regions that can be extracted, or returns `None` if there are none.
pub(super) fn find(pass: &mut Inliner, function: Global) -> Option<Vec<ColdRegion>> {
    let f = pass.cx.function(function);
    let options = pass.cx.options;
    if options.is_on(&DISABLE_COLD_REGIONS) {
        return None;
    }
    let Some(summary) = pass.summary.filter(|summary| summary.is_instrumentation && entry_count(f).is_some())
    else {
        pass.cx.decide(function, no_profile);
        return None;
    };
    let profile = pass.cx.profile(function);
    let dom = pass.cx.dom(function);
    let f = pass.cx.function(function);
    let sizes = Sizes::new(f, options);
    let order = depth_first(&f);
    let limit = coldness_limit(options);
    let whole = sizes.of_blocks(f.blocks());
    let least = (whole as f32 * options.ratio(&MIN_REGION_RATIO) as f32) as i64;

    let mut judged = Vec::new();
    let mut seen = OrderedSet::from_iter([f.entry()]);
    let mut pending = vec![f.entry()];
    while let Some(from) = pending.pop() {
        let count = profile.frequencies.count(f, from).unwrap_or(0);
        if summary.is_cold_count(count) || i128::from(count) < options.number(&MIN_BLOCK_COUNT).into() {
            continue;
        }
        for to in f.successors(from) {
            let probability = profile.probabilities.edge(from, to);
            if !seen.insert(to) {
                continue;
            }
            pending.push(to);
            if probability <= limit {
                let region = ColdRegion { from, count, probability, blocks: dominated(&dom, &order, to) };
                let size = sizes.of_blocks(region.blocks.iter().copied());
                let is_small = size < least && !options.is_on(&SKIP_COSTS);
                let flaw = region.flaw(&f).or(is_small.then_some(Flaw::TooSmall { size, least, whole }));
                if flaw.is_none() {
                    seen.extend(&region.blocks);
                }
                judged.push((region, flaw));
            }
        }
    }
    if judged.is_empty() {
        let least_count = options.number(&MIN_BLOCK_COUNT);
        pass.cx.decide(function, |f| no_cold_edge(f, limit, least_count));
    }
    let mut regions = Vec::new();
    for (region, flaw) in judged {
        pass.cx.step(function, "partial.find-cold-edge", |f| explain::cold_edge(f, &region, limit));
        match flaw {
            Some(flaw) => _ = pass.cx.decide(function, |f| flaw.decision(f, &region)),
            None => regions.push(region),
        }
    }
    Some(regions).filter(|regions| !regions.is_empty())
}

/// Returns the probability up to which an edge is cold. LLVM rounds the ratio to whole runs of the least busy block
/// that it trusts.
fn coldness_limit(options: &Options) -> Probability {
    let runs = options.number(&MIN_BLOCK_COUNT).max(1) as u64;
    Probability::new(((options.ratio(&COLD_RATIO) as f32 * runs as f32) as u64).min(runs), runs)
}

impl ColdRegion {
    fn flaw(&self, body: &Body) -> Option<Flaw> {
        let inside: OrderedSet<Block> = self.blocks.iter().copied().collect();
        let exits =
            inside.iter().flat_map(|&block| body.successors(block)).filter(|to| !inside.contains(to)).count();
        match only(body.predecessors(self.blocks[0])) {
            None => Some(Flaw::SeveralEntries),
            Some(_) => (exits != 1).then_some(Flaw::NotOneExit(exits)),
        }
    }
}

/// Extracts each region into a function of its own.
pub(super) fn extract(pass: &mut Inliner, attempt: &mut Attempt, regions: &[ColdRegion]) {
    let profile = pass.cx.profile(attempt.clone);
    let options = pass.cx.options;
    let settings = ExtractionSettings { profile: Some(&profile), ..extraction::settings(options) };
    // As in LLVM, once one region has a live-out value, no later region is extracted either.
    let mut blamed = None;
    for cold in regions {
        let region = |blocks: OrderedSet<Block>| Region { header: blocks[0], blocks };
        let live_out =
            region(cold.blocks.iter().copied().collect()).outputs(&pass.cx.function(attempt.original));
        blamed = live_out.first().copied().or(blamed).filter(|_| !options.is_on(&FORCE_LIVE_EXITS));
        if let Some(blamed) = blamed {
            pass.cx.decide(attempt.original, |f| live_outs(f, cold, &live_out, blamed));
            continue;
        }
        let in_clone = region(cold.blocks.iter().map(|&block| attempt.copies.block(block)).collect());
        if let Some(part) = attempt.extract(pass, in_clone, settings).filter(|_| options.is_on(&MARK_COLDCC))
        {
            mark_coldcc(pass, attempt.clone, &part);
        }
    }
}

fn mark_coldcc(pass: &mut Inliner, clone: Global, part: &Extracted) {
    let convention = Some(pass.cx.module.symbols.intern("coldcc"));
    pass.cx.module.update_header(part.function, |header| header.convention = convention);
    pass.cx.module.edit(clone).update(part.call, |call| {
        if let Payload::Call(data) = &mut call.payload {
            data.convention = convention;
        }
    });
    pass.cx.step(clone, "partial.mark-coldcc", |f| explain::coldcc(f, part));
}

fn no_profile(f: Function) -> Decision {
    let lack = if entry_count(f).is_none() {
        format!("{} has no entry count", f.label())
    } else {
        "the module has no summary of a profile made by instrumentation".to_owned()
    };
    let text = format!("Cold regions are found from a profile, and {lack}. That leaves the early return.");
    Decision::new(Subject::Function, Verdict::LeftAlone, "partial.no-profile", text)
}

fn no_cold_edge(f: Function, limit: Probability, least_count: i64) -> Decision {
    let text = format!(
        "The search of {} goes through blocks that are not cold and have a count of at least {least_count}. It comes \
         to no new block by an edge of probability {limit} or less. That leaves the early return.",
        f.label()
    );
    Decision::new(Subject::Function, Verdict::LeftAlone, "partial.no-cold-edge", text)
}

fn live_outs(f: Function, cold: &ColdRegion, own: &[Inst], blamed: Inst) -> Decision {
    let header = cold.blocks[0];
    let text = if own.is_empty() {
        format!(
            "LLVM gives up on the region at {} too, since an earlier one computes {} for the code after it.",
            name(f, header),
            name(f, blamed)
        )
    } else {
        format!(
            "The code after the region at {} uses {}. Passing that back through memory would slow the hot path.",
            name(f, header),
            names(f, own.iter().copied())
        )
    };
    Decision {
        blame: Some(blamed),
        remedy: Some(Remedy::SetOption { option: FORCE_LIVE_EXITS.name, value: 1 }),
        ..Decision::new(Subject::Region { header }, Verdict::LeftAlone, "partial.live-out", text)
    }
}

impl Flaw {
    fn decision(self, f: Function, cold: &ColdRegion) -> Decision {
        let header = cold.blocks[0];
        let decision = |reason, text: String| {
            let text = format!("The cold region at {} {text}.", name(f, header));
            Decision::new(Subject::Region { header }, Verdict::LeftAlone, reason, text)
        };
        match self {
            Self::SeveralEntries => {
                decision("partial.several-entries", "is entered by other edges too".into())
            }
            Self::NotOneExit(count) => decision(
                "partial.not-one-exit",
                format!("is left by {count} edges, and must be left by exactly one"),
            ),
            Self::TooSmall { size, least, whole } => {
                let row = LedgerRow {
                    label: format!("{} of the function's {whole}", MIN_REGION_RATIO.name),
                    inst: None,
                    cost: least,
                };
                let ledger = Ledger {
                    title: "The least that is worth extracting".into(),
                    rows: vec![row],
                    total: least,
                    limit: Limit {
                        label: "the region's size".into(),
                        amount: size,
                        bound: Bound::AtMost,
                        ..Limit::default()
                    },
                    ..Ledger::default()
                };
                let text = format!(
                    "costs {size} of the function's {whole}, and it takes {least} to be worth a call"
                );
                Decision { ledgers: vec![ledger], ..decision("partial.small-region", text) }
            }
        }
    }
}
