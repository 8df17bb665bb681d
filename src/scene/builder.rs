//! Winds a trace to a step, and gathers what is needed to show it.

use rustc_hash::FxHashMap;

use super::comparison::Remarks;
use super::edges::exits;
use super::layout::Sides;
use super::listing::Listing;
use super::names::id_of;
use super::style::Style;
use super::{Comparison, FunctionsByStep, Overlay, Provenance, SceneSpec, function_name};
use crate::ir::{Global, Id};
use crate::trace::{Diff, Snapshot, Step, Trace};

pub struct SceneBuilder {
    pub trace: Trace,
    pub provenance: Provenance,
    /// Every function that has a body at some step: those of the input in its order, then those that passes made.
    pub functions: Vec<Global>,
    pub functions_by_step: FunctionsByStep,
    /// Filled when a function is first shown, from the whole trace: so a picture never depends on which
    /// steps were viewed before it.
    sides: FxHashMap<Global, Sides<Id>>,
}

impl SceneBuilder {
    pub fn new(mut trace: Trace, provenance: Provenance) -> Self {
        let mut functions: indexmap::IndexSet<Global> =
            trace.seek(0).functions().map(|it| it.global).collect();
        // A function that is made and rolled back within one step is never in the module.
        functions.extend((1..=trace.steps.len()).flat_map(|step| trace.touched(step)));
        let functions = Vec::from_iter(functions);
        let functions_by_step = FunctionsByStep::new(&mut trace, &functions);
        Self { trace, provenance, functions, functions_by_step, sides: FxHashMap::default() }
    }

    pub fn compare(&mut self, spec: SceneSpec) -> Comparison<'_> {
        let functions = spec.globals();
        self.choose_sides(&functions);
        let earlier = SceneSpec { overlay: spec.overlay.as_ref().map(Overlay::earlier), ..spec.clone() };
        let [(before, old), (after, new)] =
            [(spec.steps[0], &earlier), (spec.steps[1], &spec)].map(|(step, spec)| {
                self.trace.seek(step);
                let module = self.trace.module();
                let annotating = last_step(&self.trace, step).filter(|_| !spec.is_program_only);
                let listing = Listing::of(module, spec, annotating, &self.provenance);
                (Snapshot::of(module, &functions), listing)
            });
        let module = self.trace.module();
        let told = self.trace.steps[spec.steps[0]..spec.steps[1]].last();
        let names = functions.iter().chain(&spec.omitted).map(|&it| (it, function_name(module, it)));
        Comparison {
            names: names.collect(),
            styles: spec.functions.iter().map(Style::whole).collect(),
            diff: Diff { before, after },
            old,
            new,
            remarks: told.map(|step| Remarks::of(module, step)).unwrap_or_default(),
            provenance: &self.provenance,
            sides: &self.sides,
            spec,
        }
    }

    fn choose_sides(&mut self, functions: &[Global]) {
        let unseen = functions.iter().filter(|function| !self.sides.contains_key(function));
        let mut pending: Vec<_> = unseen.map(|&function| (function, Sides::default(), None)).collect();
        if pending.is_empty() {
            return;
        }
        for step in 0..=self.trace.steps.len() {
            self.trace.seek(step);

            for (global, sides, revision) in &mut pending {
                let function = self.trace.module().body_of(*global);
                let has_changed =
                    revision.replace(function.graph_revision()) != Some(function.graph_revision());
                if has_changed && function.blocks().any(|block| sides.side(id_of(function, block)).is_none())
                {
                    let graph =
                        exits(function, last_step(&self.trace, step)).into_iter().map(|(block, exits)| {
                            (id_of(function, block), exits.iter().map(|exit| exit.to).collect())
                        });
                    sides.admit(&graph.collect::<Vec<_>>());
                }
            }
        }
        self.sides.extend(pending.into_iter().map(|(function, sides, _)| (function, sides)));
    }
}

fn last_step(trace: &Trace, steps: usize) -> Option<&Step> {
    trace.steps[..steps].last()
}
