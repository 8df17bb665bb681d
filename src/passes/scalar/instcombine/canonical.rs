//! The rewrites that the table's notation cannot express, since they are about order, branches, addresses or phis.

use crate::analysis::{DomTree, Ranges, gep_terms, only};
use crate::edit::{CommonOperation, byte_offset, invert_branch, located_at, remove_if_dead};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, spelt};
use crate::trace::Explanation;

pub(super) fn move_constant_right(cx: &mut Context, _: &DomTree, inst: Inst) -> bool {
    let commutes = cx.opcode(inst).is_commutative() || cx.opcode(inst) == Opcode::ICmp;
    if !commutes || !cx[inst].operands[0].is_const() || cx[inst].operands[1].is_const() {
        return false;
    }
    cx.edit.update(inst, |instruction| {
        instruction.operands.swap(0, 1);
        if let Payload::ICmp(predicate) = &mut instruction.payload {
            *predicate = predicate.swapped();
        }
    });
    cx.step("instcombine.move-constant", |f| {
        let text = format!(
            "{} now has its constant on the right, so that equal expressions look alike.",
            name(f, inst)
        );
        Explanation::new("Move a constant to the right", text).focus([inst])
    });
    true
}

/// Replaces the condition of a branch or a select, if a branch on the path there has settled it.
pub(super) fn use_dominating_branch(cx: &mut Context, dom: &DomTree, inst: Inst) -> bool {
    let (Opcode::Br | Opcode::Select, Some(&Value::Inst(condition))) =
        (cx.opcode(inst), cx[inst].operands.first())
    else {
        return false;
    };
    let block = cx.block_of(inst);
    let Some(outcome) = Ranges::new(cx.function(), dom).outcome_in(condition, block) else { return false };
    cx.edit.set_operand(inst, 0, Constant::bool(outcome));
    cx.step("instcombine.use-branch", |f| {
        let text = format!("{} is only reached when {} is {outcome}.", name(f, block), name(f, condition));
        Explanation::new("Use an earlier branch", text).focus([inst, condition])
    });
    true
}

/// Lets a branch test a plain condition, `eq` or a strict comparison, by exchanging its targets.
pub(super) fn invert_condition(cx: &mut Context, _: &DomTree, branch: Inst) -> bool {
    use IntPredicate::*;
    let Some((Value::Inst(condition), _)) = cx[branch].as_branch() else { return false };
    let is_negation =
        cx.opcode(condition) == Opcode::Xor && cx[condition].operands[1] == Constant::TRUE.into();
    let is_unusual = matches!(cx[condition].payload, Payload::ICmp(Ne | Ule | Uge | Sle | Sge));
    let can_be_turned = is_negation || is_unusual && only(cx.users(condition)).is_some();
    if !can_be_turned {
        return false;
    }
    invert_branch(&mut cx.edit, branch);
    remove_if_dead(&mut cx.edit, condition.into());
    cx.step("instcombine.invert-branch", |f| {
        let text = format!(
            "The branch in {} tests the opposite, and its targets change places. Other rules need know only one of the two forms.",
            name(f, f.block_of(branch))
        );
        Explanation::new("Invert a branch", text).focus([branch, condition])
    });
    true
}

/// Turns a constant offset from a constant offset into one.
pub(super) fn merge_offsets(cx: &mut Context, _: &DomTree, outer: Inst) -> bool {
    let f = cx.function();
    let offset_of = |inst: Inst| {
        let Payload::GetElementPtr { source } = f[inst].payload else { return None };
        let terms = gep_terms(f, source, &f[inst].operands[1..]).filter(|terms| terms.scales.is_empty())?;
        f.module.types.is_pointer(f[inst].ty).then_some(terms.offset)
    };
    let merged = || {
        let second = offset_of(outer)?;
        let inner = f[outer].operands[0].as_inst()?;
        Some((inner, offset_of(inner)?.checked_add(second)?))
    };
    let Some((inner, offset)) = merged() else { return false };
    let base = f[inner].operands[0];
    let is_inside = (f[inner].flags & f[outer].flags).contains(Flags::INBOUNDS);
    let flags = if is_inside { Flags::INBOUNDS | Flags::NUSW } else { Flags::empty() };
    let address = byte_offset(&mut cx.edit, base, offset, flags);
    cx.edit.update(outer, |old| *old = located_at(address, old));
    remove_if_dead(&mut cx.edit, inner.into());
    cx.step("instcombine.merge-offsets", |f| {
        let text = format!(
            "{} and {} each add a constant to an address. Together they add {offset} to {}, counted in bytes.",
            name(f, inner),
            name(f, outer),
            name(f, base)
        );
        Explanation::new("Merge two offsets", text).focus([outer, inner])
    });
    true
}

/// Where each edge brings a phi the result of the same operation, does that once, after the phi.
pub(super) fn sink_through_phi(cx: &mut Context, dom: &DomTree, phi: Inst) -> bool {
    if cx.opcode(phi) != Opcode::Phi {
        return false;
    }
    let f = cx.function();
    let join = f.block_of(phi);
    let copy = |(value, from): (Value, Block)| {
        let inst = value.as_inst()?;
        let opcode = f.opcode(inst);
        let is_pure =
            opcode.is_binary() || opcode.is_cast() || matches!(opcode, Opcode::ICmp | Opcode::GetElementPtr);
        // An operation from before a loop would run on each iteration.
        (is_pure && dom.is_reachable(from) && !dom.dominates(join, from)).then_some((inst, from))
    };
    let copies = f[phi].incoming().map(copy).collect::<Option<_>>();
    let Some(common) = copies.and_then(|copies| CommonOperation::of(f, join, copies)) else { return false };
    let merged = common.sink(&mut cx.edit);
    cx.step("instcombine.sink-through-phi", |f| {
        let text = format!(
            "Each edge brought {} the result of the same operation. Now `{}` does it once, after the paths have met.",
            name(f, phi),
            spelt(f, merged)
        );
        Explanation::new("Move an operation past a phi", text).focus(common.copies.iter().map(|&(inst, _)| inst))
    });
    true
}
