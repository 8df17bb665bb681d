//! Writes branch weights into the user's text: those of a run, or those that the user types.

use super::launch::{FUEL, Launch, function_named};

use super::{BranchWeights, RunRequest};
use crate::analysis::{BranchProbabilities, branch_weights};
use crate::interp::{Profile, Program, Settings};
use crate::ir::{Function, Id, Inst, Module, Opcode, Value};
use crate::playground::Run;
use crate::scene::Speller;
use crate::text::{Parsed, ProfileEditor};
use crate::verify;

impl Run {
    /// The input's branch from which that of `block` comes. Weights are written into the input, so
    /// that every pass sees them.
    pub fn weights(&mut self, step: usize, block: u32) -> Result<BranchWeights, String> {
        let step = self.clamped(step);
        // A ghost is in the step before.
        let terminator = [step, step.saturating_sub(1)].into_iter().find_map(|step| {
            let (f, inst) =
                terminators(self.trace().seek(step)).find(|&(f, inst)| id(f, f.block_of(inst)) == block)?;
            Some(id(f, inst))
        });
        let original = terminator.map(|it| self.scenes.provenance.family(Id::from_u32(it)).as_u32());
        let (f, inst) = original.and_then(|original| choice(self.scenes.trace.seek(0), original)).ok_or(
            "A pass made this branch, and worked out its odds. Weights can be set on the branches of the input.",
        )?;
        let speller = &self.scenes.speller;
        let block = f.block_of(inst);
        let stated = branch_weights(f, inst);
        let is_switch = f[inst].opcode == Opcode::Switch;
        let values = f[inst].operands.iter().skip(2).step_by(2).map(|&value| speller.operand(f, value));
        let labels: Vec<String> = if is_switch {
            ["default".into()].into_iter().chain(values).collect()
        } else {
            vec!["true".into(), "false".into()]
        };
        let probabilities = BranchProbabilities::new(f);
        let ways = labels.into_iter().zip(probabilities.edges(block)).enumerate().map(
            |(index, (label, (to, odds)))| {
                let weight = stated.as_ref().and_then(|weights| weights.get(index).copied());
                (
                    format!("{label} → {}", speller.operand(f, *to)),
                    weight.unwrap_or((100.0 * odds.as_f64()).round() as u64),
                )
            },
        );
        let noun = if is_switch { "switch" } else { "branch" };
        Ok(BranchWeights {
            id: id(f, inst),
            subject: match speller.is_textbook() {
                true => format!("`{}` in `{}`", speller.statement(f, inst), speller.operand(f, block)),
                false => format!(
                    "the {noun} on {} in {}",
                    speller.operand(f, f[inst].operands[0]),
                    speller.operand(f, block)
                ),
            },
            ways: ways.collect(),
            has_weights: stated.is_some(),
        })
    }
}

/// `source` with these weights on the branch that has this id. With none, it loses those that it has.
pub fn with_weights(source: &str, branch: u32, weights: &[u64]) -> Result<String, String> {
    let (source, parsed) = read(source)?;
    let found = choice(&parsed.module, branch)
        .filter(|(f, inst)| [0, f[*inst].blocks().count()].contains(&weights.len()));
    let (f, inst) = found.ok_or("The text has changed, and no longer has this branch.")?;
    let mut editor = ProfileEditor::new(&source, &parsed);
    editor.set_weights(f, inst, weights);
    checked(editor.finish())
}

/// `source` with the profile of one run.
pub fn with_profile(source: &str, request: &RunRequest) -> Result<String, String> {
    let (source, parsed) = read(source)?;
    let launch = Launch::new(&parsed.module, &Speller::default(), request, None)?;
    let (f, input) = function_named(&parsed.module, &launch.function)
        .zip(launch.input)
        .ok_or("An argument has a problem.")?;
    let program = Program::new(f);
    let outcome = program.run(&input, Settings::with_fuel(FUEL));
    if !outcome.end.is_proper() {
        return Err(format!(
            "There is no profile, since {} {}.",
            f.label(),
            program.describe_end(&outcome, &parsed.module)
        ));
    }
    checked(Profile::of(&program, &outcome).write_into(&source, &parsed))
}

/// With the text to write into. That may have gained declarations, but has lost nothing of the user's.
fn read(source: &str) -> Result<(String, Parsed), String> {
    let mut parsed =
        verify::read(source, None).map_err(|_| "The text has a problem, which must be mended first.")?;
    match parsed.mended.take() {
        None => Ok((source.into(), parsed)),
        Some(mended) if mended.starts_with(source) => Ok((mended, parsed)),
        Some(_) => {
            Err("Weights can be written only into plain IR. First mend what the notes under the editor name."
                .into())
        }
    }
}

/// The user's text is never replaced by one that cannot be read.
fn checked(text: String) -> Result<String, String> {
    match verify::read(&text, None) {
        Ok(_) => Ok(text),
        Err(problems) => {
            Err(format!("The weights cannot be written into this text: {}.", problems[0].message))
        }
    }
}

fn id(f: Function, local: impl Into<Value>) -> u32 {
    f.identity(local).map_or(u32::MAX, |it| it.id.as_u32())
}

fn terminators(module: &Module) -> impl Iterator<Item = (Function<'_>, Inst)> {
    module.functions().flat_map(|f| f.body.blocks().map(move |block| (f, f.terminator(block))))
}

fn choice(module: &Module, wanted: u32) -> Option<(Function<'_>, Inst)> {
    let chooses = |f: Function, inst: Inst| f[inst].as_branch().is_some() || f[inst].opcode == Opcode::Switch;
    terminators(module).find(|&(f, inst)| id(f, inst) == wanted && chooses(f, inst))
}
