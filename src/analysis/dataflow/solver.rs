//! The iterative algorithm (Kildall, 1973). For a forward problem it applies these to each block until nothing changes:
//!
//! ```text
//! in[B]  = the meet of out[P], over the predecessors P of B
//! out[B] = transfer(B, in[B])
//! ```
//!
//! A backward problem swaps in and out, and meets over the successors. Blocks that cannot run take no part.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::analysis::{OrderedMap, OrderedSet, postorder};
use crate::ir::{Block, Body};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// The start of a block, or its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Port {
    In,
    Out,
}

/// The solver ends if the transfer is monotone, and the lattice has no endless descending chain.
pub trait Problem {
    type Fact: Clone + PartialEq;

    fn direction(&self) -> Direction;
    /// Gives what holds where the flow begins: at the entry, or at the exits.
    fn boundary(&self) -> Self::Fact;
    /// Gives the top of the lattice, which a meet ignores. Every other fact starts there.
    fn start(&self) -> Self::Fact;
    fn meet(&self, fact: &mut Self::Fact, other: &Self::Fact);
    fn transfer(&self, block: Block, fact: &Self::Fact) -> Self::Fact;
    /// Applies what happens on an edge of the graph, such as the work of phis.
    fn cross_edge(&self, from: Block, to: Block, fact: &mut Self::Fact);

    /// May move the `fact` that arrives at a block further from the `earlier` one, so that an endless chain is cut short.
    fn widen(&self, _block: Block, _earlier: &Self::Fact, _fact: &mut Self::Fact) {}
}

/// Every order reaches the same fixed point, but some need fewer visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    ReversePostorder,
    Postorder,
    Source,
    /// A block is visited again only once a fact that it reads has changed.
    Worklist,
}

/// One application of the equations to one block.
pub struct Visit {
    pub block: Block,
    /// Rounds count from one. A worklist has none.
    pub round: Option<usize>,
    pub has_changed: bool,
}

/// The facts at both ends of each block that can run, in the order of the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<Fact>(OrderedMap<Block, [Fact; 2]>);

pub struct Solver<'a, P: Problem> {
    body: &'a Body,
    problem: &'a P,
    order: Order,
    /// The blocks of one round.
    sequence: Vec<Block>,
    pub pending: VecDeque<Block>,
    is_pending: FxHashSet<Block>,
    round: usize,
    needs_another_round: bool,
    pub solution: Solution<P::Fact>,
}

impl Direction {
    /// Gives the end of a block at which facts arrive, and the one at which they leave.
    pub fn ports(self) -> [Port; 2] {
        match self {
            Self::Forward => [Port::In, Port::Out],
            Self::Backward => [Port::Out, Port::In],
        }
    }

    /// In this order a block comes after those that it reads from, except around a loop.
    pub fn natural_order(self) -> Order {
        match self {
            Self::Forward => Order::ReversePostorder,
            Self::Backward => Order::Postorder,
        }
    }

