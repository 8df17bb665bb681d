//! Available expressions: an expression is available where every path has computed it, and not changed an operand since.
//!
//! A block generates what it computes and leaves intact, and kills what it assigns an operand of.

use super::expressions::Expressions;
use super::sets::{GenKill, Meet, SetProblem, TooLarge, without};
use super::solver::Direction;
use crate::ir::Body;

pub fn available_expressions(body: &Body, expressions: &Expressions) -> Result<SetProblem, TooLarge> {
    let mut problem =
        SetProblem::new(body, expressions.facts().len(), Direction::Forward, Meet::Intersection)?;
    for block in body.blocks() {
        let local = &expressions.local[block];
        let killed = without(&local.killed, &local.downward_exposed);
        problem.blocks[block] = GenKill { generated: local.downward_exposed.clone(), killed };
    }
    Ok(problem)
}
