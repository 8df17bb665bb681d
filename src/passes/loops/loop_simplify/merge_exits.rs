//! Where a loop has one exit block, two consecutive branches that lead to it become one.
//!
//! ```text
//! a: br %p, %b, %exit          a: %q = icmp …
//! b: %q = icmp …          →       %or.cond = select %p, %q, false
//!    br %q, %next, %exit          br %or.cond, %next, %exit
//! ```

use crate::analysis::{
    Connective, Loop, OrderedSet, branch_weights, is_speculatable, memory_access, only, poison_implies,
};
use crate::edit::{
    copy_incoming, drop_location, forget_value, forget_variables, hoist, located_at, merged_loop_node,
    remove_blocks, set_branch_weights,
};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::{name, names};
use crate::trace::Explanation;

pub(super) fn run(cx: &mut Context, header: Block) {
    let exiting: OrderedSet<Block> = cx.with_loop(header, |cx, the_loop| {
        let has_one_exit = the_loop.exits(cx).len() == 1;
        the_loop.exit_edges(cx).filter(|_| has_one_exit).map(|(from, _)| from).collect()
    });
    for block in exiting {
        let Some(before) = only(cx.predecessors(block)) else { continue };
        let Some((Value::Inst(compare), _)) = cx[cx.terminator(block)].as_branch() else { continue };
        if matches!(cx[compare].opcode, Opcode::ICmp | Opcode::FCmp)
            && cx.block_of(compare) == block
            && cx.with_loop(header, |cx, the_loop| clear_block(cx, the_loop, compare))
        {
            fold_into_predecessor(cx, before, compare);
        }
    }
}

/// Hoists what else stands in the block of `compare` out of the loop. Returns whether all of it could go.
fn clear_block(cx: &mut Context, the_loop: Loop, compare: Inst) -> bool {
    let block = cx.block_of(compare);
    let others: Vec<Inst> =
        cx.insts(block).filter(|&inst| inst != compare && inst != cx.terminator(block)).collect();
    let Some(preheader) = the_loop.preheader(cx) else { return others.is_empty() };
    let mut hoisted = Vec::new();
    let mut pending: Vec<Inst> = others.into_iter().rev().collect();
    // Operands are hoisted first, so an instruction waits on the stack until they have been.
    while let Some(&inst) = pending.last() {
        if the_loop.is_invariant(cx, inst.into()) {
            pending.pop();
        } else if !is_speculatable(cx.function(), inst) || !memory_access(cx.function(), inst).is_empty() {
            break;
        } else if let Some(operand) =
            cx[inst].operands.iter().find(|&&operand| !the_loop.is_invariant(cx, operand))
        {
            pending.extend(operand.as_inst());
        } else {
            hoist(&mut cx.edit, inst, preheader, true);
            hoisted.push(inst);
        }
    }
    if !hoisted.is_empty() {
        cx.step("loop-simplify.hoist", |f| {
            let text = format!(
                "Move {} to {}: the loop does not change the operands, and if {} is left with only its test, it can merge with the test before it.",
                names(f, hoisted.iter().copied()),
                name(f, preheader),
                name(f, block)
            );
            Explanation::new("Hoist code out of an exiting block", text).focus(hoisted.iter().copied())
        });
    }
    pending.is_empty() && cx.block_of(compare) == block
}

