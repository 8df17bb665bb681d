//! Finds dominance frontiers, and with them where a variable needs phis. After Cytron et al., "Efficiently Computing
//! Static Single Assignment Form and the Control Dependence Graph" (1991).

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{DomTree, OrderedSet, Place, closure};
use crate::ir::{Block, Body};

/// A block's frontier is where its dominance ends: the joins that it reaches but does not strictly dominate.
pub struct Frontiers(FxHashMap<Block, SmallVec<[Block; 4]>>);

impl Frontiers {
    pub fn new(body: &Body, dom: &DomTree) -> Self {
        Self::among(body, dom, dom.reverse_postorder().iter().copied())
    }

    /// Gives the frontiers with only those joins where a variable is live: on the paths that lead back from
    /// `reads` to a block that `defines` it. That is all that pruned SSA form needs, and it spares a look at the
    /// rest of the function.
    pub fn in_live_range(
        body: &Body,
        dom: &DomTree,
        reads: impl IntoIterator<Item = Block>,
        defines: impl Fn(Block) -> bool,
    ) -> Self {
        let is_live_in = |block: &Block| dom.is_reachable(*block) && !defines(*block);
        let live =
            closure(reads.into_iter().filter(is_live_in), |to| body.predecessors(to).filter(is_live_in));
        Self::among(body, dom, live)
    }

    fn among(body: &Body, dom: &DomTree, joins: impl IntoIterator<Item = Block>) -> Self {
        let mut frontiers: FxHashMap<Block, SmallVec<_>> = FxHashMap::default();
        for join in joins {
            for predecessor in body.predecessors(join).filter(|&block| dom.is_reachable(block)) {
                for block in dom.ancestors(predecessor).take_while(|&block| Some(block) != dom.parent(join)) {
                    let frontier = frontiers.entry(block).or_default();
                    if frontier.last() == Some(&join) {
                        break;
                    }
                    frontier.push(join);
                }
            }
        }
        Self(frontiers)
    }

    pub fn of(&self, block: Block) -> &[Block] {
        self.0.get(&block).map_or(&[], |frontier| frontier)
    }

    /// Returns the iterated dominance frontier of `blocks`: the joins where their definitions meet others. A phi is a
    /// definition too, hence the closure.
    pub fn iterated(&self, blocks: impl IntoIterator<Item = Block>) -> OrderedSet<Block> {
        let frontier = |block| self.of(block).iter().copied();
        closure(blocks.into_iter().flat_map(frontier), frontier)
    }
}

/// Where a variable's value at some point comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The last definition in this block.
    DefinitionIn(Block),
    PhiIn(Block),
    /// No definition comes before.
    Nowhere,
}

/// Which definition of one variable reaches each block.
pub struct ReachingDefinitions<'a> {
    dom: &'a DomTree,
    /// The place of the earliest definition or phi in reverse postorder. None of them reaches a block before it.
    earliest: Option<Place>,
    pub joins: OrderedSet<Block>,
    /// The answers so far are kept, so that a long chain of blocks is climbed only once.
    at_end: RefCell<FxHashMap<Block, Source>>,
}

impl<'a> ReachingDefinitions<'a> {
    pub fn new(dom: &'a DomTree, frontiers: &Frontiers, defining: impl IntoIterator<Item = Block>) -> Self {
        let defining = OrderedSet::from_iter(defining);
        let joins = frontiers.iterated(defining.iter().copied());
        let phis = joins.iter().map(|&block| (block, Source::PhiIn(block)));
        // A block's own definition comes after its phi, and so replaces it here.
        let at_end = phis.chain(defining.iter().map(|&block| (block, Source::DefinitionIn(block)))).collect();
        let earliest = defining.iter().chain(&joins).filter_map(|&block| dom.place(block)).min();
        Self { dom, earliest, joins, at_end: RefCell::new(at_end) }
    }

    pub fn at_start(&self, block: Block) -> Source {
        if self.joins.contains(&block) {
            return Source::PhiIn(block);
        }
        self.dom.parent(block).map_or(Source::Nowhere, |parent| self.at_end(parent))
    }

    pub fn at_end(&self, block: Block) -> Source {
        let mut known = self.at_end.borrow_mut();
        let may_be_reached = |block| self.earliest.is_some_and(|first| self.dom.place(block) >= Some(first));
        let is_open = |block: &Block| !known.contains_key(block) && may_be_reached(*block);
        let climbed = self.dom.ancestors(block).take_while(is_open).count();
        let stop = self.dom.ancestors(block).nth(climbed);
        let source = stop.and_then(|block| known.get(&block)).copied().unwrap_or(Source::Nowhere);
        known.extend(self.dom.ancestors(block).take(climbed).map(|block| (block, source)));
        source
    }

    /// Lists the joins whose phi `reads` need, directly or through other phis. The rest would be dead.
    pub fn live_joins(&self, body: &Body, reads: impl IntoIterator<Item = Source>) -> OrderedSet<Block> {
        let join = |source| if let Source::PhiIn(block) = source { Some(block) } else { None };
        let feeding = |block| body.predecessors(block).filter_map(move |from| join(self.at_end(from)));
        closure(reads.into_iter().filter_map(join), feeding)
    }
}
