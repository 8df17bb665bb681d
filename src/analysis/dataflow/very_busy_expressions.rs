//! Very busy expressions: an expression is very busy where every path goes on to compute it, before an operand changes.
//!
//! A block generates what it computes before it assigns an operand, and kills what it assigns an operand of.

use super::expressions::Expressions;
use super::sets::{GenKill, Meet, SetProblem, TooLarge};
use super::solver::Direction;
use crate::analysis::{closure, reverse_postorder};
use crate::ir::{Block, Body};

pub fn very_busy_expressions(body: &Body, expressions: &Expressions) -> Result<SetProblem, TooLarge> {
    let mut problem =
        SetProblem::new(body, expressions.facts().len(), Direction::Backward, Meet::Intersection)?;
    for block in body.blocks() {
        let local = &expressions.local[block];
        problem.blocks[block] =
            GenKill { generated: local.upward_exposed.clone(), killed: local.killed.clone() };
    }
    // A loop without an exit never meets the boundary, and so would keep every expression that it started with.
    let exits = body.blocks().filter(|&block| body.successors(block).next().is_none());
    let can_end = closure(exits, |block| body.predecessors(block));
    for (from, to) in retreating_edges(body).into_iter().filter(|(from, _)| !can_end.contains(from)) {
        problem.edge(from, to).killed.insert_range(..);
    }
    Ok(problem)
}

/// Lists the edges that lead backwards in reverse postorder. Every cycle has one.
pub fn retreating_edges(body: &Body) -> Vec<(Block, Block)> {
    let mut passed = rustc_hash::FxHashSet::default();
    let mut edges = Vec::new();
    for from in reverse_postorder(body) {
        passed.insert(from);
        edges.extend(body.successors(from).filter(|to| passed.contains(to)).map(|to| (from, to)));
    }
    edges
}
