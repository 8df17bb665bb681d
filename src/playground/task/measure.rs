//! Holds a transformed program against the goals that count its code and its runs.

use super::data::GoalResult;
use super::goal::{Call, Demand, Goal, What};
use crate::analysis::{callee_name, closure};
use crate::interp::{Finding, Site, count_call};
use crate::ir::{Function, Global, Inst, Module, Opcode};
use crate::playground::lab::function_named;
use crate::scene::function_name;

/// A goal's call may run this many instructions in the task's program.
const FUEL: u64 = 3_000_000;

/// These intrinsics neither multiply, divide nor touch memory, so none can hide what a goal counts.
#[rustfmt::skip]
const PLAIN_INTRINSICS: [&str; 15] = [
    "abs", "smin", "smax", "umin", "umax", "ctpop", "ctlz", "cttz", "bswap", "bitreverse", "fshl", "fshr",
    "assume", "expect", "lifetime",
];

pub struct Measured {
    pub goals: Vec<GoalResult>,
    /// The two versions did not agree on the call of a goal.
    pub findings: Vec<Finding>,
}

/// `modules` are the task's program and the answer's.
pub fn measure(goals: &[Goal], modules: [&Module; 2]) -> Measured {
    let hidden = hidden_work(modules);
    let mut measured = Measured { goals: Vec::new(), findings: Vec::new() };
    for Goal { text, demand } in goals {
        let (number, bound) = match demand {
            Demand::Count(what, function, bound) => (count(*what, function.as_deref(), modules), bound),
            Demand::Executed(what, call, bound) => {
                let number = executed(*what, call, modules).transpose().unwrap_or_else(|finding| {
                    measured.findings.push(*finding);
                    None
                });
                (number, bound)
            }
            Demand::Visits(_) | Demand::Facts(_) => unreachable!("only an analysis has these goals"),
        };
        let (is_met, found) = match (number, &hidden) {
            (None, _) => (false, "it cannot be measured".into()),
            (Some(number), Some(callee)) if bound.admits(number) => (
                false,
                format!("the work of `@{callee}`, which the task does not declare, cannot be counted"),
            ),
            (Some(number), _) => (bound.admits(number), format!("it is {number}")),
        };
        measured.goals.push(GoalResult { goal: text.clone(), is_met, found });
    }
    measured
}

fn instructions(f: Function<'_>) -> impl Iterator<Item = Inst> {
    f.body.blocks().flat_map(move |block| f.body.insts(block))
}

/// Names a function without a body that the answer calls, and that the task does not declare.
fn hidden_work([task, answer]: [&Module; 2]) -> Option<&str> {
    let is_plain = |name: &str| {
        let family = name.strip_prefix("llvm.").and_then(|rest| rest.split('.').next());
        family.is_some_and(|family| PLAIN_INTRINSICS.contains(&family))
    };
    answer.functions().find_map(|f| {
        let lacks_body =
            |&call: &Inst| f.called_function(call).is_some_and(|it| answer.function(it).is_none());
        let mut names = instructions(f).filter(lacks_body).map(|call| callee_name(f, call));
        names.find(|name| task.global_named(name).is_none() && !is_plain(name))
    })
}

fn is_one_of(what: What, f: Function, inst: Inst) -> bool {
    use Opcode::*;
    match (what, f.opcode(inst)) {
        (What::Instructions, _) => true,
        (What::Blocks, opcode) => opcode.is_terminator(),
        (What::Branches, opcode) => matches!(opcode, Br | Switch | IndirectBr) && f[inst].as_jump().is_none(),
        (What::Opcode(Load | Store, _), AtomicRmw | CmpXchg) => true,
        (What::Opcode(Call, _), Call | Invoke) => f.intrinsic(inst).is_none(),
        (What::Opcode(wanted, flags), opcode) => opcode == wanted && f[inst].flags.contains(flags),
    }
}

fn count(what: What, function: Option<&str>, modules: [&Module; 2]) -> Option<u64> {
    let [_, answer] = modules;
    let functions = match function {
        Some(name) => with_helpers(name, modules)?,
        None => answer.functions().map(|f| f.global).collect(),
    };
    let count_in = |f: Function| instructions(f).filter(|&inst| is_one_of(what, f, inst)).count() as u64;
    Some(functions.into_iter().map(|function| count_in(answer.body_of(function))).sum())
}

/// Lists a function with all that its work could have been moved to: what it calls, and what the answer has added.
fn with_helpers(name: &str, [task, answer]: [&Module; 2]) -> Option<Vec<Global>> {
    let all = || answer.functions().map(|f| f.global);
    let added = all().filter(|&it| function_named(task, &function_name(answer, it)).is_none());
    let callees = |caller: Global| {
        let f = answer.body_of(caller);
        let calls = instructions(f).filter(|&inst| f.opcode(inst).is_call());
        match calls.map(|call| f.called_function(call)).collect::<Option<Vec<Global>>>() {
            Some(direct) => direct.into_iter().filter(|&callee| answer.function(callee).is_some()).collect(),
            None => Vec::from_iter(all()),
        }
    };
    Some(closure(added.chain([function_named(answer, name)?.global]), callees).into_iter().collect())
}

/// Gives `None` if the answer lacks the function. Like Run, this takes a plain jump for no instruction.
pub fn executed(what: What, call: &Call, modules: [&Module; 2]) -> Option<Result<u64, Box<Finding>>> {
    let [before, after] = modules.map(|module| function_named(module, &call.function));
    let counts = |&(site, _): &(Site, u64)| {
        let f = modules[1].body_of(site.function);
        is_one_of(what, f, site.inst) && !(what == What::Instructions && f[site.inst].as_jump().is_some())
    };
    let sites = count_call(modules, [before?.global, after?.global], &call.input, FUEL);
    Some(sites.map(|sites| sites.into_iter().filter(counts).map(|(_, count)| count).sum()))
}
