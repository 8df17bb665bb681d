//! Trivial unswitching. If an invariant branch leaves the loop before any side effect, it leaves on the first iteration
//! or never, so it can move before the loop as it is.
//!
//! ```text
//! for (…) {                    if (!stop)
//!   if (stop) break;     →       for (…)
//!   work();                        work();
//! }
//! ```

mod branch;
mod switch;

use super::condition::{InvariantBranch, Preheaders};
use super::explain;
use super::nest::Nest;
use crate::analysis::{Loop, OrderedMap, has_side_effects, is_convergent, unanimous};
use crate::edit::{forget_variables, split_block};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{loop_place, spelt};
use crate::trace::{Decision, Explanation, Subject, Verdict};

/// Why the search from the header ended.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Disabled,
    SideEffect(Inst),
    Convergent(Inst),
    /// This terminator is a jump, or branches on a constant or on something that varies.
    NotInvariant(Inst),
    StaysInLoop(Inst),
    ExitValueVaries(Inst),
    /// The invariant part of the condition can only decide for staying.
    WrongSide(Inst),
}

/// Follows the path that every iteration starts with, and moves each branch on it. An error means that none moved.
pub(super) fn unswitch_all(cx: &mut Context, the_loop: Loop) -> Result<(), Stop> {
    let header = the_loop.header();
    let mut block = header;
    unswitch_block(cx, the_loop, block)?;
    while let Some(next) = cx[cx.terminator(block)].as_jump().filter(|&next| next != header) {
        block = next;
        if unswitch_block(cx, the_loop, block).is_err() {
            break;
        }
    }
    Ok(())
}

/// Unswitches the terminator of `block`. Only edges that leave the loop are removed, so `the_loop` keeps its blocks
/// from one branch to the next.
fn unswitch_block(cx: &mut Context, the_loop: Loop, block: Block) -> Result<(), Stop> {
    let f = cx.function();
    for inst in f.insts(block) {
        if has_side_effects(f, inst) {
            return Err(Stop::SideEffect(inst));
        }
        if is_convergent(f, inst) {
            return Err(Stop::Convergent(inst));
        }
    }
    let terminator = cx.terminator(block);
    // A loop that lies in another may be hoisted out of it.
    let nest = the_loop.parent().map(|_| Nest::before(cx, the_loop.header()));
    match cx[terminator].opcode {
        Opcode::Switch => switch::unswitch(cx, the_loop, terminator)?,
        _ => branch::unswitch(cx, the_loop, terminator)?,
    }
    if let Some(nest) = nest {
        nest.repair_if_hoisted(cx);
    }
    Ok(())
}

/// Checks that the phis of `exit` get invariant values, since the new edge to it skips the loop.
fn check_exit_values(body: &Body, the_loop: Loop, from: Block, exit: Block) -> Result<(), Stop> {
    let varies =
        |&phi: &Inst| body[phi].incoming_from(from).is_some_and(|value| !the_loop.is_invariant(body, value));
    body.phis(exit).find(varies).map_or(Ok(()), |phi| Err(Stop::ExitValueVaries(phi)))
}

fn announce(cx: &mut Context, chosen: &InvariantBranch, text: impl Fn(Function) -> String) {
    cx.step("unswitch.trivial", |f| Explanation::new("Find a trivial branch", text(f)).focus([chosen.inst]));
    cx.decide(|f| {
        let text = format!(
            "The loop at {} is unswitched on {} with no copy, so there is no cost to weigh.",
            loop_place(f, chosen.header),
            chosen.spell(f)
        );
        let subject = Subject::Loop { header: chosen.header };
        Decision {
            blame: Some(chosen.inst),
            ..Decision::new(subject, Verdict::Transformed, "unswitch.trivial", text)
        }
    });
}

/// The block that the branch before the loop will go to, in place of an exit.
struct ExitTarget {
    block: Block,
    /// These are the block's phis, with the values that the branch's edge brings.
    phis: Vec<(Inst, Value)>,
}

/// Splits the preheader, and each of `exits` that the loop will go on using, since that must stay dedicated.
fn split(
    cx: &mut Context,
    chosen: &InvariantBranch,
    exits: impl IntoIterator<Item = Block>,
) -> (Preheaders, OrderedMap<Block, ExitTarget>) {
    let from = cx.block_of(chosen.inst);
    let preheaders = chosen.split_preheader(cx);
    // The branch before the loop will skip this block. Those before it had their turn with their own branches.
    let at = cx.before_terminator(preheaders.branching);
    forget_variables(&mut cx.edit, [from], at);
    let mut targets = OrderedMap::default();
    for exit in exits {
        let brought = |phi| (phi, cx[phi].incoming_from(from).expect("a phi has an entry for each edge"));
        let mut target = ExitTarget { block: exit, phis: cx.phis(exit).map(brought).collect() };
        if chosen.invariance.one_sided().is_some() || unanimous(cx.predecessors(exit)).is_none() {
            let At::Before(first) = cx.after_phis(exit) else {
                unreachable!("a branch never leads to a pad")
            };
            target.block = split_block(&mut cx.edit, first, NewName::Suffixed(exit.into(), ".split"));
            for (phi, _) in &mut target.phis {
                let merge = Instruction::phi(cx[*phi].ty, []);
                let merge = cx.edit.insert(
                    cx.after_phis(target.block),
                    NewName::Suffixed((*phi).into(), ".split"),
                    merge,
                );
                cx.edit.replace_all_uses((*phi).into(), merge.into());
                cx.edit.add_incoming(merge, (*phi).into(), exit);
                *phi = merge;
            }
        }
        targets.insert(exit, target);
    }
    let new_blocks =
        targets.iter().filter(|(exit, target)| target.block != **exit).map(|(_, target)| target.block);
    cx.step("unswitch.split", |f| explain::split_for_trivial(f, preheaders, new_blocks));
    (preheaders, targets)
}

/// Gives the phis of the exit targets an entry for each edge from the `placed` branch.
fn connect(cx: &mut Context, placed: Inst, targets: &OrderedMap<Block, ExitTarget>) {
    let from = cx.block_of(placed);
    for target in targets.values() {
        for _ in 0..cx[placed].blocks().filter(|&to| to == target.block).count() {
            for &(phi, value) in target.phis.iter() {
                cx.edit.add_incoming(phi, value, from);
            }
        }
    }
}

impl Stop {
    /// Returns the instruction to blame and a clause that follows "since", or `None` if no search was made.
    pub fn explain(self, f: Function) -> Option<(Inst, String)> {
        let (inst, why) = match self {
            Self::Disabled => return None,
            Self::SideEffect(inst) => (inst, "may have an effect before the invariant branch is reached"),
            Self::Convergent(inst) => (inst, "is convergent, and comes before the invariant branch"),
            Self::NotInvariant(inst) => (inst, "comes first and does not branch on an invariant value"),
            Self::StaysInLoop(inst) => (inst, "has no side that simply leaves the loop"),
            Self::ExitValueVaries(inst) => (inst, "takes a value from inside the loop along the exit"),
            Self::WrongSide(inst) => {
                (inst, "can be kept in the loop by its invariant part, but not sent out")
            }
        };
        Some((inst, format!("`{}` {why}", spelt(f, inst))))
    }
}