fn fold_into_predecessor(cx: &mut Context, before: Block, compare: Inst) {
    let block = cx.block_of(compare);
    let first = cx.terminator(before);
    let second = cx.terminator(block);
    let (Some((_, first_targets)), Some((_, targets))) = (cx[first].as_branch(), cx[second].as_branch())
    else {
        return;
    };
    let Some(side) = targets.iter().position(|target| first_targets.contains(target)) else { return };
    let common = targets[side];
    let other = targets[1 - side];
    let phis_agree = cx.phis(common).all(|phi| cx[phi].incoming_from(before) == cx[phi].incoming_from(block));
    if !phis_agree || common == other || only(cx.users(compare)).is_none() {
        return;
    }
    if first_targets[side] != common {
        invert_branch(cx, first);
    }
    let weights = [first, second].map(|branch| branch_weights(cx.function(), branch));
    let connective = if side == 0 { Connective::Or } else { Connective::And };
    for inst in cx.insts(block).filter(|&inst| inst != second).collect::<Vec<_>>() {
        cx.edit.move_inst(inst, At::Before(first));
        drop_location(&mut cx.edit, inst);
    }
    forget_variables(&mut cx.edit, [block], At::Before(first));
    let both = combine(cx, connective, cx[first].operands[0], compare.into());
    let both = cx.edit.insert(At::Before(first), NewName::Text("or.cond"), located_at(both, &cx[first]));
    cx.edit.set_operand(first, 0, both);
    cx.edit.replace_operand(first, block, other);
    copy_incoming(&mut cx.edit, other, block, before);
    let loop_node = merged_loop_node(cx.function(), [second, first]);
    cx.edit.set_metadata(first, MetadataKind::LOOP, loop_node);
    if weights.iter().any(Option::is_some) {
        let [first_weights, second_weights] = weights.map(|known| known.unwrap_or(vec![1, 1]));
        let all = first_weights.iter().sum::<u64>().saturating_mul(second_weights.iter().sum());
        let mut combined = [first_weights[1 - side].saturating_mul(second_weights[1 - side]); 2];
        combined[side] = all - combined[1 - side];
        set_branch_weights(&mut cx.edit, first, &combined);
        if cx[both].opcode == Opcode::Select {
            set_branch_weights(&mut cx.edit, both, &combined);
        }
    }
    remove_blocks(&mut cx.edit, &OrderedSet::from_iter([block]));
    cx.step("loop-simplify.merge-exits", |f| {
        let text = format!(
            "{} and {} each tested whether to go to {}. One branch on {} now does both.",
            name(f, before),
            name(f, block),
            name(f, common),
            name(f, both)
        );
        Explanation::new("Merge two exit tests", text).focus([both, first])
    });
}

/// Exchanges the targets of `branch` and negates its condition.
fn invert_branch(cx: &mut Context, branch: Inst) {
    let condition = cx[branch].operands[0];
    let negated_payload = match cx.function().definition(condition).map(|compare| &compare.payload) {
        Some(Payload::ICmp(predicate)) => Some(Payload::ICmp(predicate.negated())),
        Some(Payload::FCmp(predicate)) => Some(Payload::FCmp(predicate.negated())),
        _ => None,
    };
    if let (Value::Inst(compare), Some(payload), Some(_)) =
        (condition, negated_payload, only(cx.users(condition)))
    {
        forget_value(&mut cx.edit, compare);
        cx.edit.update(compare, |compare| compare.payload = payload);
    } else if let Some(known) = condition.as_const().and_then(Constant::as_bool) {
        cx.edit.set_operand(branch, 0, Constant::bool(!known));
    } else {
        let not = Instruction::new(Opcode::Xor, Type::I1, [condition, Constant::TRUE.into()]);
        let not = cx.edit.insert(
            At::Before(branch),
            NewName::Suffixed(condition, ".not"),
            located_at(not, &cx[branch]),
        );
        cx.edit.set_operand(branch, 0, not);
    }
    cx.edit.update(branch, |branch| branch.operands.swap(1, 2));
    if let Some(weights) = branch_weights(cx.function(), branch) {
        set_branch_weights(&mut cx.edit, branch, &[weights[1], weights[0]]);
    }
}

/// Combines two conditions. `second` used to count only if `first` did not decide, so its poison must not spread. That
/// takes a select, unless `first` would be poison as well.
fn combine(cx: &Context, connective: Connective, first: Value, second: Value) -> Instruction {
    let decided = Constant::bool(connective.deciding_value()).into();
    match connective {
        _ if poison_implies(cx.function(), &cx.dom(), second, first) => {
            Instruction::new(connective.opcode(), Type::I1, [first, second])
        }
        Connective::And => Instruction::new(Opcode::Select, Type::I1, [first, second, decided]),
        Connective::Or => Instruction::new(Opcode::Select, Type::I1, [first, decided, second]),
    }
}
