//! Decides whether to unroll a loop, and how far.

use crate::analysis::{
    Induction, Loop, TripCount, induction_variables, loop_has_option, loop_option_number, trip_count,
};
use crate::ir::*;
use crate::pass::copying::{CopyCost, Uncopyable, outgrows};
use crate::pass::words::{loop_place, name, spelt};
use crate::pass::{Context, PassOption};
use crate::passes::loops::loop_simplify::flaw;
use crate::passes::ssa::mem2reg::is_promotable;
use crate::trace::{Annotation, Bound, Decision, Explanation, Remedy, Subject, Verdict};

const THRESHOLD: PassOption =
    PassOption::number("unroll-threshold", 150, "All the copies of a loop's body must cost less than this.");
const COUNT: PassOption = PassOption::number(
    "unroll-count",
    0,
    "Unroll every loop this many times. With 0, only loops with a known trip count are unrolled, and fully.",
);
const PRAGMA_THRESHOLD: PassOption = PassOption::number(
    "pragma-unroll-threshold",
    16384,
    "The threshold for a loop that asks to be unrolled.",
);
pub(super) const OPTIONS: &[&PassOption] = &[&THRESHOLD, &COUNT, &PRAGMA_THRESHOLD];

pub(super) const DISABLE: &str = "llvm.loop.unroll.disable";
const LEDGER_TITLE: &str = "What the unrolled body costs";

#[derive(Clone, Copy)]
pub(super) enum Plan {
    Full(TripCount),
    /// `count` is at least 2, and less than the trip count.
    By {
        count: u128,
        trips: Option<TripCount>,
    },
}

