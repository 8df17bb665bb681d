//! Estimates how often each block runs, relative to the others.
//!
//! After Wu and Larus, "Static Branch Frequency and Program Profile Analysis" (1994). The figures are those
//! that `opt -passes='print<block-freq>'` prints, and a test compares the two.

mod arithmetic;
mod flow;

use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use super::{BranchProbabilities, DomTree, entry_count};
use crate::ir::{Block, Function};
use arithmetic::Real;

/// The hottest block's frequency. It leaves room to add frequencies up, or multiply one by a cost.
const HOTTEST: Real = Real::power_of_two(54);

/// The probabilities and the frequencies of one function. A block that is added later counts as never run.
pub struct Profile {
    pub probabilities: BranchProbabilities,
    pub frequencies: BlockFrequencies,
}

impl Profile {
    pub(super) fn new(f: Function, dom: Rc<DomTree>) -> Self {
        let probabilities = BranchProbabilities::with_dom(f, dom);
        Self { frequencies: BlockFrequencies::new(f, &probabilities), probabilities }
    }
}

pub struct BlockFrequencies {
    of_block: SecondaryMap<Block, u64>,
    entry: u64,
}

impl BlockFrequencies {
    pub fn new(f: Function, probabilities: &BranchProbabilities) -> Self {
        let runs = flow::runs_per_call(f, probabilities);
        let scale = HOTTEST / runs.iter().map(|&(_, runs)| runs).max().expect("the entry runs");
        let mut of_block = SecondaryMap::new();
        of_block.resize(f.block_capacity());
        for (block, runs) in runs {
            of_block[block] = (runs * scale).to_int().max(1);
        }
        Self { entry: of_block[f.entry()], of_block }
    }

    /// Returns the frequency of `block`. It is zero only for a block that is unreachable, or newer than the analysis.
    pub fn of(&self, block: Block) -> u64 {
        self.of_block[block]
    }

    pub fn entry(&self) -> u64 {
        self.entry
    }

    /// Returns how often `block` runs in one call of the function.
    pub fn per_call(&self, block: Block) -> f64 {
        self.of(block) as f64 / self.entry as f64
    }

    /// Returns how often `block` ran in the profile, if the function has an entry count.
    pub fn count(&self, f: Function, block: Block) -> Option<u64> {
        self.count_of_frequency(f, self.of(block))
    }

    pub fn count_of_frequency(&self, f: Function, frequency: u64) -> Option<u64> {
        let calls = u128::from(entry_count(f)?);
        let entry = u128::from(self.entry);
        Some(((calls * u128::from(frequency) + entry / 2) / entry).try_into().unwrap_or(u64::MAX))
    }
}
