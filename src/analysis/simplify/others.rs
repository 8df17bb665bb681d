//! Simplifies selects, and instructions that undo what made their operand.

use super::comparisons::{by_leading_branch, implies};
use super::{Operand, Simplification, existing, filled};
use crate::analysis::{DomTree, callee_name, is_not_poison, is_well_defined};
use crate::ir::*;

/// This many insertions are searched for the member that is extracted.
const MOST_INSERTIONS: usize = 64;

pub(super) fn select(f: Function, dom: &DomTree, inst: Inst) -> Option<Simplification> {
    let &[condition, yes, no] = &f[inst].operands[..] else { return None };
    let pick = |rule, truth: bool| existing(rule, if truth { yes } else { no });
    let is = |value, kind| f.constant(value) == Some(&kind);
    let selector = Operand::of(f, condition);
    if let Some(bit) = selector.bits() {
        return pick("the condition is a constant", bit == 1);
    }
    if selector.is_poison() {
        return filled(f, f[inst].ty, "poison spreads", Datum::Poison);
    }
    if selector.is_undef() {
        return pick("undef may be any number", !no.is_const());
    }
    for (truth, arm, other) in [(true, yes, no), (false, no, yes)] {
        // Poison is worse than undef, so it may not take its place.
        if is(other, ConstantKind::Poison)
            || is(other, ConstantKind::Undef) && is_not_poison(f, dom, arm, None)
        {
            return pick("the other arm may be anything", truth);
        }
    }
    if yes == no {
        return existing("both arms are the same", yes);
    }
    if let Some(found) = logical(f, condition, yes, no).filter(|_| f[inst].ty == Type::I1) {
        return Some(found);
    }
    // Equal pointers may still belong to different objects.
    if let Some(Instruction { payload: Payload::ICmp(predicate), operands, .. }) = f.definition(condition)
        && matches!(predicate, IntPredicate::Eq | IntPredicate::Ne)
        && (operands[..] == [yes, no] || operands[..] == [no, yes])
        && f.module.types.int_bits(f[inst].ty).is_some()
    {
        return pick("where the arms are equal, either will do", *predicate == IntPredicate::Ne);
    }
    pick("the branch that leads here implies the condition's value", by_leading_branch(f, inst, condition)?)
}

/// Simplifies the selects that spell `a && b` and `a || b`. The result is never `b`, whose poison the select may hide.
fn logical(f: Function, condition: Value, yes: Value, no: Value) -> Option<Simplification> {
    let outcome = |arm: Value, truth| {
        arm.as_const().and_then(Constant::as_bool).or_else(|| implies(f, condition, truth, arm))
    };
    match (outcome(yes, true)?, outcome(no, false)?) {
        (true, false) => existing("the select gives back its condition", condition),
        (false, true) => None,
        (always, _) => existing("both arms come to the same", Constant::bool(always).into()),
    }
}

pub(super) fn by_operand(f: Function, dom: &DomTree, inst: Inst) -> Option<Simplification> {
    use Opcode::*;
    const CAST_BACK: &str = "the cast undoes an earlier one";
    let instruction = &f[inst];
    let operand = *instruction.inputs().first()?;
    let inner = f.definition(operand);
    let source = || Some(*inner?.operands.first()?).filter(|&source| f.type_of(source) == instruction.ty);
    let width = |value| f.module.scalar_width(f.type_of(value));
    match (instruction.opcode, inner.map(|it| it.opcode)) {
        (BitCast, _) if f.type_of(operand) == instruction.ty => existing("the type stays the same", operand),
        (Trunc, Some(ZExt | SExt)) | (BitCast, Some(BitCast)) => existing(CAST_BACK, source()?),
        (FpTrunc, Some(FpExt)) if f.has_default_float_environment(instruction.ty) => {
            existing(CAST_BACK, source()?)
        }
        (PtrToInt, Some(IntToPtr)) if width(inst.into())? <= width(operand)? => {
            existing(CAST_BACK, source()?)
        }
        (FNeg, Some(FNeg)) => existing("-(-x) = x", source()?),
        (Freeze, _) if is_well_defined(f, dom, operand, Some(f.block_of(inst))) => {
            existing("the value is neither undef nor poison", operand)
        }
        (ExtractValue, _) => inserted_member(f, instruction),
        (ExtractElement, Some(InsertElement)) => {
            let insertion = &inner?.operands;
            existing("the lane was just inserted", insertion[1])
                .filter(|_| insertion[2] == instruction.operands[1])
        }
        (InsertValue, _) => {
            let member = f.definition(instruction.operands[1]).filter(|it| it.opcode == ExtractValue)?;
            let whole = member.operands[0];
            let changes_nothing = whole == operand || f.constant(operand) == Some(&ConstantKind::Poison);
            let fits = member.payload == instruction.payload && f.type_of(whole) == instruction.ty;
            existing("the member is put back where it came from", whole).filter(|_| changes_nothing && fits)
        }
        (Call, _) => {
            let is_extreme =
                |name| callee_name(f, inst).strip_prefix("llvm.").is_some_and(|it| it.starts_with(name));
            let is_of_one_value =
                instruction.arguments() == [operand, operand] && f.type_of(operand) == instruction.ty;
            existing("min(x, x) = max(x, x) = x", operand).filter(|_| {
                is_of_one_value && ["smin.", "smax.", "umin.", "umax."].into_iter().any(is_extreme)
            })
        }
        _ => None,
    }
}

fn inserted_member(f: Function, extract: &Instruction) -> Option<Simplification> {
    let Payload::Indices(wanted) = &extract.payload else { return None };
    let insertion = |value| f.definition(value).filter(|it| it.opcode == Opcode::InsertValue);
    let insertions = std::iter::successors(insertion(extract.operands[0]), |it| insertion(it.operands[0]));
    let overlaps = |it: &&Instruction| match &it.payload {
        Payload::Indices(path) => path.iter().zip(wanted).all(|(a, b)| a == b),
        _ => true,
    };
    let last = insertions.take(MOST_INSERTIONS).find(overlaps).filter(|it| it.payload == extract.payload)?;
    existing("the member was inserted earlier", last.operands[1])
}
