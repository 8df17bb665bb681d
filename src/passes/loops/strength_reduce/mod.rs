//! Strength reduction of induction variables (Allen, Cocke and Kennedy, 1981) turns a loop's products into sums.
//!
//! ```text
//! for (i = 0; i < 10; i++)            for (j = 3; j < 123; j += 12)
//!   use(12 * i + 3);             →      use(j);
//! ```
//!
//! The new sums wrap around as the products did, so they have the same value on every iteration.

mod family;
mod test_replacement;

use super::expand::Expander;
use super::loop_simplify::flaw;
use crate::analysis::{Factor, Loop, Polynomial};
use crate::edit::{located_at, remove_if_dead};
use crate::ir::*;
use crate::pass::words::{agree, loop_place, name, names, spell_polynomial};
use crate::pass::{Context, InOpt, LoopVisit, Pass, Run, Topic};
use crate::trace::{Annotation, Decision, Explanation, Question, Remedy, Subject, Table, Verdict};
use family::{Families, Reduced, Triple};

pub static PASS: Pass = Pass {
    in_opt: InOpt::Nothing,
    ..Pass::new(
        "strength-reduce",
        "Replace a product with a loop's counter by a sum that grows on each iteration.",
        Topic::Loops,
        Run::Loop(run),
    )
};

/// A step lists this many triples.
const ROWS_SHOWN: usize = 16;

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    cx.with_loop(visit.header, reduce_loop);
}

fn reduce_loop(cx: &mut Context, the_loop: Loop) {
    if let Some(flaw) = flaw(cx, the_loop) {
        return refuse(cx, the_loop, "strength.not-simplified", &format!("it {flaw}"), None);
    }
    let families = Families::of(cx.function(), &cx.dom(), the_loop);
    if families.basic.is_empty() {
        let why = "no phi of its header gains a constant on each iteration";
        return refuse(cx, the_loop, "strength.no-basic-variable", why, Some("mem2reg"));
    }
    let candidates = families.worth_reducing(cx);
    if candidates.is_empty() {
        let why = "nothing in it is its counter times a value from outside the loop";
        return refuse(cx, the_loop, "strength.no-product", why, Some("licm"));
    }
    cx.step("strength.basic", |f| tell_basic(f, the_loop, &families));
    cx.step("strength.derived", |f| tell_derived(f, the_loop, &families));
    let mut reduced: Vec<Reduced> = Vec::new();
    for derived in candidates {
        let triple = &families.triples[&derived];
        let shared =
            reduced.iter().rev().take(ROWS_SHOWN).find(|other| other.triple == *triple).map(|it| it.phi);
        let phi = shared.unwrap_or_else(|| add_recurrence(cx, the_loop, &families, derived));
        reduced.push(Reduced { triple: triple.clone(), phi });
        substitute(cx, derived, phi);
    }
    for (number, &counter) in families.basic.iter().enumerate() {
        let relatives = Vec::from_iter(reduced.iter().filter(|it| it.triple.basic == number));
        test_replacement::retire(cx, the_loop, counter, &relatives);
    }
}

fn refuse(cx: &mut Context, the_loop: Loop, reason: &'static str, why: &str, helper: Option<&'static str>) {
    let header = the_loop.header();
    cx.decide(|f| {
        let text = format!("The loop at {} has no product to reduce: {why}.", loop_place(f, header));
        let remedy = helper.map(|pass| Remedy::RunFirst { pass });
        Decision { remedy, ..Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text) }
    });
}

