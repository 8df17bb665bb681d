//! Gives each edge into a phi a place for copies that run on that edge alone.

use crate::analysis::OrderedMap;
use crate::analysis::dataflow::{Port, VariableKind, Variables, live_variables, solve};
use crate::edit::{can_split_edge, split_named_edge};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{counted, name, names};
use crate::passes::backend::slots::{add_slot, load_at, store_at};
use crate::trace::{Explanation, Question};

/// A function with more such edges than this has one step for splitting them all.
const MAX_SPLITS_IN_DETAIL: usize = 8;

#[derive(Clone, Copy)]
struct Edge {
    terminator: Inst,
    operand: usize,
    to: Block,
}

pub fn make_room(cx: &mut Context) {
    for edge in critical_edges(cx) {
        if !can_split_edge(cx, cx.block_of(edge.terminator), edge.to) && cx.phis(edge.to).next().is_some() {
            pass_through_memory(cx, edge.to);
        }
    }
    let edges = critical_edges(cx);
    let is_detailed = edges.len() <= MAX_SPLITS_IN_DETAIL;
    let lost =
        if is_detailed && cx.recorder.is_on() { lost_copies(cx.function(), &edges) } else { Vec::new() };
    for (index, &Edge { terminator, operand, to }) in edges.iter().enumerate() {
        let middle = split_named_edge(&mut cx.edit, terminator, operand, "");
        if is_detailed {
            let victim = lost.get(index).copied().flatten();
            let kind = if victim.is_some() { "out-of-ssa.lost-copy" } else { "out-of-ssa.split-edge" };
            cx.step(kind, |f| tell_split(f, [f.block_of(terminator), middle, to], victim));
        }
    }
    if !is_detailed {
        cx.step("out-of-ssa.split-edge", |_| {
            let text = format!(
                "{} lead to phis. Each gets a block, for copies that run on it alone.",
                counted(edges.len(), "critical edge")
            );
            Explanation::new("Split the critical edges", text)
        });
    }
}

/// Lists the edges into phis for which neither the end of their source nor the start of their target is a place.
fn critical_edges(body: &Body) -> Vec<Edge> {
    let mut edges = Vec::new();
    for terminator in
        body.blocks().map(|block| body.terminator(block)).filter(|&it| body[it].as_jump().is_none())
    {
        for (operand, to) in body[terminator].operands.iter().enumerate() {
            let is_critical =
                |&to: &Block| body.phis(to).next().is_some() && body.predecessors(to).nth(1).is_some();
            edges.extend(to.as_block().filter(is_critical).map(|to| Edge { terminator, operand, to }));
        }
    }
    edges
}

/// For each edge, finds a phi whose old value a copy at the end of the edge's source would destroy.
fn lost_copies(f: Function, edges: &[Edge]) -> Vec<Option<Inst>> {
    let variables = Variables::new(f, VariableKind::Values);
    let Ok(problem) = live_variables(f, &variables) else { return Vec::new() };
    let live = solve(&f, &problem);
    let victim = |edge: &Edge| {
        let from = f.block_of(edge.terminator);
        let is_needed_in = |other: Block, phi: Inst| {
            f.phis(other).any(|user| f[user].incoming_from(from) == Some(phi.into()))
                || live.has(other)
                    && variables.number_of(phi.into()).is_some_and(|it| live.at(other, Port::In).contains(it))
        };
        let mut changed = f.phis(edge.to).filter(|&phi| f[phi].incoming_from(from) != Some(phi.into()));
        changed.find(|&phi| f.successors(from).any(|other| other != edge.to && is_needed_in(other, phi)))
    };
    edges.iter().map(victim).collect()
}

fn tell_split(f: Function, [from, middle, to]: [Block; 3], victim: Option<Inst>) -> Explanation {
    let lead = format!(
        "Copies for the phis of {} at the end of {} would run on its other edges too",
        name(f, to),
        name(f, from)
    );
    let (title, harm) = match victim {
        Some(phi) => (
            "Avoid a lost copy",
            format!(", and overwrite {} while its old value is still needed there", name(f, phi)),
        ),
        None => ("Split a critical edge", String::new()),
    };
    let question =
        format!("Could the copies for the phis of {} stand at the end of {}?", name(f, to), name(f, from));
    let choices = [("No, an old value would be lost".into(), true), ("Yes, without harm".into(), false)];
    Explanation::new(
        title,
        format!("{lead}{harm}. So the edge gets a block of its own, {}.", name(f, middle)),
    )
    .focus([from, middle, to])
    .focus(victim)
    .asking(Question::which_one(question, choices).filter(|_| victim.is_some()))
}

/// Replaces the phis of `block`, which has an edge that cannot be split. Each operand is stored before its edge is taken,
/// and loaded once at the top of `block`, so a store on the way to another block does no harm.
fn pass_through_memory(cx: &mut Context, block: Block) {
    // The result of an `invoke` exists only on its edge to the normal target.
    let is_own_result = |(value, from): &(Value, Block)| *value == cx.terminator(*from).into();
    for (_, from) in Vec::from_iter(cx.phis(block).flat_map(|phi| cx[phi].incoming()).filter(is_own_result)) {
        let terminator = cx.terminator(from);
        if let Some(operand) = cx[terminator].operands.iter().position(|&it| it == block.into()) {
            split_named_edge(&mut cx.edit, terminator, operand, "");
        }
    }
    let phis = Vec::from_iter(cx.phis(block));
    let mut loads = Vec::new();
    for &phi in &phis {
        let ty = cx[phi].ty;
        let slot = add_slot(&mut cx.edit, ty, NewName::After(phi.into(), ".in"));
        let top = cx.after_phis(block);
        loads.push(load_at(&mut cx.edit, top, ty, slot));
        for (from, value) in OrderedMap::from_iter(cx[phi].incoming().map(|(value, from)| (from, value))) {
            let end = cx.before_terminator(from);
            store_at(&mut cx.edit, end, value, slot);
        }
    }
    for (&phi, &load) in phis.iter().zip(&loads) {
        cx.edit.replace(phi, load.into());
    }
    cx.step("out-of-ssa.unsplittable", |f| {
        let text = format!(
            "An edge into {0} cannot be split. So the operands of {1} are stored before the branches, and read only at the top of {0}.",
            name(f, block),
            names(f, phis.iter().copied())
        );
        Explanation::new("Copy before an edge that cannot be split", text).focus(loads)
    });
}
