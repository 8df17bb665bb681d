//! The four data-flow problems that say where each expression is to be computed, and the two sets between them.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use crate::analysis::dataflow::{
    BitSet, Direction, Expressions, GenKill, Meet, Port, SetProblem, Solution, TooLarge, retreating_edges,
    solve, very_busy_expressions, without,
};
use crate::analysis::{always_continues, is_speculatable};
use crate::edit::can_split_edge;
use crate::ir::{Block, Function, Inst, Opcode};

pub struct Solved {
    pub problem: Rc<SetProblem>,
    pub solution: Solution<BitSet>,
}

pub struct Placement {
    /// Every path from here computes these before an operand changes, so they are safe to compute here.
    pub anticipated: Solved,
    /// These would be at hand here, if each were computed wherever it is anticipated.
    pub available: Solved,
    /// These are anticipated at the start of the block, and not yet available.
    pub earliest: SecondaryMap<Block, BitSet>,
    /// Every path to here has passed an earliest point of these, and no use since.
    pub postponable: Solved,
    /// These could be computed at the start of the block, and no later.
    pub latest: SecondaryMap<Block, BitSet>,
    /// Some path from here uses the value of these, before it comes to another latest point.
    pub used: Solved,
}

impl Solved {
    fn new(f: Function, problem: SetProblem) -> Self {
        Self { solution: solve(&f, &problem), problem: problem.into() }
    }

    pub fn at(&self, block: Block, port: Port) -> &BitSet {
        self.solution.at(block, port)
    }
}

impl Placement {
    pub fn new(f: Function, expressions: &Expressions) -> Result<Self, TooLarge> {
        let size = expressions.facts().len();
        let anticipated = Solved::new(f, anticipation(f, expressions)?);
        let blocks = Vec::from_iter(anticipated.solution.blocks());
        let uses = |block| &anticipated.problem.blocks[block].generated;

        let mut problem = SetProblem::new(&f, size, Direction::Forward, Meet::Intersection)?;
        for &block in &blocks {
            let local = &expressions.local[block];
            let generated =
                &without(anticipated.at(block, Port::In), &local.killed) | &local.downward_exposed;
            problem.blocks[block] = GenKill { generated, killed: local.killed.clone() };
        }
        let available = Solved::new(f, problem);

        let mut earliest = SecondaryMap::new();
        let mut problem = SetProblem::new(&f, size, Direction::Forward, Meet::Intersection)?;
        for &block in &blocks {
            earliest[block] = without(anticipated.at(block, Port::In), available.at(block, Port::In));
            problem.blocks[block] =
                GenKill { generated: without(&earliest[block], uses(block)), killed: uses(block).clone() };
        }
        let postponable = Solved::new(f, problem);

        let possible = |block| &earliest[block] | postponable.at(block, Port::In);
        let mut latest = SecondaryMap::new();
        let mut problem = SetProblem::new(&f, size, Direction::Backward, Meet::Union)?;
        for &block in &blocks {
            let mut can_wait = without(&possible(block), uses(block));
            for successor in f.successors(block) {
                can_wait.intersect_with(&possible(successor));
            }
            latest[block] = without(&possible(block), &can_wait);
            // A computation that cannot move to the start of its block stays, and serves what follows.
            let staying = without(&expressions.local[block].downward_exposed, uses(block));
            problem.blocks[block] = GenKill {
                generated: without(uses(block), &latest[block]),
                killed: &latest[block] | &staying,
            };
        }
        let used = Solved::new(f, problem);
        Ok(Self { anticipated, available, earliest, postponable, latest, used })
    }

    /// Tells whether `block` computes the expression, and could do so at its very start.
    pub fn is_used_at_start(&self, block: Block, expression: usize) -> bool {
        self.anticipated.problem.blocks[block].generated.contains(expression)
    }
}

/// Tells whether the run may never get past `inst`.
pub fn stops(f: Function, inst: Inst) -> bool {
    !always_continues(f, inst)
}

/// Sets up very busy expressions, but only for what is sure to be computed in a real run.
fn anticipation(f: Function, expressions: &Expressions) -> Result<SetProblem, TooLarge> {
    let mut problem = very_busy_expressions(&f, expressions)?;
    // A division may trap, so it must not move above a call or a loop that may never end.
    let mut may_trap = BitSet::with_capacity(problem.size());
    let mut trapping = rustc_hash::FxHashMap::default();
    for (number, computed) in expressions.facts().enumerate() {
        if !computed.computations.iter().all(|&inst| is_speculatable(f, inst)) {
            may_trap.insert(number);
            trapping.extend(computed.computations.iter().map(|&inst| (inst, number)));
        }
    }
    for (from, to) in retreating_edges(&f) {
        problem.edge(from, to).killed.union_with(&may_trap);
    }
    for block in f.blocks() {
        let sets = &mut problem.blocks[block];
        if f.insts(block).any(|inst| stops(f, inst)) {
            let mut held_back = may_trap.clone();
            for inst in f.insts(block).take_while(|&inst| !stops(f, inst)) {
                trapping.get(&inst).into_iter().for_each(|&number| held_back.remove(number));
            }
            sets.generated.difference_with(&held_back);
            sets.killed.union_with(&may_trap);
        }
        // Nothing can be inserted in such a block, nor on a critical edge that cannot be split.
        if f.opcode(f.terminator(block)) == Opcode::CatchSwitch {
            sets.killed.insert_range(..);
        }
        for to in f.successors(block).filter(|&to| !can_split_edge(&f, block, to)) {
            if f.predecessors(to).nth(1).is_some() {
                problem.edge(block, to).killed.insert_range(..);
            }
        }
    }
    Ok(problem)
}
