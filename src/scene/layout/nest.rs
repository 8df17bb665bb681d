//! Finds the loops, as Tarjan's reducibility test does: search depth first, then collapse each loop
//! into its header, innermost first. Where the graph is reachable these are LLVM's natural loops.
//! Unlike LLVM, it also finds the loops that nothing reaches.

use super::{Arc, Digraph, adjacency, reachable};

pub struct Nest {
    /// The loops, each before its parent, and last the function itself.
    pub regions: Vec<Region>,
    pub item_of_node: Vec<ItemRef>,
    pub visits: Vec<Visit>,
}

#[derive(Default)]
pub struct Region {
    pub header: Option<usize>,
    pub depth: u32,
    /// The nodes and loops directly in it, in reverse postorder: the header is the first.
    pub items: Vec<Item>,
    /// The item that stands for this loop in its parent.
    pub item_in_parent: ItemRef,
}

/// A region is made of nodes, and of inner loops that count as one box each.
#[derive(Clone, Copy)]
pub enum Item {
    Node(usize),
    Loop { header: usize, region: usize },
}

/// Names one item of one region.
#[derive(Clone, Copy, Default)]
pub struct ItemRef {
    pub region: usize,
    pub item: usize,
}

/// What the search learnt of a node.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    /// Where the search that found it began: zero if the entry leads to it.
    pub root: usize,
    /// Its descendants have the preorder numbers `first..end`, and its own is `first`.
    first: usize,
    end: usize,
}

impl Visit {
    fn is_ancestor_of(self, other: Visit) -> bool {
        (self.first..self.end).contains(&other.first)
    }
}

impl Nest {
    pub fn of(graph: &Digraph) -> Self {
        let count = graph.nodes.len();
        let is_live = reachable(graph);
        // Ghosts that lead to or from dead nodes keep those in their old place for one more step.
        let shapes_loops = |arc: &&Arc| !(arc.is_ghost && is_live[arc.from] && is_live[arc.to]);
        let arcs = graph.arcs.iter().filter(shapes_loops).map(Arc::ends);
        let mut predecessors = adjacency(count, arcs.clone().map(|(from, to)| (to, from)));
        let (visits, postorder) = search(&adjacency(count, arcs), &predecessors);
        // An unreachable node may jump into the middle of a loop, which stays a loop.
        for (node, list) in predecessors.iter_mut().enumerate() {
            list.retain(|&from| visits[from].root == visits[node].root);
        }

        let mut finder = LoopFinder::new(&visits, &predecessors);
        let mut regions = Vec::new();
        let mut region_headed_by = vec![None; count];
        for &node in &postorder {
            if finder.collapse_loop(node) {
                region_headed_by[node] = Some(regions.len());
                regions.push(Region { header: Some(node), ..Region::default() });
            }
        }
        let whole = regions.len();
        regions.push(Region::default());

        let mut item_of_node = vec![ItemRef::default(); count];
        for &node in postorder.iter().rev() {
            let mut region =
                finder.enclosing[node].and_then(|header| region_headed_by[header]).unwrap_or(whole);
            if let Some(inner) = region_headed_by[node] {
                regions[inner].item_in_parent = ItemRef { region, item: regions[region].items.len() };
                regions[inner].depth = regions[region].depth + 1;
                regions[region].items.push(Item::Loop { header: node, region: inner });
                region = inner;
            }
            item_of_node[node] = ItemRef { region, item: regions[region].items.len() };
            regions[region].items.push(Item::Node(node));
        }
        Self { regions, item_of_node, visits }
    }
}

/// Searches from the entry, then from each node that nothing jumps to, then from whatever is left.
fn search(successors: &[Vec<usize>], predecessors: &[Vec<usize>]) -> (Vec<Visit>, Vec<usize>) {
    let count = successors.len();
    let mut visits: Vec<Option<Visit>> = vec![None; count];
    let mut postorder = Vec::with_capacity(count);
    let mut found = 0;
    for root in (0..count).filter(|&node| node == 0 || predecessors[node].is_empty()).chain(0..count) {
        let mut stack = Vec::new();
        let mut next = Some(root);
        loop {
            match next {
                Some(node) if visits[node].is_none() => {
                    visits[node] = Some(Visit { root, first: found, end: found });
                    found += 1;
                    stack.push((node, successors[node].iter()));
                }
                Some(_) => {}
                None => {
                    let (node, _) = stack.pop().expect("a node's successors have run out");
                    visits[node] = visits[node].map(|visit| Visit { end: found, ..visit });
                    postorder.push(node);
                }
            }
            let Some((_, rest)) = stack.last_mut() else { break };
            next = rest.next().copied();
        }
    }
    (visits.into_iter().flatten().collect(), postorder)
}

struct LoopFinder<'a> {
    visits: &'a [Visit],
    predecessors: &'a [Vec<usize>],
    /// The header of the innermost loop around a node, not counting the loop that it heads.
    enclosing: Vec<Option<usize>>,
    /// This union-find structure leads to the header of the outermost loop found so far around a node.
    leader: Vec<usize>,
    is_in_body: Vec<bool>,
}

impl<'a> LoopFinder<'a> {
    fn new(visits: &'a [Visit], predecessors: &'a [Vec<usize>]) -> Self {
        let count = visits.len();
        let enclosing = vec![None; count];
        let is_in_body = vec![false; count];
        Self { visits, predecessors, enclosing, leader: (0..count).collect(), is_in_body }
    }

    /// Returns whether `header` heads a loop. The loops among its descendants must have been collapsed.
    fn collapse_loop(&mut self, header: usize) -> bool {
        let mut is_header = false;
        for &latch in &self.predecessors[header] {
            let Some(body) = self.body_behind(latch, header) else { continue };
            is_header = true;
            for node in body {
                self.leader[node] = header;
                self.enclosing[node] = Some(header);
            }
        }
        is_header
    }

    /// Returns the nodes between `header` and `latch`, or `None` if a path reaches `latch` without passing
    /// `header`.
    fn body_behind(&mut self, latch: usize, header: usize) -> Option<Vec<usize>> {
        let mut body = Vec::new();
        let mut stack = vec![latch];
        let is_dominated = loop {
            let Some(node) = stack.pop() else { break true };
            let node = self.leader_of(node);
            if !self.visits[header].is_ancestor_of(self.visits[node]) {
                break false;
            }
            if node != header && !std::mem::replace(&mut self.is_in_body[node], true) {
                body.push(node);
                stack.extend(&self.predecessors[node]);
            }
        };
        for &node in &body {
            self.is_in_body[node] = false;
        }
        is_dominated.then_some(body)
    }

    fn leader_of(&mut self, mut node: usize) -> usize {
        while self.leader[node] != node {
            self.leader[node] = self.leader[self.leader[node]];
            node = self.leader[node];
        }
        node
    }
}
