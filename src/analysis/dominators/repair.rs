//! Brings a dominator tree up to date by computing it afresh for one hammock, and grafting that in.

use cranelift_entity::EntityRef;

use super::hammock::Hammock;
use super::interval::Graft;
use super::tree::{DomTree, Node};
use crate::ir::{Block, Body};

impl DomTree {
    /// Gives the blocks of `hammock` that are still reachable, in reverse postorder. It gives `None` if the
    /// edits reach further than the hammock, or if there is no room to number it. The tree is then of no use.
    pub(in crate::analysis) fn repair(&mut self, body: &Body, hammock: &Hammock) -> Option<Vec<Block>> {
        if self.root() != body.entry() || !body.has_block(hammock.top()) {
            return None;
        }
        // The small graph numbers its blocks from zero, so that its tables are small too.
        let mut blocks = hammock.blocks.clone();
        blocks.extend(hammock.bottom);
        let small = |block| blocks.get_index_of(&block).map(Block::new);
        let real = |block: Block| blocks[block.index()];
        let has_edges = |block| Some(block) != hammock.bottom;
        let small_tree = Self::of_graph(
            Block::new(0),
            |from| {
                let inside = Some(real(from)).filter(|&from| has_edges(from));
                inside.into_iter().flat_map(|from| body.successors(from)).filter_map(small)
            },
            |to| body.predecessors(real(to)).filter(move |&from| has_edges(from)).filter_map(small),
        );

        let new_and_old = |block| Some([small_tree.nodes[small(block)?]?, self.nodes[block]?]);
        let top = new_and_old(hammock.top())?;
        let bottom = match hammock.bottom {
            Some(bottom) => Some(new_and_old(bottom)?),
            None => None,
        };
        let graft = |interval: fn(Node) -> _| Graft {
            root: top.map(interval),
            kept: bottom.map(|it| it.map(interval)),
        };
        let searched = graft(|node| node.searched);
        let dominated = graft(|node| node.dominated);
        for (index, &block) in blocks.iter().enumerate().skip(1) {
            self.nodes[block] = match small_tree.nodes[Block::new(index)] {
                None => None,
                Some(node) => Some(Node {
                    parent: node.parent.map(real).into(),
                    searched: searched.fit(node.searched)?,
                    dominated: dominated.fit(node.dominated)?,
                }),
            };
        }
        self.forget_lists();
        let reachable = small_tree.reverse_postorder().iter().map(|&block| real(block));
        Some(reachable.filter(|&block| has_edges(block)).collect())
    }
}
