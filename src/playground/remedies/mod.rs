//! Remedies. A pass only hints at what might remove a refusal. Here hints are tried, alone and in chains, and
//! a chain is offered if the refusal then goes and the pass does more.

mod plan;
mod trial;

pub(super) use trial::Trials;

use super::{RemedyEntry, Run, to_stages};
use crate::analysis::OrderedSet;
use crate::pass::{Level, REMOVE_OPTNONE};
use crate::trace::{Remedy, Verdict};
use plan::Plan;
use trial::{Finding, Trial};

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
    before: Trial,
    /// A module pass may refuse in one function and then do its work in another.
    spans_functions: bool,
}

impl Run {
    /// The mildest chain of remedies that was seen to help the decision with this index.
    pub fn remedy(&mut self, index: usize) -> Option<RemedyEntry> {
        let trace = &self.projector.trace;
        let decision = trace.decisions.get(index).filter(|it| it.decision.verdict == Verdict::LeftAlone)?;
        let problem = Problem {
            refusal: Finding::of(trace, decision),
            start: Plan::new(self.pipeline.clone(), decision.stage),
            before: Trial::of(trace, &self.pipeline, decision.stage),
            spans_functions: self.pipeline.stages[decision.stage].pass.level() < Level::Function,
        };
        if let Some(plan) = self.find_chain(&problem) {
            let plan = self.shorten(&problem, plan);
            return Some(self.entry(plan, true));
        }
        // The mark keeps the pass from looking at the function, so removing it at least shows the real reason.
        if problem.refusal.hint != Some(REMOVE_OPTNONE) {
            return None;
        }
        let plan = problem.start.with(&REMOVE_OPTNONE)?;
        Some(self.entry(plan, false))
    }

    /// Tries chains, the mildest first. Each trial's refusals hint at how to go on.
    fn find_chain(&mut self, problem: &Problem) -> Option<Plan> {
        let mut pending: Vec<Plan> = match &problem.refusal.hint {
            // Its author knew the refusal, so every chain starts with it.
            Some(hint) => Vec::from_iter(problem.start.with(hint)),
            None => problem.next_plans(&problem.start, &problem.before),
        };
        for _ in 0..TRIALS_FOR_ONE_DECISION {
            let mildest = (0..pending.len()).min_by_key(|&at| pending[at].harshness())?;
            let plan = pending.remove(mildest);
            pending.retain(|other| !other.is_same_program(&plan));
            if !self.can_afford(&plan) {
                continue;
            }
            let Some(trial) = self.try_out(&plan) else { continue };
            if problem.is_solved_in(&trial) {
                return Some(plan);
            }
            pending.extend(problem.next_plans(&plan, &trial));
        }
        None
    }

    /// Drops each pass that changes nothing, and each option or profile that the chain can do without.
    fn shorten(&mut self, problem: &Problem, mut plan: Plan) -> Plan {
        for remedy in plan.remedies() {
            let is_busy = |trial: &Trial| plan.stage_of(&remedy).is_some_and(|stage| trial.is_busy[stage]);
            if self.try_out(&plan).is_some_and(|trial| is_busy(&trial)) {
                continue;
            }
            let mut others = plan.remedies().into_iter().filter(|other| *other != remedy);
            let shorter = others.try_fold(problem.start.clone(), |shorter, other| shorter.with(&other));
            if let Some(shorter) = shorter
                && self.try_out(&shorter).is_some_and(|trial| problem.is_solved_in(&trial))
            {
                plan = shorter;
            }
        }
        plan
    }

    fn entry(&self, plan: Plan, suffices: bool) -> RemedyEntry {
        let source = self.trials.profiled_source().filter(|_| plan.is_profiled).map(str::to_owned);
        RemedyEntry { label: plan.label(), stages: to_stages(&plan.pipeline), source, suffices }
    }
}

impl Problem {
    fn concerns(&self, function: &str) -> bool {
        self.spans_functions || function == self.refusal.function
    }

    /// The plans that are one remedy further than `plan`, which led to `trial`.
    fn next_plans(&self, plan: &Plan, trial: &Trial) -> Vec<Plan> {
        let related = trial.refusals().filter(|refusal| self.concerns(&refusal.function));
        let hints: OrderedSet<&Remedy> = related.filter_map(|refusal| refusal.hint.as_ref()).collect();
        let preparations = PREPARATIONS.iter().filter(|remedy| !plan.runs_already(remedy));
        let remedies = hints.into_iter().take(HINTS_FROM_ONE_TRIAL).chain(preparations);
        remedies.filter_map(|remedy| plan.with(remedy)).collect()
    }

    fn is_solved_in(&self, trial: &Trial) -> bool {
        let work = |trial: &Trial| trial.work.iter().filter(|function| self.concerns(function)).count();
        // A refusal about several functions may be filed under another of them next time, and is then not gone.
        let is_own = |function: &str| function == self.refusal.function;
        work(trial) > work(&self.before)
            && self.has_fewer_refusals(trial, is_own)
            && self.has_fewer_refusals(trial, |function| self.concerns(function))
            && !self.is_subject_still_refused(trial)
    }

    /// Whether the reason is given less often than before, in the functions that `counts` accepts.
    fn has_fewer_refusals(&self, trial: &Trial, counts: impl Fn(&str) -> bool) -> bool {
        let is_alike = |it: &&Finding| it.reason == self.refusal.reason && counts(&it.function);
        trial.refusals().filter(is_alike).count() < self.before.refusals().filter(is_alike).count()
    }

    /// A chain that helps one loop is no remedy for the loop beside it.
    fn is_subject_still_refused(&self, trial: &Trial) -> bool {
        let Finding { subject: subject @ Some(_), reason, .. } = self.refusal else { return false };
        let about_it: Vec<&Finding> = trial.findings.iter().filter(|it| it.subject == subject).collect();
        if self.spans_functions {
            // The outliner's groups overlap, so one instruction is the subject of many decisions.
            about_it.iter().any(|it| it.reason == reason)
        } else {
            !about_it.is_empty() && about_it.iter().all(|it| it.verdict == Verdict::LeftAlone)
        }
    }
}
