//! Collects steps and decisions as passes tell of them.

use super::{Decision, Ruling, Step, Story};
use crate::ir::{Function, Global, JournalPosition, Module};

/// Passes hand over closures, so that with recording off no text is formatted.
#[derive(Debug, Default)]
pub struct Recorder {
    is_on: bool,
    /// The pass that is running, as its place in the pipeline.
    pub stage: usize,
    start: JournalPosition,
    steps: Vec<Step>,
    decisions: Vec<Decision>,
}

impl Recorder {
    #[cfg(not(target_family = "wasm"))]
    pub fn off() -> Self {
        Self::default()
    }

    pub fn on(module: &mut Module) -> Self {
        module.start_journal();
        Self { is_on: true, start: module.journal_position(), ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Ends a step: it holds every edit since the last one.
    pub fn step(&mut self, function: Function, kind: &'static str, tell: impl FnOnce(Function) -> Story) {
        if self.is_on {
            let (stage, position) = (self.stage, function.module.journal_position());
            self.steps.push(Step { kind, stage, function: function.global, position, story: tell(function) });
        }
    }

    /// Gives the decision's index, under which later ones can be folded; none with recording off.
    pub fn decide(&mut self, function: Function, tell: impl FnOnce(Function) -> Ruling) -> Option<usize> {
        self.is_on.then(|| {
            let (stage, steps_before, ruling) = (self.stage, self.steps.len(), tell(function));
            self.decisions.push(Decision { stage, function: function.global, steps_before, ruling });
            self.decisions.len() - 1
        })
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
    pub decisions: Vec<Decision>,
}

impl Trace {
    /// The module after the first `steps` steps: zero is the input.
    pub fn seek(&mut self, steps: usize) -> &Module {
        self.module.seek(self.position_after(steps));
        &self.module
    }

    /// The module where the last seek left it; at first, the result.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The functions of step number `step`: its own, those that it names, then the others that it edits.
    pub fn touched(&self, step: usize) -> Vec<Global> {
        let edited = self.module.edited_between(self.position_after(step - 1), self.position_after(step));
        let all = self.steps[step - 1].remarks().map(|(function, ..)| function).chain(edited);
        let functions = all.filter(|&global| self.module.function(global).is_some());
        functions.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub fn position_after(&self, steps: usize) -> JournalPosition {
        steps.checked_sub(1).map_or(self.start, |last| self.steps[last].position)
    }
}
