//! Remedies. A pass only hints at what might remove a refusal. Here hints are tried, alone and in chains, and
//! one is offered only if the refusal then goes and the pass does more.

use std::rc::Rc;

use super::{RemedyEntry, Run, RunRequest, parse_stages, to_pipeline, to_stages, with_profile};
use crate::link::{OptionValue, Stage};
use crate::passes::{Pass, Pipeline, achievement, run_pipeline};
use crate::scene::function_name;
use crate::trace::{Recorder, Remedy, Trace, Verdict};
use crate::verify;

/// All the trials of a run together read about this much text, but are never fewer or more than these.
const TEXT_FOR_TRIALS: usize = 30 << 20;
const TRIALS: (usize, usize) = (8, 400);
const TRIALS_FOR_ONE_DECISION: usize = 40;
/// These often help where a pass has no hint of its own.
const PREPARATIONS: [Remedy; 3] =
    [Remedy::RunFirst { pass: "mem2reg" }, Remedy::RunFirst { pass: "simplifycfg" }, Remedy::Profile];
const HEED_PROFILES: [&str; 2] = ["partial-inliner", "hotcoldsplit"];

/// The program with some remedies applied.
#[derive(Clone, PartialEq)]
struct Plan {
    stages: Vec<Stage>,
    /// Where the deciding pass now stands.
    stage: usize,
    is_profiled: bool,
}

/// What the deciding pass made of a plan.
struct Trial {
    achievement: usize,
    /// Each with its function and its reason.
    refusals: Vec<(String, &'static str, Option<Remedy>)>,
}

/// Many refusals lead to the same plans, so trials are kept.
#[derive(Default)]
pub(super) struct Trials {
    done: Vec<(Plan, Option<Rc<Trial>>)>,
    profiled_source: Option<Option<String>>,
}

impl Run {
    /// The mildest chain of remedies that was seen to help the decision with this index.
    pub fn remedy(&mut self, index: usize) -> Option<RemedyEntry> {
        let trace = &self.projector.trace;
        let decision = trace.decisions.get(index).filter(|it| it.ruling.verdict == Verdict::LeftAlone)?;
        let (function, reason) = (function_name(trace.module(), decision.function), decision.ruling.reason);
        let before = Trial::of(trace, &self.pipeline, decision.stage);
        let refused =
            |trial: &Trial| trial.refusals.iter().filter(|it| (&it.0, it.1) == (&function, reason)).count();
        let spans_functions = self.pipeline.stages[decision.stage].pass.is_module_pass();

        let start = Plan { stages: to_stages(&self.pipeline), stage: decision.stage, is_profiled: false };
        let mut pending: Vec<(usize, Plan, Vec<String>)> = Vec::new();
        match &decision.ruling.remedy {
            // Its author knew the refusal, so it goes first.
            Some(hint) => pending.extend(start.with(hint).map(|(plan, label)| (0, plan, vec![label]))),
            None => start.offer(&PREPARATIONS, 0, &[], &mut pending),
        }
        let mut seen = Vec::new();
        while seen.len() < TRIALS_FOR_ONE_DECISION {
            let (cost, plan, labels) = pending.remove((0..pending.len()).min_by_key(|&at| pending[at].0)?);
            if seen.contains(&plan) {
                continue;
            }
            seen.push(plan.clone());
            let Some(trial) = self.try_out(&plan) else { continue };
            if trial.achievement > before.achievement && refused(&trial) < refused(&before) {
                let source = self.trials.profiled_source.clone().flatten().filter(|_| plan.is_profiled);
                return Some(RemedyEntry { label: sentence(&labels), stages: plan.stages, source });
            }
            let related = trial.refusals.iter().filter(|it| spans_functions || it.0 == function);
            let hints: Vec<Remedy> =
                related.filter_map(|it| it.2.clone()).take(8).chain(PREPARATIONS).collect();
            plan.offer(&hints, cost, &labels, &mut pending);
        }
        None
    }

