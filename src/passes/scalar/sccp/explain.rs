//! What constant propagation says at each step.

use super::solver::{Edge, Lattice, Progress, Solver};
use crate::analysis::OrderedSet;
use crate::ir::*;
use crate::pass::words::{agree, list, name, names};
use crate::trace::{Annotation, Decision, Explanation, Remedy, Subject, Table, TableRow, Verdict};

fn spell_edge(f: Function, (from, to): Edge) -> String {
    format!("{} → {}", from.map_or("start".into(), |from| name(f, from).to_string()), name(f, to))
}

/// Adds each value's lattice value, the executable edges and both worklists to `explanation`.
fn with_state(explanation: Explanation, f: Function, solver: &Solver, progress: &Progress) -> Explanation {
    let insts = f.blocks().flat_map(|block| f.body.insts(block)).filter(|&inst| f[inst].ty != Type::VOID);
    let values = insts.map(|inst| {
        let text: String = match solver.value(f, inst.into()) {
            Lattice::Unknown => "⊤".into(),
            Lattice::Constant(constant) => format!("= {}", name(f, constant)),
            Lattice::Varies => "⊥".into(),
        };
        // Leave room for a short constant from the start, so that the blocks keep their size as values are lowered.
        let width = if f[inst].ty == Type::I1 { "= false".len() } else { "= 10".len() };
        Annotation::InstNote(inst, format!("{text:width$}"))
    });
    let edges = f.blocks().flat_map(|from| f.body.successors(from).map(move |to| (from, to)));
    let edges = edges.map(|(from, to)| Annotation::EdgeNote {
        from,
        to,
        is_executable: solver.is_executable(from, to),
    });
    let row = |list: &str, item: String, is_new| TableRow { cells: vec![list.into(), item], is_new };
    let pending = solver
        .pending_edges()
        .map(|edge| row("edges", spell_edge(f, edge), progress.new_edges.contains(&edge)));
    let lowered = solver
        .lowered
        .iter()
        .map(|&inst| row("values", name(f, inst).to_string(), progress.changed.contains(&inst)));
    let table = Table {
        title: "Worklists".into(),
        columns: vec!["Worklist".into(), "Waiting".into()],
        rows: pending.chain(lowered).collect(),
    };
    explanation.annotate(values.chain(edges)).tabled(table)
}

/// Accounts for the values that have left the worklist without a step of their own.
fn after_idle(f: Function, idle: &[Inst], text: &str) -> String {
    if idle.is_empty() {
        text.into()
    } else {
        format!("The users of {} do not change. {text}", names(f, idle.iter().copied()))
    }
}

pub(super) fn start(f: Function, solver: &Solver) -> Explanation {
    let text = "Every value starts at ⊤, not yet known, and no edge is executable. A value can only move down the lattice: to one constant, \
                and from there to ⊥, which means that it may vary. Arguments are ⊥.";
    with_state(Explanation::new("Start optimistically", text), f, solver, &Progress::default())
}

pub(super) fn progress(f: Function, solver: &Solver, progress: &Progress, idle: &[Inst]) -> Explanation {
    let (title, mut text) = match (progress.edge, progress.value) {
        (Some((None, entry)), _) => (
            "Enter the function",
            format!("{} always runs, so its instructions are evaluated.", name(f, entry)),
        ),
        (Some(edge), _) if progress.is_first_visit => (
            "Follow an edge",
            format!(
                "{} is executable, so the block runs and its instructions are evaluated.",
                spell_edge(f, edge)
            ),
        ),
        (Some(edge), _) => (
            "Follow an edge",
            format!(
                "{} is executable too, but the block has been visited, so only its phis can change.",
                spell_edge(f, edge)
            ),
        ),
        (_, value) => (
            "Revisit the users",
            format!("{} has moved down the lattice, so its users are evaluated again.", names(f, value)),
        ),
    };
    let outcome = |&inst: &Inst| match solver.value(f, inst.into()) {
        Lattice::Constant(constant) => format!("{} is {}", name(f, inst), name(f, constant)),
        _ => format!("{} may vary", name(f, inst)),
    };
    if !progress.changed.is_empty() {
        text += &format!(" Now {}.", list(progress.changed.iter().map(outcome)));
    }
    if !progress.new_edges.is_empty() {
        text += &format!(" Control can go on to {}.", names(f, progress.new_edges.iter().map(|edge| edge.1)));
    }
    let explanation = Explanation::new(title, after_idle(f, idle, &text))
        .focus(progress.edge.map(|edge| edge.1))
        .focus(progress.changed.iter().copied());
    with_state(explanation, f, solver, progress)
}

pub(super) fn fixed_point(f: Function, solver: &Solver, idle: &[Inst]) -> Explanation {
    let text = "Both worklists are empty, so nothing can change any more. What is still a constant is one in every run, \
                and an edge that is not executable is never taken.";
    with_state(
        Explanation::new("Reach the fixed point", after_idle(f, idle, text)),
        f,
        solver,
        &Progress::default(),
    )
}

pub(super) fn replaced(f: Function, constants: &[(Inst, Value)]) -> Explanation {
    let each =
        constants.iter().map(|&(inst, constant)| format!("{} by {}", name(f, inst), name(f, constant)));
    Explanation::new("Substitute the constants", format!("Replace {}.", list(each)))
        .focus(constants.iter().map(|it| it.0))
}

pub(super) fn pruned(f: Function, decided: &[Block], dead: &OrderedSet<Block>) -> Explanation {
    let jumps = format!(
        "Only one edge out of {}{} is executable.",
        agree(decided.len(), "", "each of "),
        names(f, decided.iter().copied())
    );
    let gone = format!(
        "{} never {}.",
        names(f, dead.iter().copied()),
        agree(dead.len(), "runs, and is removed", "run, and are removed")
    );
    let sentences = [(!decided.is_empty()).then_some(jumps), (!dead.is_empty()).then_some(gone)];
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Explanation::new("Remove what is not executable", text).focus(decided.iter().chain(dead).copied())
}

pub(super) fn nothing(f: Function) -> Decision {
    let text = format!(
        "No value of {} is found to be a constant, and no edge is found never to be taken.",
        f.label()
    );
    let reads_slots = f.insts(f.entry()).any(|inst| f[inst].opcode == Opcode::Alloca);
    let remedy = reads_slots.then_some(Remedy::RunFirst { pass: "mem2reg" });
    Decision { remedy, ..Decision::new(Subject::Function, Verdict::LeftAlone, "sccp.nothing", text) }
}
