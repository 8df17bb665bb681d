//! Partial inlining: the cheap part of a function goes to its callers, and the rest stays out of line.
//!
//! ```text
//! define @f(%p)                              define @caller(%q)
//!   br (%p == null), %done, %work              br (%q == null), %f.1.exit, %codeRepl.i
//!   work: …a lot…                      →       codeRepl.i: call @f.1.work(%q)
//!   done: ret                                  f.1.exit:   …
//! define @caller(%q)                         define @f.1.work(%p)
//!   call @f(%q)                                work: …a lot…
//! ```
//!
//! What stays out of line is either all that lies behind an early return, or the regions that a profile shows
//! to be cold. The work is done on a clone, so an attempt that does not pay costs nothing.

mod attempt;
mod calls;
mod cold;
mod compat;
mod eligibility;
mod explain;
mod frequency;
mod guards;
mod options;
mod overhead;
mod part;
mod shapes;
mod size;
mod verdict;

use std::rc::Rc;

use crate::analysis::{OrderedMap, Profile, ProfileSummary};
use crate::ir::{Global, Id};
use crate::pass::{ModuleContext, Pass, Run, Topic, Work};
use attempt::Attempt;

pub static PASS: Pass = Pass {
    options: options::OPTIONS,
    is_main: true,
    heeds_profile: true,
    // The pass edits a clone that it may abandon, so its steps prove nothing.
    work: Work::Decisions(&["partial.pays", "partial.costs-ignored"]),
    ..Pass::new(
        "partial-inliner",
        "Inline a function's cheap guards or hot path, and keep the rest out of line.",
        Topic::Calls,
        Run::Module(run),
    )
};

/// What the pass knows from one function to the next.
struct Inliner<'a, 'b> {
    cx: &'a mut ModuleContext<'b>,
    summary: Option<ProfileSummary>,
    /// Each caller's frequencies stay as they were when its first call was judged, since LLVM never updates them.
    profiles: OrderedMap<Global, Rc<Profile>>,
    inlined_calls: i64,
    /// The first identity that the input does not have.
    first_new_id: Id,
}

fn run(cx: &mut ModuleContext) {
    let summary = ProfileSummary::of(cx.module);
    let first_new_id = cx.module.next_id();
    for f in cx.module.functions() {
        cx.analyses.of(f.global).begin_pass(f.body);
    }
    let profiles = OrderedMap::default();
    let pass = &mut Inliner { cx, profiles, summary, inlined_calls: 0, first_new_id };
    for function in pass.cx.functions().into_iter().rev() {
        if pass.cx.recorder.excess.is_none()
            && eligibility::admits(pass, function)
            && !without_cold_regions(pass, function)
        {
            without_the_body(pass, function);
        }
    }
}

/// Tries to inline the function without its cold regions. Returns whether a call was inlined.
fn without_cold_regions(pass: &mut Inliner, function: Global) -> bool {
    let Some(regions) = cold::find(pass, function) else { return false };
    let mut attempt = Attempt::on_a_clone(pass, function);
    cold::extract(pass, &mut attempt, &regions);
    finish(pass, attempt)
}

fn without_the_body(pass: &mut Inliner, function: Global) {
    let Some(guards) = guards::find(pass, function) else { return };
    let mut attempt = Attempt::on_a_clone(pass, function);
    let guards = guards.split_return_block(pass, &attempt);
    guards.extract_the_rest(pass, &mut attempt);
    finish(pass, attempt);
}

fn finish(pass: &mut Inliner, attempt: Attempt) -> bool {
    let inlined = match overhead::compare_sizes(pass, &attempt) {
        Some(overhead) => calls::inline_where_it_pays(pass, &attempt, &overhead),
        None => 0,
    };
    attempt.discard_the_clone(pass, inlined);
    inlined > 0
}
