//! Colours the interference graph with K colours: simplify, coalesce, spill and select.
//!
//! A node with fewer than K neighbours can always be coloured, whatever they get. So it is taken out of the graph and
//! pushed on a stack, which lowers the degrees of others. The nodes are coloured as they come off the stack.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::interference::Interference;
use crate::analysis::OrderedSet;

/// Costs are multiplied by this before they are divided by a degree, so that the ratios are whole numbers.
const RATIO_SCALE: u128 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    InGraph,
    OnStack,
    /// It has been coalesced into this node.
    Merged(usize),
    Coloured(usize),
    Uncoloured,
}

#[derive(Clone, Copy)]
pub enum Move {
    Simplify(usize),
    Coalesce {
        kept: usize,
        merged: usize,
    },
    /// The copies that are left are given up, so that their ends can be simplified.
    Freeze,
    /// No node is sure to get a colour. This one is pushed all the same, and may be lucky.
    MaySpill(usize),
    Select(usize),
}

pub struct Colouring {
    pub registers: usize,
    pub neighbours: Vec<OrderedSet<usize>>,
    /// A degree counts only the neighbours that are still in the graph.
    pub degrees: Vec<usize>,
    pub costs: Vec<Option<u64>>,
    pub states: Vec<State>,
    pub stack: Vec<usize>,
    /// The copies that may yet be coalesced.
    pub copies: VecDeque<[usize; 2]>,
    /// For each node, the other ends of its copies. Select prefers their colours.
    partners: Vec<Vec<usize>>,
    /// A node that waits for a copy to be coalesced is not simplified.
    is_waiting: Vec<bool>,
    simplifiable: VecDeque<usize>,
    /// A node's ratio only rises as its neighbours leave, so an entry that is out of date is found and put back.
    cheapest: BinaryHeap<Reverse<(u128, usize)>>,
    is_frozen: bool,
}

impl Colouring {
    pub fn new(graph: &Interference, registers: usize) -> Self {
        let count = graph.neighbours.len();
        let mut colouring = Self {
            registers,
            neighbours: graph.neighbours.clone(),
            degrees: graph.neighbours.iter().map(OrderedSet::len).collect(),
            costs: graph.costs.clone(),
            states: vec![State::InGraph; count],
            stack: Vec::new(),
            copies: VecDeque::new(),
            partners: vec![Vec::new(); count],
            is_waiting: vec![false; count],
            simplifiable: VecDeque::new(),
            cheapest: BinaryHeap::new(),
            is_frozen: false,
        };
        for &[one, other] in &graph.copies {
            colouring.partners[one].push(other);
            colouring.partners[other].push(one);
            // A short range must stay short, so that it is sure to get a colour.
            if graph.costs[one].is_some()
                && graph.costs[other].is_some()
                && !graph.neighbours[one].contains(&other)
            {
                colouring.copies.push_back([one, other]);
                colouring.is_waiting[one] = true;
                colouring.is_waiting[other] = true;
            }
        }
        colouring.simplifiable = (0..count).filter(|&node| colouring.is_simplifiable(node)).collect();
        colouring
    }

    pub fn is_simplifiable(&self, node: usize) -> bool {
        self.states[node] == State::InGraph && self.degrees[node] < self.registers && !self.is_waiting[node]
    }

    pub fn can_simplify(&self) -> bool {
        !self.simplifiable.is_empty()
    }

    /// Gives the node that stands for `node`, which is itself unless it has been coalesced.
    pub fn leader(&self, mut node: usize) -> usize {
        while let State::Merged(kept) = self.states[node] {
            node = kept;
        }
        node
    }

    pub fn colour_of(&self, node: usize) -> Option<usize> {
        if let State::Coloured(colour) = self.states[self.leader(node)] { Some(colour) } else { None }
    }

