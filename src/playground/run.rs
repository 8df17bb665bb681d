//! A recorded run, and the pictures of its steps.

use super::scene_spec::{MOST_DRAWN, scene_spec};
use super::{
    AlignmentRequest, Drawing, FoundStep, InsideOutline, LogOutline, Outline, SceneRequest, Sides, anchor,
    block_anchor, outline,
};
use crate::ir::Module;
use crate::link::{BlockAnchor, StepAnchor, Summary, View};
use crate::pipeline::{Pipeline, run_pipeline};
use crate::replay::{Inside, our_pass_for, replay, step_inside, timeline_pipeline};
use crate::scene::{
    AlignedTable, Comparison, Notation, Provenance, Scene, SceneBuilder, SceneSpec, Side, Speller, TextDiff,
    aligned_table,
};
use crate::text::{Numbering, Parsed, SourceMap, print_module};
use crate::trace::{Clock, Recorder, Stopwatch, Trace};

/// From this many stages on, a run is shown by its turns and with a plot of its size.
const LONG_PIPELINE: usize = 10;

/// Wherever it takes a step's number, one past the end means the last.
pub struct Run {
    /// What the parser had to say about a source that it did accept.
    pub warnings: Vec<String>,
    /// It is there if the run is that of a log, or is inside one of its passes.
    pub(super) log: Option<LogOutline>,
    pub(super) stage_milliseconds: Vec<f64>,
    pub(super) source: String,
    pub(super) pipeline: Pipeline,
    pub(super) scenes: SceneBuilder,
}

impl Run {
    /// `parsed` is `source`, and has passed the verifier.
    #[cfg(not(target_family = "wasm"))]
    pub fn record(source: &str, parsed: Parsed, pipeline: Pipeline) -> Result<Self, String> {
        Self::record_timed(source, parsed, pipeline, None, None)
    }

    /// Records a run and, given a clock, the time that each stage takes. A log without a pipeline gives the run of
    /// LLVM that it holds, or that of our pass `inside` its pass with this number.
    pub fn record_timed(
        source: &str,
        Parsed { mut module, source_map, mut warnings, log, .. }: Parsed,
        mut pipeline: Pipeline,
        clock: Option<Clock>,
        inside: Option<usize>,
    ) -> Result<Self, String> {
        let log = log.filter(|_| pipeline.stages.is_empty());
        let mut log_outline = log.as_ref().map(|log| LogOutline {
            is_whole: log.is_whole,
            our_passes: log.passes.iter().map(our_pass_for).collect(),
            inside: None,
        });
        if inside.is_some() && log.is_none() {
            return Err("only a log of LLVM's has passes to step inside".into());
        }
        let mut recorder;
        match (&log, inside, &mut log_outline) {
            (Some(log), Some(number), Some(outline)) => {
                let ends_at_llvms_code;
                Inside { module, recorder, pipeline, ends_at_llvms_code } = step_inside(module, log, number)?;
                let pass = log.passes[number - 1].name.clone();
                outline.inside = Some(InsideOutline { number, pass, ends_at_llvms_code });
            }
            (Some(log), ..) => {
                warnings.extend_from_slice(&log.notes);
                pipeline = timeline_pipeline();
                recorder = Recorder::on(&mut module);
                replay(&mut module, log, &mut recorder)?;
            }
            _ => {
                recorder = Recorder::on(&mut module);
                recorder.stopwatch = clock.map(|clock| Stopwatch::start(clock, pipeline.stages.len()));
                run_pipeline(&mut module, &pipeline, &mut recorder)?;
            }
        }
        Ok(Self {
            warnings,
            log: log_outline,
            ..Self::recorded(source, module, source_map, pipeline, recorder)
        })
    }

    /// `module` was read from `source`, and `recorder` has all that has been done to it since.
    pub(super) fn recorded(
        source: &str,
        module: Module,
        source_map: SourceMap,
        pipeline: Pipeline,
        mut recorder: Recorder,
    ) -> Self {
        let stage_milliseconds = recorder.stop_stopwatch();
        let provenance = Provenance::new(&module, source_map, source);
        let scenes = SceneBuilder::new(recorder.finish(module), provenance);
        Self { source: source.into(), warnings: Vec::new(), log: None, stage_milliseconds, pipeline, scenes }
    }

