//! The dominator and post-dominator trees, and dominance frontiers.

use super::{Diagram, DiagramNode, Sheet, naming};
use crate::analysis::{DomTree, Frontiers, OrderedMap, PostDomTree, postorder};
use crate::ir::{Block, Function};
use crate::scene::names::id_of;
use crate::scene::names::readable_local;

pub fn dominators(sheet: &mut Sheet) {
    let (f, dom) = (sheet.f, DomTree::new(sheet.f.body));
    for &block in dom.reverse_postorder() {
        sheet.above(block, naming(f, "idom:", dom.parent(block)));
        dom.parent(block).into_iter().for_each(|parent| sheet.link(parent, block));
    }
    sheet.diagram(|| dominator_tree(f, &dom));
}

pub fn post_dominators(sheet: &mut Sheet) {
    let (f, post) = (sheet.f, PostDomTree::new(sheet.f.body));
    for block in f.blocks() {
        sheet.below(block, naming(f, "ipdom:", post.parent(block)));
        post.parent(block).into_iter().for_each(|parent| sheet.link(block, parent));
    }
    sheet.diagram(|| tree(f, "Post-dominator tree", f.blocks(), |block| post.parent(block)));
}

pub fn frontiers(sheet: &mut Sheet) {
    let (f, dom) = (sheet.f, DomTree::new(sheet.f.body));
    let frontiers = Frontiers::new(f.body, &dom);
    for &block in dom.reverse_postorder() {
        sheet.below(block, naming(f, "frontier:", frontiers.of(block).iter().copied()));
        frontiers.of(block).iter().for_each(|&join| sheet.link(block, join));
    }
    sheet.diagram(|| dominator_tree(f, &dom));
}

fn dominator_tree(f: Function, dom: &DomTree) -> Diagram {
    let reachable = f.blocks().filter(|&block| dom.is_reachable(block));
    tree(f, "Dominator tree", reachable, |block| dom.parent(block))
}

fn tree(
    f: Function,
    title: &str,
    blocks: impl Iterator<Item = Block>,
    parent: impl Fn(Block) -> Option<Block>,
) -> Diagram {
    let mut children: OrderedMap<Option<Block>, Vec<Block>> = OrderedMap::default();
    blocks.for_each(|block| children.entry(parent(block)).or_default().push(block));
    let under = |parent: Option<Block>| children.get(&parent).into_iter().flatten().copied();
    // Siblings stand as in the text, and no branch crosses another.
    let blocks = postorder(under(None), |block| under(Some(block)));
    let node = |&block: &Block| DiagramNode {
        label: format!("%{}", readable_local(f, block)),
        block: Some(id_of(f, block).as_u32()),
        ..DiagramNode::default()
    };
    let edge = |(child, &block): (usize, &Block)| Some([blocks.get_index_of(&parent(block)?)?, child]);
    let edges: Vec<_> = blocks.iter().enumerate().filter_map(edge).collect();
    Diagram::new(title.into(), blocks.iter().map(node).collect(), &edges)
}
