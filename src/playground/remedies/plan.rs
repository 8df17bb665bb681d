//! A chain of remedies, the pipeline that it leads to, and its words.

use crate::pass::OptionValue;
use crate::pipeline::{Pipeline, Stage};
use crate::trace::{Parameter, Remedy};

/// The program with some remedies applied.
#[derive(Clone)]
pub(super) struct Plan {
    pub pipeline: Pipeline,
    /// Where the deciding pass now stands.
    pub stage: usize,
    pub is_profiled: bool,
    pub restricted: Vec<Parameter>,
    chain: Vec<Applied>,
}

#[derive(Clone)]
struct Applied {
    remedy: Remedy,
    words: String,
    /// Where the pass that it has added now stands.
    stage: Option<usize>,
}

impl Plan {
    pub fn new(pipeline: Pipeline, stage: usize) -> Self {
        Self { pipeline, stage, is_profiled: false, restricted: Vec::new(), chain: Vec::new() }
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.pipeline == other.pipeline
            && self.stage == other.stage
            && self.is_profiled == other.is_profiled
            && self.restricted == other.restricted
    }

    pub fn remedies(&self) -> Vec<Remedy> {
        self.chain.iter().map(|applied| applied.remedy.clone()).collect()
    }

    /// Where the pass that `remedy` has added stands. `None` for a remedy that adds none.
    pub fn stage_of(&self, remedy: &Remedy) -> Option<usize> {
        self.chain.iter().find(|applied| applied.remedy == *remedy)?.stage
    }

    /// Whether `remedy` names a pass that runs before the deciding one anyway.
    pub fn runs_already(&self, remedy: &Remedy) -> bool {
        matches!(remedy, Remedy::RunFirst { pass } if self.pipeline.stages[..self.stage].iter().any(|it| it.pass.name == *pass))
    }

    /// To prepare the IR is milder than to overrule a cost.
    pub fn harshness(&self) -> usize {
        let of_one = |applied: &Applied| match applied.remedy {
            Remedy::RunFirst { .. } | Remedy::RunAtStart { .. } => 1,
            Remedy::Profile | Remedy::Restrict(_) => 2,
            Remedy::SetOption { .. } => 4,
        };
        self.chain.iter().map(of_one).sum()
    }

    /// `None` where the remedy has been applied already, or does not apply.
    pub fn with(&self, remedy: &Remedy) -> Option<Self> {
        if self.chain.iter().any(|applied| applied.remedy == *remedy) {
            return None;
        }
        let mut plan = self.clone();
        let (words, stage) = match *remedy {
            Remedy::SetOption { option, value } => (plan.set_option(option, value)?, None),
            Remedy::RunFirst { pass } => {
                let (pipeline, at) = self.pipeline.with_stage_before(self.stage, stage_named(pass)?).ok()?;
                plan.adopt(pipeline, at);
                (format!("run {pass} first"), Some(at))
            }
            Remedy::RunAtStart { pass, label } => {
                plan.adopt(self.pipeline.with_first_stage(stage_named(pass)?).ok()?, 0);
                (label.into(), Some(0))
            }
            Remedy::Profile => {
                plan.is_profiled = self.pipeline.stages[self.stage].pass.heeds_profile;
                ("make a profile".into(), None)
            }
            Remedy::Restrict(ref parameter) => {
                plan.restricted.push(parameter.clone());
                let sign =
                    if parameter.name.starts_with(|first: char| first.is_ascii_digit()) { "%" } else { "" };
                (format!("declare {sign}{} restrict", parameter.name), None)
            }
        };
        plan.chain.push(Applied { remedy: remedy.clone(), words, stage });
        (!plan.is_same_program(self)).then_some(plan)
    }

    /// Sets an option of the deciding pass, and returns the words for that.
    fn set_option(&mut self, option: &'static str, value: i64) -> Option<String> {
        let deciding = &mut self.pipeline.stages[self.stage];
        let known = deciding.pass.option(option)?;
        let (text, words) = match known.default {
            OptionValue::Switch(_) if value == 0 => ("false".into(), format!("turn {option} off")),
            OptionValue::Switch(_) => ("true".into(), format!("turn {option} on")),
            _ => (value.to_string(), format!("set {option} to {value}")),
        };
        deciding.options.set(known, known.parse(Some(&text)).ok()?);
        // The new value replaces any that the chain has set before.
        self.chain.retain(|it| !matches!(it.remedy, Remedy::SetOption { option: set, .. } if set == option));
        Some(words)
    }

    /// Takes over `pipeline`, which has one more stage, at the index `at`, than the plan had.
    fn adopt(&mut self, pipeline: Pipeline, at: usize) {
        self.pipeline = pipeline;
        self.stage += 1;
        for added in self.chain.iter_mut().filter_map(|applied| applied.stage.as_mut()) {
            *added += usize::from(*added >= at);
        }
    }

    /// "Remove optnone, run mem2reg and turn nontrivial on".
    pub fn label(&self) -> String {
        let words: Vec<&str> = self.chain.iter().map(|applied| applied.words.as_str()).collect();
        let mut text = match &words[..] {
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last}", others.join(", ")).replace(" first", "")
            }
            _ => words.concat(),
        };
        text[..1].make_ascii_uppercase();
        text
    }
}

fn stage_named(text: &str) -> Option<Stage> {
    Pipeline::parse(text).ok()?.stages.pop()
}