    /// Tells whether the run comes from a log that lacked parts of the module, so that a step may be incomplete.
    pub fn is_from_partial_log(&self) -> bool {
        self.log.as_ref().is_some_and(|log| !log.is_whole)
    }

    /// For those who want a step's module itself.
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.scenes.trace
    }

    /// Pictures and sentences are in LLVM's notation until this is called.
    pub fn set_notation(&mut self, notation: Notation) {
        self.scenes.speller = Speller::new(&mut self.scenes.trace, notation);
    }

    pub(super) fn notation(&self) -> Notation {
        if self.scenes.speller.is_textbook() { Notation::Textbook } else { Notation::Llvm }
    }

    pub fn outline(&mut self) -> Outline {
        let is_timeline = self.log.as_ref().is_some_and(|log| log.inside.is_none());
        let is_long = is_timeline || self.pipeline.stages.len() >= LONG_PIPELINE;
        Outline { log: self.log.clone(), ..outline::outline(&mut self.scenes, &self.pipeline, is_long) }
    }

    pub fn find_step(&self, wanted: &StepAnchor) -> FoundStep {
        anchor::find(&anchor::anchors(&self.scenes.trace), wanted)
    }

    pub fn block_anchor(&self, id: u32) -> Option<BlockAnchor> {
        block_anchor::anchor_of(self.scenes.trace.module(), id)
    }

    /// As LLVM would print it, so unnamed values may have other numbers than in the steps' sentences.
    pub fn module_text(&mut self, step: usize) -> String {
        let step = self.clamped(step);
        print_module(self.trace().seek(step), Numbering::Consecutive)
    }

    pub fn draw(&mut self, view: View, request: &SceneRequest) -> Drawing {
        match (request.summary, view) {
            (Some(Summary::Preparation), _) => Drawing::Graph { scene: self.clean_scene(request) },
            (Some(Summary::Result), _) => {
                let [before, after] = self.input_and_result(request);
                Drawing::Sides { sides: Sides { before, after } }
            }
            (None, View::Graph) => Drawing::Graph { scene: self.scene(request) },
            (None, View::Sides) => Drawing::Sides { sides: self.sides(request) },
            (None, View::Text) => Drawing::Text { diff: self.text_diff(request) },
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
        let spec = SceneSpec { is_text: true, ..self.spec_for(request, usize::MAX) };
        self.scenes.compare(spec).text_diff()
    }

    /// It has no columns where the step or decision aligns nothing.
    pub fn alignment(&mut self, request: &AlignmentRequest) -> AlignedTable {
        let step = self.clamped(request.step);
        let trace = &mut self.scenes.trace;
        let decision = request.decision.filter(|&index| index < trace.decisions.len());
        let step = decision.map_or(step, |index| trace.decisions[index].steps_before);
        trace.seek(step);
        let step = trace.steps[..step].last();
        let alignment = match decision {
            Some(index) => trace.decisions[index].decision.alignment.as_ref(),
            None => step.and_then(|step| step.explanation.alignment.as_ref()),
        };
        let table = |it| {
            aligned_table(
                trace.module(),
                it,
                step,
                &self.scenes.provenance,
                &self.scenes.speller,
                request.detail,
            )
        };
        alignment.map(table).unwrap_or_default()
    }

    pub(super) fn compare(&mut self, request: &SceneRequest) -> Comparison<'_> {
        let spec = self.spec_for(request, MOST_DRAWN);
        self.scenes.compare(spec).fitted()
    }

    fn spec_for(&mut self, request: &SceneRequest, most_functions: usize) -> SceneSpec {
        let request = SceneRequest { step: self.clamped(request.step), ..request.clone() };
        scene_spec(&mut self.scenes, &request, most_functions)
    }

    pub(super) fn clamped(&self, step: usize) -> usize {
        step.min(self.scenes.trace.steps.len())
    }
}
