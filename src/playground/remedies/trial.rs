//! Runs a plan, and keeps what the deciding pass made of it.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::plan::Plan;
use super::restrict::with_restricted;
use crate::analysis::OrderedSet;
use crate::ir::{Id, Value};
use crate::pipeline::{Pipeline, has_done_work, run_pipeline, work_done};
use crate::playground::{Budget, Run, RunRequest, with_profile};
use crate::scene::function_name;
use crate::trace::{RecordedDecision, Recorder, Remedy, Subject, Trace, Verdict};
use crate::verify;

/// A decision, in terms that hold from one run of the same text to the next.
pub(super) struct Finding {
    pub function: String,
    /// `None` where the subject is the function.
    pub subject: Option<Id>,
    pub verdict: Verdict,
    pub reason: &'static str,
    pub hint: Option<Remedy>,
}

/// What the deciding pass made of a plan. It is tallied once, since every refusal of the run asks about it.
#[derive(Default)]
pub(super) struct Trial {
    pub whole_module: Tally,
    by_function: FxHashMap<String, Tally>,
    by_subject: FxHashMap<Id, Vec<(Verdict, &'static str)>>,
    /// For each pass before the deciding one, whether it has changed anything.
    pub is_busy: Vec<bool>,
}

/// What the deciding pass made of one function, or of all.
#[derive(Default)]
pub(super) struct Tally {
    /// How many things it has done.
    pub work: usize,
    refusals: FxHashMap<&'static str, usize>,
    /// What its refusals hint at, in their order.
    pub hints: OrderedSet<Remedy>,
}

/// Many refusals lead to the same plans, so trials are kept.
#[derive(Default)]
pub struct Trials {
    done: Vec<(Plan, Option<Rc<Trial>>)>,
    /// For each stage, what its pass made of the pipeline as it is.
    originals: FxHashMap<usize, Rc<Trial>>,
    profiled_source: Option<Option<String>>,
    /// Whether a search has passed over a plan because the budget was spent.
    pub has_run_out: bool,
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
    fn of(trace: &Trace, pipeline: &Pipeline, stage: usize) -> Self {
        let is_busy = (0..stage).map(|earlier| has_done_work(trace, pipeline, earlier)).collect();
        let mut trial = Self { is_busy, ..Self::default() };
        for function in work_done(trace, pipeline, stage) {
            trial.whole_module.work += 1;
            trial.by_function.entry(function_name(trace.module(), function)).or_default().work += 1;
        }
        for recorded in trace.decisions.iter().filter(|recorded| recorded.stage == stage) {
            let finding = Finding::of(trace, recorded);
            if let Some(subject) = finding.subject {
                trial.by_subject.entry(subject).or_default().push((finding.verdict, finding.reason));
            }
            if finding.verdict == Verdict::LeftAlone {
                trial.whole_module.add_refusal(&finding);
                trial.by_function.entry(finding.function.clone()).or_default().add_refusal(&finding);
            }
        }
        trial
    }

    pub fn in_function(&self, name: &str) -> &Tally {
        static NOTHING: LazyLock<Tally> = LazyLock::new(Tally::default);
        self.by_function.get(name).unwrap_or(&NOTHING)
    }

    /// Gives the verdict and the reason of each decision about `subject`.
    pub fn about(&self, subject: Id) -> &[(Verdict, &'static str)] {
        self.by_subject.get(&subject).map_or(&[], Vec::as_slice)
    }
}

impl Tally {
    fn add_refusal(&mut self, refusal: &Finding) {
        *self.refusals.entry(refusal.reason).or_default() += 1;
        self.hints.extend(refusal.hint.clone());
    }

    pub fn refusals_for(&self, reason: &str) -> usize {
        self.refusals.get(reason).copied().unwrap_or(0)
    }
}

impl Trials {
    /// Gives the text with what `plan` writes into it.
    pub(super) fn source_for(&mut self, run: &Run, plan: &Plan) -> Option<String> {
        let mut source = &run.source;
        if plan.is_profiled {
            let profile = || with_profile(&run.source, &RunRequest::default()).ok();
            source = self.profiled_source.get_or_insert_with(profile).as_ref()?;
        }
        with_restricted(source, &plan.restricted)
    }

    fn find(&self, plan: &Plan) -> Option<&Option<Rc<Trial>>> {
        self.done.iter().find(|(other, _)| other.is_same_program(plan)).map(|(_, trial)| trial)
    }

    /// Whether a search may try `plan`. One that has been tried before is free.
    pub(super) fn can_afford(&mut self, run: &Run, plan: &Plan, budget: Budget) -> bool {
        let can_afford = self.done.len() < budget.trials(run) || self.find(plan).is_some();
        self.has_run_out |= !can_afford;
        can_afford
    }

    /// Gives what the pass at `stage` made of this run itself.
    pub(super) fn original_trial(&mut self, run: &Run, stage: usize) -> Rc<Trial> {
        let tally = || Rc::new(Trial::of(&run.scenes.trace, &run.pipeline, stage));
        Rc::clone(self.originals.entry(stage).or_insert_with(tally))
    }

    /// `None` if the plan cannot be run.
    pub(super) fn try_out(&mut self, run: &Run, plan: &Plan) -> Option<Rc<Trial>> {
        if let Some(trial) = self.find(plan) {
            return trial.clone();
        }
        let trial = self.run_anew(run, plan).map(Rc::new);
        self.done.push((plan.clone(), trial.clone()));
        trial
    }

    fn run_anew(&mut self, run: &Run, plan: &Plan) -> Option<Trial> {
        let source = self.source_for(run, plan)?;
        // The command may have been given another target than the text names.
        let module = run.scenes.trace.module();
        let triple = module.triple.map(|triple| String::from_utf8_lossy(&module.symbols[triple]));
        let mut module = verify::read(&source, triple.as_deref()).ok()?.module;
        let pipeline = &plan.pipeline;
        let mut recorder = Recorder::on(&mut module);
        run_pipeline(&mut module, pipeline, &mut recorder).ok()?;
        Some(Trial::of(&recorder.finish(module), pipeline, plan.stage))
    }
}
