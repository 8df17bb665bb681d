//! Andersen's analysis (1994). An assignment makes one set include another, and the constraints are applied again and
//! again until no set grows.

use super::constraints::{Constraint, Constraints, Pointer};
use crate::analysis::OrderedSet;
use crate::analysis::dataflow::{BitSet, MAX_SET_BITS, TooLarge};

/// The analysis can take cubic time. It gives up once its unions have gone through this many bits.
const MAX_WORK: u64 = 1 << 38;

pub struct Andersen {
    /// The nodes that can be pointed to. A place here is a number in a set.
    targets: OrderedSet<usize>,
    sets: Vec<BitSet>,
    work: u64,
}

impl Andersen {
    pub fn start(constraints: &Constraints) -> Result<Self, TooLarge> {
        let targets = constraints.targets();
        if constraints.nodes.len().saturating_mul(targets.len()) > MAX_SET_BITS {
            return Err(TooLarge);
        }
        Ok(Self {
            sets: vec![BitSet::with_capacity(targets.len()); constraints.nodes.len()],
            targets,
            work: 0,
        })
    }

    pub fn solve(constraints: &Constraints) -> Result<Self, TooLarge> {
        let mut analysis = Self::start(constraints)?;
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &constraint in constraints.all.keys() {
                has_grown |= !analysis.apply(constraint).is_empty();
                if analysis.work > MAX_WORK {
                    return Err(TooLarge);
                }
            }
        }
        Ok(analysis)
    }

    pub fn targets_of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.sets[node].ones().map(|target| self.targets[target])
    }

    /// Lists the nodes that `pointer` may be the address of.
    pub fn evaluate(&self, pointer: Pointer) -> Vec<usize> {
        match pointer {
            Pointer::AddressOf(node) => vec![node],
            _ => self.set_of(pointer).ones().map(|target| self.targets[target]).collect(),
        }
    }

    fn set_of(&self, pointer: Pointer) -> BitSet {
        let mut set = BitSet::with_capacity(self.targets.len());
        match pointer {
            Pointer::AddressOf(node) => set.extend(self.targets.get_index_of(&node)),
            Pointer::In(node) => set.union_with(&self.sets[node]),
            Pointer::Behind(node) => {
                self.targets_of(node).for_each(|target| set.union_with(&self.sets[target]))
            }
        }
        set
    }

    /// Applies one constraint, and returns the nodes whose sets have grown.
    pub fn apply(&mut self, Constraint { place, value }: Constraint) -> Vec<usize> {
        let incoming = self.set_of(value);
        let mut receivers = self.evaluate(place);
        let unions = receivers.len() + self.sets[value.node()].count_ones(..) + 1;
        self.work += (unions * (self.targets.len() + 512)) as u64;
        receivers.retain(|&node| !incoming.is_subset(&self.sets[node]));
        for &node in &receivers {
            self.sets[node].union_with(&incoming);
        }
        receivers
    }
}
