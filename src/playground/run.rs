//! A recorded run, and the pictures of its steps.

use super::{FoundStep, Outline, SceneRequest, Sides, anchor, outline};
use crate::ir::Global;
use crate::link::StepAnchor;
use crate::passes::{Pipeline, run_pipeline};
use crate::scene::function_name;
use crate::scene::{Comparison, Projector, Provenance, Scene, Shot, Side, TextDiff};
use crate::text::{Numbering, Parsed, print_module};
use crate::trace::{Recorder, Trace};

/// Wherever it takes a step's number, one past the end means the last.
pub struct Run {
    /// What the parser had to say about a source that it did accept.
    pub warnings: Vec<String>,
    pipeline: Pipeline,
    projector: Projector,
    /// Those that have a body, before the run or after it.
    functions: Vec<Global>,
}

impl Run {
    /// `parsed` is `source`, and has passed the verifier.
    pub fn record(
        source: &str,
        Parsed { mut module, source_map, warnings }: Parsed,
        pipeline: Pipeline,
    ) -> Self {
        let mut functions: indexmap::IndexSet<Global> = module.functions().map(|it| it.global).collect();
        let mut recorder = Recorder::on(&mut module);
        run_pipeline(&mut module, &pipeline, &mut recorder);
        functions.extend(module.functions().map(|function| function.global));
        let provenance = Provenance::new(&module, source_map, source);
        let projector = Projector::new(recorder.finish(module), provenance);
        Self { warnings, pipeline, projector, functions: functions.into_iter().collect() }
    }

    /// For those who want a step's module itself.
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.projector.trace
    }

    pub fn outline(&mut self) -> Outline {
        outline::outline(&mut self.projector, &self.pipeline, &self.functions)
    }

    pub fn find_step(&self, wanted: &StepAnchor) -> FoundStep {
        anchor::find(&anchor::anchors(&self.projector.trace), wanted)
    }

    /// As LLVM would print it, so unnamed values may have other numbers than in the steps' sentences.
    pub fn module_text(&mut self, step: usize) -> String {
        let step = self.clamped(step);
        print_module(self.trace().seek(step), Numbering::Consecutive)
    }

    pub fn scene(&mut self, request: &SceneRequest) -> Scene {
        self.compare(request).scene(Side::Merged)
    }

    pub fn sides(&mut self, request: &SceneRequest) -> Sides {
        let comparison = self.compare(request);
        Sides { before: comparison.scene(Side::Before), after: comparison.scene(Side::After) }
    }

    pub fn text_diff(&mut self, request: &SceneRequest) -> TextDiff {
        self.compare(request).text_diff()
    }

    /// Every function of the result, in full, for Graphviz.
    #[cfg(not(target_family = "wasm"))]
    pub fn dot(&mut self) -> String {
        let steps = [self.clamped(usize::MAX); 2];
        let shot = Shot { steps, functions: self.functions.clone(), detail: false, reveal: None };
        crate::scene::dot(&self.projector.compare(shot).scene(Side::After)).to_string()
    }

    pub(super) fn compare(&mut self, request: &SceneRequest) -> Comparison<'_> {
        let step = self.clamped(request.step);
        let module = self.projector.trace.module();
        let is_chosen = |function: &&Global| request.function == Some(function_name(module, **function));
        let functions =
            self.functions.iter().find(is_chosen).map_or_else(|| self.touched(step), |&it| vec![it]);
        let (detail, reveal) = (request.detail, Some(request.reveal.clone()));
        self.projector.compare(Shot { steps: [step.saturating_sub(1), step], functions, detail, reveal })
    }

    /// The step's own function, then the others that it edits. The input shows where the story begins.
    fn touched(&self, step: usize) -> Vec<Global> {
        let trace = &self.projector.trace;
        let Some(own) = trace.steps[..step].last().map(|step| step.function) else {
            let first = trace.steps.first().map(|step| step.function);
            let first = first.or(trace.decisions.first().map(|decision| decision.function));
            return Vec::from_iter(first.or(self.functions.first().copied()));
        };
        let edited =
            trace.module().edited_between(trace.position_after(step - 1), trace.position_after(step));
        let others = edited.into_iter().filter(|global| *global != own && self.functions.contains(global));
        std::iter::once(own).chain(others).collect()
    }

    fn clamped(&self, step: usize) -> usize {
        step.min(self.projector.trace.steps.len())
    }
}
