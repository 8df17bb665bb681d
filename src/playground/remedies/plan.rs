//! A chain of remedies, the pipeline that it leads to, and its words.

use crate::link::{OptionValue, Stage};
use crate::passes::Pass;
use crate::playground::parse_stages;
use crate::trace::Remedy;

pub(super) const REMOVE_OPTNONE: Remedy = Remedy::RunFirst { pass: "strip-optnone" };
const HEED_PROFILES: [&str; 2] = ["partial-inliner", "hotcoldsplit"];

/// The program with some remedies applied.
#[derive(Clone)]
pub(super) struct Plan {
    pub stages: Vec<Stage>,
    /// Where the deciding pass now stands.
    pub stage: usize,
    pub is_profiled: bool,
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
    pub fn new(stages: Vec<Stage>, stage: usize) -> Self {
        Self { stages, stage, is_profiled: false, chain: Vec::new() }
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.stages == other.stages && self.stage == other.stage && self.is_profiled == other.is_profiled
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
        matches!(remedy, Remedy::RunFirst { pass } if self.stages[..self.stage].iter().any(|it| it.pass == *pass))
    }

    /// To prepare the IR is milder than to overrule a cost.
    pub fn harshness(&self) -> usize {
        let of_one = |applied: &Applied| match applied.remedy {
            Remedy::RunFirst { .. } => 1,
            Remedy::Profile => 2,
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
        let deciding = Pass::named(&self.stages[self.stage].pass)?;
        let (words, stage) = match *remedy {
            Remedy::SetOption { option, value } => (plan.set_option(deciding, option, value)?, None),
            Remedy::RunFirst { pass } => {
                let (words, stage) = plan.run_first(pass)?;
                (words, Some(stage))
            }
            Remedy::Profile => {
                plan.is_profiled = HEED_PROFILES.contains(&deciding.name);
                ("make a profile".into(), None)
            }
        };
        plan.chain.push(Applied { remedy: remedy.clone(), words, stage });
        (!plan.is_same_program(self)).then_some(plan)
    }

    /// Returns the words for it.
    fn set_option(&mut self, deciding: &Pass, option: &'static str, value: i64) -> Option<String> {
        let (value, words) = match (&deciding.option(option)?.default).into() {
            OptionValue::Switch(_) if value == 0 => {
                (OptionValue::Switch(false), format!("turn {option} off"))
            }
            OptionValue::Switch(_) => (OptionValue::Switch(true), format!("turn {option} on")),
            _ => (OptionValue::Number(value), format!("set {option} to {value}")),
        };
        self.stages[self.stage].options.insert(option.into(), value);
        // The new value replaces any that the chain has set before.
        self.chain.retain(|it| !matches!(it.remedy, Remedy::SetOption { option: set, .. } if set == option));
        Some(words)
    }

    /// Returns the words for it, and the place of the new pass.
    fn run_first(&mut self, pass: &str) -> Option<(String, usize)> {
        let mut stage = parse_stages(pass).ok()?.pop()?;
        stage.shares_loop_walk = false;
        // The marks stop the earlier passes too. Anything else goes before the deciding pass's walk.
        let walk = self.stages[..=self.stage].iter().rposition(|stage| !stage.shares_loop_walk);
        let (at, words) = match pass {
            "strip-optnone" => (0, "remove optnone".into()),
            "strip-optnone<noinline>" => (0, "remove noinline".into()),
            _ => (walk.unwrap_or(0), format!("run {pass} first")),
        };
        self.stages[at].shares_loop_walk = false;
        self.stages.insert(at, stage);
        self.stage += 1;
        for added in self.chain.iter_mut().filter_map(|applied| applied.stage.as_mut()) {
            *added += usize::from(*added >= at);
        }
        Some((words, at))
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