enum Refusal {
    NotSimplified(&'static str),
    Disabled,
    OptimizedForSize,
    UnknownTripCount { counts_in_memory: bool },
    CountOfOne,
    Uncopyable(Uncopyable),
    TooLarge { cost: CopyCost, copies: u128 },
    GrownTooMuch,
}

/// Chooses how to unroll the loop, if at all, and records the decision.
pub(super) fn choose(cx: &mut Context, the_loop: Loop, initial_size: usize) -> Option<Plan> {
    let header = the_loop.header();
    let (plan, cost) = match examine(cx, the_loop, initial_size) {
        Ok(found) => found,
        Err(refusal) => {
            cx.decide(|f| refusal.decision(f, header));
            return None;
        }
    };
    cx.decide(|f| {
        let (reason, how) = match plan {
            Plan::Full(_) => ("unroll.fully", "fully".into()),
            Plan::By { count, .. } => ("unroll.by-count", format!("{count} times")),
        };
        let text = format!(
            "The loop at {} is unrolled {how}: the copies cost {}, which is below {}.",
            loop_place(f, header),
            cost.total,
            cost.threshold
        );
        let decision = Decision::new(Subject::Loop { header }, Verdict::Transformed, reason, text);
        Decision { ledgers: vec![cost.ledger(f, LEDGER_TITLE)], ..decision }
    });
    Some(plan)
}

fn examine(cx: &mut Context, the_loop: Loop, initial_size: usize) -> Result<(Plan, CopyCost), Refusal> {
    let f = cx.function();
    if let Some(flaw) = flaw(&f, the_loop) {
        return Err(Refusal::NotSimplified(flaw));
    }
    let asked_count = loop_option_number(f, the_loop, "llvm.loop.unroll.count");
    let is_asked = asked_count.is_some()
        || ["llvm.loop.unroll.full", "llvm.loop.unroll.enable"]
            .iter()
            .any(|it| loop_has_option(f, the_loop, it));
    if loop_has_option(f, the_loop, DISABLE)
        || (!is_asked && loop_has_option(f, the_loop, "llvm.loop.disable_nonforced"))
    {
        return Err(Refusal::Disabled);
    }
    if !is_asked && (f.has_attr(Attr::OptSize) || f.has_attr(Attr::MinSize)) {
        return Err(Refusal::OptimizedForSize);
    }
    if let Some(obstacle) = Uncopyable::among(f, the_loop.blocks()) {
        return Err(Refusal::Uncopyable(obstacle));
    }

    let trips = trip_count(f, &cx.dom(), the_loop);
    let counters = induction_variables(f, the_loop);
    if !counters.is_empty() {
        cx.step("unroll.count", |f| tell_count(f, the_loop, &counters, trips));
    }
    let given = u64::try_from(cx.number(&COUNT)).ok().filter(|&count| count > 0);
    let (plan, copies) = match (given.or(asked_count).map(u128::from), trips) {
        (count, Some(trips)) if count.is_none_or(|count| count >= trips.count) => {
            (Plan::Full(trips), trips.count)
        }
        (Some(count @ 2..), _) => (Plan::By { count, trips }, count),
        (Some(_), _) => return Err(Refusal::CountOfOne),
        (None, _) => {
            let mut addresses = the_loop.insts(cx).filter_map(|inst| cx[inst].address()?.as_inst());
            let counts_in_memory =
                counters.is_empty() && addresses.any(|slot| is_promotable(cx.function(), slot));
            return Err(Refusal::UnknownTripCount { counts_in_memory });
        }
    };

    let insts: Vec<Inst> = the_loop.insts(cx).collect();
    let growth = usize::try_from(copies - 1).unwrap_or(usize::MAX).saturating_mul(insts.len());
    // A threshold is offered as the remedy only where it would help.
    if outgrows(cx, initial_size, growth) {
        return Err(Refusal::GrownTooMuch);
    }
    let option = if is_asked { &PRAGMA_THRESHOLD } else { &THRESHOLD };
    let cost = CopyCost::new(cx, insts, copies as i64, Bound::Below, option);
    if cost.is_affordable() { Ok((plan, cost)) } else { Err(Refusal::TooLarge { cost, copies }) }
}

fn tell_count(f: Function, the_loop: Loop, counters: &[Induction], trips: Option<TripCount>) -> Explanation {
    let counter = trips.map_or(counters[0], |trips| trips.counter);
    let mut text = format!(
        "{} is an induction variable: it starts at {} and changes by {} on each iteration. ",
        name(f, counter.phi),
        name(f, counter.start),
        counter.step
    );
    text += &match trips {
        Some(trips) => {
            let unless = if trips.is_only_exit { "" } else { ", unless another exit is taken first" };
            format!("So `{}` leaves the loop in iteration {}{unless}.", spelt(f, trips.compare), trips.count)
        }
        None => "But no constant trip count is found from that.".into(),
    };
    let note = |it: &Induction| {
        let sign = if it.step < 0 { '-' } else { '+' };
        Annotation::InstNote(it.phi, format!("{} {sign} {}n", name(f, it.start), it.step.abs()))
    };
    let count =
        trips.map(|trips| Annotation::BlockNote(the_loop.header(), format!("trip count {}", trips.count)));
    Explanation::new("Count the iterations", text)
        .focus([counter.phi, counter.next])
        .focus(trips.map(|trips| trips.compare))
        .annotate(counters.iter().map(note).chain(count))
}

impl Refusal {
    fn decision(self, f: Function, header: Block) -> Decision {
        let refuse = |reason, why: &str| {
            let text = format!("The loop at {} is not unrolled: {why}.", loop_place(f, header));
            Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text)
        };
        let by_two = Some(Remedy::SetOption { option: COUNT.name, value: 2 });
        match self {
            Self::NotSimplified(flaw) => refuse("unroll.not-simplified", &format!("it {flaw}")),
            Self::Disabled => refuse(
                "unroll.disabled",
                "its metadata forbids that. Unrolling leaves such a mark, as do a pragma and clang -O1 without -funroll-loops",
            ),
            Self::OptimizedForSize => refuse("unroll.optimized-for-size", "its function is to be kept small"),
            Self::UnknownTripCount { counts_in_memory } => Decision {
                remedy: if counts_in_memory { Some(Remedy::RunFirst { pass: "mem2reg" }) } else { by_two },
                ..refuse(
                    "unroll.unknown-trip-count",
                    "its trip count is unknown. To find one takes a phi that starts at a constant and gains a constant, and an exit that compares it with a constant on every iteration",
                )
            },
            Self::CountOfOne => Decision {
                remedy: by_two,
                ..refuse("unroll.count-of-one", "only one copy of its body is asked for")
            },
            Self::Uncopyable(obstacle) => {
                Decision { blame: Some(obstacle.inst), ..refuse("unroll.uncopyable", &obstacle.explain(f)) }
            }
            Self::TooLarge { cost, copies } => {
                let why = format!(
                    "{copies} × its body costs {}, which is not below {}",
                    cost.total, cost.threshold
                );
                let ledgers = vec![cost.ledger(f, LEDGER_TITLE)];
                let remedy = Some(cost.remedy());
                Decision { ledgers, remedy, ..refuse("unroll.too-large", &why) }
            }
            Self::GrownTooMuch => refuse(
                "unroll.growth-limit",
                "whatever the threshold, so many copies would make the function too large",
            ),
        }
    }
}
