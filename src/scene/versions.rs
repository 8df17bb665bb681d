//! A function against another version of it that was read from another text.

use super::edges::exits;
use super::layout::Sides;
use super::listing::Lister;
use super::names::id_of;
use super::style::Style;
use super::{Comparison, Provenance, Relevance, Scene, SceneSpec, ShownFunction, Side, function_name};
use crate::ir::{Function, Global, Module};
use crate::trace::{Diff, Snapshot, Wording, match_locals};

/// `function` of `edited`, with ghosts of what only `old` has. Its locals take the ids of their partners.
pub fn versions_scene(old: Function, edited: &mut Module, function: Global, mut spec: SceneSpec) -> Scene {
    let ids =
        match_locals([old, edited.body_of(function)], &[Wording::new(old.module), Wording::new(edited)]);
    edited.adopt_ids(function, ids);
    let provenance = Provenance::default();
    let mut sides = Sides::default();
    // The comparison knows both by the handle of the old one, which is therefore listed last.
    let [new, old_listing] = [edited.body_of(function), old].map(|f| {
        spec.functions = vec![ShownFunction { function: f.global, relevance: Relevance::Lead, depth: 0 }];
        // The user edits LLVM's text, so the picture has its notation.
        let lister = Lister {
            spec: &spec,
            provenance: &provenance,
            speller: &Default::default(),
            statements: &Default::default(),
            emphasis: &Default::default(),
        };
        let mut listing = lister.list(f.module, None);
        listing.signatures = listing.signatures.into_values().map(|line| (old.global, line)).collect();
        for line in listing.lines.values_mut() {
            line.callee = None;
        }
        listing
    });
    let [before, after] = [old, edited.body_of(function)].map(|f| {
        let graph = exits(f, None)
            .into_iter()
            .map(|(block, exits)| (id_of(f, block), exits.iter().map(|it| it.to).collect()));
        sides.admit(&graph.collect::<Vec<_>>());
        Snapshot::spelt(f, old.global)
    });
    let comparison = Comparison {
        styles: spec.functions.iter().map(Style::whole).collect(),
        spec,
        names: [(old.global, function_name(old.module, old.global))].into_iter().collect(),
        cuts: Default::default(),
        joins_chains: false,
        diff: Diff { before, after },
        statements: Default::default(),
        old: old_listing,
        new,
        remarks: Default::default(),
        provenance: &provenance,
        sides: &[(old.global, sides)].into_iter().collect(),
    };
    comparison.fitted().scene(Side::Merged)
}
