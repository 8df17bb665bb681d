//! Propagates one unit of flow through each loop, innermost first.
//!
//! What flows back to the header says how often the loop repeats. From then on the loop is one node of
//! the region around it, with its exits as edges. An irreducible cycle is taken for a loop with several
//! headers, which is only an approximation.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::arithmetic::{FULL, Mass, Real, distribute};
use crate::analysis::{BranchProbabilities, OrderedSet, cycles, header_weight};
use crate::ir::{Block, Function, Sort};

/// A loop that is never left is taken to repeat this often.
const ENDLESS: Real = Real::power_of_two(12);

/// A block, or a region that has been solved. It is an index of `Flow::nodes`.
type NodeId = usize;

type Exits = SmallVec<[(Block, u64); 2]>;

struct Node {
    /// The block itself, or the region's first header.
    block: Block,
    /// Flow goes from here to these blocks, each with a weight.
    exits: Exits,
    /// The solved region that this is directly in.
    parent: Option<NodeId>,
    /// This much arrives here of one unit that enters the parent.
    mass: Mass,
    /// A region runs this often each time that it is entered.
    repeats: Real,
}

/// The headers come first. Each part is in reverse postorder.
struct Region {
    members: Vec<NodeId>,
    header_count: usize,
}

struct Flow<'a> {
    f: Function<'a>,
    /// The node of each reachable block.
    places: SecondaryMap<Block, NodeId>,
    /// The blocks come first, in reverse postorder, and then each region after those inside it.
    nodes: Vec<Node>,
}

pub(super) fn runs_per_call(f: Function, probabilities: &BranchProbabilities) -> Vec<(Block, Real)> {
    let dom = &probabilities.dom;
    let loops = &probabilities.loops;
    let blocks = dom.reverse_postorder();
    let mut flow = Flow { f, places: SecondaryMap::new(), nodes: Vec::with_capacity(2 * blocks.len()) };
    flow.places.resize(f.block_capacity());
    // For each header, this lists the blocks directly in its loop, and the headers of its child loops.
    let mut contents: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
    for &block in blocks {
        let edges = probabilities.edges(block).iter().map(|&(to, share)| (to, share.numerator().into()));
        flow.places[block] = flow.add_node(block, edges.collect(), Real::power_of_two(0));
        let around = loops.around(block).map(|it| it.header()).find(|&header| header != block);
        if block != f.entry() {
            contents[around.unwrap_or(f.entry())].push(block);
        }
    }
    for header in loops.inner_first().map(|it| it.header()).chain([f.entry()]) {
        flow.solve_loop(header, &contents[header], probabilities.is_reducible);
    }

    // The last node is the whole function.
    let mut runs = vec![Real::power_of_two(0); flow.nodes.len()];
    for (id, node) in flow.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            runs[id] = runs[parent] * node.repeats * Real::from_mass(node.mass);
        }
    }
    blocks.iter().copied().zip(runs).collect()
}

