//! Reaching definitions: an assignment reaches a point if some path leads there with no other assignment to its variable.
//!
//! A block generates its last assignment to each variable, and kills all others to those variables.

use super::sets::{Meet, SetProblem, TooLarge};
use super::solver::Direction;
use super::variables::Variables;
use crate::analysis::OrderedMap;
use crate::ir::{Function, Inst};

/// Lists the assignments in the order of the text. Their places in this list are their numbers in a set.
pub fn definitions(f: Function, variables: &Variables) -> Vec<Inst> {
    let insts = f.blocks().flat_map(|block| f.body.insts(block));
    insts.filter(|&inst| variables.assigned_by(f, inst).is_some()).collect()
}

pub fn reaching_definitions(f: Function, variables: &Variables) -> Result<SetProblem, TooLarge> {
    let definitions = definitions(f, variables);
    let mut problem = SetProblem::new(&f, definitions.len(), Direction::Forward, Meet::Union)?;
    let assignments = Vec::from_iter(definitions.iter().filter_map(|&inst| variables.assigned_by(f, inst)));
    let mut of_variable: OrderedMap<usize, Vec<usize>> = OrderedMap::default();
    for (number, assignment) in assignments.iter().enumerate() {
        of_variable.entry(assignment.variable).or_default().push(number);
    }
    // From the last assignment backwards, since one that a later one has killed does not leave its block.
    for (number, assignment) in assignments.iter().enumerate().rev() {
        let sets = &mut problem.blocks[f.block_of(definitions[number])];
        if sets.killed.contains(number) {
            continue;
        }
        sets.generated.insert(number);
        if assignment.is_whole {
            let others = of_variable[&assignment.variable].iter().copied().filter(|&other| other != number);
            sets.killed.extend(others);
        }
    }
    Ok(problem)
}
