//! Cuts the arcs of a graph into passages, so that each region can be laid out by itself.

use super::nest::Nest;
use super::{Arc, Digraph};

/// The part of an arc that lies in one region. Arcs enter by the top border and leave by the bottom.
#[derive(Clone, Copy)]
pub struct Passage {
    pub arc: usize,
    pub from: Gate,
    pub to: Gate,
}

/// One end of a passage: an item of the region, or the region's border.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Item(usize),
    Border,
}

/// For each arc, the regions that it passes through, each with the index of its passage there.
pub type Itineraries = Vec<Vec<(usize, usize)>>;

/// Cuts each arc where it crosses a loop's border: out of some loops, across one region, into others.
pub fn split_arcs(graph: &Digraph, nest: &Nest) -> (Vec<Vec<Passage>>, Itineraries) {
    let mut passages = vec![Vec::new(); nest.regions.len()];
    let split = |(index, arc): (usize, &Arc)| {
        let mut add = |region: usize, from, to| {
            passages[region].push(Passage { arc: index, from, to });
            (region, passages[region].len() - 1)
        };
        let mut source = nest.item_of_node[arc.from];
        let mut target = nest.item_of_node[arc.to];
        let mut outwards = Vec::new();
        let mut inwards = Vec::new();
        while source.region != target.region {
            let left = &nest.regions[source.region];
            let entered = &nest.regions[target.region];
            if left.depth >= entered.depth {
                outwards.push(add(source.region, Gate::Item(source.item), Gate::Border));
                source = left.item_in_parent;
            } else {
                inwards.push(add(target.region, Gate::Border, Gate::Item(target.item)));
                target = entered.item_in_parent;
            }
        }
        outwards.push(add(source.region, Gate::Item(source.item), Gate::Item(target.item)));
        outwards.extend(inwards.into_iter().rev());
        outwards
    };
    let itineraries = graph.arcs.iter().enumerate().map(split).collect();
    (passages, itineraries)
}
