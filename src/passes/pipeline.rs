//! The text of `-passes=`, in `opt`'s nested form or as a flat list.

use std::fmt;

use super::table::Run;
use super::{MEMORY_SSA, OptionValue, Options, PASSES, Pass, Spelling};
use crate::text::nearest;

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
        let mut pipeline = Self::default();
        // For each open parenthesis, the loop adaptor that it lies in.
        let mut open: Vec<Option<LoopAdaptor>> = Vec::new();
        let mut is_flat = true;
        for piece in text.split_inclusive([',', '(', ')']) {
            let element = piece.trim_end_matches([',', '(', ')']).trim();
            let (name, parameters) = split_parameters(element)?;
            let around = open.last().copied().flatten();
            if piece.ends_with('(') {
                is_flat = false;
                open.push(pipeline.open_adaptor(name, around)?);
            } else if !element.is_empty() {
                pipeline.push(name, parameters, around)?;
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
        Ok(pipeline)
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
            ("loop", Some(_)) | ("module" | "cgscc" | "function", None) => Ok(around),
            ("loop-mssa" | "module" | "cgscc" | "function", Some(_)) => {
                Err(format!("`{name}(…)` cannot stand inside a loop pipeline"))
            }
            _ => Err(format!("`{name}(…)` is none of module(…), function(…), loop(…) and loop-mssa(…)")),
        }
    }

    fn push(&mut self, name: &str, parameters: &str, around: Option<LoopAdaptor>) -> Result<(), String> {
        // The result is always verified, and analyses are computed when needed, so these ask for nothing new.
        if matches!(name, "verify" | "require" | "invalidate") {
            return Ok(());
        }
        let mut stage = Stage::new(Pass::named(name).ok_or_else(|| unknown_pass(name))?);
        for parameter in parameters.split(';').map(str::trim).filter(|parameter| !parameter.is_empty()) {
            stage.set_parameter(parameter)?;
        }
        if let Some(adaptor) = around {
            if !stage.pass.is_loop_pass() {
                return Err(format!("`{name}` works on whole functions, so it cannot stand inside loop(…)"));
            }
            adaptor.adopt(self.stages.len(), &mut stage);
        }
        self.stages.push(stage);
        Ok(())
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

fn unknown_pass(name: &str) -> String {
    let known: Vec<&str> = PASSES.iter().map(|pass| pass.name).collect();
    match nearest(name, known.iter().copied()) {
        Some(meant) => format!("there is no pass `{name}`; did you mean `{meant}`?"),
        None => format!("there is no pass `{name}` here. The passes are: {}", known.join(", ")),
    }
}

fn unknown_parameter(pass: &Pass, parameter: &str) -> String {
    let known = pass.options.iter().filter(|option| option.spelling == Spelling::Parameter);
    let known: Vec<String> = known.map(|option| format!("{0}, no-{0}", option.name)).collect();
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
