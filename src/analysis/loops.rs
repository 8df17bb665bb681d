//! Finds natural loops and how they nest.
//!
//! A loop is known by its header, which stays the same while the graph around it changes.

use std::iter::successors;
use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::compat::LlvmBlockOrder;
use super::{DomTree, OrderedSet, only, unanimous};
use crate::ir::{Block, Body, Inst, Opcode, Sort, Value};

#[derive(Clone, Default)]
struct LoopData {
    parent: Option<usize>,
    children: Vec<usize>,
    /// The header comes first.
    blocks: Vec<Block>,
    /// This loop's whole nest is this range of `Loops::inner_first`, which ends with the loop itself.
    nest: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Loops {
    /// A nest that has been removed stays in this list, and nothing leads to it.
    loops: Vec<LoopData>,
    roots: Vec<usize>,
    /// The loops of each nest stand together here, with inner loops first.
    inner_first: Vec<usize>,
    innermost: SecondaryMap<Block, Option<u32>>,
}

/// Tells whether some branch leads backwards in the text. Without one there is no loop, and this is much quicker to
/// find out than the dominators.
pub fn may_have_loops(body: &Body) -> bool {
    let mut passed = EntitySet::with_capacity(body.block_capacity());
    body.blocks().any(|block| {
        passed.insert(block);
        body.successors(block).any(|to| passed.contains(to))
    })
}

impl Loops {
    pub fn new(body: &Body, dom: &DomTree, order: &LlvmBlockOrder) -> Self {
        let mut loops = Self::default();
        loops.innermost.resize(body.block_capacity());
        loops.add_nests(body, dom, dom.reverse_postorder(), order);
        loops
    }

    /// Finds the loops among `blocks`, which are in reverse postorder and hold only whole nests.
    pub(super) fn add_nests(&mut self, body: &Body, dom: &DomTree, blocks: &[Block], order: &LlvmBlockOrder) {
        let first_new = self.loops.len();
        // A header follows its enclosing headers in reverse postorder, so inner loops are claimed first.
        for &header in blocks.iter().rev() {
            let is_latch = |&from: &Block| dom.is_reachable(from) && dom.dominates(header, from);
            if body.predecessors(header).any(|from| is_latch(&from)) {
                self.claim(body, dom, header, body.predecessors(header).filter(is_latch).collect());
            }
        }
        let mut members: Vec<Block> =
            blocks.iter().copied().filter(|&it| self.innermost[it].is_some()).collect();
        members.order_by_key(|&block| order.rank(block));
        for block in members {
            self.list(block);
        }
        for index in (first_new..self.loops.len()).rev() {
            if self.loops[index].parent.is_none() {
                self.number_nest(index);
                self.roots.insert(self.place_among_roots(self.loops[index].blocks[0], order), index);
            }
        }
    }

    /// Forgets the loops among `blocks`, which hold only whole nests.
    pub(super) fn remove_nests(&mut self, blocks: &OrderedSet<Block>, order: &LlvmBlockOrder) {
        for &block in blocks {
            if self.with_header(block).is_some_and(|found| found.parent().is_none()) {
                self.roots.remove(self.place_among_roots(block, order));
            }
            self.innermost[block] = None;
        }
    }

    fn place_among_roots(&self, header: Block, order: &LlvmBlockOrder) -> usize {
        self.roots.partition_point(|&root| order.rank(self.loops[root].blocks[0]) < order.rank(header))
    }

    /// Tells whether both have the same loops in the same order.
    pub(super) fn agree_with(&self, other: &Self, body: &Body) -> bool {
        let headers_around = |loops: &Self, block| Vec::from_iter(loops.around(block).map(Loop::header));
        self.inner_first().map(Loop::blocks).eq(other.inner_first().map(Loop::blocks))
            && body.blocks().all(|block| headers_around(self, block) == headers_around(other, block))
    }

    /// Walks backwards from the latches to the header, stepping over the loops that are already known.
    fn claim(&mut self, body: &Body, dom: &DomTree, header: Block, mut pending: Vec<Block>) {
        let index = self.loops.len();
        self.loops.push(LoopData { blocks: vec![header], ..LoopData::default() });
        self.innermost[header] = Some(index as u32);
        while let Some(mut block) = pending.pop() {
            match self.around(block).last().map(|outermost| outermost.index) {
                Some(outermost) if outermost == index => continue,
                Some(child) => {
                    self.loops[child].parent = Some(index);
                    block = self.loops[child].blocks[0];
                }
                None => self.innermost[block] = Some(index as u32),
            }
            pending.extend(body.predecessors(block).filter(|&from| dom.is_reachable(from)));
        }
    }

    /// Adds `block` to each loop around it and, if it is a header, its loop to the parent.
    fn list(&mut self, block: Block) {
        let mut current = self.innermost[block].map(|index| index as usize);
        while let Some(index) = current {
            current = self.loops[index].parent;
            if self.loops[index].blocks[0] != block {
                self.loops[index].blocks.push(block);
            } else if let Some(parent) = current {
                self.loops[parent].children.push(index);
            }
        }
    }

