//! Finds the order in which passes that work bottom-up visit the call graph.

use rustc_hash::FxHashMap;

use super::call_sites::GlobalUses;
use super::{cycles, postorder};
use crate::ir::{Global, Module, Sort};

/// Lists the strongly connected components of the graph of direct calls, each after all that it calls.
///
/// Functions that call each other form one component, and any other function is a component by itself.
pub fn call_graph_components(module: &Module, uses: &GlobalUses) -> Vec<Vec<Global>> {
    let callees = |caller| {
        let calls = uses.by(caller).filter(|it| it.is_call);
        calls.map(|it| it.used).filter(|&callee| module.function(callee).is_some())
    };
    let bottom_up = postorder(module.functions().map(|f| f.global), callees);
    let mut callers: FxHashMap<Global, Vec<Global>> = FxHashMap::default();
    for &caller in &bottom_up {
        for callee in callees(caller) {
            callers.entry(callee).or_default().push(caller);
        }
    }
    let top_down: Vec<Global> = bottom_up.iter().rev().copied().collect();
    let recursions = cycles(&top_down, |callee| callers.get(&callee).cloned().unwrap_or_default());

    // A component takes the place of its member that the search finishes last, which follows all its callees.
    let mut components: Vec<Vec<Global>> = bottom_up.iter().map(|&function| vec![function]).collect();
    for recursion in recursions {
        let mut positions: Vec<usize> =
            recursion.iter().filter_map(|it| bottom_up.get_index_of(it)).collect();
        positions.order();
        for &position in &positions {
            components[position].clear();
        }
        components[positions[positions.len() - 1]] =
            positions.iter().map(|&position| bottom_up[position]).collect();
    }
    components.retain(|component| !component.is_empty());
    components
}
