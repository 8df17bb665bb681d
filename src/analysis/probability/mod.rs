//! Estimates how likely each edge is: by branch weights, or else by the first heuristic that applies.
//!
//! The rules descend from Ball and Larus, "Branch Prediction for Free" (1993). The figures are those that
//! `opt -passes='print<branch-prob>'` prints, and a test compares the two.

mod comparisons;
mod estimated_weights;
mod number;

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::compat::LlvmBlockOrder;
use super::{DomTree, Loops, branch_weights};
use crate::ir::{Block, Function, Opcode};
use estimated_weights::EstimatedWeights;
pub use number::Probability;

/// What decided the probabilities of a block's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    Weights,
    Unreachable,
    NoReturn,
    Unwind,
    ColdCall,
    LoopExit,
    EndlessLoop,
    SelfDefeating,
    Pointer,
    Zero,
    LibraryCompare,
    FloatEquality,
    NotANumber,
    #[default]
    Even,
}

impl Heuristic {
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// States the heuristic as a sentence.
    pub fn explanation(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Weights => ("branch weights", "The branch carries weights, from a profile or a hint."),
            Self::Unreachable => ("unreachable", "A path that must end in `unreachable` is never taken."),
            Self::NoReturn => ("noreturn", "A path to a call that never returns is almost never taken."),
            Self::Unwind => ("exception", "Exceptions are almost never thrown."),
            Self::ColdCall => ("cold call", "A path to a `cold` call is 16 times rarer than another."),
            Self::LoopExit => ("loop", "A loop goes on 31 times for each time that it is left."),
            Self::EndlessLoop => ("dead-end loop", "A loop with no usual exit is almost never entered."),
            Self::SelfDefeating => (
                "self-defeating",
                "An edge after which the same branch will take its other edge is half as likely.",
            ),
            Self::Pointer => ("pointer", "Two pointers usually differ, and a pointer is usually not null."),
            Self::Zero => ("zero", "An integer is usually not zero, and usually not negative."),
            Self::LibraryCompare => ("string compare", "Two strings or buffers usually differ."),
            Self::FloatEquality => ("float", "A comparison of floats for equality has a usual outcome."),
            Self::NotANumber => ("NaN", "A float is almost never NaN."),
            Self::Even => ("even", "No rule applies, so each edge is as likely as the next."),
        }
    }
}

type Shares = SmallVec<[Probability; 2]>;

#[derive(Clone, Default)]
struct Branch {
    heuristic: Heuristic,
    /// There is one edge for each successor, in the terminator's order.
    edges: SmallVec<[(Block, Probability); 2]>,
}

pub struct BranchProbabilities {
    branches: SecondaryMap<Block, Branch>,
    /// The frequencies need these too.
    pub(super) dom: Rc<DomTree>,
    pub(super) loops: Loops,
    pub(super) is_reducible: bool,
}

impl BranchProbabilities {
    pub fn new(f: Function) -> Self {
        Self::with_dom(f, Rc::new(DomTree::new(&f)))
    }

    pub(super) fn with_dom(f: Function, dom: Rc<DomTree>) -> Self {
        let is_reducible = dom.is_reducible(&f);
        let loops = Loops::new(&f, &dom, &LlvmBlockOrder::new(&dom));
        let estimates = EstimatedWeights::new(f, &dom, &loops, is_reducible);
        let mut branches = SecondaryMap::new();
        branches.resize(f.block_capacity());
        for block in f.blocks() {
            let count = f.successors(block).count();
            let by_rule = || {
                let weighted = from_weights(f, block, &estimates).map(|shares| (Heuristic::Weights, shares));
                weighted.or_else(|| estimates.predict(block)).or_else(|| comparisons::predict(f, block))
            };
            let prediction = (count > 1 && dom.is_reachable(block)).then(by_rule).flatten();
            let (heuristic, shares) = prediction.unwrap_or_else(|| (Heuristic::Even, even_shares(count)));
            branches[block] = Branch { heuristic, edges: f.successors(block).zip(shares).collect() };
        }
        Self { branches, dom, loops, is_reducible }
    }

    /// Lists each successor with its probability, in the terminator's order.
    pub fn edges(&self, from: Block) -> &[(Block, Probability)] {
        &self.branches[from].edges
    }

    /// Returns the probability of all the edges from `from` to `to` together.
    pub fn edge(&self, from: Block, to: Block) -> Probability {
        let edges = self.edges(from);
        let wanted = edges.iter().filter(|&&(target, _)| target == to);
        match self.heuristic(from) {
            Heuristic::Even => Probability::new(wanted.count() as u64, edges.len() as u64),
            _ => wanted.map(|&(_, probability)| probability).sum(),
        }
    }

    pub fn successor(&self, from: Block, index: usize) -> Probability {
        self.edges(from).get(index).map_or(Probability::ZERO, |&(_, probability)| probability)
    }

    pub fn heuristic(&self, block: Block) -> Heuristic {
        self.branches[block].heuristic
    }
}

fn even_shares(count: usize) -> Shares {
    SmallVec::from_elem(Probability::new(1, count as u64), count)
}

/// Turns weights into probabilities. Weights whose sum needs more than 32 bits are first scaled down, but not below
/// `least`.
fn shares_of(weights: &[u64], least: u64) -> Shares {
    let sum: u64 = weights.iter().sum();
    let shrink = |&weight: &u64| match u32::try_from(sum) {
        Ok(_) => weight,
        Err(_) => (weight / (sum / u64::from(u32::MAX) + 1)).max(least),
    };
    let whole = weights.iter().map(shrink).sum();
    weights.iter().map(|weight| Probability::new(shrink(weight), whole)).collect()
}

/// Takes the probabilities from the branch weights, except where these favour an edge that must end in `unreachable`.
fn from_weights(f: Function, block: Block, estimates: &EstimatedWeights) -> Option<Shares> {
    let terminator = f.terminator(block);
    let weights: Vec<u64> = branch_weights(f, terminator)?.iter().map(|&it| (it as u32).into()).collect();
    let is_dead_end: Vec<bool> = f.successors(block).map(|to| estimates.is_never_taken(block, to)).collect();
    if weights.len() != is_dead_end.len() || f[terminator].opcode == Opcode::CatchSwitch {
        return None;
    }
    let live_count = is_dead_end.iter().filter(|&&is_dead| !is_dead).count() as u64;
    let is_useless = live_count == 0 || weights.iter().all(|&weight| weight == 0);
    let mut shares = if is_useless { even_shares(weights.len()) } else { shares_of(&weights, 0) };
    if live_count == 0 || !is_dead_end.contains(&true) {
        return Some(shares);
    }
    let mut dead = Probability::ZERO;
    let mut live = Probability::ZERO;
    for (share, &is_dead) in shares.iter_mut().zip(&is_dead_end) {
        if is_dead {
            *share = Probability(share.0.min(1));
            dead = dead + *share;
        } else {
            live = live + *share;
        }
    }
    let had = u64::from(live.0);
    let get = u64::from(dead.complement().0);
    for (share, _) in shares.iter_mut().zip(&is_dead_end).filter(|&(_, &is_dead)| !is_dead) {
        share.0 = (u64::from(share.0) * get + had / 2).checked_div(had).unwrap_or(get / live_count) as u32;
    }
    Some(shares)
}
