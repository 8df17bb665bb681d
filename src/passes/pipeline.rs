//! The text of `-passes=`, in `opt`'s nested form or as a flat list.

use std::fmt;

use indexmap::{IndexMap, IndexSet};

use super::counterparts::counterpart;
use super::opt_parameters::OptParameter;
use super::table::Run;
use super::{MEMORY_SSA, OptionValue, Options, PASSES, Pass, Spelling};
use crate::text::nearest;

/// The passes of `opt` that do nothing.
const NO_OPS: [&str; 5] = ["no-op-module", "no-op-cgscc", "no-op-function", "no-op-loopnest", "no-op-loop"];

#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: &'static Pass,
    pub options: Options,
    /// In `loop(a,b)`, `b` works on each loop right after `a`, not after `a` is done with all of them.
    pub shares_loop_walk: bool,
}

impl Stage {
    pub fn new(pass: &'static Pass) -> Self {
        Self { pass, options: Options::default(), shares_loop_walk: false }
    }

    /// Reads what stands between `<` and `>`, and returns the parameters of `opt` that have no effect here.
    fn set_parameters<'a>(&mut self, parameters: &'a str) -> Result<Vec<&'a str>, String> {
        let mut without_effect = Vec::new();
        for parameter in split_list(parameters) {
            match self.pass.opt_parameters.iter().find(|known| known.matches(parameter)) {
                None => self.set_parameter(parameter)?,
                Some(OptParameter::Like(_, ours)) => self.set_parameter(ours)?,
                Some(OptParameter::Default(_)) => {}
                Some(_) => without_effect.push(parameter),
            }
        }
        Ok(without_effect)
    }

    /// Reads `name`, `no-name` or `name=value`. Unlike `opt`, this takes flags too, for this stage alone.
    fn set_parameter(&mut self, parameter: &str) -> Result<(), String> {
        let (name, value) = match (parameter.split_once('='), parameter.strip_prefix("no-")) {
            (Some((name, value)), _) => (name, Some(value)),
            // Some of LLVM's flags begin with `no-` themselves.
            (None, Some(name)) if self.pass.option(parameter).is_none() => (name, Some("false")),
            (None, _) => (parameter, None),
        };
        let option = self.pass.option(name).filter(|option| option.spelling != Spelling::Adaptor);
        let option = option.ok_or_else(|| unknown_parameter(self.pass, parameter))?;
        self.options.set(option, option.parse(value)?);
        Ok(())
    }

    pub fn has_memory_ssa(&self) -> bool {
        matches!(self.pass.run, Run::LoopWithMemory(_)) || self.options.is_on(&MEMORY_SSA)
    }
}

/// A `loop(…)` or `loop-mssa(…)` that is being read.
#[derive(Clone, Copy)]
struct LoopAdaptor {
    first_stage: usize,
    has_memory_ssa: bool,
}

impl Pipeline {
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_with_warnings(text).map(|(pipeline, _)| pipeline)
    }

    /// The warnings name what `text` asks of `opt` that has no effect here.
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<String>), String> {
        let mut pipeline = Self::default();
        let mut without_effect: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
        // For each open parenthesis, the loop adaptor that it lies in.
        let mut open: Vec<Option<LoopAdaptor>> = Vec::new();
        let mut is_flat = true;
        for piece in text.split_inclusive([',', '(', ')']) {
            let element = piece.trim_end_matches([',', '(', ')']).trim();
            let (name, parameters) = split_parameters(element)?;
            let around = open.last().copied().flatten();
            let mut ignored = Vec::new();
            if piece.ends_with('(') {
                is_flat = false;
                open.push(pipeline.open_adaptor(name, around)?);
                ignored = adaptor_parameters(name, parameters)?;
            } else if !element.is_empty() {
                ignored = pipeline.push(element, around)?;
            }
            for parameter in ignored {
                without_effect.entry(name).or_default().insert(parameter);
            }
            if piece.ends_with(')') && open.pop().is_none() {
                return Err("the pipeline has a `)` that closes nothing".into());
            }
        }
        if !open.is_empty() {
            return Err("the pipeline has a `(` that is never closed".into());
        }
        // `opt` reads a bare list of loop passes as one adaptor.
        if is_flat && pipeline.stages.iter().all(|stage| stage.pass.is_loop_pass()) {
            let has_memory_ssa = pipeline.stages.iter().any(Stage::has_memory_ssa);
            for (index, stage) in pipeline.stages.iter_mut().enumerate() {
                LoopAdaptor { first_stage: 0, has_memory_ssa }.adopt(index, stage);
            }
        }
        let warnings = without_effect.into_iter().map(|(name, parameters)| {
            format!(
                "`{name}<{}>`: what stands in the brackets has no effect here",
                Vec::from_iter(parameters).join(";")
            )
        });
        Ok((pipeline, warnings.collect()))
    }

    /// Applies `-name=value` to every stage whose pass has that option.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_flag(&mut self, flag: &super::PassOption, value: OptionValue) {
        let stages = self.stages.iter_mut().filter(|stage| stage.pass.option(flag.name).is_some());
        stages.for_each(|stage| stage.options.set(flag, value.clone()));
    }

    /// Runs of stages that share one walk over the loops, or else single stages, with their first index.
    pub fn groups(&self) -> impl Iterator<Item = (usize, &[Stage])> {
        let together =
            |a: &Stage, b: &Stage| b.shares_loop_walk && a.pass.is_loop_pass() && b.pass.is_loop_pass();
        self.stages
            .chunk_by(together)
            .scan(0, |next, group| Some((std::mem::replace(next, *next + group.len()), group)))
    }

    fn open_adaptor(&self, name: &str, around: Option<LoopAdaptor>) -> Result<Option<LoopAdaptor>, String> {
        let new = LoopAdaptor { first_stage: self.stages.len(), has_memory_ssa: name == "loop-mssa" };
        match (name, around) {
            ("loop" | "loop-mssa", None) => Ok(Some(new)),
            ("loop", Some(_)) | ("module" | "cgscc" | "devirt" | "function", None) => Ok(around),
            ("loop-mssa" | "module" | "cgscc" | "devirt" | "function", Some(_)) => {
                Err(format!("`{name}(…)` cannot stand inside a loop pipeline"))
            }
            _ => Err(format!("`{name}(…)` is none of module(…), function(…), loop(…) and loop-mssa(…)")),
        }
    }

    /// Adds the pass that `element` names, and returns its parameters that have no effect here.
    fn push<'a>(&mut self, element: &'a str, around: Option<LoopAdaptor>) -> Result<Vec<&'a str>, String> {
        let (name, parameters) = split_parameters(element)?;
        // The result is always verified, and analyses are computed when needed, so these ask for nothing new.
        if matches!(name, "verify" | "require" | "invalidate") || NO_OPS.contains(&element) {
            return Ok(Vec::new());
        }
        let mut stage = Stage::new(Pass::named(name).ok_or_else(|| unknown_pass(name, element))?);
        let without_effect = stage.set_parameters(parameters)?;
        if let Some(adaptor) = around {
            if !stage.pass.is_loop_pass() {
                return Err(format!("`{name}` works on whole functions, so it cannot stand inside loop(…)"));
            }
            adaptor.adopt(self.stages.len(), &mut stage);
        }
        self.stages.push(stage);
        Ok(without_effect)
    }
}

