//! Plans which outputs the shared function stores at each of its exits.

use super::border::{ExitPhi, Output};
use super::group::Group;
use super::part::Part;
use crate::analysis::{DomTree, OrderedMap, OrderedSet};
use crate::ir::*;
use crate::pass::ModuleContext;

/// For each exit, this lists the outputs to store there.
type Stores = Vec<Vec<Store>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Store {
    pub slot: usize,
    pub output: Output,
    /// The region has this many equal outputs before this one. Each gets a phi of its own.
    pub equal_before: usize,
}

pub(super) struct Exits {
    pub has_selector: bool,
    /// These are the different sets that are not empty. A set's index is its number for the selector.
    pub sets: OrderedSet<Stores>,
    set_of_part: Vec<Option<usize>>,
    pub stubs: Vec<Block>,
    /// Each set that has been written so far has a block for each exit that has stores.
    pub output_blocks: Vec<Vec<Option<Block>>>,
    pub phis: OrderedMap<(ExitPhi, usize), Inst>,
}

impl Exits {
    pub fn plan(cx: &mut ModuleContext, group: &Group, parts: &[Part]) -> Self {
        let mut sets = OrderedSet::default();
        let mut set_of_part = Vec::new();
        for (region, part) in group.regions.iter().zip(parts) {
            let dom = cx.dom(part.function);
            let stores = stores_of(&cx.function(part.function), &dom, part, &region.outputs);
            let has_stores = stores.iter().any(|at_exit| !at_exit.is_empty());
            set_of_part.push(if has_stores { Some(sets.insert_full(stores).0) } else { None });
        }
        let has_selector = group.has_selector() || set_of_part.iter().any(|&set| set != set_of_part[0]);
        Self {
            has_selector,
            sets,
            set_of_part,
            stubs: Vec::new(),
            output_blocks: Vec::new(),
            phis: OrderedMap::default(),
        }
    }

    pub fn add(&mut self, stub: Block) {
        self.stubs.push(stub);
    }

    /// Returns the number of a part's output set, or `None` for a part without outputs.
    pub fn set_of(&self, part: usize) -> Option<usize> {
        self.set_of_part[part]
    }
}

/// Plans to store each output at the exits that its definition dominates. No use lies behind the other exits.
fn stores_of(body: &Body, dom: &DomTree, part: &Part, outputs: &[(Output, Inst)]) -> Stores {
    let store = |slot: usize| {
        let output = &outputs[slot].0;
        Store {
            slot,
            output: output.clone(),
            equal_before: outputs[..slot].iter().filter(|(it, _)| it == output).count(),
        }
    };
    let at_exit = |&stub: &Block| {
        let is_computed =
            |&slot: &usize| dom.is_reachable(stub) && dom.dominates(body.block_of(part.outputs[slot]), stub);
        (0..outputs.len()).filter(is_computed).map(store).collect()
    };
    part.stubs.iter().map(at_exit).collect()
}
