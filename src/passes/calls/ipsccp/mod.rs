//! Interprocedural constant propagation: `sccp` on the whole module, through arguments and results.
//!
//! ```text
//! static int scale(int x, int k) { return x * k; }     →     static int scale(int x, int k) { return x * 4; }
//! int f(int a) { return scale(a, 4) + scale(1, 4); }
//! ```
//!
//! A parameter is the meet of what all calls pass, so it is known only if no other module can make a call.

mod solver;

use crate::analysis::Site;
use crate::ir::*;
use crate::pass::words::{global, list, name};
use crate::pass::{ModuleContext, OptParameter, Pass, Run, Topic, optnone};
use crate::passes::scalar::sccp::{self, Lattice};
use crate::trace::{Decision, Explanation, Subject, Table, Verdict};
use solver::{Program, Summary};

pub static PASS: Pass = Pass {
    opt_parameters: &[OptParameter::Switch("func-spec")],
    ..Pass::new(
        "ipsccp",
        "Propagate constants through the whole module, into parameters and out of results.",
        Topic::Calls,
        Run::Module(run),
    )
};

fn run(cx: &mut ModuleContext) {
    let mut program = Program::new(cx.module, cx.analyses.global_uses().refresh(cx.module));
    program.solve(cx.module);
    for (&function, summary) in &program.functions {
        if cx.function(function).has_attr(Attr::OptNone) {
            cx.decide(function, |f| optnone(f, PASS.name));
            continue;
        }
        let edits_before = cx.module.edit_count(function);
        if summary.is_called {
            if summary
                .arguments
                .iter()
                .flatten()
                .chain(&summary.result)
                .any(|it| matches!(it, Lattice::Constant(_)))
            {
                cx.step(function, "ipsccp.meet", |f| tell_summary(f, summary));
            }
            replace_arguments(cx, function, summary);
            sccp::rewrite(&mut cx.begin_function(function), &summary.solver, Explanation::resting_on_callers);
        }
        if cx.module.edit_count(function) == edits_before {
            cx.decide(function, |f| nothing(f, summary));
        }
    }
}

fn replace_arguments(cx: &mut ModuleContext, function: Global, summary: &Summary) {
    let f = cx.function(function);
    let constant = |(arg, lattice): (Arg, &Lattice)| match *lattice {
        Lattice::Constant(constant) if f.is_used(arg) => Some((arg, constant)),
        _ => None,
    };
    let constants: Vec<(Arg, Constant)> =
        f.args().zip(summary.arguments.iter().flatten()).filter_map(constant).collect();
    if constants.is_empty() {
        return;
    }
    if constants.iter().any(|&(arg, _)| {
        !matches!(f.module.types[f.arg_type(arg)], TypeData::Int { .. } | TypeData::Float(_))
    }) {
        forget_memory_effects(cx, function, &summary.all_calls);
    }
    for &(arg, constant) in &constants {
        cx.module.edit(function).replace_all_uses(arg.into(), constant.into());
    }
    cx.step(function, "ipsccp.replace-arguments", |f| {
        let each =
            constants.iter().map(|&(arg, constant)| format!("{} for {}", name(f, constant), name(f, arg)));
        let text = format!(
            "Only this module can call {}, and every call that can run passes {}. So the body may use that.",
            f.label(),
            list(each)
        );
        Explanation::new("Substitute the arguments", text)
            .focus(constants.iter().map(|it| it.0))
            .resting_on_callers()
    });
}

/// What the function did through a pointer parameter it may now do to a global, so `memory(argmem: …)` would be false.
fn forget_memory_effects(cx: &mut ModuleContext, function: Global, calls: &[Site]) {
    let old = cx.function(function).header().attributes.function;
    let new = cx.module.attributes.without(old, &[Attr::Memory]);
    cx.module.update_header(function, |header| header.attributes.function = new);
    for &(caller, call) in calls {
        let mut instruction = cx.function(caller)[call].clone();
        if let Payload::Call(data) = &mut instruction.payload {
            data.attributes.function =
                cx.module.attributes.without(data.attributes.function, &[Attr::Memory]);
        }
        cx.module.edit(caller).update(call, |old| *old = instruction);
    }
}

fn tell_summary(f: Function, summary: &Summary) -> Explanation {
    let spell = |lattice: &Lattice| match *lattice {
        Lattice::Constant(constant) => name(f, constant).to_string(),
        _ => "⊥, may vary".into(),
    };
    let parameters = f
        .args()
        .zip(summary.arguments.iter().flatten())
        .map(|(arg, it)| [name(f, arg).to_string(), spell(it)]);
    let result = summary.result.iter().map(|it| ["the result".into(), spell(it)]);
    let source = match summary.arguments {
        Some(_) => "A parameter is the meet of what the calls that can run pass for it, and the result",
        None => "Its callers are not all known, so its parameters may vary. Its result is",
    };
    let text = format!(
        "Constants have been propagated through all functions at once. Take {}. {source} the meet of what it can return.",
        global(f.module, f.global)
    );
    Explanation::new("Meet the values of all calls", text).focus(f.args()).tabled(Table::new(
        "Lattice values",
        ["Value", "Is"],
        parameters.chain(result),
    ))
}

fn nothing(f: Function, summary: &Summary) -> Decision {
    let function = f.label();
    let (reason, text) = match summary.arguments {
        _ if !summary.is_called => {
            ("ipsccp.never-called", format!("No call of {function} can run, so nothing is known of it."))
        }
        None if f.args().len() > 0 => (
            "ipsccp.unknown-callers",
            format!(
                "{function} may be called from another module or through a pointer, so its parameters may vary, and nothing in it is left to replace."
            ),
        ),
        _ => (
            "ipsccp.nothing",
            format!("No value that {function} uses is found to be the same constant on every call."),
        ),
    };
    Decision::new(Subject::Function, Verdict::LeftAlone, reason, text)
}
