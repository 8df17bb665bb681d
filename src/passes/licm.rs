//! Loop-invariant code motion: what a loop computes the same way each time is computed once, before it.
//!
//! ```text
//! entry: br %loop                   entry: %on = icmp ne %flag, 0
//! loop:  %on = icmp ne %flag, 0  →         br %loop
//!        br %on, …                  loop:  br %on, …
//! ```
//!
//! LLVM's also sinks, folds, reassociates and keeps memory in registers; this one hoists.

use super::PassOption;
use super::context::Context;
use super::driver::LoopVisit;
use super::words::{name, names, spelt};
use crate::analysis::*;
use crate::edit::hoist;
use crate::ir::*;
use crate::trace::{Remedy, Ruling, Story, Subject, Verdict};

const SPECULATE: PassOption = PassOption::parameter(
    "allowspeculation",
    true,
    "Also hoist harmless instructions that the loop might not have run.",
);
pub(super) const OPTIONS: &[&PassOption] = &[&SPECULATE];

/// Why an instruction with invariant operands stays in its loop.
#[derive(Clone, Copy)]
enum Obstacle {
    Clobbered { by: Inst },
    MightNotRun,
}

pub(super) fn run(cx: &mut Context, visit: &mut LoopVisit) {
    cx.with_loop(visit.header, hoist_invariants);
}

fn hoist_invariants(cx: &mut Context, the_loop: Loop) {
    let (header, dom) = (the_loop.header(), cx.dom());
    let refuse = |cx: &mut Context, reason, why: &str, remedy| {
        cx.decide(|f| {
            let text = format!("Nothing is hoisted from the loop at {}: {why}.", name(f, header));
            Ruling { remedy, ..Ruling::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text) }
        });
    };
    let Some(preheader) = the_loop.preheader(cx) else {
        return refuse(cx, "licm.no-preheader", "it has no preheader to hoist into", None);
    };
    let writers: Vec<Inst> = the_loop.insts(cx).filter(|&inst| may_write(cx.function(), inst)).collect();
    // In reverse postorder an instruction comes after its operands, so one sweep moves whole chains.
    let mut blocks: Vec<Block> = the_loop.own_blocks().collect();
    blocks.sort_by_key(|&block| dom.place(block));
    let mut has_hoisted = false;
    for inst in blocks.iter().flat_map(|&block| cx.insts(block)).collect::<Vec<_>>() {
        let f = cx.function();
        if !f[inst].operands.iter().all(|&operand| the_loop.is_invariant(&f, operand)) || !is_movable(f, inst)
        {
            continue;
        }
        if let Some(by) = clobber(f, inst, &writers) {
            explain(cx, inst, Obstacle::Clobbered { by });
            continue;
        }
        let is_sure_to_run = runs_on_first_iteration(f, &dom, the_loop, inst);
        if !(is_sure_to_run || (cx.is_on(&SPECULATE) && is_speculatable(f, inst))) {
            explain(cx, inst, Obstacle::MightNotRun);
            continue;
        }
        hoist(&mut cx.edit, inst, preheader, !is_sure_to_run);
        has_hoisted = true;
        cx.step("licm.hoist", |f| tell_hoist(f, inst, header, is_sure_to_run));
    }
    if !has_hoisted {
        let is_slot = |inst: Inst| {
            cx[inst]
                .address()
                .and_then(Value::as_inst)
                .is_some_and(|slot| super::mem2reg::is_promotable(cx.function(), slot))
        };
        let remedy = (cx.recorder.is_on() && writers.iter().any(|&writer| is_slot(writer)))
            .then_some(Remedy::RunFirst { pass: "mem2reg" });
        refuse(
            cx,
            "licm.nothing-to-hoist",
            "each instruction depends on the loop, has an effect, or is not safe to move",
            remedy,
        );
    }
}

/// Whether `inst` only computes a value, perhaps from memory.
fn is_movable(f: Function, inst: Inst) -> bool {
    let instruction = &f[inst];
    match instruction.opcode {
        Opcode::Phi | Opcode::Alloca => false,
        // Before a coroutine is split, the thread may change inside the loop.
        Opcode::Call if f.call_has(inst, Attr::Convergent) || f.has_attr(Attr::PresplitCoroutine) => false,
        Opcode::Call if instruction.ty == Type::VOID || instruction.ty == Type::TOKEN => false,
        opcode => !opcode.is_terminator() && !opcode.is_exception_pad() && !has_side_effects(f, inst),
    }
}

/// One of `writers` that may change what `reader` reads.
fn clobber(f: Function, reader: Inst, writers: &[Inst]) -> Option<Inst> {
    if memory_access(f, reader).is_empty() || f[reader].metadata.has(MetadataKind::INVARIANT_LOAD) {
        return None;
    }
    let aliasing = Aliasing::new(f);
    writers.iter().copied().find(|&writer| aliasing.may_clobber(writer, reader))
}

fn tell_hoist(f: Function, inst: Inst, header: Block, is_sure_to_run: bool) -> Story {
    let inputs: OrderedSet<Value> =
        f[inst].operands.iter().copied().filter(|operand| !operand.is_const()).collect();
    let inputs = if inputs.is_empty() { "constants".into() } else { names(f, inputs) };
    let memory = if memory_access(f, inst).is_empty() { "" } else { " and on memory" };
    let safety = if is_sure_to_run {
        "the loop was sure to run it"
    } else {
        "it is harmless even if the loop would have skipped it"
    };
    let text = format!(
        "{} depends only on {inputs}{memory}, which the loop at {} does not change. It now runs once, in {}; {safety}.",
        name(f, inst),
        name(f, header),
        name(f, f.block_of(inst))
    );
    Story::new(format!("Hoist {}", name(f, inst)), text).focus([inst]).focus([header])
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
                "the loop might never run it, and running it anyway is not known to be safe".into(),
            ),
        };
        let text = format!("{} has invariant operands but stays in the loop: {why}.", name(f, inst));
        Ruling {
            blame: Some(blame),
            ..Ruling::new(Subject::Instruction(inst), Verdict::LeftAlone, reason, text)
        }
    });
}
