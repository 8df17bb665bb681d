//! Runs a plan, and keeps what the deciding pass made of it.

use std::rc::Rc;

use super::plan::Plan;
use crate::ir::{Id, Value};
use crate::pipeline::{Pipeline, has_done_work, run_pipeline, work_done};
use crate::playground::{Run, RunRequest, with_profile};
use crate::scene::function_name;
use crate::trace::{RecordedDecision, Recorder, Remedy, Subject, Trace, Verdict};
use crate::verify;

/// The searches of a run together read about this much text, but make never fewer or more trials than these.
const TEXT_FOR_TRIALS: usize = 30 << 20;
const TRIALS: (usize, usize) = (8, 400);

/// A decision, in terms that hold from one run of the same text to the next.
pub(super) struct Finding {
    pub function: String,
    /// `None` where the subject is the function.
    pub subject: Option<Id>,
    pub verdict: Verdict,
    pub reason: &'static str,
    pub hint: Option<Remedy>,
}

/// What the deciding pass made of a plan.
pub(super) struct Trial {
    /// For each thing that it has done, the function where it did so.
    pub work: Vec<String>,
    pub findings: Vec<Finding>,
    /// For each pass before it, whether that one has changed anything.
    pub is_busy: Vec<bool>,
}

/// Many refusals lead to the same plans, so trials are kept.
#[derive(Default)]
pub(in crate::playground) struct Trials {
    done: Vec<(Plan, Option<Rc<Trial>>)>,
    profiled_source: Option<Option<String>>,
}

impl Finding {
    pub fn of(trace: &Trace, RecordedDecision { function, decision, .. }: &RecordedDecision) -> Self {
        let subject: Option<Value> = match decision.subject {
            Subject::Function => None,
            Subject::Loop { header } | Subject::Region { header } => Some(header.into()),
            Subject::Instruction(inst) => Some(inst.into()),
        };
        let identity = subject.and_then(|subject| trace.module().body_of(*function).identity(subject));
        Self {
            function: function_name(trace.module(), *function),
            subject: identity.map(|identity| identity.id),
            verdict: decision.verdict,
            reason: decision.reason,
            hint: decision.remedy.clone(),
        }
    }
}

impl Trial {
    pub fn of(trace: &Trace, pipeline: &Pipeline, stage: usize) -> Self {
        let decisions = trace.decisions.iter().filter(|decision| decision.stage == stage);
        let work = work_done(trace, pipeline, stage).into_iter();
        Self {
            work: work.map(|function| function_name(trace.module(), function)).collect(),
            findings: decisions.map(|decision| Finding::of(trace, decision)).collect(),
            is_busy: (0..stage).map(|earlier| has_done_work(trace, pipeline, earlier)).collect(),
        }
    }

    pub fn refusals(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.verdict == Verdict::LeftAlone)
    }
}

impl Trials {
    pub(super) fn profiled_source(&self) -> Option<&str> {
        self.profiled_source.as_ref()?.as_deref()
    }

    fn find(&self, plan: &Plan) -> Option<&Option<Rc<Trial>>> {
        self.done.iter().find(|(other, _)| other.is_same_program(plan)).map(|(_, trial)| trial)
    }
}

impl Run {
    /// Whether a search may try `plan`. One that has been tried before is free.
    pub(super) fn can_afford(&self, plan: &Plan) -> bool {
        let allowed = (TEXT_FOR_TRIALS / self.source.len().max(1)).clamp(TRIALS.0, TRIALS.1);
        self.trials.done.len() < allowed || self.trials.find(plan).is_some()
    }

    /// `None` if the plan cannot be run.
    pub(super) fn try_out(&mut self, plan: &Plan) -> Option<Rc<Trial>> {
        if let Some(trial) = self.trials.find(plan) {
            return trial.clone();
        }
        let trial = self.run_anew(plan).map(Rc::new);
        self.trials.done.push((plan.clone(), trial.clone()));
        trial
    }

    fn run_anew(&mut self, plan: &Plan) -> Option<Trial> {
        let mut source = &self.source;
        if plan.is_profiled {
            let profile = || with_profile(&self.source, &RunRequest::default()).ok();
            source = self.trials.profiled_source.get_or_insert_with(profile).as_ref()?;
        }
        // The command may have been given another target than the text names.
        let module = self.projector.trace.module();
        let triple = module.triple.map(|triple| String::from_utf8_lossy(&module.symbols[triple]));
        let mut module = verify::read(source, triple.as_deref()).ok()?.module;
        let pipeline = &plan.pipeline;
        let mut recorder = Recorder::on(&mut module);
        run_pipeline(&mut module, pipeline, &mut recorder).ok()?;
        Some(Trial::of(&recorder.finish(module), pipeline, plan.stage))
    }
}