impl LoopAdaptor {
    fn adopt(self, index: usize, stage: &mut Stage) {
        stage.shares_loop_walk = index > self.first_stage;
        if let Some(option) = stage.pass.option(MEMORY_SSA.name) {
            stage.options.set(option, OptionValue::Switch(self.has_memory_ssa));
        }
    }
}

/// Splits `name<parameters>`.
fn split_parameters(element: &str) -> Result<(&str, &str), String> {
    let Some((name, rest)) = element.split_once('<') else { return Ok((element, "")) };
    let parameters = rest.strip_suffix('>');
    Ok((name, parameters.ok_or(format!("`{element}` lacks its `>`; parameters are separated by `;`"))?))
}

fn split_list(parameters: &str) -> impl Iterator<Item = &str> {
    parameters.split(';').map(str::trim).filter(|parameter| !parameter.is_empty())
}

/// An adaptor's parameters say when analyses are dropped and passes are repeated. None has an effect here.
fn adaptor_parameters<'a>(name: &str, parameters: &'a str) -> Result<Vec<&'a str>, String> {
    let given: Vec<&str> = split_list(parameters).collect();
    let (fits, wanted) = match name {
        "function" => {
            (given.iter().all(|it| matches!(*it, "eager-inv" | "no-rerun")), "only eager-inv and no-rerun")
        }
        "devirt" => (parameters.parse::<u32>().is_ok(), "a number"),
        _ => (given.is_empty(), "no parameter"),
    };
    if fits { Ok(given) } else { Err(format!("`{name}(…)` takes {wanted}, not `<{parameters}>`")) }
}

fn unknown_pass(name: &str, element: &str) -> String {
    if let Some(advice) = counterpart(element) {
        return format!("there is no pass `{element}` here; {advice}");
    }
    let known: Vec<&str> = PASSES.iter().map(|pass| pass.name).collect();
    match nearest(name, known.iter().copied()) {
        Some(meant) => format!("there is no pass `{name}`; did you mean `{meant}`?"),
        None => format!("there is no pass `{name}` here. The passes are: {}", known.join(", ")),
    }
}

fn unknown_parameter(pass: &Pass, parameter: &str) -> String {
    let known = pass.options.iter().filter(|option| option.spelling == Spelling::Parameter);
    let ours = known.map(|option| format!("[no-]{}", option.name));
    let known: Vec<String> = ours.chain(pass.opt_parameters.iter().map(OptParameter::spelling)).collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    format!("`{}` has no parameter `{parameter}`; it takes {known}", pass.name)
}

/// `name<parameters>`, without the adaptor.
impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let changed = self.options.iter().filter(|&(name, _)| name != MEMORY_SSA.name);
        let spell = |(name, value): (&str, &OptionValue)| match *value {
            OptionValue::Switch(is_on) => format!("{}{name}", if is_on { "" } else { "no-" }),
            _ => format!("{name}={value}"),
        };
        match changed.map(spell).collect::<Vec<_>>().join(";").as_str() {
            "" => out.write_str(self.pass.name),
            parameters => write!(out, "{}<{parameters}>", self.pass.name),
        }
    }
}

/// Text that `parse` reads back as the same pipeline.
impl fmt::Display for Pipeline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let groups = self.groups().map(|(_, group)| {
            let inner = group.iter().map(Stage::to_string).collect::<Vec<_>>().join(",");
            match (group[0].pass.is_loop_pass(), group.iter().any(Stage::has_memory_ssa)) {
                (false, _) => inner,
                (true, false) => format!("loop({inner})"),
                (true, true) => format!("loop-mssa({inner})"),
            }
        });
        out.write_str(&groups.collect::<Vec<_>>().join(","))
    }
}
