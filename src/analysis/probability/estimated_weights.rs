//! Predicts a branch from the estimated weights of the blocks that it leads to.
//!
//! Some blocks look rare by themselves, and get a low weight. That spreads backwards: to a block that always runs
//! together with a rare one, to a block whose every successor is rare, and to a loop whose every exit is.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Heuristic, Shares, comparisons, shares_of};
use crate::analysis::{DomTree, Loops, OrderedSet, PostDomTree, cycles};
use crate::ir::*;

const USUAL_WEIGHT: u64 = (1 << 20) - 1;
const TRIPS: u64 = 31;

#[derive(Clone, Copy)]
struct Estimate {
    /// An ordinary block has [`USUAL_WEIGHT`], and a block that never runs has zero.
    weight: u64,
    cause: Heuristic,
}

impl Estimate {
    fn initial(f: Function, block: Block) -> Option<Self> {
        let sites = || f.body.lines(block).filter(|&line| f.opcode(line).is_call());
        let calls = |attr| sites().any(|site| f.opcode(site) == Opcode::Call && f.call_has(site, attr));
        let is_dead_end = f.opcode(f.terminator(block)) == Opcode::Unreachable
            || sites().any(|site| f.intrinsic(site) == Some(Intrinsic::Deoptimize));
        let (weight, cause) = match is_dead_end {
            true if calls(Attr::NoReturn) => (1, Heuristic::NoReturn),
            true => (0, Heuristic::Unreachable),
            false if f.opcode(f.first_non_phi(block)).is_exception_pad() => (1, Heuristic::Unwind),
            false if calls(Attr::Cold) => (USUAL_WEIGHT / 16, Heuristic::ColdCall),
            false => return None,
        };
        Some(Self { weight, cause })
    }

    /// Divides a weight, but never down to zero: what is possible stays possible.
    fn divided(known: Option<Self>, divisor: u64, cause: Heuristic) -> Self {
        let Self { weight, cause } = known.unwrap_or(Self { weight: USUAL_WEIGHT, cause });
        Self { weight: (weight / divisor).max(weight.min(1)), cause }
    }
}

/// A natural loop by its header, or else an irreducible cycle by its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cycle {
    Loop(Block),
    Irreducible(usize),
}

pub(super) struct EstimatedWeights<'a> {
    f: Function<'a>,
    dom: &'a DomTree,
    loops: &'a Loops,
    components: Vec<OrderedSet<Block>>,
    component_of: SecondaryMap<Block, Option<usize>>,
    of_block: SecondaryMap<Block, Option<Estimate>>,
    of_cycle: FxHashMap<Cycle, Estimate>,
}

/// The worklists of blocks and cycles that may have become rare.
#[derive(Default)]
struct Pending {
    blocks: Vec<Block>,
    /// Each of these blocks stands for its innermost cycle.
    cycles: Vec<Block>,
}

impl<'a> EstimatedWeights<'a> {
    pub(super) fn new(f: Function<'a>, dom: &'a DomTree, loops: &'a Loops, is_reducible: bool) -> Self {
        let components = if is_reducible {
            Vec::new()
        } else {
            cycles(dom.reverse_postorder(), |block| f.body.predecessors(block))
        };
        let mut component_of = SecondaryMap::new();
        for (number, component) in components.iter().enumerate() {
            for &block in component.iter() {
                component_of[block] = Some(number);
            }
        }
        let mut estimates = Self {
            f,
            dom,
            loops,
            components,
            component_of,
            of_block: SecondaryMap::new(),
            of_cycle: FxHashMap::default(),
        };
        estimates.propagate();
        estimates
    }

    pub(super) fn is_never_taken(&self, from: Block, to: Block) -> bool {
        self.of_edge(from, to).is_some_and(|estimate| estimate.weight == 0)
    }

    pub(super) fn predict(&self, block: Block) -> Option<(Heuristic, Shares)> {
        let self_defeating = (self.loops.innermost(block))
            .map_or(Vec::new(), |the_loop| comparisons::self_defeating(self.f, block, the_loop));
        let judge = |to: Block| {
            let mut estimate = self.of_edge(block, to);
            if self.enters(to, block) {
                estimate = Some(Estimate::divided(estimate, TRIPS, Heuristic::LoopExit));
            }
            if self_defeating.contains(&to) {
                estimate = Some(Estimate::divided(estimate, 2, Heuristic::SelfDefeating));
            }
            estimate
        };
        let edges: SmallVec<[Option<Estimate>; 2]> = self.f.successors(block).map(judge).collect();
        let rarest = edges.iter().flatten().min_by_key(|estimate| estimate.weight)?;
        let weights: SmallVec<[u64; 2]> =
            edges.iter().map(|edge| edge.map_or(USUAL_WEIGHT, |it| it.weight)).collect();
        weights.iter().any(|&weight| weight > 0).then(|| (rarest.cause, shares_of(&weights, 1)))
    }