    fn number_nest(&mut self, root: usize) {
        let mut stack = vec![(root, false)];
        while let Some((index, is_leaving)) = stack.pop() {
            if is_leaving {
                self.inner_first.push(index);
                self.loops[index].nest.end = self.inner_first.len();
            } else {
                self.loops[index].nest.start = self.inner_first.len();
                stack.push((index, true));
                stack.extend(self.loops[index].children.iter().rev().map(|&child| (child, false)));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// Lists every loop, each after the loops inside it.
    pub fn inner_first(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> {
        self.top_level().flat_map(Loop::nest)
    }

    pub fn top_level(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> {
        self.views(&self.roots)
    }

    pub fn innermost(&self, block: Block) -> Option<Loop<'_>> {
        self.innermost[block].map(|index| Loop { forest: self, index: index as usize })
    }

    /// Lists the loops that hold `block`, innermost first.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Loop<'_>> {
        successors(self.innermost(block), |inner| inner.parent())
    }

    pub fn with_header(&self, header: Block) -> Option<Loop<'_>> {
        self.innermost(header).filter(|found| found.header() == header)
    }

    fn views<'a>(&'a self, indices: &'a [usize]) -> impl DoubleEndedIterator<Item = Loop<'a>> {
        indices.iter().map(|&index| Loop { forest: self, index })
    }
}

#[derive(Clone, Copy)]
pub struct Loop<'a> {
    forest: &'a Loops,
    index: usize,
}

impl PartialEq for Loop<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.header() == other.header()
    }
}

impl<'a> Loop<'a> {
    fn data(self) -> &'a LoopData {
        &self.forest.loops[self.index]
    }

    pub fn header(self) -> Block {
        self.blocks()[0]
    }

    /// Returns the loop's blocks, with the header first and those of inner loops included.
    pub fn blocks(self) -> &'a [Block] {
        &self.data().blocks
    }

    /// Lists the blocks that are in no inner loop.
    pub fn own_blocks(self) -> impl Iterator<Item = Block> {
        self.blocks().iter().copied().filter(move |&block| self.forest.innermost(block) == Some(self))
    }

    pub fn insts(self, body: &Body) -> impl Iterator<Item = Inst> {
        self.blocks().iter().flat_map(|&block| body.insts(block))
    }

    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|index| Self { index, ..self })
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.forest.views(&self.data().children)
    }

    /// Counts the loops that share this one's parent, itself included.
    pub fn sibling_count(self) -> usize {
        self.parent().map_or(&self.forest.roots, |parent| &parent.data().children).len()
    }

    /// Lists this loop and all inside it, inner loops first.
    pub fn nest(self) -> impl DoubleEndedIterator<Item = Self> {
        self.forest.views(&self.forest.inner_first[self.data().nest.clone()])
    }

    pub fn contains(self, block: Block) -> bool {
        self.forest
            .innermost(block)
            .is_some_and(|inner| self.data().nest.contains(&(inner.data().nest.end - 1)))
    }

    /// Tells whether `value` is defined outside the loop. That it never changes is not enough.
    pub fn is_invariant(self, body: &Body, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.contains(body.block_of(inst)))
    }

    /// Lists the source of each edge into the header from outside.
    pub fn entering(self, body: &Body) -> impl Iterator<Item = Block> {
        body.predecessors(self.header()).filter(move |&from| !self.contains(from))
    }

    /// Lists the source of each back edge.
    pub fn latches(self, body: &Body) -> impl Iterator<Item = Block> {
        body.predecessors(self.header()).filter(move |&from| self.contains(from))
    }

    pub fn latch(self, body: &Body) -> Option<Block> {
        only(self.latches(body))
    }

    /// Returns the header's only predecessor outside the loop, if that leads nowhere else.
    pub fn preheader(self, body: &Body) -> Option<Block> {
        unanimous(self.entering(body)).filter(|&block| {
            let is_plain = matches!(
                body[body.terminator(block)].opcode,
                Opcode::Br | Opcode::Switch | Opcode::IndirectBr
            );
            is_plain && body.successors(block).count() == 1
        })
    }

    /// Lists the edges that leave the loop, as (from, to).
    pub fn exit_edges(self, body: &Body) -> impl Iterator<Item = (Block, Block)> {
        let edges = self.blocks().iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
        edges.filter(move |&(_, to)| !self.contains(to))
    }

    /// Lists the blocks outside that the loop branches to.
    pub fn exits(self, body: &Body) -> OrderedSet<Block> {
        self.exit_edges(body).map(|(_, to)| to).collect()
    }

    /// Tells whether only the loop branches to `exit`.
    pub fn is_dedicated(self, body: &Body, exit: Block) -> bool {
        body.predecessors(exit).all(|from| self.contains(from))
    }
}
