//! Winds a trace to a step, and gathers what is needed to show it.

use rustc_hash::FxHashMap;

use super::comparison::Remarks;
use super::edges::exits;
use super::layout::Sides;
use super::listing::{Listing, id_of};
use super::{Comparison, Provenance};
use crate::ir::{Global, Id, Module};
use crate::trace::{Annotation, Diff, Snapshot, Trace};

pub struct Projector {
    pub trace: Trace,
    pub provenance: Provenance,
    /// Filled when a function is first shown, from the whole trace: so a picture never depends on which
    /// steps were viewed before it.
    sides: FxHashMap<Global, Sides<Id>>,
}

/// What to show.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    /// The numbers of the two steps to compare. The remarks are those of the second, if they differ.
    pub steps: [usize; 2],
    pub functions: Vec<Global>,
    pub detail: bool,
    /// The blocks and lines that must not be shortened; `None` means all.
    pub reveal: Option<Vec<u32>>,
}

impl Projector {
    pub fn new(trace: Trace, provenance: Provenance) -> Self {
        Self { trace, provenance, sides: FxHashMap::default() }
    }

    pub fn compare(&mut self, shot: Shot) -> Comparison<'_> {
        self.choose_sides(&shot.functions);
        let [(before, old), (after, new)] = shot.steps.map(|step| {
            self.trace.seek(step);
            let (module, planned) = (self.trace.module(), annotations(&self.trace, step));
            let listing = Listing::of(module, &shot.functions, planned, &self.provenance);
            (Snapshot::of(module, &shot.functions), listing)
        });
        let module = self.trace.module();
        let told = self.trace.steps[shot.steps[0]..shot.steps[1]].last();
        let remarks = told.and_then(|step| Some(Remarks::of(module.function(step.function)?, &step.story)));
        let names = shot.functions.iter().map(|&function| function_name(module, function));
        Comparison {
            names: names.collect(),
            diff: Diff { before, after },
            old,
            new,
            remarks: remarks.unwrap_or_default(),
            provenance: &self.provenance,
            sides: &self.sides,
            shot,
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
            let (annotated, annotations) = annotations(&self.trace, step);
            for (global, sides, revision) in &mut pending {
                let Some(function) = self.trace.module().function(*global) else { continue };
                let has_changed =
                    revision.replace(function.graph_revision()) != Some(function.graph_revision());
                if has_changed && function.blocks().any(|block| sides.side(id_of(function, block)).is_none())
                {
                    let annotations = if annotated == Some(*global) { annotations } else { &[] };
                    let graph = exits(function, annotations).into_iter().map(|(block, exits)| {
                        (id_of(function, block), exits.iter().map(|exit| exit.to).collect())
                    });
                    sides.admit(&graph.collect::<Vec<_>>());
                }
            }
        }
        self.sides.extend(pending.into_iter().map(|(function, sides, _)| (function, sides)));
    }
}

/// The function that step number `step` annotates, and how.
fn annotations(trace: &Trace, step: usize) -> (Option<Global>, &[Annotation]) {
    trace.steps[..step].last().map_or((None, &[]), |step| (Some(step.function), &step.story.annotations))
}

/// What scenes, outlines and links call a function: its name as it is spelt after the `@`.
pub fn function_name(module: &Module, function: Global) -> String {
    module.symbols.spell(module[function].name).to_string()
}
