//! The dominator and post-dominator trees, and dominance frontiers.

use super::{Diagram, DiagramNode, FactWriter, naming};
use crate::analysis::{DomTree, Frontiers, OrderedMap, PostDomTree, postorder};
use crate::ir::{Block, Function};
use crate::scene::Speller;
use crate::scene::names::id_of;

pub fn dominators(writer: &mut FactWriter) {
    let f = writer.f;
    let speller = writer.speller;
    let dom = DomTree::new(writer.f.body);
    for &block in dom.reverse_postorder() {
        writer.above(block, naming(f, speller, "idom:", dom.parent(block)));
        if let Some(parent) = dom.parent(block) {
            writer.link(parent, block);
        }
    }
    writer.diagram(|| dominator_tree(f, speller, &dom));
}

pub fn post_dominators(writer: &mut FactWriter) {
    let f = writer.f;
    let speller = writer.speller;
    let post = PostDomTree::new(writer.f.body);
    for block in f.blocks() {
        writer.below(block, naming(f, speller, "ipdom:", post.parent(block)));
        if let Some(parent) = post.parent(block) {
            writer.link(block, parent);
        }
    }
    writer.diagram(|| tree(f, speller, "Post-dominator tree", f.blocks(), |block| post.parent(block)));
}

pub fn frontiers(writer: &mut FactWriter) {
    let f = writer.f;
    let speller = writer.speller;
    let dom = DomTree::new(writer.f.body);
    let frontiers = Frontiers::new(f.body, &dom);
    for &block in dom.reverse_postorder() {
        writer.below(block, naming(f, speller, "frontier:", frontiers.of(block).iter().copied()));
        for &join in frontiers.of(block).iter() {
            writer.link(block, join);
        }
    }
    writer.diagram(|| dominator_tree(f, speller, &dom));
}

fn dominator_tree(f: Function, speller: &Speller, dom: &DomTree) -> Diagram {
    let reachable = f.blocks().filter(|&block| dom.is_reachable(block));
    tree(f, speller, "Dominator tree", reachable, |block| dom.parent(block))
}

fn tree(
    f: Function,
    speller: &Speller,
    title: &str,
    blocks: impl Iterator<Item = Block>,
    parent: impl Fn(Block) -> Option<Block>,
) -> Diagram {
    let mut children: OrderedMap<Option<Block>, Vec<Block>> = OrderedMap::default();
    for block in blocks {
        children.entry(parent(block)).or_default().push(block);
    }
    let under = |parent: Option<Block>| children.get(&parent).into_iter().flatten().copied();
    // Siblings stand as in the text, and no branch crosses another.
    let blocks = postorder(under(None), |block| under(Some(block)));
    let node = |&block: &Block| DiagramNode {
        label: speller.readable(f, block.into()),
        block: Some(id_of(f, block).as_u32()),
        ..DiagramNode::default()
    };
    let edge = |(child, &block): (usize, &Block)| Some([blocks.get_index_of(&parent(block)?)?, child]);
    let edges: Vec<_> = blocks.iter().enumerate().filter_map(edge).collect();
    Diagram::new(title.into(), blocks.iter().map(node).collect(), &edges)
}
