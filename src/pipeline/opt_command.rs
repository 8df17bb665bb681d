//! Writes the command that runs the same passes in LLVM 22.

use indexmap::IndexSet;

use super::stage::{Stage, spell_parameter, with_parameters};
use super::tree::{Adaptor, Node, Pipeline};
use crate::pass::{InOpt, OptParameter, Spelling};

/// Gives a command for a POSIX shell, which reads `input.ll`.
pub fn opt_command(pipeline: &Pipeline) -> String {
    let mut command = Command { pipeline, flags: IndexSet::new(), module_passes: Vec::new() };
    let mut passes = Vec::new();
    for root in &pipeline.roots {
        let spelt = command.spell(root);
        passes.append(&mut command.module_passes);
        passes.extend(spelt);
    }
    let passes = (!passes.is_empty()).then(|| format!("-passes={}", passes.join(",")));
    let words: Vec<String> = passes.iter().chain(&command.flags).map(|word| quoted(word)).collect();
    let passes = pipeline.stages.iter().map(|stage| stage.pass);
    let lacking = passes.filter(|pass| matches!(pass.in_opt, InOpt::Nothing)).map(|pass| pass.name);
    let lacking = Vec::from_iter(lacking.collect::<IndexSet<_>>()).join(", ");
    let remark = if lacking.is_empty() { lacking } else { format!(" # opt lacks {lacking}") };
    format!("opt -S {} input.ll{remark}", words.join(" "))
}

struct Command<'a> {
    pipeline: &'a Pipeline,
    flags: IndexSet<String>,
    /// Module passes that stand in for passes of ours. They must run before the adaptor that is being written.
    module_passes: Vec<String>,
}

impl Command<'_> {
    /// Gives the elements of a list that stand for `node`.
    fn spell(&mut self, node: &Node) -> Vec<String> {
        let (adaptor, children) = match node {
            Node::Stage(index) => return Vec::from_iter(self.spell_stage(&self.pipeline.stages[*index])),
            Node::Adaptor(adaptor, children) => (*adaptor, children),
        };
        let mut inner = Vec::new();
        for child in children {
            inner.extend(self.spell(child));
        }
        match adaptor {
            // LLVM 22 no longer has `repeat<N>`.
            Adaptor::Repeat(count) => vec![inner; count].concat(),
            Adaptor::Each(_) if inner.is_empty() => inner,
            Adaptor::Each(_) => {
                vec![format!("{}({})", self.pipeline.spell_adaptor(adaptor, children), inner.join(","))]
            }
        }
    }

    fn spell_stage(&mut self, stage: &Stage) -> Option<String> {
        match stage.pass.in_opt {
            InOpt::Same => {}
            InOpt::Other { pass, flags } => {
                self.module_passes.push(pass.into());
                self.flags.extend(flags.iter().map(|&flag| flag.into()));
                return None;
            }
            InOpt::Nothing => return None,
        }
        let mut parameters = Vec::new();
        for parameter in stage.pass.opt_parameters {
            if let &OptParameter::Needed(word) = parameter {
                parameters.push(word.into());
            }
        }
        for (name, value) in stage.options.iter() {
            match stage.pass.option(name)?.spelling {
                Spelling::Parameter => parameters.push(spell_parameter(name, value)),
                Spelling::Flag => _ = self.flags.insert(format!("-{name}={value}")),
                Spelling::OwnParameter | Spelling::Adaptor => {}
            }
        }
        Some(with_parameters(stage.pass.name, &parameters))
    }
}

/// Quotes a word for the shell. An option's value may come from a stranger's link, so it must not be able to end its
/// word.
fn quoted(word: &str) -> String {
    if word.chars().all(|it| it.is_ascii_alphanumeric() || "-=.,_".contains(it)) {
        return word.into();
    }
    format!("'{}'", word.replace(char::is_control, " ").replace('\'', r"'\''"))
}
