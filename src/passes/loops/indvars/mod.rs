//! Computes the values with which a loop ends by a formula, in place of running it. This is one part of LLVM's `indvars`.
//!
//! ```text
//! for (i = 0; i < n; i++)           for (i = 0; i < n; i++)
//!   s += k;                    →      s += k;
//! return s;                         return s₀ + k * max(n, 0);
//! ```
//!
//! Then nothing may need the loop any more, and `loop-deletion` can remove it.

mod evaluate;

use super::expand::Expander;
use super::loop_simplify::flaw;
use crate::analysis::{Factor, LastIteration, Loop, OrderedSet, Recurrence, closure, has_side_effects, only};
use crate::ir::*;
use crate::pass::words::{loop_place, name, spell_polynomial, spelt};
use crate::pass::{Context, LoopVisit, OptParameter, Pass, Run, Topic};
use crate::trace::{Annotation, Decision, Explanation, Subject, Table, Verdict};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Word("no-widen")],
    ..Pass::new(
        "indvars",
        "Compute the values with which a loop ends by a formula, from their recurrences.",
        Topic::Loops,
        Run::Loop(run),
    )
};

/// A step lists this many recurrences.
const ROWS_SHOWN: usize = 12;

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    cx.with_loop(visit.header, replace_exit_values);
}

fn refuse(cx: &mut Context, header: Block, reason: &'static str, why: impl FnOnce(Function) -> String) {
    cx.decide(|f| {
        let text = format!("No formula is put in for the loop at {}: {}.", loop_place(f, header), why(f));
        Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text)
    });
}

fn replace_exit_values(cx: &mut Context, the_loop: Loop) {
    let header = the_loop.header();
    if let Some(flaw) = flaw(cx, the_loop) {
        return refuse(cx, header, "indvars.not-simplified", |_| format!("it {flaw}"));
    }
    // In LCSSA form, the exits' phis are the only users outside the loop.
    let phis = the_loop.exits(cx).into_iter().flat_map(|exit| cx.phis(exit));
    let is_result =
        |&phi: &Inst| cx.is_used(phi) && cx[phi].incoming().any(|(it, _)| !the_loop.is_invariant(cx, it));
    let results: Vec<Inst> = phis.filter(is_result).collect();
    if results.is_empty() {
        return refuse(cx, header, "indvars.no-results", |_| {
            "nothing after it uses a value that it computes".into()
        });
    }
    let results = evaluate::replace_constant_results(cx, the_loop, results);
    if results.is_empty() {
        return;
    }
    let dom = cx.dom();
    let Some(last) = LastIteration::of(cx.function(), &dom, the_loop) else {
        let why = "it has no single exit whose counter and invariant bound tell how often it runs";
        return refuse(cx, header, "indvars.unknown-count", |_| why.into());
    };
    let mut formulas = Vec::new();
    for phi in results {
        match formula_for(cx.function(), the_loop, &last, phi) {
            Ok(recurrence) => formulas.push((phi, recurrence)),
            Err(refusal) => cx.decide(|f| refusal.decision(f, phi)),
        }
    }
    if formulas.is_empty() {
        return;
    }
    cx.step("indvars.find-recurrences", |f| tell_recurrences(f, the_loop, &last, &formulas));
    let preheader = the_loop.preheader(cx).expect("the loop is simplified");
    let mut expander = Expander::new(&dom, preheader);
    for (phi, recurrence) in formulas {
        let inner = cx[phi].operands[0];
        let number = expander.last_iteration(&mut cx.edit, &last, recurrence.start.width);
        let value = expander.value(&mut cx.edit, &recurrence.in_time().on_iteration(&number));
        cx.edit.set_operand(phi, 0, value);
        let made = std::mem::take(&mut expander.made);
        cx.step("indvars.replace-exit-value", |f| {
            let text = format!(
                "Let # count the iterations from 0. Then {} is {}. On the last iteration that comes to {}, which is known before the loop runs.",
                name(f, inner),
                spell_polynomial(f, &recurrence.in_time()),
                name(f, value)
            );
            Explanation::new("Compute an exit value", text).focus([phi]).focus(made)
        });
    }
}

enum Refusal {
    NotAffine,
    NeededInside(Inst),
}

fn formula_for(f: Function, the_loop: Loop, last: &LastIteration, phi: Inst) -> Result<Recurrence, Refusal> {
    let inner = f[phi].operands[0];
    let recurrence = Recurrence::of(f, the_loop, inner).ok_or(Refusal::NotAffine)?;
    let is_free = matches!(last, LastIteration::Constant(_))
        && only(recurrence.in_time().factors()) == Some(Factor::Iteration);
    let users_inside =
        |value: Value| f.body.users(value).filter(|&it| the_loop.contains(f.block_of(it))).map(Value::from);
    let has_effect = |&user: &Inst| has_side_effects(f, user);
    match closure([inner], users_inside).into_iter().filter_map(Value::as_inst).find(has_effect) {
        Some(effect) if !is_free => Err(Refusal::NeededInside(effect)),
        _ => Ok(recurrence),
    }
}

fn tell_recurrences(
    f: Function,
    the_loop: Loop,
    last: &LastIteration,
    formulas: &[(Inst, Recurrence)],
) -> Explanation {
    let count = match last {
        LastIteration::Constant(number) => format!("The last iteration is number {number}, counted from 0."),
        LastIteration::Counted { first, step, bound, .. } => format!(
            "The loop goes on until its counter, which starts at {} and gains {step} each time, has reached {}.",
            spell_polynomial(f, first),
            spell_polynomial(f, bound)
        ),
    };
    let text = format!(
        "A recurrence {{start, +, step}} begins at its start, and gains its step on each iteration. {count}"
    );
    let results = formulas.iter().filter_map(|&(phi, _)| f[phi].operands[0].as_inst());
    let values: OrderedSet<Inst> = f.phis(the_loop.header()).chain(results).collect();
    let known = values.into_iter().filter_map(|inst| Some((inst, Recurrence::of(f, the_loop, inst.into())?)));
    let known: Vec<(Inst, [String; 2])> = known
        .take(ROWS_SHOWN)
        .map(|(inst, it)| (inst, [spell_polynomial(f, &it.start), spell_polynomial(f, &it.step)]))
        .collect();
    let notes = known
        .iter()
        .map(|(inst, [start, step])| Annotation::InstNote(*inst, format!("{{{start}, +, {step}}}")));
    let rows =
        known.iter().map(|(inst, [start, step])| [name(f, *inst).to_string(), start.clone(), step.clone()]);
    Explanation::new("Find the recurrences", text)
        .focus(known.iter().map(|&(inst, _)| inst))
        .annotate(notes)
        .tabled(Table::new("Recurrences", ["Value", "Start", "Step"], rows))
}

impl Refusal {
    fn decision(self, f: Function, phi: Inst) -> Decision {
        let (reason, blame, why) = match self {
            Self::NotAffine => (
                "indvars.not-affine",
                None,
                "it is not found to be an integer that gains the same on each iteration".into(),
            ),
            Self::NeededInside(effect) => (
                "indvars.needed-inside",
                Some(effect),
                format!("the loop computes it anyway, for `{}`", spelt(f, effect)),
            ),
        };
        let text = format!("The last value of {} gets no formula: {why}.", name(f, f[phi].operands[0]));
        Decision { blame, ..Decision::new(Subject::Instruction(phi), Verdict::LeftAlone, reason, text) }
    }
}
