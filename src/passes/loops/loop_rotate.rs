//! Loop rotation: a loop that tests at the top becomes one that tests at the bottom, behind a guard. Its body is
//! then sure to run once it is entered, which lets `licm` move more, and each iteration saves a jump.
//!
//! ```text
//! while (i < n) {           if (i < n)
//!   body();          →        do body();
//! }                           while (i < n);
//! ```

use super::canonical_form::canonicalize_nests;
use super::loop_simplify::flaw;
use crate::analysis::{Loop, only};
use crate::edit::{duplicate_into, fold_terminator, merge_into_predecessor, move_loop_options, sole_jump_to};
use crate::ir::*;
use crate::pass::copying::{CopyCost, Uncopyable, tidy};
use crate::pass::words::{loop_place, name};
use crate::pass::{Context, LoopVisit, OptParameter, Pass, PassOption, Run, Topic};
use crate::trace::{Bound, Decision, Explanation, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&MAX_HEADER_SIZE],
    opt_parameters: &[
        OptParameter::Default("header-duplication"),
        OptParameter::Like("no-header-duplication", "rotation-max-header-size=0"),
        OptParameter::Switch("prepare-for-lto"),
    ],
    ..Pass::new(
        "loop-rotate",
        "Move a loop's test from the top to the bottom, with a copy in front as a guard.",
        Topic::Loops,
        Run::Loop(run),
    )
};

const MAX_HEADER_SIZE: PassOption = PassOption::number(
    "rotation-max-header-size",
    16,
    "The largest header that may be copied to make the guard.",
);

const LEDGER_TITLE: &str = "What the copy of the header costs";

/// The blocks of a loop that tests at the top.
#[derive(Clone, Copy)]
struct Shape {
    preheader: Block,
    header: Block,
    /// The header's successor in the loop, which will be the new header.
    body: Block,
    latch: Block,
}

enum Refusal {
    NotSimplified(&'static str),
    TestsAtBottom { latch: Block },
    NoTestAtTop,
    Uncopyable(Uncopyable),
    TooLarge(CopyCost),
}

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    let header = visit.header;
    match cx.with_loop(header, examine) {
        Err(refusal) => cx.decide(|f| refusal.decision(f, header)),
        Ok(shape) => {
            let copies = copy_header(cx, shape);
            simplify_guard(cx, shape, &copies);
            merge_latch(cx, shape);
            canonicalize_nests(cx, &[shape.body]);
            visit.header = shape.body;
        }
    }
}

fn examine(cx: &mut Context, the_loop: Loop) -> Result<Shape, Refusal> {
    if let Some(flaw) = flaw(cx, the_loop) {
        return Err(Refusal::NotSimplified(flaw));
    }
    let header = the_loop.header();
    let (preheader, latch) = the_loop.preheader(cx).zip(the_loop.latch(cx)).expect("the loop is simplified");
    if cx.successors(latch).any(|to| !the_loop.contains(to)) {
        return Err(Refusal::TestsAtBottom { latch });
    }
    let (_, targets) = cx[cx.terminator(header)].as_branch().ok_or(Refusal::NoTestAtTop)?;
    let body = only(targets.into_iter().filter(|&to| the_loop.contains(to))).ok_or(Refusal::NoTestAtTop)?;
    if only(cx.predecessors(body)).is_none() {
        return Err(Refusal::NotSimplified("leads from its header straight into another cycle"));
    }
    if let Some(obstacle) = Uncopyable::among(cx.function(), &[header]) {
        return Err(Refusal::Uncopyable(obstacle));
    }
    let cost = CopyCost::new(cx, cx.insts(header).collect(), 1, Bound::AtMost, &MAX_HEADER_SIZE);
    if !cost.is_affordable() {
        return Err(Refusal::TooLarge(cost));
    }
    cx.decide(|f| {
        let text = format!(
            "The loop at {} tests at the top, and its header is small enough to copy.",
            loop_place(f, header)
        );
        let decision = Decision::new(Subject::Loop { header }, Verdict::Transformed, "rotate.rotated", text);
        Decision { ledgers: vec![cost.ledger(f, LEDGER_TITLE)], ..decision }
    });
    Ok(Shape { preheader, header, body, latch })
}

