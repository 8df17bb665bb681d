//! Inverts a conditional branch, and merges two that share a target.
//!
//! ```text
//! a: br %p, %b, %exit          a: %q = icmp …
//! b: %q = icmp …          →       %or.cond = select %p, %q, false
//!    br %q, %next, %exit          br %or.cond, %next, %exit
//! ```

use super::{
    copy_incoming, drop_location, forget_value, forget_variables, located_at, merged_loop_node,
    remove_blocks, set_branch_weights,
};
use crate::analysis::{Connective, DomTree, OrderedSet, branch_weights, only, poison_implies};
use crate::ir::*;

/// Two branches in a row, of which each can go to `common`.
#[derive(Clone, Copy)]
pub struct BranchPair {
    pub before: Block,
    /// Only `before` leads here.
    pub block: Block,
    pub common: Block,
    other: Block,
    /// Which successor of `block` is `common`.
    side: usize,
}

impl BranchPair {
    /// Finds the pair whose second branch ends `block`, if the phis of the common target do not tell the two apart.
    pub fn ending_at(body: &Body, block: Block) -> Option<Self> {
        let before = only(body.predecessors(block))?;
        let (_, first_targets) = body[body.terminator(before)].as_branch()?;
        let (_, targets) = body[body.terminator(block)].as_branch()?;
        let side = targets.iter().position(|target| first_targets.contains(target))?;
        let common = targets[side];
        let other = targets[1 - side];
        let phis_agree =
            body.phis(common).all(|phi| body[phi].incoming_from(before) == body[phi].incoming_from(block));
        (phis_agree && common != other && before != block).then_some(Self {
            before,
            block,
            common,
            other,
            side,
        })
    }
}

/// Lets the first branch make both tests, and returns its new condition. The second one's block must be free of phis,
/// and safe to speculate.
pub fn merge_branches(edit: &mut Editor, dom: &DomTree, pair: BranchPair) -> Inst {
    let BranchPair { before, block, common, other, side } = pair;
    let first = edit.terminator(before);
    let second = edit.terminator(block);
    if edit[first].operands[1 + side] != common.into() {
        invert_branch(edit, first);
    }
    let weights = [first, second].map(|branch| branch_weights(edit.function(), branch));
    let connective = if side == 0 { Connective::Or } else { Connective::And };
    for inst in edit.insts(block).filter(|&inst| inst != second).collect::<Vec<_>>() {
        edit.move_inst(inst, At::Before(first));
        drop_location(edit, inst);
    }
    forget_variables(edit, [block], At::Before(first));
    let both = combine(edit.function(), dom, connective, edit[first].operands[0], edit[second].operands[0]);
    let both = edit.insert(At::Before(first), NewName::Text("or.cond"), located_at(both, &edit[first]));
    edit.set_operand(first, 0, both);
    edit.replace_operand(first, block, other);
    copy_incoming(edit, other, block, before);
    let loop_node = merged_loop_node(edit.function(), [second, first]);
    edit.set_metadata(first, MetadataKind::LOOP, loop_node);
    if weights.iter().any(Option::is_some) {
        let [first_weights, second_weights] = weights.map(|known| known.unwrap_or(vec![1, 1]));
        let all = first_weights.iter().sum::<u64>().saturating_mul(second_weights.iter().sum());
        let mut combined = [first_weights[1 - side].saturating_mul(second_weights[1 - side]); 2];
        combined[side] = all - combined[1 - side];
        set_branch_weights(edit, first, &combined);
        if edit[both].opcode == Opcode::Select {
            set_branch_weights(edit, both, &combined);
        }
    }
    remove_blocks(edit, &OrderedSet::from_iter([block]));
    both
}

/// Exchanges the targets of `branch` and negates its condition.
pub fn invert_branch(edit: &mut Editor, branch: Inst) {
    let condition = edit[branch].operands[0];
    let negated_payload = match edit.function().definition(condition).map(|compare| &compare.payload) {
        Some(Payload::ICmp(predicate)) => Some(Payload::ICmp(predicate.negated())),
        Some(Payload::FCmp(predicate)) => Some(Payload::FCmp(predicate.negated())),
        _ => None,
    };
    if let (Value::Inst(compare), Some(payload), Some(_)) =
        (condition, negated_payload, only(edit.users(condition)))
    {
        forget_value(edit, compare);
        edit.update(compare, |compare| compare.payload = payload);
    } else if let Some(known) = condition.as_const().and_then(Constant::as_bool) {
        edit.set_operand(branch, 0, Constant::bool(!known));
    } else if let Some(Instruction { opcode: Opcode::Xor, operands, .. }) =
        edit.function().definition(condition)
        && let [negated, Value::Const(Constant::TRUE)] = operands[..]
    {
        edit.set_operand(branch, 0, negated);
    } else {
        let not = Instruction::new(Opcode::Xor, Type::I1, [condition, Constant::TRUE.into()]);
        let not = edit.insert(
            At::Before(branch),
            NewName::Suffixed(condition, ".not"),
            located_at(not, &edit[branch]),
        );
        edit.set_operand(branch, 0, not);
    }
    edit.update(branch, |branch| branch.operands.swap(1, 2));
    if let Some(weights) = branch_weights(edit.function(), branch) {
        set_branch_weights(edit, branch, &[weights[1], weights[0]]);
    }
}

/// Combines two conditions. `second` used to count only if `first` did not decide, so its poison must not spread. That
/// takes a select, unless `first` would be poison as well.
fn combine(f: Function, dom: &DomTree, connective: Connective, first: Value, second: Value) -> Instruction {
    let decided = Constant::bool(connective.deciding_value()).into();
    match connective {
        _ if poison_implies(f, dom, second, first) => {
            Instruction::new(connective.opcode(), Type::I1, [first, second])
        }
        Connective::And => Instruction::new(Opcode::Select, Type::I1, [first, second, decided]),
        Connective::Or => Instruction::new(Opcode::Select, Type::I1, [first, decided, second]),
    }
}