    fn try_out(&mut self, plan: &Plan) -> Option<Rc<Trial>> {
        if let Some((_, trial)) = self.trials.done.iter().find(|(other, _)| other == plan) {
            return trial.clone();
        }
        if self.trials.done.len() >= (TEXT_FOR_TRIALS / self.source.len().max(1)).clamp(TRIALS.0, TRIALS.1) {
            return None;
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
        let (pipeline, mut recorder) = (to_pipeline(&plan.stages).ok()?, Recorder::on(&mut module));
        run_pipeline(&mut module, &pipeline, &mut recorder).ok()?;
        Some(Trial::of(&recorder.finish(module), &pipeline, plan.stage))
    }
}

impl Trial {
    fn of(trace: &Trace, pipeline: &Pipeline, stage: usize) -> Self {
        let refused =
            trace.decisions.iter().filter(|it| (it.stage, it.ruling.verdict) == (stage, Verdict::LeftAlone));
        let refusals = refused
            .map(|it| {
                (function_name(trace.module(), it.function), it.ruling.reason, it.ruling.remedy.clone())
            })
            .collect();
        Self { achievement: achievement(trace, pipeline, stage), refusals }
    }
}

impl Plan {
    /// Adds the plans that are one remedy further. To prepare the IR is milder than to overrule a cost.
    fn offer(
        &self,
        remedies: &[Remedy],
        cost: usize,
        labels: &[String],
        to: &mut Vec<(usize, Self, Vec<String>)>,
    ) {
        for remedy in remedies {
            let more = match remedy {
                Remedy::RunFirst { .. } => 1,
                Remedy::Profile => 2,
                Remedy::SetOption { .. } => 4,
            };
            to.extend(
                self.with(remedy).map(|(plan, label)| (cost + more, plan, [labels, &[label]].concat())),
            );
        }
    }

    /// With the words for the remedy. `None` where it has been applied already, or does not apply.
    fn with(&self, remedy: &Remedy) -> Option<(Self, String)> {
        let (mut plan, pass) = (self.clone(), Pass::named(&self.stages[self.stage].pass)?);
        let label = match *remedy {
            Remedy::SetOption { option, value } => {
                let (value, label) = match (&pass.option(option)?.default).into() {
                    OptionValue::Switch(_) if value == 0 => {
                        (OptionValue::Switch(false), format!("turn {option} off"))
                    }
                    OptionValue::Switch(_) => (OptionValue::Switch(true), format!("turn {option} on")),
                    _ => (OptionValue::Number(value), format!("set {option} to {value}")),
                };
                plan.stages[self.stage].options.insert(option.into(), value);
                label
            }
            Remedy::RunFirst { pass } => {
                let mut stage = parse_stages(pass).ok()?.pop()?;
                stage.shares_loop_walk = false;
                // The marks stop the earlier passes too. Anything else goes before the deciding pass's walk.
                let walk = self.stages[..=self.stage].iter().rposition(|stage| !stage.shares_loop_walk);
                let (at, label) = match pass {
                    "strip-optnone" => (0, "remove optnone".into()),
                    "strip-optnone<noinline>" => (0, "remove noinline".into()),
                    _ => (walk.unwrap_or(0), format!("run {pass} first")),
                };
                (!self.stages[..=self.stage].contains(&stage)).then_some(())?;
                plan.stages[at].shares_loop_walk = false;
                plan.stages.insert(at, stage);
                plan.stage += 1;
                label
            }
            Remedy::Profile => {
                plan.is_profiled = HEED_PROFILES.contains(&pass.name);
                "make a profile".into()
            }
        };
        (plan != *self).then_some((plan, label))
    }
}

/// "Remove optnone, run mem2reg and turn nontrivial on".
fn sentence(labels: &[String]) -> String {
    let mut text = match labels {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last}", others.join(", ")).replace(" first", "")
        }
        _ => labels.concat(),
    };
    text[..1].make_ascii_uppercase();
    text
}
