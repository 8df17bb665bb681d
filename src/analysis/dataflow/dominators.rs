//! Dominators as a data-flow problem: a block is dominated by itself, and by what dominates all its predecessors.
//!
//! This is the definition, for teaching. Passes ask the dominator tree, which is much quicker.

use super::sets::{Meet, SetProblem, TooLarge};
use super::solver::Direction;
use crate::ir::Body;

/// A block's place in the text is its number in a set.
pub fn dominators(body: &Body) -> Result<SetProblem, TooLarge> {
    let mut problem = SetProblem::new(body, body.blocks().count(), Direction::Forward, Meet::Intersection)?;
    for (number, block) in body.blocks().enumerate() {
        problem.blocks[block].generated.insert(number);
    }
    Ok(problem)
}
