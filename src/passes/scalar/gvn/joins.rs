//! Replaces a load by a phi, where each path to it has loaded or stored the same place.
//!
//! ```text
//! then: store 1, %p               then: store 1, %p
//! else: %a = load %p        →     else: %a = load %p
//! join: %b = load %p              join: %b = phi [1, %then], [%a, %else]
//! ```

use std::iter::successors;

use crate::analysis::{Aliasing, DomTree, OrderedMap, OrderedSet, ReachingDefinitions, simplify_phi};
use crate::edit::{SsaVariable, serve_for};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{list, name, spelt};
use crate::trace::Explanation;

/// This many instructions are looked at for one load.
const MAX_SEARCH: usize = 100;

pub(super) fn replace_loads(cx: &mut Context, dom: &DomTree) {
    let insts = dom.reverse_postorder().iter().flat_map(|&block| cx.insts(block));
    for load in Vec::from_iter(insts.filter(|&inst| cx.opcode(inst) == Opcode::Load)) {
        if let Some(sources) = find_sources(cx.function(), dom, load) {
            merge(cx, dom, load, &sources);
        }
    }
}

/// Searches back along each path for the last access to the place that `load` reads, and returns those by their blocks.
fn find_sources(f: Function, dom: &DomTree, load: Inst) -> Option<OrderedMap<Block, Inst>> {
    let address = f[load].plain_access().filter(|&it| it.is_const() || f.users(it).nth(1).is_some())?;
    let aliasing = Aliasing::new(f);
    let is_source = |inst: Inst| {
        f[inst].plain_access() == Some(address) && f.type_of(f.accessed_value(inst)) == f[load].ty
    };
    let mut budget = MAX_SEARCH;
    let mut stop_from = |last: Option<Inst>| {
        let earlier =
            successors(last, |&line| f.previous_line(line)).filter(|&it| !f.opcode(it).is_debug_record());
        earlier.into_iter().find(|&inst| {
            budget = budget.saturating_sub(1);
            budget == 0 || is_source(inst) || address == inst.into() || aliasing.may_clobber(inst, load)
        })
    };
    if stop_from(f.previous_line(load)).is_some() || f.block_of(load) == f.entry() {
        return None;
    }
    let mut sources = OrderedMap::default();
    let mut blocks: OrderedSet<Block> = f.predecessors(f.block_of(load)).collect();
    let mut searched = 0;
    while let Some(&block) = blocks.get_index(searched) {
        searched += 1;
        match stop_from(f.last_line(block)) {
            Some(source) if is_source(source) && dom.is_reachable(block) => _ = sources.insert(block, source),
            None if block != f.entry() => blocks.extend(f.predecessors(block)),
            _ => return None,
        }
    }
    Some(sources)
}

fn merge(cx: &mut Context, dom: &DomTree, load: Inst, sources: &OrderedMap<Block, Inst>) {
    let reaching = ReachingDefinitions::new(dom, &cx.frontiers(), sources.keys().copied());
    let reaches_load = reaching.at_start(cx.block_of(load));
    let ty = cx[load].ty;
    let mut variable = SsaVariable::new(cx.edit.poison(ty));
    for (&block, &source) in sources {
        variable.definitions.insert(block, cx.function().accessed_value(source));
        serve_for(&mut cx.edit, source.into(), load);
    }
    for join in reaching.live_joins(cx, [reaches_load]) {
        variable.place_phi(&mut cx.edit, join, NewName::After(load.into(), ".phi"));
    }
    variable.fill_phis(&mut cx.edit, dom, &reaching);
    cx.edit.replace(load, variable.value_of(reaches_load));
    for &phi in variable.phis.values() {
        if let Some(value) = simplify_phi(cx.function(), dom, phi) {
            cx.edit.replace(phi, value);
        }
    }
    cx.step("gvn.merge-loads", |f| {
        let others = sources.values().filter(|&&source| source != load);
        let text = format!(
            "Each path to {} has passed an access to the same place, and no write since can touch it: {}. \
             So the value is known without a load, by a phi wherever different ones meet.",
            name(f, load),
            list(others.map(|&source| format!("`{}`", spelt(f, source))))
        );
        Explanation::new("Merge what each path knows of a load", text)
            .focus([load])
            .focus(sources.values().chain(variable.phis.values()).copied())
    });
}
