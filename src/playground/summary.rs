//! Two stops of the timeline that stand for several steps: a preparation, and the result of the run.

use rustc_hash::FxHashSet;

use super::scene_spec::{MOST_DRAWN, opening_function, scene_spec};
use super::{Run, SceneRequest};
use crate::ir::{Global, Id};
use crate::pipeline::preparations;
use crate::scene::{Relevance, Scene, SceneSpec, Side, Size, function_name};
use crate::trace::{Diff, Mark, Snapshot};

impl Run {
    /// Draws the program as it is after the request's step, with no mark of that step.
    pub fn clean_scene(&mut self, request: &SceneRequest) -> Scene {
        let step = self.clamped(request.step);
        // The next step shows what the preparation was for.
        let trace = &self.scenes.trace;
        let subject = trace.steps.get(step).or(trace.steps.last()).map(|step| step.function);
        let functions = Vec::from_iter(subject.or(opening_function(trace, &self.scenes.functions)));
        self.draw_clean(request, step, &functions, FxHashSet::default(), None)
    }

    /// Draws the input and the result, with no marks. Each gets the share of the width that suits its size.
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

        let widths =
            [0, last].map(|step| self.draw_clean(request, step, &functions, changed.clone(), None).width);
        let share = (f64::from(widths[0]) / f64::from((widths[0] + widths[1]).max(1))).clamp(0.35, 0.65);
        [(0, share), (last, 1.0 - share)]
            .map(|(step, share)| self.draw_clean(request, step, &functions, changed.clone(), Some(share)))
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
        share_of_width: Option<f64>,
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
        let narrowed = |room: Size| Size {
            width: (f64::from(room.width) * share_of_width.unwrap_or(1.0)) as i32,
            ..room
        };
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