impl Flow<'_> {
    fn add_node(&mut self, block: Block, exits: Exits, repeats: Real) -> NodeId {
        self.nodes.push(Node { block, exits, parent: None, mass: 0, repeats });
        self.nodes.len() - 1
    }

    fn place(&self, block: Block) -> usize {
        self.places[block]
    }

    /// Returns a key that sorts nodes into reverse postorder.
    fn rank(&self, node: NodeId) -> usize {
        self.place(self.nodes[node].block)
    }

    /// Returns the outermost solved region around `block`, or else the block.
    fn node_of(&self, block: Block) -> NodeId {
        let mut node = self.place(block);
        while let Some(parent) = self.nodes[node].parent {
            node = parent;
        }
        node
    }

    fn solve_loop(&mut self, header: Block, contents: &[Block], is_reducible: bool) {
        let members = |flow: &Self| -> OrderedSet<NodeId> {
            [header].iter().chain(contents).map(|&block| flow.node_of(block)).collect()
        };
        if !is_reducible {
            for region in self.irreducible_cycles(&Vec::from_iter(members(self))).into_iter().rev() {
                self.solve(&region);
            }
        }
        self.solve(&Region { members: Vec::from_iter(members(self)), header_count: 1 });
    }

    /// Lists the cycles among `members` that avoid the first, which is the header.
    fn irreducible_cycles(&self, members: &[NodeId]) -> Vec<Region> {
        let mut sources: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
        for &from in members {
            for &(to, _) in &self.nodes[from].exits {
                sources.entry(self.node_of(to)).or_default().push(from);
            }
        }
        let sources_of = |node: NodeId| sources.get(&node).into_iter().flatten().copied();
        let as_region = |cycle: OrderedSet<NodeId>| {
            let is_entry = |node: NodeId| sources_of(node).any(|from| !cycle.contains(&from));
            let entries: OrderedSet<NodeId> = cycle.iter().copied().filter(|&node| is_entry(node)).collect();
            // Flow may go backwards only to a header, or from one.
            let is_header = |node: NodeId| {
                entries.contains(&node)
                    || sources_of(node)
                        .any(|from| self.rank(from) > self.rank(node) && !entries.contains(&from))
            };
            let mut members: Vec<NodeId> = cycle.iter().copied().collect();
            members.order_by_key(|&node| self.rank(node));
            let (headers, others): (Vec<NodeId>, Vec<NodeId>) =
                members.iter().partition(|&&node| is_header(node));
            Region { header_count: headers.len(), members: [headers, others].concat() }
        };
        cycles(&members[1..], sources_of).into_iter().map(as_region).collect()
    }

    /// Finds each member's mass, and makes the region a node.
    fn solve(&mut self, region: &Region) {
        let headers = &region.members[..region.header_count];
        let measured: SmallVec<[Option<u64>; 1]> = headers
            .iter()
            .map(|&it| header_weight(self.f, self.f.terminator(self.nodes[it].block)))
            .collect();
        let least = measured.iter().flatten().min().copied();
        match headers {
            &[header] => self.nodes[header].mass = FULL,
            _ => self.share_entry(headers, measured.iter().map(|weight| weight.or(least).unwrap_or(1))),
        }

        let positions: FxHashMap<NodeId, usize> =
            region.members.iter().copied().zip(0..region.members.len()).collect();
        let mut returning: SmallVec<[Mass; 1]> = SmallVec::from_elem(0, headers.len());
        let mut exits = Exits::new();
        for &member in &region.members {
            for (target, mass) in self.outflow(member) {
                let add = |total: &mut Mass| *total = total.saturating_add(mass);
                match positions.get(&target).copied() {
                    Some(position) if position < headers.len() => add(&mut returning[position]),
                    Some(_) => add(&mut self.nodes[target].mass),
                    None => exits.push((self.nodes[target].block, mass)),
                }
            }
        }
        // The more flow returns to a header, the more often it is taken to run.
        if headers.len() > 1 && least.is_none() {
            self.share_entry(headers, returning.iter().copied());
        }

        let repeats = match returning.into_iter().fold(FULL, Mass::saturating_sub) {
            0 => ENDLESS,
            leaving => Real::power_of_two(0) / Real::from_mass(leaving),
        };
        let node = self.add_node(self.nodes[headers[0]].block, exits, repeats);
        for &member in region.members.iter() {
            self.nodes[member].parent = Some(node);
        }
    }

    fn share_entry(&mut self, headers: &[NodeId], weights: impl Iterator<Item = u64> + Clone) {
        let weighted = headers.iter().zip(weights).filter(|&(_, weight)| weight > 0);
        for ((&header, _), mass) in weighted.clone().zip(distribute(FULL, weighted.map(|(_, weight)| weight)))
        {
            self.nodes[header].mass = mass;
        }
    }

    /// Distributes the mass of `node` to the nodes that it leads to. Each gets some weight, however unlikely.
    fn outflow(&self, node: NodeId) -> SmallVec<[(NodeId, Mass); 2]> {
        let Node { exits, mass, .. } = &self.nodes[node];
        if let [(to, _)] = exits[..] {
            return smallvec![(self.node_of(to), *mass)];
        }
        let mut flows: SmallVec<[(NodeId, u64); 2]> =
            exits.iter().map(|&(to, weight)| (self.node_of(to), weight.max(1))).collect();
        flows.order_by_key(|&(target, _)| self.rank(target));
        flows.dedup_by(|later, first| {
            if later.0 == first.0 {
                first.1 = first.1.saturating_add(later.1);
            }
            later.0 == first.0
        });
        let masses = distribute(*mass, flows.iter().map(|&(_, weight)| weight));
        flows.iter().map(|&(target, _)| target).zip(masses).collect()
    }
}
