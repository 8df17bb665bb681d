//! Loop unswitching: a branch whose condition is the same on every iteration moves before the loop.
//!
//! ```text
//! for (…) {                 if (flag)
//!   if (flag) a();            for (…) a();
//!   else b();         →     else
//! }                           for (…) b();
//! ```
//!
//! It is *trivial* where one side of the branch leaves the loop, since then nothing need be copied.

mod candidates;
mod condition;
mod copy;
mod cost;
mod explain;
mod inject;
mod invariance;
mod invariant_load;
mod near_miss;
mod nest;
mod options;
mod prepare;
mod refusal;
mod safety;
mod trivial;
mod version;

use super::loop_simplify::flaw;
use crate::analysis::Loop;
use crate::pass::{Context, LoopVisit, Pass, Run, Topic};
use candidates::Candidate;
use options::{THRESHOLD, TRIVIAL};
use refusal::Refusal;

pub static PASS: Pass = Pass {
    options: options::OPTIONS,
    is_main: true,
    ..Pass::new(
        PASS_NAME,
        "Branch on an invariant condition once, before the loop, rather than on every iteration.",
        Topic::Loops,
        Run::Loop(run),
    )
};

const PASS_NAME: &str = "simple-loop-unswitch";

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    let header = visit.header;
    if let Err(refusal) = cx.with_loop(header, |cx, the_loop| unswitch(cx, the_loop, visit)) {
        refusal.report(cx, header);
    }
}

fn unswitch(cx: &mut Context, the_loop: Loop, visit: &mut LoopVisit) -> Result<(), Refusal> {
    if let Some(flaw) = flaw(cx, the_loop) {
        return Err(Refusal::NotSimplified(flaw));
    }
    let candidates = candidates::collect(cx, the_loop);
    if !candidates.is_empty() {
        cx.step("unswitch.invariants", |f| explain::invariants(f, the_loop, &candidates));
    }

    let outcome =
        if cx.is_on(&TRIVIAL) { trivial::unswitch_all(cx, the_loop) } else { Err(trivial::Stop::Disabled) };
    let Err(why_not_trivial) = outcome else {
        visit.revisit();
        return Ok(());
    };

    if candidates.is_empty() {
        return Err(Refusal::NoCandidate);
    }
    safety::check_allowed(cx, why_not_trivial, visit.initial_size)?;
    safety::check_copyable(cx.function(), &cx.dom(), the_loop)?;
    let best = choose(cx, the_loop, &candidates)?;
    let prepared = prepare::make_branch(cx, the_loop, best);
    copy::unswitch(cx, &prepared, visit);
    Ok(())
}

/// Chooses the cheapest candidate, and of equals the earliest, if it is cheap enough.
fn choose<'a>(
    cx: &mut Context,
    the_loop: Loop,
    candidates: &'a [Candidate],
) -> Result<&'a Candidate, Refusal> {
    let prices = cost::Prices::new(cx, the_loop, candidates);
    let priced = candidates.iter().zip(&prices.each);
    let (best, price) = priced.min_by_key(|(_, price)| price.total).expect("there is a candidate");
    let threshold = cx.number(&THRESHOLD);
    cx.step("unswitch.price", |f| explain::prices(f, candidates, &prices, best, price, threshold));
    let ledger = cx.recorder.is_on().then(|| prices.ledger(cx.function(), price, threshold));
    if price.total >= threshold {
        return Err(Refusal::TooCostly { branch: best.inst, ledger: ledger.map(Box::new) });
    }
    cx.decide(|f| explain::chosen(f, the_loop, best, ledger));
    Ok(best)
}
