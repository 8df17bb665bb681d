//! Injects an invariant condition where there was none. After `x < a` has held, the check `x < b` cannot fail if `a <=
//! b`, and that can be evaluated before the loop.

use super::PASS_NAME;
use super::options::{INJECT, INJECTION_HOTNESS};
use crate::analysis::{Loop, OrderedMap, branch_weights, loop_has_option};
use crate::edit::{copy_incoming, located_at, mark_weights_unknown, rename_incoming};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::name;
use crate::trace::Explanation;

/// The loop option that keeps the original from getting the same condition for ever.
pub(super) const DONE: &str = "llvm.loop.unswitch.injection.disable";

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    earlier: Bound,
    later: Bound,
}

#[derive(Clone, Copy)]
enum Bound {
    Value(Value),
    /// `x >= 0` is `x < 2^(bits - 1)`, read as unsigned.
    SignBit(u32),
}

/// A branch that stays in the loop if `value < bound`, unsigned, and nearly always does.
struct RangeCheck {
    branch: Inst,
    value: Value,
    bound: Bound,
}

/// Finds each range check that an earlier one may make redundant, with the bounds of the two.
pub(super) fn find(cx: &Context, the_loop: Loop) -> Vec<(Inst, Bounds)> {
    let f = cx.function();
    let dom = cx.dom();
    let loops = cx.loops();
    let Some(latch) = the_loop.latch(&f).filter(|_| cx.is_on(&INJECT) && !loop_has_option(f, the_loop, DONE))
    else {
        return Vec::new();
    };
    let always_run = dom.ancestors(latch).take_while(|&block| the_loop.contains(block));
    let mut by_value: OrderedMap<Value, Vec<RangeCheck>> = OrderedMap::default();
    for block in always_run.filter(|&block| loops.innermost(block) == Some(the_loop)) {
        if let Some(check) = range_check(cx, the_loop, f.terminator(block)) {
            by_value.entry(check.value).or_default().push(check);
        }
    }
    let pairs = by_value.values().flat_map(|latest_first| latest_first.windows(2));
    pairs.map(|pair| (pair[0].branch, Bounds { earlier: pair[1].bound, later: pair[0].bound })).collect()
}

fn range_check(cx: &Context, the_loop: Loop, branch: Inst) -> Option<RangeCheck> {
    let f = cx.function();
    let (condition, targets) = f[branch].as_branch()?;
    let compare = f.definition(condition)?;
    let (Payload::ICmp(predicate), &[mut value, mut bound]) = (&compare.payload, &compare.operands[..])
    else {
        return None;
    };
    let staying = usize::from(!the_loop.contains(targets[0]));
    let mut predicate = if staying == 0 { *predicate } else { predicate.negated() };
    if the_loop.is_invariant(&f, value) {
        (predicate, value, bound) = (predicate.swapped(), bound, value);
    }
    let bits = f.module.types.int_bits(f.type_of(value))?;
    let bound = match predicate {
        IntPredicate::Ult if the_loop.is_invariant(&f, bound) => Bound::Value(bound),
        IntPredicate::Sge if f.int(bound) == Some(0) => Bound::SignBit(bits),
        _ => return None,
    };
    let weights = branch_weights(f, branch)?;
    let runs = weights.iter().sum::<u64>();
    let hotness = cx.number(&INJECTION_HOTNESS).max(1);
    let is_hot = runs > 0 && i128::from(weights[1 - staying]) * i128::from(hotness) <= i128::from(runs);
    let is_exiting = !the_loop.contains(targets[1 - staying]) && targets[staying] != the_loop.header();
    if !is_hot || !is_exiting || the_loop.is_invariant(&f, value) {
        return None;
    }
    while let Some(Instruction { opcode: Opcode::ZExt, operands, .. }) = f.definition(value) {
        value = operands[0];
    }
    Some(RangeCheck { branch, value, bound })
}

/// Compares the bounds before the loop, and skips the check `branch` on that. Returns the new branch.
pub(super) fn apply(cx: &mut Context, the_loop: Loop, branch: Inst, bounds: Bounds) -> Inst {
    let preheader = the_loop.preheader(cx).expect("the loop is simplified");
    let at = cx.before_terminator(preheader);
    let [earlier, later] = [bounds.earlier, bounds.later].map(|bound| match bound {
        Bound::Value(value) => value,
        Bound::SignBit(bits) => {
            let ty = cx.edit.module.types.intern(TypeData::Int { bits });
            cx.edit.module.constants.intern(ty, ConstantKind::Int(1 << (bits - 1))).into()
        }
    });
    let compare =
        Instruction::icmp(IntPredicate::Ule, widen(cx, at, earlier, later), widen(cx, at, later, earlier));
    let condition = cx.edit.insert(at, NewName::Text("injected.cond"), compare);

    let block = cx.block_of(branch);
    let side = |stays| {
        cx.successors(block).find(|&to| the_loop.contains(to) == stays).expect("a check stays or leaves")
    };
    let onward = side(true);
    let exit = side(false);
    let check = cx.edit.insert_block(BlockAt::Before(onward), NewName::Suffixed(block.into(), ".check"));
    cx.edit.move_inst(branch, At::EndOf(check));
    let skip = located_at(Instruction::branch(condition.into(), onward, check), &cx[branch]);
    let skip = cx.edit.insert(At::EndOf(block), NewName::Unnamed, skip);
    mark_weights_unknown(&mut cx.edit, skip, PASS_NAME);
    copy_incoming(&mut cx.edit, onward, block, check);
    rename_incoming(&mut cx.edit, exit, block, check);
    cx.step("unswitch.inject", |f| {
        let earlier = name(f, earlier);
        let later = name(f, later);
        let text = format!(
            "An earlier check has shown the value to be below {earlier}. If {earlier} ≤ {later}, the check against {later} cannot fail. \
             {} says so, and is invariant; only when it is false does {} check.",
            name(f, condition),
            name(f, check)
        );
        Explanation::new("Inject an invariant condition", text).focus([condition, skip]).focus([check])
    });
    skip
}

/// Returns `value`, zero-extended if `other` is wider.
fn widen(cx: &mut Context, at: At, value: Value, other: Value) -> Value {
    let f = cx.function();
    let ty = f.type_of(other);
    let bits = |value| f.module.types.int_bits(f.type_of(value));
    match f.int(value) {
        _ if bits(value) >= bits(other) => value,
        Some(constant) if bits(other) <= Some(128) => {
            cx.edit.module.constants.intern(ty, ConstantKind::Int(constant)).into()
        }
        _ => {
            let extension = Instruction::new(Opcode::ZExt, ty, [value]);
            cx.edit.insert(at, NewName::Suffixed(value, ".wide"), extension).into()
        }
    }
}
