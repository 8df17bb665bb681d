//! A recorded run, and the pictures of its steps.

use super::lab::Measurements;
use super::remedies::Trials;
use super::shot::{MOST_DRAWN, shot};
use super::{
    AlignmentRequest, Drawing, FoundStep, Outline, SceneRequest, Sides, anchor, block_anchor, outline,
};
use crate::link::{BlockAnchor, StepAnchor, View};
use crate::pipeline::{Pipeline, run_pipeline};

use crate::scene::{AlignedTable, Comparison, Projector, Provenance, Scene, Side, TextDiff, aligned_table};
use crate::text::{Dumps, Numbering, Parsed, print_module};
use crate::trace::{Clock, Excess, Recorder, Stopwatch, Trace};

/// Wherever it takes a step's number, one past the end means the last.
pub struct Run {
    /// What the parser had to say about a source that it did accept.
    pub warnings: Vec<String>,
    pub dumps: Option<Dumps>,
    pub(super) stage_milliseconds: Vec<f64>,
    pub(super) source: String,
    pub(super) trials: Trials,
    pub(super) pipeline: Pipeline,
    pub(super) projector: Projector,
    pub(super) measurements: Measurements,
}

impl Run {
    /// `parsed` is `source`, and has passed the verifier.
    #[cfg(not(target_family = "wasm"))]
    pub fn record(source: &str, parsed: Parsed, pipeline: Pipeline) -> Result<Self, Excess> {
        Self::record_timed(source, parsed, pipeline, None)
    }

    /// Records a run and, given a clock, the time that each stage takes.
    pub fn record_timed(
        source: &str,
        Parsed { mut module, source_map, warnings, dumps, .. }: Parsed,
        pipeline: Pipeline,
        clock: Option<Clock>,
    ) -> Result<Self, Excess> {
        let mut recorder = Recorder::on(&mut module);
        recorder.stopwatch = clock.map(|clock| Stopwatch::start(clock, pipeline.stages.len()));
        run_pipeline(&mut module, &pipeline, &mut recorder)?;
        let stage_milliseconds = recorder.stop_stopwatch();

        let provenance = Provenance::new(&module, source_map, source);
        let projector = Projector::new(recorder.finish(module), provenance);
        let (source, trials) = (source.into(), Trials::default());
        Ok(Self {
            source,
            trials,
            warnings,
            dumps,
            stage_milliseconds,
            pipeline,
            projector,
            measurements: Measurements::default(),
        })
    }

    /// For those who want a step's module itself.
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.projector.trace
    }

    pub fn outline(&mut self) -> Outline {
        outline::outline(&mut self.projector, &self.pipeline)
    }

    /// For the command, which has no later to try remedies in.
    #[cfg(not(target_family = "wasm"))]
    pub fn outline_with_remedies(&mut self, budget: super::Budget) -> Outline {
        let mut outline = self.outline();
        for decision in outline.stages.iter_mut().flat_map(|stage| &mut stage.decisions) {
            decision.remedy = self.remedy_within(decision.index, budget);
        }
        outline
    }

    pub fn find_step(&self, wanted: &StepAnchor) -> FoundStep {
        anchor::find(&anchor::anchors(&self.projector.trace), wanted)
    }

    pub fn block_anchor(&self, id: u32) -> Option<BlockAnchor> {
        block_anchor::anchor_of(self.projector.trace.module(), id)
    }

    /// As LLVM would print it, so unnamed values may have other numbers than in the steps' sentences.
    pub fn module_text(&mut self, step: usize) -> String {
        let step = self.clamped(step);
        print_module(self.trace().seek(step), Numbering::Consecutive)
    }

    pub fn draw(&mut self, view: View, request: &SceneRequest) -> Drawing {
        match view {
            View::Graph => Drawing::Graph { scene: self.scene(request) },
            View::Sides => Drawing::Sides { sides: self.sides(request) },
            View::Text => Drawing::Text { diff: self.text_diff(request) },
        }
    }

    /// One graph of what is there after the step, with ghosts of what has gone.
    pub fn scene(&mut self, request: &SceneRequest) -> Scene {
        self.compare(request).scene(Side::Merged)
    }

    pub fn sides(&mut self, request: &SceneRequest) -> Sides {
        let comparison = self.compare(request);
        Sides { before: comparison.scene(Side::Before), after: comparison.scene(Side::After) }
    }

    pub fn text_diff(&mut self, request: &SceneRequest) -> TextDiff {
        self.compare_up_to(usize::MAX, request).text_diff()
    }

    /// It has no columns where the step or decision aligns nothing.
    pub fn alignment(&mut self, request: &AlignmentRequest) -> AlignedTable {
        let (step, trace) = (self.clamped(request.step), &mut self.projector.trace);
        let decision = request.decision.filter(|&index| index < trace.decisions.len());
        let step = decision.map_or(step, |index| trace.decisions[index].steps_before);
        trace.seek(step);
        let step = trace.steps[..step].last();
        let alignment = match decision {
            Some(index) => trace.decisions[index].decision.alignment.as_ref(),
            None => step.and_then(|step| step.explanation.alignment.as_ref()),
        };
        let table = |it| aligned_table(trace.module(), it, step, &self.projector.provenance, request.detail);
        alignment.map(table).unwrap_or_default()
    }

    pub(super) fn compare(&mut self, request: &SceneRequest) -> Comparison<'_> {
        self.compare_up_to(MOST_DRAWN, request).fitted()
    }

    fn compare_up_to(&mut self, most_functions: usize, request: &SceneRequest) -> Comparison<'_> {
        let request = SceneRequest { step: self.clamped(request.step), ..request.clone() };
        let shot = shot(&mut self.projector, &request, most_functions);
        self.projector.compare(shot)
    }

    pub(super) fn clamped(&self, step: usize) -> usize {
        step.min(self.projector.trace.steps.len())
    }
}
