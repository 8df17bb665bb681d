//! Winds a trace to a step, and gathers what is needed to show it.

use rustc_hash::FxHashMap;

use super::c_lines::CLines;
use super::comparison::Remarks;
use super::edges::exits;
use super::layout::Sides;
use super::listing::{Lister, Listing};
use super::names::id_of;
use super::statements::{Candidates, Emphasis, Statements};
use super::style::Style;
use super::{Analysis, Speller};
use super::{Comparison, FunctionsByStep, Overlay, Provenance, SceneSpec, function_name};
use crate::ir::{Global, Id};
use crate::trace::{Diff, Mark, Snapshot, Step, Trace};

pub struct SceneBuilder {
    pub trace: Trace,
    pub provenance: Provenance,
    pub speller: Speller,
    /// Every function that has a body at some step: those of the input in its order, then those that passes made.
    pub functions: Vec<Global>,
    pub functions_by_step: FunctionsByStep,
    /// Filled when a function is first shown, from the whole trace: so a picture never depends on which
    /// steps were viewed before it.
    sides: FxHashMap<Global, Sides<Id>>,
}

impl SceneBuilder {
    pub fn new(mut trace: Trace, mut provenance: Provenance) -> Self {
        provenance.c_lines = CLines::of(&mut trace);
        let speller = Speller::default();
        let mut functions: indexmap::IndexSet<Global> =
            trace.seek(0).functions().map(|it| it.global).collect();
        // A function that is made and rolled back within one step is never in the module.
        functions.extend((1..=trace.steps.len()).flat_map(|step| trace.touched(step)));
        let functions = Vec::from_iter(functions);
        let functions_by_step = FunctionsByStep::new(&mut trace, &functions);
        Self { trace, provenance, speller, functions, functions_by_step, sides: FxHashMap::default() }
    }

    pub fn compare(&mut self, spec: SceneSpec) -> Comparison<'_> {
        let functions = spec.globals();
        self.choose_sides(&functions);
        let [before, after] = spec.steps.map(|step| Snapshot::of(self.trace.seek(step), &functions));
        let diff = Diff { before, after };
        let (statements, [old, new]) = self.list(&spec, &diff);
        let module = self.trace.module();
        let told = self.trace.steps[spec.steps[0]..spec.steps[1]].last();
        let names = functions.iter().chain(&spec.omitted).map(|&it| (it, function_name(module, it)));
        Comparison {
            names: names.collect(),
            styles: spec.functions.iter().map(Style::whole).collect(),
            cuts: FxHashMap::default(),
            joins_chains: false,
            diff,
            statements,
            old,
            new,
            remarks: told.map(|step| Remarks::of(module, step, &self.speller)).unwrap_or_default(),
            provenance: &self.provenance,
            sides: &self.sides,
            spec,
        }
    }

    /// Writes both ends of a step.
    fn list(&mut self, spec: &SceneSpec, diff: &Diff) -> (Statements, [Listing; 2]) {
        let mut emphasis = Emphasis::of(&self.trace, spec, &self.speller);
        // These overlays are about single instructions.
        let needs_every_line = spec.detail
            || matches!(
                spec.analysis,
                Some(Analysis::DefUse | Analysis::MemorySsa | Analysis::KnownBits | Analysis::Ranges)
            );
        let candidates = match self.speller.textbook.as_ref().filter(|_| !needs_every_line) {
            Some(names) => spec.steps.map(|step| Candidates::of(self.trace.seek(step), spec, names)),
            None => Default::default(),
        };
        loop {
            let statements = Statements::new(diff, &candidates, &emphasis);
            let [old, new] = self.list_statements(spec, &statements, &emphasis);
            // Where a statement reads as before although a part has changed, its parts get lines of their own.
            let is_unseen = |root: &Id| {
                let versions = old.lines.get(root).zip(new.lines.get(root));
                diff.line(*root) != Mark::Moved && versions.is_some_and(|(old, new)| old.reads_like(new))
            };
            let unseen: Vec<Id> = statements.with_changed_parts(diff).into_iter().filter(is_unseen).collect();
            if unseen.is_empty() {
                return (statements, [old, new]);
            }
            let parts = unseen.into_iter().flat_map(|root| statements.parts_of(root));
            emphasis.lines.extend(parts.filter(|&&part| diff.line(part) != Mark::Kept));
        }
    }

    fn list_statements(
        &mut self,
        spec: &SceneSpec,
        statements: &Statements,
        emphasis: &Emphasis,
    ) -> [Listing; 2] {
        let earlier = SceneSpec { overlay: spec.overlay.as_ref().map(Overlay::earlier), ..spec.clone() };
        [(spec.steps[0], &earlier), (spec.steps[1], spec)].map(|(step, spec)| {
            self.trace.seek(step);
            let annotating = last_step(&self.trace, step).filter(|_| !spec.is_program_only);
            let lister =
                Lister { spec, provenance: &self.provenance, speller: &self.speller, statements, emphasis };
            lister.list(self.trace.module(), annotating)
        })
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