    fn propagate(&mut self) {
        let f = self.f;
        let initial = |&block: &Block| Some((block, Estimate::initial(f, block)?));
        let seeds: Vec<(Block, Estimate)> = self.dom.reverse_postorder().iter().filter_map(initial).collect();
        if seeds.is_empty() {
            return;
        }
        let post_dom = PostDomTree::new(&f);
        let mut pending = Pending::default();
        for (block, estimate) in seeds {
            self.mark(block, estimate, &post_dom, &mut pending);
        }
        while !pending.blocks.is_empty() || !pending.cycles.is_empty() {
            while let Some(member) = pending.cycles.pop() {
                self.judge_cycle(member, &mut pending);
            }
            while let Some(block) = pending.blocks.pop() {
                if self.of_block[block].is_none()
                    && let Some(estimate) = self.heaviest_edge(block, f.successors(block))
                {
                    self.mark(block, estimate, &post_dom, &mut pending);
                }
            }
        }
    }

    /// Marks `block`, and each dominator in the same cycle that is sure to lead to it. The first mark stays.
    fn mark(&mut self, block: Block, estimate: Estimate, post_dom: &PostDomTree, pending: &mut Pending) {
        for above in self.dom.ancestors(block).take_while(|&above| post_dom.post_dominates(block, above)) {
            if self.enters(block, above) {
                pending.cycles.push(above);
            } else if !self.enters(above, block) {
                if self.of_block[above].is_some() {
                    return;
                }
                self.of_block[above] = Some(estimate);
                for from in self.f.predecessors(above).filter(|&from| self.dom.is_reachable(from)) {
                    let worklist =
                        if self.enters(above, from) { &mut pending.cycles } else { &mut pending.blocks };
                    worklist.push(from);
                }
            }
        }
    }

    fn judge_cycle(&mut self, member: Block, pending: &mut Pending) {
        let f = self.f;
        let Some(cycle) = self.cycle_of(member).filter(|cycle| !self.of_cycle.contains_key(cycle)) else {
            return;
        };
        let (exits, affected): (Vec<Block>, Vec<Block>) = match cycle {
            Cycle::Loop(header) => (
                self.loops.innermost(header).into_iter().flat_map(|it| it.exits(&f)).collect(),
                f.predecessors(header).filter(|&from| self.dom.is_reachable(from)).collect(),
            ),
            Cycle::Irreducible(number) => {
                let blocks = &self.components[number];
                let is_outside = |block: &Block| !blocks.contains(block);
                let is_entry = |&block: &Block| f.predecessors(block).any(|from| is_outside(&from));
                (
                    blocks.iter().flat_map(|&block| f.body.successors(block)).filter(is_outside).collect(),
                    blocks.iter().copied().filter(is_entry).collect(),
                )
            }
        };
        if let Some(estimate) = self.heaviest_edge(member, exits.into_iter()) {
            // A loop that is never left may still be entered, once.
            let endless = Estimate { weight: 1, cause: Heuristic::EndlessLoop };
            self.of_cycle.insert(cycle, if estimate.weight == 0 { endless } else { estimate });
            pending.blocks.extend(affected);
        }
    }

    /// Returns the least rare of the edges from `from` to `targets`, if they all are rare.
    fn heaviest_edge(&self, from: Block, targets: impl Iterator<Item = Block>) -> Option<Estimate> {
        let edges: Vec<Estimate> = targets.map(|to| self.of_edge(from, to)).collect::<Option<_>>()?;
        edges.into_iter().max_by_key(|estimate| estimate.weight)
    }

    fn of_edge(&self, from: Block, to: Block) -> Option<Estimate> {
        match self.enters(from, to) {
            true => self.of_cycle.get(&self.cycle_of(to)?).copied(),
            false => self.of_block[to],
        }
    }

    fn cycle_of(&self, block: Block) -> Option<Cycle> {
        let natural = self.loops.innermost(block).map(|the_loop| Cycle::Loop(the_loop.header()));
        natural.or(self.component_of[block].map(Cycle::Irreducible))
    }

    /// Tells whether `to` is in a cycle that `from` is not in. Reversed, this asks whether an edge leaves one.
    fn enters(&self, from: Block, to: Block) -> bool {
        match self.loops.innermost(to) {
            Some(the_loop) => !the_loop.contains(from),
            None => self.cycle_of(to).is_some_and(|cycle| self.cycle_of(from) != Some(cycle)),
        }
    }
}