/// Copies the header into the preheader as the guard, and returns the copied instructions.
fn copy_header(cx: &mut Context, Shape { preheader, header, body, latch }: Shape) -> Vec<Inst> {
    let copies = duplicate_into(&mut cx.edit, &cx.analyses, header, preheader, None, ".first");
    move_loop_options(&mut cx.edit, latch, header);
    cx.step("rotate.copy-test", |f| {
        let text = format!(
            "{} makes the first test itself, with a copy of {1}. Only {2} still leads to {1}, so the loop now begins at {3} and tests at the bottom.",
            name(f, preheader),
            name(f, header),
            name(f, latch),
            name(f, body)
        );
        Explanation::new("Copy the test in front of the loop", text).focus([preheader, header, body])
    });
    copies
}

/// Simplifies the guard. It sees the values with which the loop starts, and often those are constants.
fn simplify_guard(cx: &mut Context, Shape { preheader: guard, body, .. }: Shape, copies: &[Inst]) {
    let edits_before = cx.edit_count();
    let gone = tidy(cx, copies);
    let branch = cx.terminator(guard);
    let always_enters = cx.function().target_for(&cx[branch], cx[branch].operands[0]) == Some(body);
    if always_enters {
        fold_terminator(&mut cx.edit, guard, body);
    }
    if cx.edit_count() != edits_before {
        cx.step("rotate.simplify-guard", |f| {
            let outcome = if always_enters {
                "its branch always enters the loop, and no guard is needed"
            } else {
                "some of it can be simplified or removed"
            };
            let text = format!(
                "The copy in {} sees only the values that the loop starts with, so {outcome}.",
                name(f, guard)
            );
            Explanation::new("Simplify the first test", text).focus([branch]).focus(gone)
        });
    }
}

fn merge_latch(cx: &mut Context, Shape { header, latch, .. }: Shape) {
    if sole_jump_to(cx.function(), header) == Some(latch) {
        merge_into_predecessor(&mut cx.edit, latch, header);
        cx.step("rotate.merge-latch", |f| {
            let text = format!(
                "{} now always runs right after {}, so the two become one block, and each iteration saves a jump.",
                name(f, header),
                name(f, latch)
            );
            Explanation::new("Merge the test into the latch", text).focus([latch])
        });
    }
}

impl Refusal {
    fn decision(self, f: Function, header: Block) -> Decision {
        let refuse = |reason, blame, why: &str| {
            let text = format!("The loop at {} is not rotated: {why}.", loop_place(f, header));
            Decision { blame, ..Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text) }
        };
        let branch = f.terminator(header);
        match self {
            Self::NotSimplified(flaw) => refuse("rotate.not-simplified", None, &format!("it {flaw}")),
            Self::TestsAtBottom { latch } => {
                refuse("rotate.tests-at-bottom", Some(f.terminator(latch)), "it tests at the bottom already")
            }
            Self::NoTestAtTop => {
                let can_merge = f[branch].as_jump().is_some_and(|next| sole_jump_to(f, next).is_some());
                Decision {
                    remedy: can_merge.then_some(Remedy::RunFirst { pass: "simplifycfg" }),
                    ..refuse(
                        "rotate.no-test-at-top",
                        Some(branch),
                        "its header does not end in a two-way branch that may leave the loop",
                    )
                }
            }
            Self::Uncopyable(obstacle) => {
                refuse("rotate.uncopyable", Some(obstacle.inst), &obstacle.explain(f))
            }
            Self::TooLarge(cost) => {
                let why =
                    format!("a copy of its header costs {}, and the limit is {}", cost.total, cost.threshold);
                let ledgers = vec![cost.ledger(f, LEDGER_TITLE)];
                let remedy = Some(cost.remedy());
                Decision { ledgers, remedy, ..refuse("rotate.too-large", None, &why) }
            }
        }
    }
}
