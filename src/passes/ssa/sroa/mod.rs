//! Scalar replacement of aggregates: cuts a stack slot into the pieces that are used apart, and makes those SSA values.
//!
//! ```text
//! %p = alloca {i32, i32}           %p.x = alloca i32
//! store %a, %p.x             →     %p.y = alloca i32      →     ret %a
//! store %b, %p.y                   store %a, %p.x
//! ret load %p.x                    …
//! ```
//!
//! Each access is a *slice* of the slot's bytes. The slot is cut wherever a slice begins or ends, and `mem2reg` does the rest.

mod debug_info;
mod explain;
mod pieces;
mod rewrite;
mod slices;

use super::mem2reg::{is_promotable, promote};
use crate::analysis::{OrderedMap, OrderedSet, address_of};
use crate::ir::{Inst, Opcode};
use crate::pass::{Context, OptParameter, Pass, Run, Topic};
use crate::trace::{Decision, Subject, Verdict};
use slices::{Refusal, Slices};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Default("preserve-cfg"), OptParameter::Default("modify-cfg")],
    ..Pass::new(
        "sroa",
        "Cut structs and arrays on the stack into scalars, and turn those into SSA values.",
        Topic::Ssa,
        Run::Function(run),
    )
};

fn slots(cx: &Context) -> Vec<Inst> {
    cx.insts(cx.entry()).filter(|&inst| cx.opcode(inst) == Opcode::Alloca).collect()
}

fn run(cx: &mut Context) {
    if slots(cx).is_empty() {
        return cx.decide(|f| {
            let text = format!("{} has no alloca in its entry block, so there is nothing to cut.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "sroa.no-slots", text)
        });
    }
    // Promoting a slot that held another's address can free that one to be cut.
    loop {
        let refusals = split_all(cx);
        let promotable: Vec<Inst> =
            slots(cx).into_iter().filter(|&slot| is_promotable(cx.function(), slot)).collect();
        if promotable.is_empty() {
            for (slot, refusal) in refusals {
                cx.decide(|f| explain::refusal(f, slot, refusal));
            }
            return;
        }
        promote(cx, &promotable);
    }
}

/// Cuts each slot that can be cut, and returns why the others that are not promotable cannot.
fn split_all(cx: &mut Context) -> OrderedMap<Inst, Refusal> {
    let mut pending: OrderedSet<Inst> = slots(cx).into_iter().rev().collect();
    let mut refusals = OrderedMap::default();
    while let Some(slot) = pending.pop() {
        refusals.swap_remove(&slot);
        if is_promotable(cx.function(), slot) {
            continue;
        }
        let plan = Slices::of(cx.function(), slot)
            .and_then(|slices| Ok((pieces::cut(cx.edit.module, &slices)?, slices)));
        let (pieces, slices) = match plan {
            Ok(plan) => plan,
            Err(refusal) => {
                refusals.insert(slot, refusal);
                continue;
            }
        };
        // A slot at the other end of a copy is about to be accessed piece by piece, so it may be worth cutting now.
        let partners =
            slices.partners(cx.function()).filter_map(|it| address_of(cx.function(), it).base.as_inst());
        pending.extend(partners.filter(|partner| refusals.contains_key(partner)));
        cx.step("sroa.find-slices", |f| explain::slices(f, &slices, &pieces));
        let new_slots = rewrite::split(&mut cx.edit, &slices, &pieces);
        cx.step("sroa.split", |f| explain::split(f, slot, &new_slots));
        pending.extend(new_slots);
    }
    refusals
}