    /// Lists the ranges that select has found no colour for.
    pub fn uncoloured(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&node| self.states[self.leader(node)] == State::Uncoloured).collect()
    }

    /// Makes the next move. Returns `None` once each node has been selected.
    pub fn next_move(&mut self) -> Option<Move> {
        if let Some(node) = self.simplifiable.pop_front() {
            self.push(node);
            return Some(Move::Simplify(node));
        }
        if !self.is_frozen {
            return self
                .coalesce()
                .or_else(|| self.freeze().then_some(Move::Freeze))
                .or_else(|| self.next_move());
        }
        if let Some(node) = self.cheapest_to_spill() {
            self.push(node);
            return Some(Move::MaySpill(node));
        }
        let node = self.stack.pop()?;
        self.select(node);
        Some(Move::Select(node))
    }

    fn push(&mut self, node: usize) {
        self.states[node] = State::OnStack;
        self.stack.push(node);
        for index in 0..self.neighbours[node].len() {
            self.lower_degree(self.neighbours[node][index]);
        }
    }

    fn lower_degree(&mut self, node: usize) {
        if self.states[node] == State::InGraph {
            self.degrees[node] -= 1;
            if self.degrees[node] + 1 == self.registers && !self.is_waiting[node] {
                self.simplifiable.push_back(node);
            }
        }
    }

    /// Merges the ends of the first copy for which that is safe. Each copy is tried once.
    fn coalesce(&mut self) -> Option<Move> {
        while let Some(ends) = self.copies.pop_front() {
            let [kept, merged] = ends.map(|node| self.leader(node));
            if kept != merged
                && !self.neighbours[kept].contains(&merged)
                && self.is_safe_to_merge(kept, merged)
            {
                self.merge(kept, merged);
                return Some(Move::Coalesce { kept, merged });
            }
        }
        None
    }

    /// This is Briggs's test: fewer than K neighbours of the merged node would have K neighbours or more themselves.
    fn is_safe_to_merge(&self, one: usize, other: usize) -> bool {
        let is_significant = |&&node: &&usize| {
            let is_shared = self.neighbours[one].contains(&node) && self.neighbours[other].contains(&node);
            self.states[node] == State::InGraph
                && self.degrees[node] - usize::from(is_shared) >= self.registers
        };
        let mut significant = self.neighbours[one].union(&self.neighbours[other]).filter(is_significant);
        significant.nth(self.registers - 1).is_none()
    }

    fn merge(&mut self, kept: usize, merged: usize) {
        self.states[merged] = State::Merged(kept);
        self.costs[kept] = self.costs[kept].zip(self.costs[merged]).map(|(one, other)| one + other);
        let partners = std::mem::take(&mut self.partners[merged]);
        self.partners[kept].extend(partners);
        for neighbour in std::mem::take(&mut self.neighbours[merged]) {
            self.neighbours[neighbour].swap_remove(&merged);
            if !self.neighbours[kept].insert(neighbour) {
                self.lower_degree(neighbour);
                continue;
            }
            self.neighbours[neighbour].insert(kept);
            self.degrees[kept] += usize::from(self.states[neighbour] == State::InGraph);
        }
    }

    /// Ends the coalescing. Returns whether that gives up a copy.
    fn freeze(&mut self) -> bool {
        self.is_frozen = true;
        let mut gives_up = false;
        for node in 0..self.states.len() {
            if self.states[node] != State::InGraph {
                continue;
            }
            if std::mem::take(&mut self.is_waiting[node]) {
                gives_up |= self.partners[node].iter().any(|&partner| self.leader(partner) != node);
                if self.is_simplifiable(node) {
                    self.simplifiable.push_back(node);
                }
            }
            self.cheapest.push(Reverse((self.spill_ratio(node), node)));
        }
        gives_up
    }

    /// Gives a node's cost for each neighbour that a spill would relieve.
    pub fn spill_ratio(&self, node: usize) -> u128 {
        self.costs[node]
            .map_or(u128::MAX, |cost| u128::from(cost) * RATIO_SCALE / self.degrees[node].max(1) as u128)
    }

    fn cheapest_to_spill(&mut self) -> Option<usize> {
        while let Some(Reverse((ratio, node))) = self.cheapest.pop() {
            match self.states[node] {
                State::InGraph if ratio == self.spill_ratio(node) => return Some(node),
                State::InGraph => self.cheapest.push(Reverse((self.spill_ratio(node), node))),
                _ => {}
            }
        }
        None
    }

    /// Lists the colours that the neighbours of `node` have.
    pub fn taken_around(&self, node: usize) -> OrderedSet<usize> {
        self.neighbours[node].iter().filter_map(|&neighbour| self.colour_of(neighbour)).collect()
    }

    fn select(&mut self, node: usize) {
        let taken = self.taken_around(node);
        let preferred = self.partners[node].iter().filter_map(|&partner| self.colour_of(partner));
        let free = preferred.chain(0..self.registers).find(|colour| !taken.contains(colour));
        self.states[node] = free.map_or(State::Uncoloured, State::Coloured);
    }
}