/// Adds a phi that has the value of `derived` on each iteration.
fn add_recurrence(cx: &mut Context, the_loop: Loop, families: &Families, derived: Inst) -> Inst {
    let Triple { basic, factor, offset, .. } = &families.triples[&derived];
    let counter = families.basic[*basic];
    let (preheader, latch) = the_loop.preheader(cx).zip(the_loop.latch(cx)).expect("the loop is simplified");
    let first = match cx.function().int(counter.start) {
        Some(bits) => Polynomial::constant(bits, factor.width),
        None => Polynomial::factor(Factor::Value(counter.start), factor.width),
    };
    let start = factor.times(&first).plus(offset);
    let gain = factor.times(&Polynomial::constant(counter.step as u128, factor.width));

    let dom = cx.dom();
    let mut expander = Expander::new(&dom, preheader);
    let start_value = expander.value(&mut cx.edit, &start);
    let gain_value = expander.value(&mut cx.edit, &gain);
    let ty = cx[derived].ty;
    let phi = Instruction::phi(ty, [(start_value, preheader)]);
    let phi = cx.edit.insert(cx.after_phis(the_loop.header()), NewName::After(derived.into(), ".sr"), phi);
    let sum = located_at(Instruction::new(Opcode::Add, ty, [phi.into(), gain_value]), &cx[counter.next]);
    let next = cx.edit.insert(cx.before_terminator(latch), NewName::After(phi.into(), ".next"), sum);
    cx.edit.add_incoming(phi, next.into(), latch);

    cx.step("strength.add-recurrence", |f| {
        let text = format!(
            "Whenever {} gains {}, {} gains `{}`. So a new variable, {}, starts at `{}` and gains as much on each iteration.",
            name(f, counter.phi),
            counter.step,
            name(f, derived),
            spell_polynomial(f, &gain),
            name(f, phi),
            spell_polynomial(f, &start)
        );
        Explanation::new("Add a recurrence", text).focus([derived, phi, next]).focus(expander.made)
    });
    phi
}

fn substitute(cx: &mut Context, derived: Inst, phi: Inst) {
    cx.edit.replace_all_uses(derived.into(), phi.into());
    let removed = remove_if_dead(&mut cx.edit, derived.into());
    cx.step("strength.replace", |f| {
        let text = format!(
            "{} always equals {}, and takes its place. Then nothing needs {}.",
            name(f, phi),
            name(f, derived),
            names(f, removed.iter().copied())
        );
        Explanation::new("Use the sum for the product", text).focus([phi]).focus(removed)
    });
}

fn tell_basic(f: Function, the_loop: Loop, families: &Families) -> Explanation {
    let phis = Vec::from_iter(families.basic.iter().map(|counter| counter.phi));
    let place = loop_place(f, the_loop.header());
    let text = format!(
        "A basic induction variable only gains a constant on each iteration. In the loop at {place}, {} {}.",
        names(f, phis.iter().copied()),
        agree(phis.len(), "is one", "are such")
    );
    let notes = families.basic.iter().map(|it| Annotation::InstNote(it.phi, format!("gains {}", it.step)));
    let choices = f.phis(the_loop.header()).map(|phi| (name(f, phi).to_string(), phis.contains(&phi)));
    let question = Question::which_ones(
        format!("Which are the basic induction variables of the loop at {place}?"),
        choices,
    );
    Explanation::new("Find the basic induction variables", text).annotate(notes).asking(question).focus(phis)
}

fn tell_derived(f: Function, the_loop: Loop, families: &Families) -> Explanation {
    let shown = Vec::from_iter(families.triples.iter().take(ROWS_SHOWN));
    let row = |&(&inst, triple): &(&Inst, &Triple)| {
        let basic = name(f, families.basic[triple.basic].phi);
        [
            name(f, inst).to_string(),
            format!(
                "({basic}, {}, {})",
                spell_polynomial(f, &triple.factor),
                spell_polynomial(f, &triple.offset)
            ),
        ]
    };
    let text = format!(
        "A derived induction variable is a × i + b, where i is a basic one and the loop at {} changes neither a nor b. \
         It is written as the triple (i, a, b).",
        loop_place(f, the_loop.header())
    );
    let table = Table::new("Triples", ["Value", "(i, a, b)"], shown.iter().map(row));
    Explanation::new("Find the derived induction variables", text)
        .focus(shown.iter().map(|it| *it.0))
        .tabled(table)
}
