//! A stage is one pass of a pipeline with its options, written as `name<parameters>`.

use std::fmt;

use crate::pass::{MEMORY_SSA, OptParameter, OptionValue, Options, Pass, Run, Spelling};

#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: &'static Pass,
    pub options: Options,
}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        self.pass.name == other.pass.name && self.options == other.options
    }
}

impl Stage {
    pub fn new(pass: &'static Pass) -> Self {
        Self { pass, options: Options::default() }
    }

    pub fn has_memory_ssa(&self) -> bool {
        matches!(self.pass.run, Run::LoopWithMemorySsa(_)) || self.options.is_on(&MEMORY_SSA)
    }

    /// Lends the pass MemorySSA, if it is one that works with or without it.
    pub(super) fn lend_memory_ssa(&mut self) {
        if let Some(option) = self.pass.option(MEMORY_SSA.name) {
            self.options.set(option, OptionValue::Switch(true));
        }
    }

    /// Sets what stands between `<` and `>`, and returns the parameters of `opt` that have no effect here.
    pub(super) fn set_parameters<'a>(&mut self, parameters: &[&'a str]) -> Result<Vec<&'a str>, String> {
        let mut without_effect = Vec::new();
        for &parameter in parameters {
            match self.pass.opt_parameters.iter().find(|known| known.matches(parameter)) {
                None => self.set_parameter(parameter)?,
                Some(OptParameter::Like(_, ours)) => self.set_parameter(ours)?,
                Some(OptParameter::Default(_) | OptParameter::Needed(_)) => {}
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
}

fn unknown_parameter(pass: &Pass, parameter: &str) -> String {
    let known = pass.options.iter().filter(|option| option.spelling.is_parameter());
    let ours = known.map(|option| option.usage());
    let known: Vec<String> = ours.chain(pass.opt_parameters.iter().map(OptParameter::spelling)).collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    format!("`{}` has no parameter `{parameter}`; it takes {known}", pass.name)
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // MemorySSA is asked for by the adaptor around the stage.
        let changed = self.options.iter().filter(|&(name, _)| name != MEMORY_SSA.name);
        let parameters: Vec<String> = changed.map(|(name, value)| spell_parameter(name, value)).collect();
        out.write_str(&with_parameters(self.pass.name, &parameters))
    }
}

pub(super) fn spell_parameter(name: &str, value: &OptionValue) -> String {
    match value {
        OptionValue::Switch(true) => name.into(),
        OptionValue::Switch(false) => format!("no-{name}"),
        _ => format!("{name}={value}"),
    }
}

pub(super) fn with_parameters(name: &str, parameters: &[String]) -> String {
    if parameters.is_empty() { name.into() } else { format!("{name}<{}>", parameters.join(";")) }
}
