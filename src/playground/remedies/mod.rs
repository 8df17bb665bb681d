//! Remedies. A pass only hints at what might remove a refusal. Here hints are tried, alone and in chains, and
//! a chain is offered if the refusal then goes and the pass does more.

mod plan;
mod restrict;
mod trial;

use std::rc::Rc;

pub use trial::Trials;

use super::{Budget, RemedyEntry, Run, to_stages};
use crate::pass::{Level, REMOVE_OPTNONE};
use crate::trace::{Remedy, Verdict};
use plan::Plan;
use trial::{Finding, Tally, Trial};

const TRIALS_FOR_ONE_DECISION: usize = 40;
const HINTS_FROM_ONE_TRIAL: usize = 8;
/// These often help where a pass has no hint of its own.
const PREPARATIONS: [Remedy; 3] =
    [Remedy::RunFirst { pass: "mem2reg" }, Remedy::RunFirst { pass: "simplifycfg" }, Remedy::Profile];

/// A refusal for which a remedy is sought.
struct Problem {
    refusal: Finding,
    /// The pipeline as it is, and what the pass made of it.
    start: Plan,
    before: Rc<Trial>,
    /// A module pass may refuse in one function and then do its work in another.
    spans_functions: bool,
}

impl Trials {
    /// Outlines `run` with each decision's remedy. The command needs them all at once.
    #[cfg(not(target_family = "wasm"))]
    pub fn outline_with_remedies(&mut self, run: &mut Run, budget: Budget) -> super::Outline {
        let mut outline = run.outline();
        for decision in outline.stages.iter_mut().flat_map(|stage| &mut stage.decisions) {
            decision.remedy = self.remedy(run, decision.index, budget);
        }
        outline
    }

    /// Finds the mildest chain of remedies that is seen to help the decision with this index.
    pub fn remedy(&mut self, run: &Run, index: usize, budget: Budget) -> Option<RemedyEntry> {
        // A trial starts from the source, and not from the middle of a log.
        if run.log.is_some() {
            return None;
        }
        let trace = &run.scenes.trace;
        let recorded = trace.decisions.get(index).filter(|it| it.decision.verdict == Verdict::LeftAlone)?;
        let stage = recorded.stage;
        let problem = Problem {
            refusal: Finding::of(trace, recorded),
            start: Plan::new(run.pipeline.clone(), stage),
            before: self.original_trial(run, stage),
            spans_functions: run.pipeline.stages[stage].pass.level() < Level::Function,
        };
        if let Some(plan) = self.find_chain(run, &problem, budget) {
            let plan = self.shorten(run, &problem, plan);
            return Some(self.entry(run, plan, true));
        }
        // The mark keeps the pass from looking at the function, so removing it at least shows the real reason.
        if problem.refusal.hint != Some(REMOVE_OPTNONE) {
            return None;
        }
        let plan = problem.start.with(&REMOVE_OPTNONE)?;
        Some(self.entry(run, plan, false))
    }

    /// Tries chains, the mildest first. Each trial's refusals hint at how to go on.
    fn find_chain(&mut self, run: &Run, problem: &Problem, budget: Budget) -> Option<Plan> {
        let mut pending: Vec<Plan> = match &problem.refusal.hint {
            // Its author knew the refusal, so every chain starts with it.
            Some(hint) => Vec::from_iter(problem.start.with(hint)),
            None => problem.next_plans(&problem.start, &problem.before),
        };
        for _ in 0..TRIALS_FOR_ONE_DECISION {
            let mildest = (0..pending.len()).min_by_key(|&at| pending[at].harshness())?;
            let plan = pending.remove(mildest);
            pending.retain(|other| !other.is_same_program(&plan));
            if !self.can_afford(run, &plan, budget) {
                continue;
            }
            let Some(trial) = self.try_out(run, &plan) else { continue };
            if problem.is_solved_in(&trial) {
                return Some(plan);
            }
            pending.extend(problem.next_plans(&plan, &trial));
        }
        None
    }

    /// Drops each pass that changes nothing, and each option or profile that the chain can do without.
    fn shorten(&mut self, run: &Run, problem: &Problem, mut plan: Plan) -> Plan {
        for remedy in plan.remedies() {
            let is_busy = |trial: &Trial| plan.stage_of(&remedy).is_some_and(|stage| trial.is_busy[stage]);
            if self.try_out(run, &plan).is_some_and(|trial| is_busy(&trial)) {
                continue;
            }
            let mut others = plan.remedies().into_iter().filter(|other| *other != remedy);
            let shorter = others.try_fold(problem.start.clone(), |shorter, other| shorter.with(&other));
            if let Some(shorter) = shorter
                && self.try_out(run, &shorter).is_some_and(|trial| problem.is_solved_in(&trial))
            {
                plan = shorter;
            }
        }
        plan
    }

    fn entry(&mut self, run: &Run, plan: Plan, suffices: bool) -> RemedyEntry {
        let source = self.source_for(run, &plan).filter(|source| *source != run.source);
        let stages = to_stages(&plan.pipeline);
        RemedyEntry { label: plan.label(), stages, source, restricted: plan.restricted, suffices }
    }
}

impl Problem {
    /// Gives the part of `trial` that bears on the refusal.
    fn related<'a>(&self, trial: &'a Trial) -> &'a Tally {
        if self.spans_functions { &trial.whole_module } else { trial.in_function(&self.refusal.function) }
    }

    /// Lists the plans that are one remedy further than `plan`, which led to `trial`.
    fn next_plans(&self, plan: &Plan, trial: &Trial) -> Vec<Plan> {
        let hints = self.related(trial).hints.iter().take(HINTS_FROM_ONE_TRIAL);
        let preparations = PREPARATIONS.iter().filter(|remedy| !plan.runs_already(remedy));
        hints.chain(preparations).filter_map(|remedy| plan.with(remedy)).collect()
    }

    fn is_solved_in(&self, trial: &Trial) -> bool {
        let Finding { function, reason, .. } = &self.refusal;
        let is_rarer = |now: &Tally, before: &Tally| now.refusals_for(reason) < before.refusals_for(reason);
        // A refusal about several functions may be filed under another of them next time, and is then not gone.
        self.related(trial).work > self.related(&self.before).work
            && is_rarer(trial.in_function(function), self.before.in_function(function))
            && is_rarer(self.related(trial), self.related(&self.before))
            && !self.is_subject_still_refused(trial)
    }

    /// A chain that helps one loop is no remedy for the loop beside it.
    fn is_subject_still_refused(&self, trial: &Trial) -> bool {
        let Some(subject) = self.refusal.subject else { return false };
        let decisions = trial.about(subject);
        if self.spans_functions {
            // The outliner's groups overlap, so one instruction is the subject of many decisions.
            decisions.iter().any(|&(_, reason)| reason == self.refusal.reason)
        } else {
            !decisions.is_empty() && decisions.iter().all(|&(verdict, _)| verdict == Verdict::LeftAlone)
        }
    }
}
