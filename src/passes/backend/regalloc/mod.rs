//! Register allocation by graph colouring (Chaitin, 1982; Briggs, Cooper and Torczon, 1994).
//!
//! Two values interfere if one is live where the other is assigned. A colouring of that graph with K colours gives each
//! value a register. Where none is found, some values are spilled to memory, and the allocator starts again.
//!
//! The machine has one class of registers, which hold any value and which calls preserve. An instruction needs its
//! operands in registers, but a call can take its arguments from memory. The registers are the slots `%r0`, `%r1`, ….

mod colouring;
mod explain;
mod interference;
mod ranges;
mod rewrite;

use super::out_of_ssa::remove_phis;
use super::slots::find_obstacle;
use crate::analysis::dataflow::TooLarge;
use crate::analysis::{belongs_to_coroutine, returns_twice};
use crate::ir::{Function, Inst};
use crate::pass::facts::too_large;
use crate::pass::words::{agree, counted, spelt};
use crate::pass::{Context, InOpt, Pass, PassOption, Run, Topic};
use crate::trace::{Decision, Remedy, Subject, Verdict};
use colouring::Colouring;
use interference::Interference;
use ranges::{LiveRanges, Roles};

const REGISTERS: PassOption = PassOption::own_number("registers", 4, "How many registers the machine has.");

pub static PASS: Pass = Pass {
    options: &[&REGISTERS],
    in_opt: InOpt::Nothing,
    ..Pass::new(
        "regalloc",
        "Give each value one of a few registers, by colouring a graph.",
        Topic::Registers,
        Run::Function(run),
    )
};

fn run(cx: &mut Context) {
    if let Err(excess) = allocate(cx) {
        cx.decide(|f| too_large(f, excess));
    }
}

fn allocate(cx: &mut Context) -> Result<(), TooLarge> {
    let registers = usize::try_from(cx.number(&REGISTERS)).unwrap_or(0);
    let f = cx.function();
    if let Some(refusal) = refusal(f, &LiveRanges::new(f, &Roles::new(f)?), registers) {
        cx.decide(|_| refusal);
        return Ok(());
    }
    remove_phis(cx);
    rewrite::give_results_a_place(cx);
    let mut roles = Roles::new(cx.function())?;
    loop {
        let ranges = LiveRanges::new(cx.function(), &roles);
        let graph = Interference::new(cx.function(), &cx.loops(), &ranges, &roles)?;
        let mut colouring = Colouring::new(&graph, registers);
        explain::colour(cx, &ranges, &graph, &mut colouring);
        if colouring.uncoloured().is_empty() {
            rewrite::assign(cx, &ranges, &colouring);
            return Ok(());
        }
        // Each round turns a long range into short ones, which are never spilled, so the rounds end.
        rewrite::spill(cx, &ranges, &colouring, &mut roles);
    }
}

fn refusal(f: Function, ranges: &LiveRanges, registers: usize) -> Option<Decision> {
    let refuse = |reason, blame: Option<Inst>, why: String| {
        let text = format!("{} gets no registers: {why}.", f.label());
        Decision { blame, ..Decision::new(Subject::Function, Verdict::LeftAlone, reason, text) }
    };
    let insts = || f.blocks().flat_map(|block| f.body.insts(block));
    let leaves_the_graph = |&inst: &Inst| returns_twice(f, inst) || belongs_to_coroutine(f, inst);
    if let Some(obstacle) = find_obstacle(f).or_else(|| insts().find(leaves_the_graph)) {
        let why =
            format!("the model of the machine does not cover how control flows at `{}`", spelt(f, obstacle));
        return Some(refuse("regalloc.unusual-control", Some(obstacle), why));
    }
    if ranges.nodes.is_empty() {
        return Some(refuse("regalloc.nothing", None, "it has no value to keep in one".into()));
    }
    let greediest = insts().max_by_key(|&inst| ranges.demand(f, inst))?;
    let needed = ranges.demand(f, greediest).max(1);
    (needed > registers).then(|| {
        let verb = agree(registers, "is", "are");
        let why = format!(
            "`{}` needs {} at once, and there {verb} {registers}",
            spelt(f, greediest),
            counted(needed, "register")
        );
        let remedy = Some(Remedy::SetOption { option: REGISTERS.name, value: needed as i64 });
        Decision { remedy, ..refuse("regalloc.too-few-registers", Some(greediest), why) }
    })
}
