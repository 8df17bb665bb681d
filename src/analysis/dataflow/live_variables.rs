//! Live variables: a variable is live where some path leads on to a use of it, with no assignment on the way.
//!
//! A block generates what it reads before it assigns it, and kills what it assigns.

use super::sets::{Meet, SetProblem, TooLarge};
use super::solver::Direction;
use super::variables::{VariableKind, Variables};
use crate::ir::Function;

pub fn live_variables(f: Function, variables: &Variables) -> Result<SetProblem, TooLarge> {
    let mut problem = SetProblem::new(&f, variables.all.len(), Direction::Backward, Meet::Union)?;
    for block in f.blocks() {
        for inst in f.insts(block) {
            let sets = &mut problem.blocks[block];
            for variable in variables.read_by(f, inst) {
                if !sets.killed.contains(variable) {
                    sets.generated.insert(variable);
                }
            }
            if let Some(assignment) = variables.assigned_by(f, inst).filter(|it| it.is_whole) {
                sets.killed.insert(assignment.variable);
            }
        }
        // A phi reads each operand at the end of the block that it comes from.
        for phi in f.phis(block).filter(|_| variables.kind == VariableKind::Values) {
            for (value, from) in f[phi].incoming() {
                problem.edge(from, block).generated.extend(variables.number_of(value));
            }
        }
    }
    Ok(problem)
}
