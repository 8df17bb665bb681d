//! Turns stack slots that are only loaded and stored into SSA values, after Cytron et al. (1991).
//!
//! ```text
//! entry: %x = alloca i32
//! then:  store 1, %x            then:
//! else:  store 2, %x       →    else:
//! join:  %v = load %x           join:  %x.0 = phi [1, %then], [2, %else]
//!        ret %v                        ret %x.0
//! ```
//!
//! A half-promoted variable is not a program, so each is planned on annotations and rewritten in one step.

mod debug_info;
mod explain;
mod plan;
mod rewrite;
mod slots;

use cranelift_entity::SecondaryMap;

use crate::analysis::simplify_phi;
use crate::ir::{Inst, Opcode};
use crate::pass::words::{agree, name, names};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};
use plan::Plan;

pub static PASS: Pass = Pass {
    preparation: Some(
        "Variables move from memory into SSA form: each assignment makes a new version, and a φ picks the right one where paths meet.",
    ),
    ..Pass::new(
        "mem2reg",
        "Turn stack slots into SSA values, with phis where paths meet.",
        Topic::Ssa,
        Run::Function(run),
    )
};

pub use slots::is_promotable;

fn run(cx: &mut Context) {
    let allocas = |cx: &Context| {
        cx.insts(cx.entry()).filter(|&inst| cx[inst].opcode == Opcode::Alloca).collect::<Vec<_>>()
    };
    if allocas(cx).is_empty() {
        cx.decide(|f| {
            let text = format!(
                "{} has no alloca in its entry block, so there is no variable to promote.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "mem2reg.no-slots", text)
        });
    }
    // Promoting a slot that held another's address can make that one promotable.
    loop {
        let mut slots = allocas(cx);
        slots.retain(|&slot| is_promotable(cx.function(), slot));
        if slots.is_empty() {
            break;
        }
        promote(cx, &slots);
    }
    let left =
        cx.blocks().flat_map(|block| cx.insts(block)).filter(|&inst| cx[inst].opcode == Opcode::Alloca);
    for slot in left.collect::<Vec<_>>() {
        cx.decide(|f| slots::refusal(f, slot));
    }
}

pub fn promote(cx: &mut Context, slots: &[Inst]) {
    cx.step("mem2reg.find-slots", |f| {
        let text = format!(
            "{} {} only loaded and stored: no other code can see the address, so the {} can live in SSA registers.",
            names(f, slots.iter().copied()),
            agree(slots.len(), "is", "are"),
            agree(slots.len(), "value", "values")
        );
        Explanation::new("Find the variables to promote", text).focus(slots.iter().copied())
    });
    let dom = cx.dom();
    let frontiers = cx.frontiers();
    let mut line_numbers = SecondaryMap::with_capacity(cx.inst_capacity());
    for (number, line) in cx.blocks().flat_map(|block| cx.lines(block)).enumerate() {
        line_numbers[line] = number;
    }
    // Only a recorded run shows how each slot is planned.
    let renaming_order = cx.recorder.is_on().then(|| explain::renaming_order(cx, &dom));
    let mut phis = Vec::new();
    for &slot in slots {
        let plan = Plan::new(&mut cx.edit, &dom, &frontiers, &line_numbers, slot);
        if let Some(order) = &renaming_order
            && !plan.phis.is_empty()
        {
            explain::show_frontiers(cx, &plan, &frontiers);
            explain::show_phi_placement(cx, &plan);
            explain::show_renaming(cx, &plan, order);
        }
        let placed = rewrite::apply(cx, &plan);
        cx.step("mem2reg.rewrite", |f| explain::rewritten(f, &plan, &placed));
        phis.extend(placed);
    }
    drop_redundant_phis(cx, phis);
}

fn drop_redundant_phis(cx: &mut Context, mut phis: Vec<Inst>) {
    let dom = cx.dom();
    loop {
        let count = phis.len();
        for phi in std::mem::take(&mut phis) {
            let Some(value) = simplify_phi(cx.function(), &dom, phi) else {
                phis.push(phi);
                continue;
            };
            let block = cx.block_of(phi);
            cx.edit.replace(phi, value);
            cx.step("mem2reg.drop-phi", |f| {
                let text = format!(
                    "Every path gives {} the value {}, or none at all, so that value is used directly.",
                    name(f, phi),
                    name(f, value)
                );
                Explanation::new(format!("Drop the phi {}", name(f, phi)), text).focus([block])
            });
        }
        if phis.len() == count {
            break;
        }
    }
}
