//! The analyses find facts about a function. Each is a function of the IR, and none changes it.

mod accesses;
mod alias;
mod call_graph;
mod call_sites;
mod calls;
mod compat;
mod control_dependence;
mod cost;
pub mod dataflow;
mod dead;
mod dominators;
mod edge_facts;
mod effects;
mod evolution;
mod expression;
mod frequency;
mod frontiers;
mod induction;
mod inline_cost;
mod known_bits;
mod loops;
mod manager;
mod memory_ssa;
mod must_execute;
mod operand;
mod pointers;
pub mod points_to;
mod poison;
mod polynomial;
mod post_dominators;
mod probability;
mod profile;
mod range;
mod ranges;
pub mod rules;
mod same_code;
mod similarity;
mod simplify;
mod tbaa;
mod uses;

pub use accesses::*;
pub use alias::*;
pub use call_graph::*;
pub use call_sites::*;
pub use calls::*;
pub use compat::*;
pub use control_dependence::*;
pub use cost::*;
pub use dead::*;
pub use dominators::*;
pub use edge_facts::*;
pub use effects::*;
pub use evolution::*;
pub use expression::*;
pub use frequency::*;
pub use frontiers::*;
pub use induction::*;
pub use inline_cost::*;
pub use known_bits::*;
pub use loops::*;
pub use manager::*;
pub use memory_ssa::*;
pub use must_execute::*;
pub use operand::*;
pub use pointers::*;
pub use poison::*;
pub use polynomial::*;
pub use post_dominators::*;
pub use probability::*;
pub use profile::*;
pub use range::*;
pub use ranges::*;
pub use same_code::*;
pub use similarity::*;
pub use simplify::*;
pub use uses::*;

/// A set that iterates in the order of insertion, so that no hash order reaches the output.
pub type OrderedSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// Finds everything that `next` leads to from `start`, itself included.
pub fn closure<T: Copy + Eq + std::hash::Hash, Next: IntoIterator<Item = T>>(
    start: impl IntoIterator<Item = T>,
    mut next: impl FnMut(T) -> Next,
) -> OrderedSet<T> {
    let mut found = OrderedSet::from_iter(start);
    let mut done = 0;
    while let Some(&item) = found.get_index(done) {
        found.extend(next(item));
        done += 1;
    }
    found
}

/// Lists everything that `next` leads to from `roots`, each after all that it leads to, except around a cycle.
pub fn postorder<T: Copy + Eq + std::hash::Hash, Next: Iterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Next,
) -> OrderedSet<T> {
    let mut order = OrderedSet::default();
    let mut seen = rustc_hash::FxHashSet::default();
    for root in roots {
        if !seen.insert(root) {
            continue;
        }
        let mut stack = vec![(root, next(root))];
        while let Some((item, following)) = stack.last_mut() {
            match following.find(|other| !seen.contains(other)) {
                Some(other) => {
                    seen.insert(other);
                    stack.push((other, next(other)));
                }
                None => {
                    order.insert(*item);
                    stack.pop();
                }
            }
        }
    }
    order
}

/// Lists the strongly connected components of more than one node, each before those that it leads to. `order` is the
/// graph's reverse postorder, so this is the second half of Kosaraju's algorithm.
pub fn cycles<T: Copy + Eq + std::hash::Hash, Previous: IntoIterator<Item = T>>(
    order: &[T],
    mut predecessors: impl FnMut(T) -> Previous,
) -> Vec<OrderedSet<T>> {
    let mut unclaimed: rustc_hash::FxHashSet<T> = order.iter().copied().collect();
    let mut found = Vec::new();
    for &first in order {
        if unclaimed.remove(&first) {
            let component = closure([first], |node| {
                let mut claimed = Vec::new();
                for predecessor in predecessors(node) {
                    if unclaimed.remove(&predecessor) {
                        claimed.push(predecessor);
                    }
                }
                claimed
            });
            if component.len() > 1 {
                found.push(component);
            }
        }
    }
    found
}

/// Returns the item that all of `items` are, if there is at least one and they agree.
pub fn unanimous<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

/// Returns the one item, if there is exactly one.
pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
