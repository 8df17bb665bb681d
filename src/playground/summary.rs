//! Two stops of the timeline that stand for several steps: a preparation, and the result of the run.

use rustc_hash::FxHashSet;

use super::scene_spec::{MOST_DRAWN, opening_function, scene_spec};
use super::{Run, SceneRequest};
use crate::ir::{Global, Id};
use crate::pipeline::preparations;
use crate::scene::{Relevance, Scene, SceneSpec, Side, Size, function_name};
use crate::trace::{Diff, Mark, Snapshot};

/// The shares of the width that are tried for the input, beside the result.
const INPUT_SHARES: [f64; 6] = [0.5, 0.4, 0.6, 0.34, 0.66, 0.28];

/// The class has seen the input, so a block of the result counts this many times as much.
const RESULT_WEIGHT: usize = 3;

/// Counts the blocks that the two scenes leave out, and those whose lines they do not show.
fn losses([input, result]: &[Scene; 2]) -> (usize, usize) {
    let hidden = |scene: &Scene| scene.graphs.iter().map(|graph| graph.hidden_blocks).sum::<usize>();
    let folded = |scene: &Scene| {
        let blocks = scene.graphs.iter().flat_map(|graph| &graph.blocks);
        blocks.filter(|block| block.is_folded).map(|block| block.stands_for.max(1)).sum::<usize>()
    };
    (hidden(input) + RESULT_WEIGHT * hidden(result), folded(input) + RESULT_WEIGHT * folded(result))
}

impl Run {
    /// Draws the program as it is after the request's step, with no mark of that step.
    pub fn clean_scene(&mut self, request: &SceneRequest) -> Scene {
        let step = self.clamped(request.step);
        // The next step shows what the preparation was for.
        let trace = &self.scenes.trace;
        let subject = trace.steps.get(step).or(trace.steps.last()).map(|step| step.function);
        let functions = Vec::from_iter(subject.or(opening_function(trace, &self.scenes.functions)));
        self.draw_clean(request, step, &functions, FxHashSet::default(), 1.0)
    }

    /// Draws the input and the result, with no marks. They share the width so that the least is lost.
    pub fn input_and_result(&mut self, request: &SceneRequest) -> [Scene; 2] {
        let last = self.clamped(usize::MAX);
        let start = Some(self.end_of_preparation()).filter(|&step| step < last).unwrap_or(0);
        let trace = &mut self.scenes.trace;
        let mut functions =
            trace.module().edited_between(trace.position_after(start), trace.position_after(last));
        functions.extend(opening_function(trace, &self.scenes.functions).filter(|_| functions.is_empty()));
        let [before, after] = [start, last].map(|step| Snapshot::of(trace.seek(step), &functions));
        let diff = Diff { before, after };
        let blocks = diff.before.all_blocks().chain(diff.after.all_blocks());
        let changed: FxHashSet<Id> = blocks.filter(|&block| diff.block(block) != Mark::Kept).collect();

        let mut best: Option<[Scene; 2]> = None;
        for share in INPUT_SHARES {
            let pair = [(0, share), (last, 1.0 - share)]
                .map(|(step, share)| self.draw_clean(request, step, &functions, changed.clone(), share));
            if losses(&pair) == (0, 0) {
                return pair;
            }
            if best.as_ref().is_none_or(|best| losses(&pair) < losses(best)) {
                best = Some(pair);
            }
        }
        best.expect("a share was tried")
    }

    /// Gives the last of the steps that only prepare at the start of the run, or zero if there are none.
    pub(super) fn end_of_preparation(&self) -> usize {
        let first = preparations(&self.scenes.trace, &self.pipeline).into_iter().next();
        first.filter(|&[start, _]| start == 1).map_or(0, |[_, end]| end)
    }

    /// Draws those of `functions` that are there at `step`, or else the one that the request names.
    fn draw_clean(
        &mut self,
        request: &SceneRequest,
        step: usize,
        functions: &[Global],
        kept_in_view: FxHashSet<Id>,
        share_of_width: f64,
    ) -> Scene {
        let usual = scene_spec(&mut self.scenes, &SceneRequest { step, ..request.clone() }, MOST_DRAWN);
        let module = self.scenes.trace.seek(step);
        let present: Vec<Global> = module.functions().map(|f| f.global).collect();
        let is_asked = |&&it: &&Global| request.function == Some(function_name(module, it));
        let mut shown: Vec<Global> = functions.iter().copied().filter(|it| present.contains(it)).collect();
        match present.iter().find(is_asked) {
            Some(&asked) => shown = vec![asked],
            None if shown.is_empty() => shown.extend(present.first()),
            None => {}
        }
        let omitted = shown.split_off(shown.len().min(MOST_DRAWN));
        let relevance = |function| {
            let is_unfolded = request.unfolded_functions.contains(&function_name(module, function));
            (function, if is_unfolded { Relevance::Unfolded } else { Relevance::Lead })
        };
        let narrowed = |room: Size| Size { width: (f64::from(room.width) * share_of_width) as i32, ..room };
        let spec = SceneSpec {
            steps: [step; 2],
            functions: self.scenes.functions_by_step.line_up(shown.into_iter().map(relevance).collect()),
            omitted,
            is_program_only: true,
            results: Vec::new(),
            kept_in_view,
            room: usual.room.map(narrowed),
            ..usual
        };
        self.scenes.compare(spec).fitted().scene(Side::After)
    }
}
