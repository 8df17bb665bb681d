//! Problems whose facts are sets, and in which a block does `gen ∪ (x − kill)` to a set x.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::solver::{Direction, Problem};
use crate::ir::{Block, Body};

/// A set of small numbers. What each number stands for is up to the problem.
pub type BitSet = fixedbitset::FixedBitSet;

/// A problem keeps several sets for each block. This many bits in one of each are 32 MiB.
pub const MAX_SET_BITS: usize = 1 << 28;

/// The function has so many blocks and facts that its sets would take too much memory.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meet {
    /// A fact holds if it does on some path.
    Union,
    /// A fact holds if it does on every path.
    Intersection,
}

/// What a block or an edge does to a set. A member of both sets is generated.
#[derive(Clone, Debug, Default)]
pub struct GenKill {
    pub generated: BitSet,
    pub killed: BitSet,
}

#[derive(Clone, Debug)]
pub struct SetProblem {
    pub direction: Direction,
    pub meet: Meet,
    pub boundary: BitSet,
    pub blocks: SecondaryMap<Block, GenKill>,
    pub edges: FxHashMap<(Block, Block), GenKill>,
}

impl GenKill {
    fn apply(&self, set: &mut BitSet) {
        set.difference_with(&self.killed);
        set.union_with(&self.generated);
    }
}

impl SetProblem {
    /// Makes a problem with `size` facts, in which nothing holds at the boundary and no block does anything.
    pub fn new(body: &Body, size: usize, direction: Direction, meet: Meet) -> Result<Self, TooLarge> {
        if body.blocks().count().saturating_mul(size) > MAX_SET_BITS {
            return Err(TooLarge);
        }
        let empty = BitSet::with_capacity(size);
        let blocks = SecondaryMap::with_default(GenKill { generated: empty.clone(), killed: empty.clone() });
        Ok(Self { direction, meet, boundary: empty, blocks, edges: FxHashMap::default() })
    }

    pub fn size(&self) -> usize {
        self.boundary.len()
    }

    pub fn edge(&mut self, from: Block, to: Block) -> &mut GenKill {
        let empty = BitSet::with_capacity(self.size());
        self.edges.entry((from, to)).or_insert(GenKill { generated: empty.clone(), killed: empty })
    }
}

impl Problem for SetProblem {
    type Fact = BitSet;

    fn direction(&self) -> Direction {
        self.direction
    }

    fn boundary(&self) -> BitSet {
        self.boundary.clone()
    }

    fn start(&self) -> BitSet {
        let mut set = BitSet::with_capacity(self.size());
        set.set_range(.., self.meet == Meet::Intersection);
        set
    }

    fn meet(&self, set: &mut BitSet, other: &BitSet) {
        match self.meet {
            Meet::Union => set.union_with(other),
            Meet::Intersection => set.intersect_with(other),
        }
    }

    fn transfer(&self, block: Block, set: &BitSet) -> BitSet {
        let mut result = set.clone();
        self.blocks[block].apply(&mut result);
        result
    }

    fn cross_edge(&self, from: Block, to: Block, set: &mut BitSet) {
        if let Some(edge) = self.edges.get(&(from, to)) {
            edge.apply(set);
        }
    }
}

/// Returns the members of `set` that `other` lacks.
pub fn without(set: &BitSet, other: &BitSet) -> BitSet {
    let mut rest = set.clone();
    rest.difference_with(other);
    rest
}
