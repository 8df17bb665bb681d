//! Leaves SSA form. No machine has a phi, so each becomes a variable, and a copy on every edge that leads to it.
//!
//! ```text
//! then: br join                       then: x = a; br join
//! else: br join                  →    else: x = b; br join
//! join: x = φ(a, b); use(x)           join: use(x)
//! ```
//!
//! Two things can go wrong (Briggs and others, 1998). A copy at the end of a block also runs on the block's other edges,
//! and may overwrite a value that is live there: the lost copy. And the phis of a block read all their operands at once,
//! while copies run one after the other: the swap problem.

mod edges;
mod parallel_copy;

use super::slots::{add_slot, find_obstacle, load_at, reload_at_each_use, store_at};
use crate::analysis::{OrderedMap, OrderedSet};
use crate::ir::*;
use crate::pass::words::{agree, counted, list, name, names, spelt};
use crate::pass::{Context, InOpt, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};
use parallel_copy::{Place, in_sequence};

pub static PASS: Pass = Pass {
    in_opt: InOpt::Nothing,
    ..Pass::new(
        "out-of-ssa",
        "Replace each phi by a variable, with copies on the edges.",
        Topic::Registers,
        Run::Function(run),
    )
};

/// A function with more edges into phis than this has one step for all its copies.
const MAX_EDGES_IN_DETAIL: usize = 24;

fn run(cx: &mut Context) {
    if cx.blocks().all(|block| cx.phis(block).next().is_none()) {
        return cx.decide(|f| {
            Decision::new(
                Subject::Function,
                Verdict::LeftAlone,
                "out-of-ssa.no-phi",
                format!("{} has no phi.", f.label()),
            )
        });
    }
    match find_obstacle(cx.function()) {
        None => remove_phis(cx),
        Some(obstacle) => cx.decide(|f| {
            let text = format!(
                "{} keeps its phis: there is no place for copies around `{}`.",
                f.label(),
                spelt(f, obstacle)
            );
            let decision = Decision::new(Subject::Function, Verdict::LeftAlone, "out-of-ssa.no-place", text);
            Decision { blame: Some(obstacle), ..decision }
        }),
    }
}

/// The function must have no obstacle.
pub(super) fn remove_phis(cx: &mut Context) {
    edges::make_room(cx);
    let phis = Vec::from_iter(cx.blocks().flat_map(|block| cx.phis(block)));
    if phis.is_empty() {
        return;
    }
    let mut variables: OrderedMap<Inst, Inst> = OrderedMap::default();
    for &phi in phis.iter().rev() {
        let ty = cx[phi].ty;
        variables.insert(phi, add_slot(&mut cx.edit, ty, NewName::After(phi.into(), ".var")));
    }
    variables.reverse();

    let edges_into = |phi: &Inst| cx[*phi].blocks().map(|from| (from, cx.block_of(*phi))).collect::<Vec<_>>();
    let edges: OrderedSet<(Block, Block)> = phis.iter().flat_map(edges_into).collect();
    let is_detailed = edges.len() <= MAX_EDGES_IN_DETAIL && !cx.recorder.is_crowded;
    cx.step("out-of-ssa.add-variables", |f| {
        let pairs = variables.iter().map(|(&phi, &slot)| format!("{} for {}", name(f, slot), name(f, phi)));
        let text = format!(
            "Unlike an SSA value, a variable can be assigned in several places. Each phi gets one: {}.",
            list(pairs)
        );
        Explanation::new("Give each phi a variable", text).focus(variables.values().chain(&phis).copied())
    });
    for &(from, to) in &edges {
        let (stores, saved) = copy_on_edge(cx, &variables, from, to);
        match saved {
            Some(saved) if is_detailed => {
                cx.step("out-of-ssa.swap", |f| tell_swap(f, (from, to), saved).focus(stores))
            }
            None if is_detailed && !stores.is_empty() => {
                cx.step("out-of-ssa.copy", |f| tell_copies(f, (from, to), &stores))
            }
            _ => {}
        }
    }
    if !is_detailed {
        cx.step("out-of-ssa.copy", |_| {
            let text = format!(
                "On each of {}, the variables get the values that the phis would have chosen.",
                counted(edges.len(), "edge")
            );
            Explanation::new("Copy on the edges", text)
        });
    }

    for (&phi, &slot) in &variables {
        reload_at_each_use(&mut cx.edit, phi.into(), slot);
    }
    for &phi in &phis {
        cx.edit.remove(phi);
    }
    cx.step("out-of-ssa.remove-phis", |f| {
        let text = format!(
            "Whatever used {} now reads {} instead.",
            names(f, phis.iter().copied()),
            agree(phis.len(), "its variable", "their variables")
        );
        Explanation::new("Remove the phis", text).focus(phis.iter().copied())
    });
}

/// Does the work of the phis of `to` on the edge. Returns the stores, and a variable that had to be saved first.
fn copy_on_edge(
    cx: &mut Context,
    variables: &OrderedMap<Inst, Inst>,
    from: Block,
    to: Block,
) -> (Vec<Inst>, Option<Inst>) {
    let at = match cx[cx.terminator(from)].as_jump() {
        Some(_) => cx.before_terminator(from),
        None => cx.after_phis(to),
    };
    let copy_for = |phi: Inst| {
        let value = cx[phi].incoming_from(from).expect("a phi has an entry for each edge");
        let variable = value.as_inst().and_then(|inst| variables.get(&inst));
        (variables[&phi], variable.map_or(Place::Value(value), |&slot| Place::Variable(slot)))
    };
    let copies = Vec::from_iter(cx.phis(to).map(copy_for));
    let type_in = |body: &Body, slot: Inst| match body[slot].payload {
        Payload::Alloca { allocated, .. } => allocated,
        _ => unreachable!("a variable is a slot"),
    };
    let mut saved = None;
    let sequence = in_sequence(&copies, |variable| {
        saved = Some(variable);
        let ty = type_in(cx, variable);
        add_slot(&mut cx.edit, ty, NewName::Text("saved"))
    });
    let mut stores = Vec::new();
    for (target, source) in sequence {
        let ty = type_in(cx, target);
        let value = match source {
            Place::Value(value) => value,
            Place::Variable(slot) => load_at(&mut cx.edit, at, ty, slot).into(),
        };
        stores.push(store_at(&mut cx.edit, at, value, target));
    }
    (stores, saved)
}

fn tell_copies(f: Function, (from, to): (Block, Block), stores: &[Inst]) -> Explanation {
    let text = format!(
        "On the edge from {} to {}, {} {} what {} would have chosen.",
        name(f, from),
        name(f, to),
        names(f, stores.iter().map(|&store| f[store].operands[1])),
        agree(stores.len(), "gets", "get"),
        agree(stores.len(), "its phi", "their phis")
    );
    Explanation::new("Copy on an edge", text).focus(stores.iter().copied())
}

fn tell_swap(f: Function, (from, to): (Block, Block), saved: Inst) -> Explanation {
    let text = format!(
        "The phis of {} read each other on the edge from {}, all at once. In any order, one copy would overwrite what \
         another has yet to read. So {} is saved in a temporary first.",
        name(f, to),
        name(f, from),
        name(f, saved)
    );
    Explanation::new("Solve the swap problem", text).focus(f.phis(to))
}
