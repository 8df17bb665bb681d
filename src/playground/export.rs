//! A run in the formats of other tools.

use super::Run;
use crate::passes::{OptionValue, Pipeline, Spelling, Stage};
use crate::scene::{Member, Part, Shot, Side, dot};

/// LLVM's simplifycfg cannot switch these rules off.
const NOT_IN_LLVM: [&str; 4] = ["fold-branches", "remove-unreachable", "merge-blocks", "remove-empty"];

/// A command for a POSIX shell that runs the same passes in LLVM 22, on `input.ll`.
pub fn opt_command(pipeline: &Pipeline) -> String {
    let mut flags: Vec<String> = Vec::new();
    let mut spell = |stage: &Stage| {
        if stage.pass.name == "strip-optnone" {
            flags.extend(["optnone", "noinline"].map(|mark| format!("-force-remove-attribute={mark}")));
            return "forceattrs".to_owned();
        }
        let mut parameters = Vec::new();
        for (name, value) in stage.options.iter().filter(|(name, _)| !NOT_IN_LLVM.contains(name)) {
            match stage.pass.option(name).map(|option| option.spelling) {
                Some(Spelling::Parameter) if *value == OptionValue::Switch(true) => {
                    parameters.push(name.into())
                }
                Some(Spelling::Parameter) => parameters.push(format!("no-{name}")),
                Some(Spelling::Flag) => flags.push(format!("-{name}={value}")),
                _ => {}
            }
        }
        let name = stage.pass.name;
        if parameters.is_empty() { name.into() } else { format!("{name}<{}>", parameters.join(";")) }
    };
    let mut passes = Vec::new();
    for (_, group) in pipeline.groups() {
        let (pass, inner) = (group[0].pass, group.iter().map(&mut spell).collect::<Vec<_>>().join(","));
        let adaptor = if group.iter().any(Stage::has_memory_ssa) { "loop-mssa" } else { "loop" };
        passes.push(match pass.name {
            "inline" => format!("cgscc({inner})"),
            "strip-optnone" => inner,
            _ if pass.is_module_pass() => inner,
            _ if pass.is_loop_pass() => format!("function({adaptor}({inner}))"),
            _ => format!("function({inner})"),
        });
    }
    let passes = (!passes.is_empty()).then(|| format!("-passes={}", passes.join(",")));
    let words: Vec<String> = passes.iter().chain(&flags).map(|word| quoted(word)).collect();
    format!("opt -S {} input.ll", words.join(" "))
}

/// An option's value may come from a stranger's link.
fn quoted(word: &str) -> String {
    if word.chars().all(|it| it.is_ascii_alphanumeric() || "-=.,_".contains(it)) {
        return word.into();
    }
    format!("'{}'", word.replace(char::is_control, " ").replace('\'', r"'\''"))
}

impl Run {
    /// The functions with these names, or else all, in full after `step`, for Graphviz.
    pub fn dot(&mut self, step: usize, names: &[String]) -> String {
        let step = self.clamped(step);
        let module = self.trace().seek(step);
        let is_wanted =
            |global| names.is_empty() || names.contains(&crate::scene::function_name(module, global));
        let functions = module.functions().map(|f| f.global).filter(|&it| is_wanted(it));
        let cast = functions.map(|function| Member { function, part: Part::Unfolded, depth: 0 }).collect();
        let shot = Shot { steps: [step; 2], cast, ..Shot::default() };
        dot(&self.projector.compare(shot).scene(Side::After)).to_string()
    }
}
