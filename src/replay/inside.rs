//! Runs our pass on what one of LLVM's was given, and compares the two results.

use super::llvm_passes::llvm_pass;
use super::program::Program;
use crate::analysis::{Analyses, is_same_code};
use crate::ir::{Global, Module, Name};
use crate::pass::words::{global, list};
use crate::pipeline::{Focus, Pipeline, run_pipeline_on};
use crate::text::log::{Log, LogPass, Unit, Version};
use crate::trace::{Explanation, Recorder};

/// A recorded run of our pass. Its last step gives the verdict, and leads to LLVM's result.
pub struct Inside {
    pub module: Module,
    pub recorder: Recorder,
    pub pipeline: Pipeline,
    pub ends_at_llvms_code: bool,
}

/// Lists our pipelines for `pass`. There are none where the log does not have what that one pass was given and made.
fn pipelines_for(pass: &LogPass) -> Vec<Pipeline> {
    let known = llvm_pass(&pass.name).filter(|_| pass.earlier.is_empty());
    known.iter().flat_map(|known| &known.ours).filter_map(|ours| Pipeline::parse(ours).ok()).collect()
}

pub fn our_pass_for(pass: &LogPass) -> Option<&'static str> {
    Some(pipelines_for(pass).first()?.stages[0].pass.name)
}

/// Steps inside the pass with this `number`, counted from one. Of our pipelines for it, the first that ends at LLVM's
/// code is taken, or else the first.
pub fn step_inside(mut module: Module, log: &Log, number: usize) -> Result<Inside, String> {
    let pass = number.checked_sub(1).and_then(|index| log.passes.get(index));
    let pass = pass.ok_or_else(|| format!("the log has no pass number {number}"))?;
    let mut program = Program::new(&log.passes);
    for earlier in &log.passes[..number - 1] {
        program.apply(&mut module, earlier, false);
    }
    let mut chosen: Option<(Inside, Vec<Global>)> = None;
    for pipeline in pipelines_for(pass) {
        let mut module = module.clone();
        let focus = focus_of(&module, pass);
        let input = module.clone();
        let mut recorder = Recorder::on(&mut module);
        run_pipeline_on(&mut module, &pipeline, &mut recorder, &focus)?;
        let differing = differing(&input, &module, pass, &program);
        if chosen.is_none() || differing.is_empty() {
            chosen = Some((
                Inside { module, recorder, pipeline, ends_at_llvms_code: differing.is_empty() },
                differing,
            ));
        }
        if chosen.as_ref().is_some_and(|(inside, _)| inside.ends_at_llvms_code) {
            break;
        }
    }
    let (mut inside, differing) =
        chosen.ok_or_else(|| format!("no pass here can stand for {} in this log", pass.name))?;
    conclude(&mut inside, &module, &differing, pass, &mut program);
    Ok(inside)
}

fn focus_of(module: &Module, pass: &LogPass) -> Focus {
    let functions = Vec::from_iter(pass.unit.functions().iter().filter_map(|name| module.global_named(name)));
    let loop_header = || {
        let Unit::Loop { header, .. } = &pass.unit else { return None };
        let f = module.function(*functions.first()?)?;
        let name = Name::Text(module.symbols.find(header)?);
        // The banner names the header that the loop has after the pass.
        let block = f.blocks().find(|&block| f.name(block) == name)?;
        Analyses::default().loops(&f).innermost(block).map(|the_loop| the_loop.header())
    };
    Focus { loop_header: loop_header(), functions: Some(functions).filter(|it| !it.is_empty()) }
}

/// Lists the functions that `ours` has otherwise than LLVM. One that only one side has removed does not count, unless
/// the pass sees the whole module, since LLVM's inliner leaves that to a later moment.
fn differing(input: &Module, ours: &Module, pass: &LogPass, program: &Program) -> Vec<Global> {
    let differs = |function: Global| {
        let version = pass.versions.iter().find(|it| program.current(it.original) == function);
        let is_removed = pass.removed.iter().any(|&it| program.current(it) == function);
        if is_removed || !ours.has_global(function) {
            return pass.unit == Unit::Module && is_removed == ours.has_global(function);
        }
        let (data, body) = match version {
            Some(Version { data, body: Some(body), .. }) => (data, body),
            _ => (&input[function], input.body_of(function).body),
        };
        let f = ours.body_of(function);
        data.as_function().map(|header| &header.attributes) != Some(&f.header().attributes)
            || !is_same_code(&f, body)
    };
    let is_touched = |&function: &Global| {
        ours.edit_count(function) != input.edit_count(function)
            || pass
                .versions
                .iter()
                .map(|it| it.original)
                .chain(pass.removed.iter().copied())
                .any(|it| program.current(it) == function)
    };
    input.functions().map(|f| f.global).filter(is_touched).filter(|&function| differs(function)).collect()
}

/// Adds the last step. Where the results differ, it edits ours into LLVM's.
fn conclude(
    inside: &mut Inside,
    input: &Module,
    differing: &[Global],
    pass: &LogPass,
    program: &mut Program,
) {
    let Inside { module, recorder, pipeline, .. } = inside;
    let ours = pipeline.stages[0].pass.name;
    let named = pass.unit.functions().iter().filter_map(|name| input.global_named(name));
    let candidates = differing.iter().copied().chain(named).chain(input.functions().map(|f| f.global));
    let Some(subject) = candidates.into_iter().find(|&it| module.function(it).is_some()) else { return };
    if differing.is_empty() {
        let text = format!(
            "Our {ours} has ended at the code that LLVM's {} gave, apart from names, metadata and the order of blocks and phis.",
            pass.name
        );
        return recorder.step(module.body_of(subject), "llvm.same-result", |_| {
            Explanation::new("The same code as LLVM's", text)
        });
    }
    let has_changed = input
        .functions()
        .any(|f| !module.has_global(f.global) || module.edit_count(f.global) != input.edit_count(f.global));
    let mut theirs = pass.clone();
    for &function in differing.iter().filter(|&&it| module.has_global(it)) {
        let is_left_alone = pass.versions.iter().all(|it| program.current(it.original) != function);
        if is_left_alone {
            let body = Some(input.body_of(function).body.clone());
            theirs.versions.push(Version {
                original: function,
                holder: function,
                data: input[function].clone(),
                body,
            });
        }
    }
    program.apply(module, &theirs, true);
    let functions = list(differing.iter().map(|&it| global(module, it).to_string()));
    let text = match has_changed {
        true => format!(
            "Our {ours} and LLVM's {} end at different code or attributes for {functions}. This step turns our result \
             into LLVM's: what it removes is ours alone, and what it adds is LLVM's.",
            pass.name
        ),
        false => format!(
            "Our {ours} does less than LLVM's, and changes no code here. This step shows what LLVM's {} does to {functions}.",
            pass.name
        ),
    };
    let explanation = Explanation::new("Where LLVM's result differs", text).resting_on_callers();
    recorder.step(module.body_of(subject), "llvm.difference", |_| explanation);
}
