//! Winds a trace to a step, and gathers what is needed to show it.

use rustc_hash::FxHashMap;

use super::comparison::Remarks;
use super::edges::exits;
use super::folding::Style;
use super::layout::Sides;
use super::listing::{Listing, id_of};
use super::{Analysis, Casting, Comparison, Member, Overlay, Provenance, Size};
use crate::ir::{Global, Id, Module};
use crate::trace::{Diff, Snapshot, Step, Trace};

pub struct Projector {
    pub trace: Trace,
    pub provenance: Provenance,
    /// Every function that has a body at some step: those of the input in its order, then those that passes made.
    pub functions: Vec<Global>,
    pub casting: Casting,
    /// Filled when a function is first shown, from the whole trace: so a picture never depends on which
    /// steps were viewed before it.
    sides: FxHashMap<Global, Sides<Id>>,
}

/// What to show.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    /// The numbers of the two steps to compare. The remarks are those of the second, if they differ.
    pub steps: [usize; 2],
    /// From left to right. Each is in the module at one of the two steps at least.
    pub cast: Vec<Member>,
    /// Functions that are only named.
    pub omitted: Vec<Global>,
    /// Whether to leave out what steps only plan or note, which is no part of the program.
    pub is_program_only: bool,
    /// Where a pass comes to an end, the functions that it has changed or made. They are its result, so they stay whole.
    pub results: Vec<Global>,
    pub detail: bool,
    /// The blocks and lines that must not be shortened; `None` means all.
    pub reveal: Option<Vec<u32>>,
    /// The line of the source that the user is at.
    pub line: Option<u32>,
    /// What the user has folded: blocks, and loops by their headers.
    pub folded_blocks: Vec<u32>,
    pub folded_loops: Vec<u32>,
    /// What several functions are folded to fit. Without it, none is folded.
    pub room: Option<Size>,
    pub overlay: Option<Overlay>,
    pub analysis: Option<Analysis>,
    /// How far an iterating analysis goes. Without it, to its fixed point.
    pub visits: Option<usize>,
}

impl Shot {
    pub fn functions(&self) -> Vec<Global> {
        self.cast.iter().map(|member| member.function).collect()
    }
}

impl Projector {
    pub fn new(mut trace: Trace, provenance: Provenance) -> Self {
        let mut functions: indexmap::IndexSet<Global> =
            trace.seek(0).functions().map(|it| it.global).collect();
        // A function that is made and rolled back within one step is never in the module.
        functions.extend((1..=trace.steps.len()).flat_map(|step| trace.touched(step)));
        let functions = Vec::from_iter(functions);
        let casting = Casting::new(&mut trace, &functions);
        Self { trace, provenance, functions, casting, sides: FxHashMap::default() }
    }

    pub fn compare(&mut self, shot: Shot) -> Comparison<'_> {
        let functions = shot.functions();
        self.choose_sides(&functions);
        let earlier = Shot { overlay: shot.overlay.as_ref().map(Overlay::earlier), ..shot.clone() };
        let [(before, old), (after, new)] =
            [(shot.steps[0], &earlier), (shot.steps[1], &shot)].map(|(step, shot)| {
                self.trace.seek(step);
                let module = self.trace.module();
                let annotating = last_step(&self.trace, step).filter(|_| !shot.is_program_only);
                let listing = Listing::of(module, shot, annotating, &self.provenance);
                (Snapshot::of(module, &functions), listing)
            });
        let module = self.trace.module();
        let told = self.trace.steps[shot.steps[0]..shot.steps[1]].last();
        let names = functions.iter().chain(&shot.omitted).map(|&it| (it, function_name(module, it)));
        Comparison {
            names: names.collect(),
            styles: shot.cast.iter().map(Style::whole).collect(),
            diff: Diff { before, after },
            old,
            new,
            remarks: told.map(|step| Remarks::of(module, step)).unwrap_or_default(),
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

/// What scenes, outlines and links call a function: its name as it is spelt after the `@`.
pub fn function_name(module: &Module, function: Global) -> String {
    module.symbols.spell(module[function].name).to_string()
}
