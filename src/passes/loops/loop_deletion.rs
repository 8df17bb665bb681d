//! Deletes a loop that has no effect, whose results nothing uses, and that is sure to end.
//!
//! ```text
//! for (i = 0; i < n; i++)
//!   s += a[i];                 →     return 0;
//! return 0;
//! ```

use super::loop_simplify::flaw;
use crate::analysis::{
    DomTree, LastIteration, Loop, OrderedSet, has_side_effects, loop_has_option, only, trip_count, unanimous,
};
use crate::edit::{forget_variables, remove_blocks};
use crate::ir::*;
use crate::pass::words::{loop_place, name, spelt};
use crate::pass::{Context, LoopVisit, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Remedy, Subject, Verdict};

pub static PASS: Pass = Pass::new(
    "loop-deletion",
    "Delete a loop that has no effect and no used result, and is sure to end.",
    Topic::Loops,
    Run::Loop(run),
);

struct DeadLoop {
    preheader: Block,
    blocks: OrderedSet<Block>,
    exit: Block,
    /// No count of its iterations is known, but the language lets us take it to end.
    is_assumed_to_end: bool,
}

enum Refusal {
    NotSimplified(&'static str),
    Effect(Inst),
    Exits,
    ResultUsed(Inst),
    MayNotEnd,
}

fn run(cx: &mut Context, visit: &mut LoopVisit) {
    let header = visit.header;
    match cx.with_loop(header, |cx, the_loop| examine(cx.function(), &cx.dom(), the_loop)) {
        Ok(dead) => delete(cx, header, dead),
        Err(refusal) => cx.decide(|f| refusal.decision(f, header)),
    }
}

fn examine(f: Function, dom: &DomTree, the_loop: Loop) -> Result<DeadLoop, Refusal> {
    if let Some(flaw) = flaw(&f, the_loop) {
        return Err(Refusal::NotSimplified(flaw));
    }
    let has_effect = |&inst: &Inst| has_side_effects(f, inst) && f.intrinsic(inst) != Some(Intrinsic::Assume);
    if let Some(effect) = the_loop.insts(&f).find(has_effect) {
        return Err(Refusal::Effect(effect));
    }
    let is_plain = |&exit: &Block| !f.opcode(f.first_non_phi(exit)).is_exception_pad();
    let exit = only(the_loop.exits(&f)).filter(is_plain).ok_or(Refusal::Exits)?;
    // In LCSSA form, the exit's phis are the only users outside the loop.
    let depends_on_loop = |&phi: &Inst| {
        unanimous(f[phi].incoming().map(|(value, _)| value))
            .is_none_or(|value| !the_loop.is_invariant(&f, value))
    };
    if let Some(phi) = f.phis(exit).filter(|&phi| f.is_used(phi)).find(depends_on_loop) {
        return Err(Refusal::ResultUsed(phi));
    }
    let is_counted = |it: Loop| trip_count(f, dom, it).is_some() || LastIteration::of(f, dom, it).is_some();
    let has_other_cycle = the_loop.blocks().iter().any(|&from| {
        f.successors(from).any(|to| dom.place(to) <= dom.place(from) && !dom.dominates(to, from))
    });
    let is_promised = |it: Loop| loop_has_option(f, it, "llvm.loop.mustprogress");
    let ends = !has_other_cycle && the_loop.nest().all(|it| is_promised(it) || is_counted(it));
    if !ends && !f.has_attr(Attr::MustProgress) {
        return Err(Refusal::MayNotEnd);
    }
    Ok(DeadLoop {
        preheader: the_loop.preheader(&f).expect("the loop is simplified"),
        blocks: the_loop.blocks().iter().copied().collect(),
        exit,
        is_assumed_to_end: has_other_cycle || !the_loop.nest().all(is_counted),
    })
}

fn delete(
    cx: &mut Context,
    header: Block,
    DeadLoop { preheader, blocks, exit, is_assumed_to_end }: DeadLoop,
) {
    let mut place = String::new();
    cx.decide(|f| {
        place = loop_place(f, header);
        let end = match is_assumed_to_end {
            true => "`mustprogress` promises that it ends",
            false => "its counter shows that it ends",
        };
        let text = format!("The loop at {place} has no effect, nothing uses what it computes, and {end}.");
        Decision::new(Subject::Loop { header }, Verdict::Transformed, "deletion.dead", text)
    });
    for phi in cx.phis(exit).collect::<Vec<_>>() {
        let value = cx[phi].operands[0];
        if cx.is_used(phi) {
            cx.edit.add_incoming(phi, value, preheader);
        } else {
            cx.edit.remove(phi);
        }
    }
    let at = cx.after_phis(exit);
    forget_variables(&mut cx.edit, blocks.iter().copied(), at);
    cx.edit.replace_operand(cx.terminator(preheader), header, exit);
    remove_blocks(&mut cx.edit, &blocks);
    cx.step("deletion.delete", |f| {
        let text = format!(
            "Running the loop at {place} changes nothing that matters, so {} goes straight to {}.",
            name(f, preheader),
            name(f, exit)
        );
        Explanation::new("Delete the loop", text).focus([preheader, exit]).focus(blocks)
    });
}

impl Refusal {
    fn decision(self, f: Function, header: Block) -> Decision {
        let remedy = matches!(self, Self::ResultUsed(_)).then_some(Remedy::RunFirst { pass: "indvars" });
        let (reason, blame, why) = match self {
            Self::NotSimplified(flaw) => ("deletion.not-simplified", None, format!("it {flaw}")),
            Self::Effect(inst) => ("deletion.effect", Some(inst), format!("`{}` may have an effect", spelt(f, inst))),
            Self::Exits => ("deletion.exits", None, "it does not always leave for one ordinary block".into()),
            Self::ResultUsed(phi) => {
                ("deletion.result-used", Some(phi), format!("{} takes a result out of it", name(f, phi)))
            }
            Self::MayNotEnd => (
                "deletion.may-not-end",
                None,
                "no counter shows that it ends, and no `mustprogress` promises that. To run for ever is an effect too".into(),
            ),
        };
        let text = format!("The loop at {} stays: {why}.", loop_place(f, header));
        Decision {
            blame,
            remedy,
            ..Decision::new(Subject::Loop { header }, Verdict::LeftAlone, reason, text)
        }
    }
}
