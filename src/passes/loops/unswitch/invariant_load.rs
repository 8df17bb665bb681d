//! Finds a partially invariant condition: the header branches on memory that one of its two paths never writes. Once
//! the loop takes that path, it takes it every time.

use super::invariance::Invariance;
use super::options::MEMORY_SSA_LIMIT;
use crate::analysis::{
    Aliasing, Loop, MemoryNode, MemorySsa, closure, loop_has_option, runs_on_first_iteration,
};
use crate::ir::{Block, Function, Inst, Opcode};
use crate::pass::Context;

/// The loop option that keeps the original from being unswitched on the same load for ever.
pub(super) const DONE: &str = "llvm.loop.unswitch.partial.disable";

#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// The header does not end in a comparison of loaded values, or that has been dealt with.
    NotApplicable,
    /// Something before this load may not return, so the load must stay behind it.
    MightNotRun(Inst),
    /// Both paths may change what is loaded; this is a writer on one.
    Clobbered {
        load: Inst,
        writer: Inst,
    },
    TooManyAccesses,
}

pub(super) fn find(cx: &Context, the_loop: Loop) -> Result<Invariance, Obstacle> {
    let f = cx.function();
    let dom = cx.dom();
    let (chain, targets) = condition_chain(f, the_loop)
        .filter(|_| !loop_has_option(f, the_loop, DONE))
        .ok_or(Obstacle::NotApplicable)?;
    let loads: Vec<Inst> = chain.iter().copied().filter(|&inst| f[inst].opcode == Opcode::Load).collect();
    if let Some(&load) = loads.iter().find(|&&load| !runs_on_first_iteration(f, &dom, the_loop, load)) {
        return Err(Obstacle::MightNotRun(load));
    }
    let ssa = cx.memory_ssa();
    let mut obstacle = Obstacle::NotApplicable;
    for (stays, target) in [true, false].into_iter().zip(targets) {
        if the_loop.contains(target) && target != the_loop.header() {
            match check_path(cx, the_loop, &ssa, &loads, target) {
                Ok(()) => return Ok(Invariance::Load { chain, stays }),
                Err(found) => obstacle = found,
            }
        }
    }
    Err(obstacle)
}

/// Lists the header's condition and all in the loop that it is computed from, each after its users.
fn condition_chain(f: Function, the_loop: Loop) -> Option<(Vec<Inst>, [Block; 2])> {
    let (condition, targets) =
        f[f.terminator(the_loop.header())].as_branch().filter(|(_, [yes, no])| yes != no)?;
    let in_loop = |value| Some(value).filter(|&value| !the_loop.is_invariant(&f, value))?.as_inst();
    let compare = in_loop(condition)
        .filter(|&inst| matches!(f[inst].opcode, Opcode::ICmp | Opcode::FCmp | Opcode::Trunc))?;
    let can_repeat = |inst: Inst| match f[inst].opcode {
        Opcode::Load => !f[inst].is_volatile() && f[inst].ordering().is_none(),
        opcode => opcode == Opcode::GetElementPtr,
    };
    let feeding = closure([compare], |inst| {
        let is_followed = inst == compare || can_repeat(inst);
        f.body[inst].operands.iter().filter(move |_| is_followed).filter_map(|&operand| in_loop(operand))
    });
    // They all dominate the header's branch, so they are all in the header.
    let mut chain: Vec<Inst> = f.insts(the_loop.header()).filter(|inst| feeding.contains(inst)).collect();
    chain.reverse();
    chain[1..].iter().all(|&inst| can_repeat(inst)).then_some((chain, targets))
}

/// Follows the versions of memory around the path through `first`, looking for a write to what `loads` read.
fn check_path(
    cx: &Context,
    the_loop: Loop,
    ssa: &MemorySsa,
    loads: &[Inst],
    first: Block,
) -> Result<(), Obstacle> {
    let f = cx.function();
    let header = the_loop.header();
    let path = closure([header, first], |block| {
        f.body.successors(block).filter(move |&to| block != header && the_loop.contains(to))
    });
    let is_on_path = |node: &MemoryNode| path.contains(&node.block(f));
    let starts = loads.iter().filter_map(|&load| ssa.version_seen_by(load)).filter(is_on_path);
    let accesses = closure(starts, |node| ssa.users(node).iter().copied().filter(is_on_path));
    if !accesses.is_empty() && accesses.len() as i64 >= cx.number(&MEMORY_SSA_LIMIT) {
        return Err(Obstacle::TooManyAccesses);
    }
    let aliasing = Aliasing::new(f);
    let clobber = accesses.into_iter().find_map(|node| match node {
        MemoryNode::Def(writer) => {
            let load = *loads.iter().find(|&&load| aliasing.may_clobber(writer, load))?;
            Some(Obstacle::Clobbered { load, writer })
        }
        _ => None,
    });
    clobber.map_or(Ok(()), Err)
}
