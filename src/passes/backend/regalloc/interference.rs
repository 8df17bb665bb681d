//! Builds the interference graph, from a walk backwards through each block with the set of what is live.

use super::ranges::{LiveRanges, Roles};
use crate::analysis::dataflow::{BitSet, Direction, Meet, Port, SetProblem, Solution, TooLarge, solve};
use crate::analysis::{Loops, OrderedSet};
use crate::ir::{Block, Function, Value};

/// The graph can grow with the square of the function. This many edges take about 300 MB.
const MAX_EDGES: usize = 5_000_000;
/// A loop is taken to run this many times.
const ITERATIONS: u64 = 10;
/// Deeper loops count no more, so that costs stay within 64 bits.
const MAX_DEPTH: usize = 9;

pub struct Interference {
    pub neighbours: Vec<OrderedSet<usize>>,
    /// A copy between each pair would vanish if both had one register.
    pub copies: OrderedSet<[usize; 2]>,
    /// A cost is how many loads and stores a spill is expected to add. A short range has none, since it cannot be spilled.
    pub costs: Vec<Option<u64>>,
    pub live: Solution<BitSet>,
    edge_count: usize,
}

impl Interference {
    pub fn new(f: Function, loops: &Loops, ranges: &LiveRanges, roles: &Roles) -> Result<Self, TooLarge> {
        let mut graph = Self {
            neighbours: vec![OrderedSet::default(); ranges.nodes.len()],
            copies: OrderedSet::default(),
            costs: ranges.nodes.iter().map(|value| (!roles.short.contains(value)).then_some(0)).collect(),
            live: solve(&f, &liveness(f, ranges)?),
            edge_count: 0,
        };
        for block in Vec::from_iter(graph.live.blocks()) {
            let weight = ITERATIONS.pow(loops.around(block).take(MAX_DEPTH).count() as u32);
            graph.add_block(f, ranges, block, weight)?;
        }
        // The arguments are all assigned at once, by the caller.
        let arguments =
            Vec::from_iter(f.args().filter_map(|arg| ranges.nodes.get_index_of(&Value::Arg(arg))));
        for (index, &argument) in arguments.iter().enumerate() {
            for &other in &arguments[..index] {
                graph.connect(argument, other)?;
            }
        }
        Ok(graph)
    }

    fn add_block(
        &mut self,
        f: Function,
        ranges: &LiveRanges,
        block: Block,
        weight: u64,
    ) -> Result<(), TooLarge> {
        let mut live: OrderedSet<usize> = self.live.at(block, Port::Out).ones().collect();
        for inst in Vec::from_iter(f.insts(block)).into_iter().rev() {
            let defined = ranges.defined_by(f, inst);
            let used = ranges.used_by(f, inst);
            if let Some(defined) = defined {
                live.swap_remove(&defined);
                // Both ends of a copy hold the same value, so the copy does not keep them apart.
                let source = ranges.copied_by(f, inst);
                for &other in live.iter().filter(|&&other| Some(other) != source) {
                    self.connect(defined, other)?;
                }
                self.copies
                    .extend(source.filter(|&it| it != defined).map(|it| [it.min(defined), it.max(defined)]));
            }
            for &node in used.iter().chain(&defined) {
                self.costs[node] = self.costs[node].map(|cost| cost + weight);
            }
            live.extend(used);
        }
        Ok(())
    }

    fn connect(&mut self, one: usize, other: usize) -> Result<(), TooLarge> {
        if self.neighbours[one].insert(other) {
            self.neighbours[other].insert(one);
            self.edge_count += 1;
        }
        if self.edge_count > MAX_EDGES { Err(TooLarge) } else { Ok(()) }
    }
}

fn liveness(f: Function, ranges: &LiveRanges) -> Result<SetProblem, TooLarge> {
    let mut problem = SetProblem::new(&f, ranges.global_count, Direction::Backward, Meet::Union)?;
    let is_global = |node: &usize| *node < ranges.global_count;
    for block in f.blocks() {
        let sets = &mut problem.blocks[block];
        for inst in f.insts(block) {
            let used = ranges.used_by(f, inst).into_iter().filter(is_global);
            sets.generated.extend(used.filter(|&node| !sets.killed.contains(node)));
            sets.killed.extend(ranges.defined_by(f, inst).filter(is_global));
        }
    }
    Ok(problem)
}
