//! Loop-invariant code motion: what need not be done on every iteration is done once, before the loop or after it.
//!
//! ```text
//! do {                            k = a * b;               hoisted
//!   *sum += i * (a * b);          s = *sum;                promoted
//!   last = i * 2;            →    do s += i * k;
//! } while (++i < n);              while (++i < n);
//!                                 *sum = s;
//!                                 last = (i - 1) * 2;      sunk
//! ```

mod hoist;
mod promote;
mod sink;

use crate::analysis::{
    AccessesByObject, Aliasing, Loop, depends_on_its_place, has_side_effects, may_write, memory_access,
    suspends_coroutine,
};
use crate::ir::*;
use crate::pass::words::{loop_place, spelt};
use crate::pass::{Context, LoopVisit, Pass, PassOption, Run, Topic};
use crate::passes::ssa::mem2reg::is_promotable;
use crate::trace::{Decision, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass {
    options: &[&SPECULATE, &NO_PROMOTION],
    ..Pass::new(
        "licm",
        "Move loop-invariant code before the loop, and code that only its exits need after it.",
        Topic::Loops,
        Run::LoopWithMemorySsa(run),
    )
};

const SPECULATE: PassOption = PassOption::parameter(
    "allowspeculation",
    true,
    "Also hoist harmless instructions that the loop might not have run.",
);
const NO_PROMOTION: PassOption = PassOption::switch(
    "disable-licm-promotion",
    false,
    "Do not keep memory in a register while a loop runs.",
);

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    cx.with_loop(visit.header, move_code);
}

fn move_code(cx: &mut Context, the_loop: Loop) {
    let Some(preheader) = the_loop.preheader(cx) else {
        return cx.decide(|f| refusal(f, the_loop, "licm.no-preheader", "it has no preheader to hoist into"));
    };
    let edits_before = cx.edit_count();
    let f = cx.function();
    let writers = AccessesByObject::new(f, the_loop.insts(cx).filter(|&inst| may_write(f, inst)));
    let suspension = the_loop.insts(cx).find(|&inst| suspends_coroutine(cx.function(), inst));
    match suspension {
        Some(suspension) => cx.decide(|f| suspends(f, the_loop, suspension)),
        None => sink::run(cx, the_loop, &writers),
    }
    hoist::run(cx, the_loop, preheader, &writers);
    if suspension.is_none() && !cx.is_on(&NO_PROMOTION) {
        promote::run(cx, the_loop, preheader);
    }
    if cx.edit_count() == edits_before {
        let why = if cx.is_on(&SPECULATE) {
            "each instruction depends on the loop, has an effect, or is not known to be safe to move"
        } else {
            "each instruction depends on the loop, has an effect, is not sure to run, or is not known to be safe to move"
        };
        cx.decide(|f| {
            let mut slots = writers.all().iter().filter_map(|&writer| f[writer].address()?.as_inst());
            let remedy =
                slots.any(|slot| is_promotable(f, slot)).then_some(Remedy::RunFirst { pass: "mem2reg" });
            Decision { remedy, ..refusal(f, the_loop, "licm.nothing-to-hoist", why) }
        });
    }
}

fn refusal(f: Function, the_loop: Loop, reason: &'static str, why: &str) -> Decision {
    let header = the_loop.header();
    let text = format!("Nothing is moved out of the loop at {}: {why}.", loop_place(f, header));
    Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text)
}

/// Explains why a coroutine stops sinking and promotion. A coroutine suspends by leaving its loop, and nothing may be
/// put on that path.
fn suspends(f: Function, the_loop: Loop, suspension: Inst) -> Decision {
    let header = the_loop.header();
    let text = format!(
        "Nothing is sunk out of the loop at {}, or kept in a register there: once `{}` has suspended the coroutine, another thread may resume it or free its frame.",
        loop_place(f, header),
        spelt(f, suspension)
    );
    let decision = Decision::new(Subject::Loop { header }, Verdict::LeftAlone, "licm.suspends", text);
    Decision { blame: Some(suspension), ..decision }
}

/// Gives one of `writers` that may change what `reader` reads.
fn clobber(f: Function, reader: Inst, writers: &AccessesByObject) -> Option<Inst> {
    if memory_access(f, reader).is_empty() {
        return None;
    }
    let aliasing = Aliasing::new(f);
    writers.first_conflict(f, reader, |writer| aliasing.may_clobber(writer, reader))
}

/// Tells whether `inst` only computes a value, perhaps from memory.
fn is_movable(f: Function, inst: Inst) -> bool {
    let instruction = &f[inst];
    match instruction.opcode {
        Opcode::Phi | Opcode::Alloca => false,
        Opcode::Call if depends_on_its_place(f, inst) => false,
        Opcode::Call if instruction.ty == Type::VOID || instruction.ty == Type::TOKEN => false,
        opcode => !opcode.is_terminator() && !opcode.is_exception_pad() && !has_side_effects(f, inst),
    }
}

/// Tells whether code put at the start of `exit` runs after the loop and at no other time. No code can be put into a
/// funclet.
fn can_insert_in_exit(body: &Body, the_loop: Loop, exit: Block) -> bool {
    let first = body[body.first_non_phi(exit)].opcode;
    the_loop.is_dedicated(body, exit) && (first == Opcode::LandingPad || !first.is_exception_pad())
}