    /// Gives the edge of the graph along which facts flow from `source` to `block`.
    pub fn edge(self, source: Block, block: Block) -> (Block, Block) {
        match self {
            Self::Forward => (source, block),
            Self::Backward => (block, source),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

impl Port {
    pub fn word(self) -> &'static str {
        match self {
            Self::In => "in",
            Self::Out => "out",
        }
    }
}

impl<Fact> Solution<Fact> {
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Block> {
        self.0.keys().copied()
    }

    pub fn has(&self, block: Block) -> bool {
        self.0.contains_key(&block)
    }

    pub fn at(&self, block: Block, port: Port) -> &Fact {
        &self.0[&block][port as usize]
    }

    /// Lists the blocks whose facts flow into `block`. There are none at the boundary.
    pub fn sources(&self, body: &Body, direction: Direction, block: Block) -> OrderedSet<Block> {
        let mut sources: OrderedSet<Block> = match direction {
            Direction::Forward => body.predecessors(block).filter(|&from| self.has(from)).collect(),
            Direction::Backward => body.successors(block).collect(),
        };
        if direction == Direction::Forward {
            // Predecessors come newest first, and a reader expects the order of the text.
            sources.reverse();
        }
        sources
    }
}

/// Finds the fixed point.
pub fn solve<P: Problem>(body: &Body, problem: &P) -> Solution<P::Fact> {
    let mut solver = Solver::start(body, problem, Order::Worklist);
    while solver.visit_next().is_some() {}
    solver.solution
}

impl<'a, P: Problem> Solver<'a, P> {
    pub fn start(body: &'a Body, problem: &'a P, order: Order) -> Self {
        // The search takes a branch's last edge first, so that a loop's body comes before its exit, as in the source.
        let mut sequence = Vec::from_iter(postorder([body.entry()], |block| body.successors(block).rev()));
        sequence.reverse();
        let reachable = FxHashSet::from_iter(sequence.iter().copied());
        let blocks = body.blocks().filter(|block| reachable.contains(block));
        let solution = Solution(blocks.map(|block| (block, [problem.start(), problem.start()])).collect());
        match if order == Order::Worklist { problem.direction().natural_order() } else { order } {
            Order::Postorder => sequence.reverse(),
            Order::Source => sequence = solution.blocks().collect(),
            _ => {}
        }
        let pending = sequence.iter().copied().collect();
        let is_pending = reachable;
        Self {
            body,
            problem,
            order,
            sequence,
            pending,
            is_pending,
            round: 1,
            needs_another_round: false,
            solution,
        }
    }

    /// Gives the block that is visited next. There is none at the fixed point.
    pub fn next_block(&self) -> Option<Block> {
        self.pending.front().or(self.sequence.first().filter(|_| self.needs_another_round)).copied()
    }

    /// Visits the next block. Returns `None` at the fixed point.
    pub fn visit_next(&mut self) -> Option<Visit> {
        if self.pending.is_empty() && std::mem::take(&mut self.needs_another_round) {
            self.pending.extend(&self.sequence);
            self.round += 1;
        }
        let block = self.pending.pop_front()?;
        self.is_pending.remove(&block);

        let [arriving, leaving] = self.problem.direction().ports();
        let mut met = self.meet_at(block);
        self.problem.widen(block, self.solution.at(block, arriving), &mut met);
        let result = self.problem.transfer(block, &met);
        let has_changed = result != *self.solution.at(block, leaving);
        self.solution.0[&block][arriving as usize] = met;
        self.solution.0[&block][leaving as usize] = result;
        if has_changed {
            self.note_change(block);
        }
        Some(Visit { block, round: (self.order != Order::Worklist).then_some(self.round), has_changed })
    }

    pub fn meet_at(&self, block: Block) -> P::Fact {
        let sources = self.solution.sources(self.body, self.problem.direction(), block);
        let mut facts = sources.into_iter().map(|source| self.arriving_from(source, block));
        let mut met = facts.next().unwrap_or_else(|| self.problem.boundary());
        for fact in facts {
            self.problem.meet(&mut met, &fact);
        }
        met
    }

    /// Gives the fact that `source` hands to its neighbour `block`.
    pub fn arriving_from(&self, source: Block, block: Block) -> P::Fact {
        let direction = self.problem.direction();
        let mut fact = self.solution.at(source, direction.ports()[1]).clone();
        let (from, to) = direction.edge(source, block);
        self.problem.cross_edge(from, to, &mut fact);
        fact
    }

    fn note_change(&mut self, block: Block) {
        if self.order != Order::Worklist {
            self.needs_another_round = true;
            return;
        }
        for reader in self.solution.sources(self.body, self.problem.direction().reversed(), block) {
            if self.is_pending.insert(reader) {
                self.pending.push_back(reader);
            }
        }
    }
}
