//! Collects the steps and decisions that passes report.

use super::limits::{GROWTH_FACTOR, MAX_GROWTH, MAX_RECORDS, MAX_SIZE_IN_DETAIL};
use super::{Decision, Excess, Explanation, RecordedDecision, Step, Stopwatch};
use crate::ir::{Function, Global, JournalPosition, Module};

/// Passes hand over closures, so that with recording off no text is formatted.
#[derive(Debug)]
pub struct Recorder {
    is_on: bool,
    /// The index in the pipeline of the pass that is running.
    stage: usize,
    /// Times differ from run to run, so they are kept apart from the trace.
    pub stopwatch: Option<Stopwatch>,
    /// Whether the steps that are taken now only prepare for the pass.
    pub is_preparing: bool,
    pub excess: Option<Excess>,
    /// Ids are handed out in sequence, so the next id measures how much code the passes have made.
    last_allowed_id: u32,
    /// The input is so large that a stage with a step for each small move should group them.
    pub is_crowded: bool,
    start: JournalPosition,
    steps: Vec<Step>,
    decisions: Vec<RecordedDecision>,
}

impl Recorder {
    pub fn off(module: &Module) -> Self {
        let last_allowed_id =
            module.next_id().as_u32().saturating_mul(GROWTH_FACTOR + 1).saturating_add(MAX_GROWTH);
        Self {
            is_on: false,
            stage: 0,
            stopwatch: None,
            is_preparing: false,
            excess: None,
            last_allowed_id,
            is_crowded: module.next_id().as_u32() > MAX_SIZE_IN_DETAIL,
            start: JournalPosition::default(),
            steps: Vec::new(),
            decisions: Vec::new(),
        }
    }

    pub fn on(module: &mut Module) -> Self {
        module.start_journal();
        Self { is_on: true, start: module.journal_position(), ..Self::off(module) }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Begins a stage. What follows is the work of the pass at this place in the pipeline.
    pub fn enter_stage(&mut self, stage: usize) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.end_turn(self.stage);
        }
        self.stage = stage;
    }

    /// Returns how long each stage took, in milliseconds. Without a stopwatch the list is empty.
    pub fn stop_stopwatch(&mut self) -> Vec<f64> {
        let Some(mut stopwatch) = self.stopwatch.take() else { return Vec::new() };
        stopwatch.end_turn(self.stage);
        stopwatch.milliseconds
    }

    /// Ends a step: it holds every edit since the last one.
    pub fn step(
        &mut self,
        function: Function,
        kind: &'static str,
        tell: impl FnOnce(Function) -> Explanation,
    ) {
        self.check_limits(function.module);
        if self.is_on {
            self.steps.push(Step {
                kind,
                stage: self.stage,
                function: function.global,
                position: function.module.journal_position(),
                is_preparation: self.is_preparing,
                explanation: tell(function),
            });
        }
    }

    /// Records a decision and returns its index, under which later ones can be folded. Returns `None` if recording is
    /// off.
    pub fn decide(&mut self, function: Function, tell: impl FnOnce(Function) -> Decision) -> Option<usize> {
        self.check_limits(function.module);
        if !self.is_on {
            return None;
        }
        self.decisions.push(RecordedDecision {
            stage: self.stage,
            function: function.global,
            steps_before: self.steps.len(),
            decision: tell(function),
        });
        Some(self.decisions.len() - 1)
    }

    fn check_limits(&mut self, module: &Module) {
        if module.next_id().as_u32() > self.last_allowed_id {
            self.excess = Some(Excess::Growth);
            self.is_on = false;
        } else if self.steps.len() + self.decisions.len() >= MAX_RECORDS {
            self.excess = Some(Excess::Steps);
            self.is_on = false;
        }
    }

    pub fn finish(self, module: Module) -> Trace {
        Trace { module, start: self.start, steps: self.steps, decisions: self.decisions }
    }
}

/// A recorded run. Its one module can be wound to any step.
#[derive(Debug)]
pub struct Trace {
    module: Module,
    start: JournalPosition,
    pub steps: Vec<Step>,
    pub decisions: Vec<RecordedDecision>,
}

impl Trace {
    /// Winds the module to its state after the first `steps` steps. Zero gives the input.
    pub fn seek(&mut self, steps: usize) -> &Module {
        self.module.seek(self.position_after(steps));
        &self.module
    }

    /// Returns the module where the last seek left it. Before any seek, that is the result of the run.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Lists the functions that step number `step` concerns: its own, those that it names, and those that it edits.
    pub fn touched(&self, step: usize) -> Vec<Global> {
        let edited = self.module.edited_between(self.position_after(step - 1), self.position_after(step));
        let all = self.steps[step - 1].remarks().map(|(function, ..)| function).chain(edited);
        let functions = all.filter(|&global| self.module.function(global).is_some());
        functions.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect()
    }

    pub fn position_after(&self, steps: usize) -> JournalPosition {
        steps.checked_sub(1).map_or(self.start, |last| self.steps[last].position)
    }
}
