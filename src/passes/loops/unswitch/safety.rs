//! Checks whether a loop may be copied at all.

use super::options::{FORCE_NONTRIVIAL, NONTRIVIAL};
use super::refusal::Refusal;
use super::trivial::Stop;
use crate::analysis::{DomTree, Loop, has_divergent_branches, is_convergent, is_once_in_coroutine};
use crate::ir::{Attr, Function, Opcode, Type};
use crate::pass::Context;
use crate::pass::copying::outgrows;

pub(super) fn check_allowed(cx: &Context, why_not_trivial: Stop, initial_size: usize) -> Result<(), Refusal> {
    let f = cx.function();
    let is_forced = cx.is_on(&FORCE_NONTRIVIAL);
    if !is_forced && !cx.is_on(&NONTRIVIAL) {
        Err(Refusal::NotEnabled(why_not_trivial))
    } else if !is_forced && has_divergent_branches(f.module) {
        Err(Refusal::DivergentTarget)
    } else if f.has_attr(Attr::OptSize) || f.has_attr(Attr::MinSize) {
        Err(Refusal::OptimizedForSize)
    } else if outgrows(cx, initial_size, 0) {
        // With the multiplier off or a huge threshold, copies can double with every candidate.
        Err(Refusal::GrownTooMuch)
    } else {
        Ok(())
    }
}

pub(super) fn check_copyable(f: Function, dom: &DomTree, the_loop: Loop) -> Result<(), Refusal> {
    for inst in the_loop.insts(&f) {
        let block = f.block_of(inst);
        if f[inst].opcode == Opcode::IndirectBr
            || f.call_has(inst, Attr::NoDuplicate)
            || is_once_in_coroutine(f, inst)
        {
            return Err(Refusal::Uncopyable(inst));
        }
        if is_convergent(f, inst) {
            return Err(Refusal::Convergent(inst));
        }
        if f[inst].ty == Type::TOKEN && f.users(inst).any(|user| f.block_of(user) != block) {
            return Err(Refusal::TokenCrossesBlocks(inst));
        }
        let is_irreducible_edge =
            |to| the_loop.contains(to) && dom.place(to) <= dom.place(block) && !dom.dominates(to, block);
        if f[inst].opcode.is_terminator() && f[inst].blocks().any(is_irreducible_edge) {
            return Err(Refusal::Irreducible(inst));
        }
    }
    let mut exit_starts = the_loop.exits(&f).into_iter().map(|exit| f.first_non_phi(exit));
    let pad = exit_starts.find(|&first| matches!(f[first].opcode, Opcode::CleanupPad | Opcode::CatchSwitch));
    pad.map_or(Ok(()), |pad| Err(Refusal::FuncletExit(pad)))
}
