//! Finds what is known in a block when it is entered by one particular edge: the constants that its phis get, and the
//! outcomes of the branches that led there.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::only;
use crate::ir::*;

/// Branches are remembered this many edges back, through blocks with one predecessor.
const MAX_EDGES: usize = 6;

/// Returns where the branch or switch that ends `block` goes when control comes from `from`, if that is known. The edge
/// must not be a back edge, since its facts would be about an earlier run of `block`.
pub fn outcome_from(f: Function, from: Block, block: Block) -> Option<Block> {
    let branch = &f[f.terminator(block)];
    if branch.opcode != Opcode::Switch && branch.as_branch().is_none() {
        return None;
    }
    let mut facts = Facts { f, from, block, values: FxHashMap::default(), comparisons: Vec::new() };
    let edges = successors(Some((from, block)), |&(from, _)| Some((only(f.predecessors(from))?, from)));
    for (from, to) in edges.take(MAX_EDGES) {
        facts.learn(from, to);
    }
    for inst in f.insts(block) {
        if let Some(datum) = fold(f, inst, |value| facts.value(value)).or_else(|| facts.repeated(inst)) {
            facts.values.insert(inst.into(), datum);
        }
    }
    let bits = facts.value(branch.operands[0])?.bits()?;
    match branch.as_branch() {
        Some((_, [yes, no])) => Some(if bits == 1 { yes } else { no }),
        None => {
            let case = branch.cases().find(|&(value, _)| f.int(value) == Some(bits));
            case.map(|(_, target)| target).or(branch.blocks().next())
        }
    }
}

struct Facts<'a> {
    f: Function<'a>,
    from: Block,
    block: Block,
    values: FxHashMap<Value, Datum>,
    /// These comparisons are known to hold.
    comparisons: Vec<(IntPredicate, [Value; 2])>,
}

impl Facts<'_> {
    fn learn(&mut self, from: Block, to: Block) {
        let branch = &self.f.body[self.f.terminator(from)];
        if branch.blocks().filter(|&target| target == to).count() > 1 {
            return;
        }
        if let Some((condition, [yes, _])) = branch.as_branch() {
            self.values.insert(condition, Datum::bool(to == yes));
            if let Some(Instruction { payload: Payload::ICmp(predicate), operands, .. }) =
                self.f.definition(condition)
            {
                let holds = if to == yes { *predicate } else { predicate.negated() };
                self.learn_comparison(holds, operands[0], operands[1]);
            }
        } else if branch.opcode == Opcode::Switch
            && let Some((value, _)) = branch.cases().find(|&(_, target)| target == to)
        {
            self.learn_comparison(IntPredicate::Eq, branch.operands[0], value);
        }
    }

    fn learn_comparison(&mut self, holds: IntPredicate, left: Value, right: Value) {
        for (holds, [left, right]) in [(holds, [left, right]), (holds.swapped(), [right, left])] {
            self.comparisons.push((holds, [left, right]));
            if let (IntPredicate::Eq, Some(bits)) = (holds, self.f.int(right)) {
                self.values.insert(left, Datum::Bits(bits));
            }
        }
    }

    /// Returns what `value` stands for on this edge.
    fn entering(&self, value: Value) -> Value {
        let f = self.f;
        let phi =
            value.as_inst().filter(|&inst| f[inst].opcode == Opcode::Phi && f.block_of(inst) == self.block);
        phi.and_then(|phi| f[phi].incoming_from(self.from)).unwrap_or(value)
    }

    fn value(&self, value: Value) -> Option<Datum> {
        let value = self.entering(value);
        self.f.datum(value).or_else(|| self.values.get(&value).cloned()).filter(Datum::is_defined)
    }

    /// Returns the outcome of a comparison that was made on the path here, or whose opposite was.
    fn repeated(&self, inst: Inst) -> Option<Datum> {
        let Payload::ICmp(predicate) = self.f[inst].payload else { return None };
        let operands = [0, 1].map(|index| self.entering(self.f[inst].operands[index]));
        let holds = |predicate| self.comparisons.contains(&(predicate, operands));
        (holds(predicate) || holds(predicate.negated())).then(|| Datum::bool(holds(predicate)))
    }
}
