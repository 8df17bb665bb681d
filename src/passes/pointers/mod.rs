//! The two pointer analyses as stages of a pipeline. Each has steps, and changes nothing.

mod pictures;
mod story;

use crate::analysis::dataflow::TooLarge;
use crate::analysis::points_to::Constraints;
use crate::pass::{InOpt, ModuleContext, Pass, Run, Topic, Work};
use crate::trace::{Decision, Subject, Verdict};
use story::Story;

pub static ANDERSEN: Pass =
    stage("andersen", "Find what each pointer may point to, by inclusion of sets.", |cx| {
        run(cx, |story| story.andersen())
    });

pub static STEENSGAARD: Pass = stage(
    "steensgaard",
    "Find what each pointer may point to, by merging, and compare that with Andersen's result.",
    |cx| run(cx, |story| story.steensgaard()),
);

const fn stage(name: &'static str, summary: &'static str, run: fn(&mut ModuleContext)) -> Pass {
    Pass {
        in_opt: InOpt::Nothing,
        work: Work::Findings,
        ..Pass::new(name, summary, Topic::Pointers, Run::RequiredModule(run))
    }
}

fn run(cx: &mut ModuleContext, tell: fn(&mut Story) -> Result<(), TooLarge>) {
    // The steps are all that an analysis leaves behind.
    let Some(&first) = cx.functions().first().filter(|_| cx.recorder.is_on()) else { return };
    let constraints = Constraints::of(cx.module);
    let (reason, text) = if constraints.all.is_empty() {
        ("pointers.nothing", "No pointer is stored, passed or returned in this module.")
    } else if tell(&mut Story::new(cx.module, cx.recorder, &constraints, first)).is_err() {
        (
            "pointers.too-large",
            "The module is past the limit of Andersen's analysis: its sets would take too much time or memory.",
        )
    } else {
        return;
    };
    cx.decide(first, |_| Decision::new(Subject::Function, Verdict::LeftAlone, reason, text));
}

/// Writes the result of the stage `pass`, with a line for each node that points to something.
#[cfg(not(target_family = "wasm"))]
pub fn print_points_to(pass: &str, module: &crate::ir::Module) -> Result<String, TooLarge> {
    use crate::analysis::points_to::{Andersen, Steensgaard};
    let constraints = Constraints::of(module);
    let nodes = 0..constraints.nodes.len();
    let sets: Vec<Vec<usize>> = if pass == ANDERSEN.name {
        let analysis = Andersen::solve(&constraints)?;
        nodes.map(|node| analysis.targets_of(node).collect()).collect()
    } else {
        let analysis = Steensgaard::solve(&constraints);
        nodes.map(|node| analysis.targets_of(node).to_vec()).collect()
    };
    let names = Vec::from_iter(constraints.nodes.iter().map(|&node| pictures::node_name(module, node, true)));
    let mut out = String::new();
    for (node, targets) in sets.iter().enumerate().filter(|(_, targets)| !targets.is_empty()) {
        let targets = Vec::from_iter(targets.iter().map(|&target| &*names[target]));
        out += &format!("{} -> {}\n", names[node], targets.join(" "));
    }
    Ok(crate::trace::without_references(&out))
}
