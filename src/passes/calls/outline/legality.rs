//! Checks whether a sequence can be outlined.

use super::border::Extent;
use super::options::LINKONCE_ODR;
use super::refusal::Refusal;
use crate::analysis::{DomTree, OrderedSet, Sequence, closure, returns_twice};
use crate::edit::{call_obstacle, could_move_into, inst_obstacle};
use crate::ir::*;
use crate::pass::Options;

/// Makes the checks that need not look at the sequence's surroundings.
pub(super) fn check_contents(f: Function, sequence: &Sequence, options: &Options) -> Result<(), Refusal> {
    let mut blocks = sequence.insts.iter().map(|&inst| f.block_of(inst));
    let is_odr = f.module[f.global].linkage == Linkage::LinkOnceOdr && !options.is_on(&LINKONCE_ODR);
    let refusal_inst = |&inst: &Inst| match f.opcode(inst) {
        Opcode::Freeze => Some(Refusal::Freeze(inst)),
        Opcode::Call if returns_twice(f, inst) => {
            Some(Refusal::Unextractable(inst, "it holds a call that returns twice"))
        }
        Opcode::Call if f.call_has(inst, Attr::NoMerge) => Some(Refusal::Unextractable(
            inst,
            "it holds a nomerge call, which may not be merged with another",
        )),
        _ => None,
    };
    let refusal = (blocks.find(|&block| f.has_address_taken(block)).map(Refusal::AddressTaken))
        .or(f.has_attr(Attr::OptNone).then_some(Refusal::OptNone))
        .or(f.string_attr("nooutline").map(|_| Refusal::NoOutline))
        .or(is_odr.then_some(Refusal::LinkOnceOdr))
        .or_else(|| sequence.insts.iter().find_map(refusal_inst));
    refusal.map_or(Ok(()), Err)
}

/// Checks that two functions have the same target. Code for one processor, or for one treatment of floating point, may
/// not stand in for another's.
pub(super) fn check_target(f: Function, model: Function) -> Result<(), Refusal> {
    const SETTINGS: [&str; 10] = [
        "target-cpu",
        "target-features",
        "target-abi",
        "use-soft-float",
        "denormal-fp-math",
        "denormal-fp-math-f32",
        "aarch64_pstate_sm_enabled",
        "aarch64_pstate_sm_compatible",
        "aarch64_pstate_sm_body",
        "amdgpu-ieee",
    ];
    let may_differ = f.header().attributes.function != model.header().attributes.function;
    if may_differ
        && let Some(key) = SETTINGS.into_iter().find(|key| f.string_attr(key) != model.string_attr(key))
    {
        Err(Refusal::OtherTarget(key))
    } else if f.has_attr(Attr::StrictFp) != model.has_attr(Attr::StrictFp) {
        Err(Refusal::OtherTarget("strictfp"))
    } else if f.header().gc != model.header().gc {
        Err(Refusal::OtherTarget("gc"))
    } else if f.module[f.global].address_space != f.module[model.global].address_space {
        Err(Refusal::OtherTarget("addrspace"))
    } else {
        Ok(())
    }
}

/// Checks that the sequence can be split off as a region with one entry.
pub(super) fn check_shape(extent: &Extent, dom: &DomTree) -> Result<(), Refusal> {
    let f = extent.f;
    let sequence = extent.sequence;
    let first = sequence.first();
    let last = sequence.last();
    let outside_predecessors =
        |block| f.body.predecessors(block).filter(|&from| !extent.holds_terminator_of(from));
    if extent.starts_with_phi() && f.phis(extent.blocks[0]).next() != Some(first) {
        return Err(Refusal::SomePhis(first));
    }
    if extent.starts_with_phi() && outside_predecessors(extent.blocks[0]).count() != 1 {
        return Err(Refusal::LeadingPhi(first));
    }
    let must_stay_at_top = |next: Inst| f[next].opcode == Opcode::Phi || f[next].opcode.is_exception_pad();
    if f[last].opcode == Opcode::Phi && f.next_line(last).is_some_and(must_stay_at_top) {
        return Err(Refusal::SomePhis(last));
    }
    if let Some((from, to)) =
        extent.blocks.iter().skip(1).find_map(|&to| Some((outside_predecessors(to).next()?, to)))
    {
        return Err(Refusal::SecondEntry { from, to });
    }
    if let Some(user) = endangered_by_dead_exits(extent, dom) {
        return Err(Refusal::Unextractable(
            user,
            "it holds code that cannot run, and a call would open a new path to what follows that",
        ));
    }
    if let Some(why) = call_obstacle(f, extent.blocks[0]) {
        return Err(Refusal::Unextractable(first, why));
    }
    let holds = |inst| extent.holds(inst);
    for &inst in &sequence.insts {
        if let Some(why) = inst_obstacle(f, inst, &holds, false) {
            return Err(Refusal::Unextractable(inst, why));
        }
        let mut outside = f[inst].operands.iter().filter_map(|operand| operand.as_inst());
        if let Some(slot) = outside.find(|&slot| could_move_into(f, slot, &holds)) {
            return Err(Refusal::SlotWouldMove(slot));
        }
    }
    if !dom.is_reachable(extent.blocks[0])
        && let Some(&inst) = sequence.insts.iter().find(|&&inst| !comes_before_its_uses(extent, inst))
    {
        return Err(Refusal::Unextractable(
            inst,
            "it can never run, and may use a value before computing it",
        ));
    }
    Ok(())
}

/// Looks for a use that a call would endanger. The call will seem able to take every exit, also one that only
/// unreachable blocks of the region lead to. That is harmless if the code after such an exit uses only values that are
/// defined on every path. Returns a use of any other value.
fn endangered_by_dead_exits(extent: &Extent, dom: &DomTree) -> Option<Inst> {
    let f = extent.f;
    let dead = extent
        .blocks
        .iter()
        .copied()
        .filter(|&block| dom.is_reachable(extent.blocks[0]) && !dom.is_reachable(block));
    let is_always_defined = |value: Value, at: Block| {
        value.as_inst().is_none_or(|inst| extent.holds(inst) || [f.entry(), at].contains(&f.block_of(inst)))
    };
    for block in closure(dead, |block| f.body.successors(block)) {
        let mut still_to_come: OrderedSet<Inst> = f.insts(block).collect();
        for user in f.insts(block) {
            let comes_later = |it: &Value| it.as_inst().is_some_and(|inst| still_to_come.contains(&inst));
            let is_safe = match f[user].opcode {
                Opcode::Phi => f[user].incoming().all(|(value, from)| is_always_defined(value, from)),
                _ => f[user].operands.iter().all(|it| is_always_defined(*it, block) && !comes_later(it)),
            };
            if !is_safe {
                return Some(user);
            }
            still_to_come.swap_remove(&user);
        }
    }
    None
}

/// Tells whether `inst` surely dominates its uses. Unreachable code need not define a value before it uses it, but the
/// body of a new function must.
fn comes_before_its_uses(extent: &Extent, inst: Inst) -> bool {
    let f = extent.f;
    let home = extent.f.block_of(inst);
    let is_available_in = |block| block == home || home == extent.blocks[0];
    f.users(inst).all(|user| match f[user].opcode {
        Opcode::Phi => f[user].incoming().all(|(value, from)| {
            value != inst.into()
                || if extent.holds_terminator_of(from) { is_available_in(from) } else { !extent.holds(user) }
        }),
        _ => !extent.holds(user) || extent.row(inst) < extent.row(user) && is_available_in(f.block_of(user)),
    })
}
