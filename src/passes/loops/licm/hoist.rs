//! Hoists the instructions whose result is the same on every iteration into the preheader.

use super::{SPECULATE, clobber, is_movable};
use crate::analysis::{AccessesByObject, FirstIteration, Loop, OrderedSet, is_speculatable, memory_access};
use crate::edit::hoist;
use crate::ir::*;
use crate::pass::Context;
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{loop_place, name, names, spelt};
use crate::trace::{Decision, Explanation, Subject, Verdict};

/// Why an instruction with invariant operands stays in its loop.
#[derive(Clone, Copy)]
enum Obstacle {
    Clobbered { by: Inst },
    MightNotRun,
    SpeculationIsOff,
}

pub(super) fn run(cx: &mut Context, the_loop: Loop, preheader: Block, writers: &AccessesByObject) {
    let header = the_loop.header();
    let dom = cx.dom();
    let mut first_iteration = FirstIteration::new(&dom, the_loop);
    // In reverse postorder an instruction comes after its operands, so one sweep moves whole chains.
    let mut blocks: Vec<Block> = the_loop.own_blocks().collect();
    blocks.order_by_key(|&block| dom.place(block));
    for inst in blocks.iter().flat_map(|&block| cx.insts(block)).collect::<Vec<_>>() {
        let f = cx.function();
        if !f[inst].operands.iter().all(|&operand| the_loop.is_invariant(&f, operand)) || !is_movable(f, inst)
        {
            continue;
        }
        let never_changes = f[inst].metadata.has(MetadataKind::INVARIANT_LOAD);
        if !never_changes && let Some(by) = clobber(f, inst, writers) {
            explain(cx, inst, Obstacle::Clobbered { by });
            continue;
        }
        let is_sure_to_run = first_iteration.runs(f, inst);
        if !is_sure_to_run && !is_speculatable(f, inst) {
            explain(cx, inst, Obstacle::MightNotRun);
            continue;
        }
        if !is_sure_to_run && !cx.is_on(&SPECULATE) {
            explain(cx, inst, Obstacle::SpeculationIsOff);
            continue;
        }
        hoist(&mut cx.edit, inst, preheader, !is_sure_to_run);
        cx.step("licm.hoist", |f| tell_hoist(f, inst, header, is_sure_to_run));
    }
}

fn tell_hoist(f: Function, inst: Inst, header: Block, is_sure_to_run: bool) -> Explanation {
    let inputs: OrderedSet<Value> =
        f[inst].operands.iter().copied().filter(|operand| !operand.is_const()).collect();
    let inputs = if inputs.is_empty() { "constants".into() } else { names(f, inputs) };
    let memory =
        if memory_access(f, inst).is_empty() { "" } else { ", and on memory that it does not write" };
    let safety = if is_sure_to_run {
        "the loop was sure to run it"
    } else {
        "it is harmless even if the loop would have skipped it"
    };
    let text = format!(
        "{} depends only on {inputs}, which the loop at {} does not change{memory}. It now runs once, in {}; {safety}.",
        name(f, inst),
        loop_place(f, header),
        name(f, f.block_of(inst))
    );
    Explanation::new(format!("Hoist {}", name(f, inst)), text).focus([inst]).focus([header])
}

fn explain(cx: &mut Context, inst: Inst, obstacle: Obstacle) {
    cx.decide(|f| {
        let (reason, blame, why) = match obstacle {
            Obstacle::Clobbered { by } => {
                ("licm.clobbered", by, format!("`{}` may change the memory that it reads", spelt(f, by)))
            }
            Obstacle::MightNotRun => (
                "licm.might-not-run",
                inst,
                "it is not known to run in the first iteration, nor to be safe to run anyway".into(),
            ),
            Obstacle::SpeculationIsOff => (
                "licm.might-not-run",
                inst,
                format!("it is not known to run in the first iteration, and {} is off", SPECULATE.name),
            ),
        };
        let text = format!("{} has invariant operands but is not hoisted: {why}.", name(f, inst));
        let decision = Decision::new(Subject::Instruction(inst), Verdict::LeftAlone, reason, text);
        let decision = Decision { blame: Some(blame), ..decision };
        match obstacle {
            Obstacle::Clobbered { by } => with_alias_cause(decision, f, inst, by),
            _ => decision,
        }
    });
}
