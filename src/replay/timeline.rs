//! Makes a step of each pass of a log.

use super::llvm_passes::llvm_pass;
use super::program::Program;
use crate::ir::{Function, Global, GlobalData, Module, Opcode};
use crate::pass::words::{agree, counted, global, list};
use crate::pass::{Pass, Run, Topic};
use crate::pipeline::Pipeline;
use crate::text::log::{Log, LogPass, Unit};
use crate::trace::{Excess, Explanation, Recorder, Table};

/// All the steps of a log count as those of one stage. No pipeline can name it.
static LLVM: Pass = Pass::new("LLVM", "The passes of a log of LLVM's.", Topic::Local, Run::Module(|_| {}));

pub fn timeline_pipeline() -> Pipeline {
    Pipeline::of_one(&LLVM)
}

/// Records one step for each pass of `log`. The module must have a function.
pub fn replay(module: &mut Module, log: &Log, recorder: &mut Recorder) -> Result<(), Excess> {
    let mut program = Program::new(&log.passes);
    let Some(mut subject) = module.functions().next().map(|f| f.global) else { return Ok(()) };
    for pass in &log.passes {
        let originals =
            Vec::from_iter(pass.versions.iter().map(|it| it.original).chain(pass.removed.iter().copied()));
        let states = |module: &Module, program: &Program| {
            Vec::from_iter(originals.iter().map(|&original| State::of(module, program.current(original))))
        };
        let before = states(module, &program);
        program.apply(module, pass, false);
        let after = states(module, &program);

        let named = pass.unit.functions().iter().filter_map(|name| module.global_named(name));
        let changed = after.iter().map(|state| state.global);
        subject = named.chain(changed).find(|&it| module.function(it).is_some()).unwrap_or(subject);
        recorder.step(module.body_of(subject), "llvm.pass", |f| tell(f, pass, &before, &after));
        if let Some(excess) = recorder.excess {
            return Err(excess);
        }
    }
    Ok(())
}

struct State {
    global: Global,
    data: GlobalData,
    is_present: bool,
    /// The number of instructions, if it is a function with a body.
    size: Option<usize>,
}

impl State {
    fn of(module: &Module, global: Global) -> Self {
        Self {
            global,
            data: module[global].clone(),
            is_present: module.has_global(global),
            size: module.function(global).map(|f| f.size()),
        }
    }
}

fn tell(f: Function, pass: &LogPass, before: &[State], after: &[State]) -> Explanation {
    let mut sentences = Vec::from_iter(llvm_pass(&pass.name).map(|known| known.purpose.to_owned()));
    if let Unit::Loop { header, .. } = &pass.unit
        && !header.starts_with('<')
    {
        sentences.push(format!("This turn is for the loop whose header LLVM calls “{header}”."));
    }
    sentences.extend(changes(f.module, before, after));
    if !pass.earlier.is_empty() {
        let earlier = list(pass.earlier.iter().cloned());
        sentences.push(format!(
            "The log had no full dump after {earlier}, so any change from there shows here too."
        ));
    }
    let mut explanation = Explanation::new(pass.name.clone(), sentences.join(" "));
    if !pass.remarks.is_empty() {
        explanation = explanation.tabled(Table::new(
            "Remarks",
            ["LLVM says"],
            pass.remarks.iter().map(|it| remark(it)),
        ));
    }
    // A pass that sees more than one function may use what the callers of a private one pass.
    let sees_callers =
        !matches!(pass.unit, Unit::Loop { .. }) && (pass.unit == Unit::Module || after.len() > 1);
    if sees_callers { explanation.resting_on_callers() } else { explanation }
}

fn changes(module: &Module, before: &[State], after: &[State]) -> Vec<String> {
    if after.is_empty() {
        return vec!["No change shows here, but LLVM has a remark on it.".into()];
    }
    let mut resized = Vec::new();
    let [mut added, mut emptied, mut removed, mut others] = [const { Vec::new() }; 4];
    for (old, new) in before.iter().zip(after) {
        let name = global(module, new.global).to_string();
        match (old.size, new.size) {
            _ if !new.is_present => removed.push(name),
            _ if !old.is_present => added.push(name),
            (Some(2..), Some(1)) if is_emptied(module.body_of(new.global)) => emptied.push(name),
            (Some(from), Some(to)) if from != to => {
                resized.push(format!("{name} goes from {from} to {}", counted(to, "instruction")))
            }
            // A function's dump has used it already.
            _ if old.data == new.data && new.size.is_none() => {}
            _ => others.push(name),
        }
    }
    let sentence = |names: Vec<String>, one, many| {
        let verb = agree(names.len(), one, many);
        (!names.is_empty()).then(|| format!("{}{verb}.", list(names)))
    };
    let all = [
        sentence(resized, "", ""),
        sentence(others, " changes", " change"),
        sentence(added, " is new", " are new"),
        sentence(emptied, " is reduced to `unreachable`", " are reduced to `unreachable`"),
        sentence(removed, " is removed", " are removed"),
    ];
    all.into_iter().flatten().collect()
}

/// The inliner leaves this of a function that it will remove later.
fn is_emptied(f: Function) -> bool {
    f.opcode(f.terminator(f.entry())) == Opcode::Unreachable
}

/// Shortens a remark of clang's or of `opt`'s to its place, without the folders, and its words.
fn remark(line: &str) -> [String; 1] {
    let in_opt = || line.strip_prefix("remark: ")?.split_once(": ");
    let (place, words) = line.split_once(": remark: ").or_else(in_opt).unwrap_or(("remark", line));
    let place = place.rsplit(['/', '\\']).next().unwrap_or(place);
    [format!("{place}: {words}")]
}
