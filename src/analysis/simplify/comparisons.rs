//! Simplifies comparisons whose outcome is known, and finds conditions that imply each other.

use super::{Connective, Operand, Simplification, existing, filled};
use crate::analysis::{
    Address, Ranges, address_of, as_variable, fixed_layout, is_known_non_null, only, samples, unanimous,
};
use crate::ir::IntPredicate::*;
use crate::ir::*;

/// An `icmp` with any constant on the right.
#[derive(Clone, Copy)]
struct Comparison {
    predicate: IntPredicate,
    left: Value,
    right: Value,
}

impl Comparison {
    fn of(f: Function, value: Value) -> Option<Self> {
        let Instruction { payload: Payload::ICmp(predicate), ref operands, .. } = *f.definition(value)?
        else {
            return None;
        };
        let written = Self { predicate, left: operands[0], right: operands[1] };
        Some(if written.left.is_const() { written.swapped() } else { written })
    }

    fn swapped(self) -> Self {
        Self { predicate: self.predicate.swapped(), left: self.right, right: self.left }
    }
}

pub(super) fn integers(f: Function, inst: Inst) -> Option<Simplification> {
    let comparison @ Comparison { predicate, left, right } = Comparison::of(f, inst.into())?;
    let settled = |rule, outcome| filled(f, f[inst].ty, rule, Datum::bool(outcome));
    let [x, y] = [left, right].map(|value| Operand::of(f, value));
    if x.is_poison() || y.is_poison() {
        return filled(f, f[inst].ty, "poison spreads", Datum::Poison);
    }
    if y.is_undef() {
        return settled("undef may be taken to equal the other operand", predicate.holds(0, 0, 1));
    }
    if left == right {
        return settled("a value equals itself", predicate.holds(0, 0, 1));
    }
    if let Some(outcome) = of_pointers(f, comparison) {
        let rests_on_inbounds = |[pointer, other]: [Value; 2]| {
            is_null(f, other) && is_non_null(f, pointer) && !is_known_non_null(f, pointer)
        };
        let rule = if rests_on_inbounds([left, right]) || rests_on_inbounds([right, left]) {
            "an `inbounds` step from an address that is not null never leads to null"
        } else {
            "the addresses are known to differ, or to agree"
        };
        return settled(rule, outcome);
    }
    let width = f.module.types.int_bits(f.module.types.scalar(f.type_of(left))).filter(|&width| width <= 128);
    if let Some((constant, width)) = y.bits().zip(width) {
        let depth = if constant == 0 { Ranges::DEEP } else { Ranges::SHALLOW };
        let ranges = Ranges::local(f);
        if let Some(outcome) = ranges.of(left, depth).and_then(|range| range.compare(predicate, constant)) {
            let rule = if ranges.rests_on_nuw.get() {
                "the value's range, which `nuw` narrows, decides the comparison"
            } else {
                "the value's range decides the comparison"
            };
            return settled(rule, outcome);
        }
        let holds = |bits| predicate.holds(bits, constant, width);
        if let Some(found) = of_truth_value(f, left, width, holds) {
            return Some(found);
        }
        if let Some(outcome) =
            of_each_choice(f, left).and_then(|choices| unanimous(choices.into_iter().map(holds)))
        {
            return settled("each constant that the value can be gives the same outcome", outcome);
        }
    }
    settled("the branch that leads here implies it", by_leading_branch(f, inst, inst.into())?)
}

/// Simplifies the comparison of a truth value. Comparing a widened `i1` may only ask for that `i1` again.
fn of_truth_value(
    f: Function,
    value: Value,
    width: u32,
    holds: impl Fn(u128) -> bool,
) -> Option<Simplification> {
    let is_truth_value = |value| f.module.types.scalar(f.type_of(value)) == Type::I1;
    let (truth_value, if_true, if_false) = match f.definition(value).map(|it| (it.opcode, &it.operands[..])) {
        _ if width == 1 => (value, 1, 0),
        Some((Opcode::ZExt, &[source])) if is_truth_value(source) => (source, 1, 0),
        Some((Opcode::SExt, &[source])) if is_truth_value(source) => (source, truncate(u128::MAX, width), 0),
        Some((Opcode::ZExt | Opcode::SExt, &[source])) => {
            let widened = f.definition(source).filter(|it| it.opcode == Opcode::ZExt)?.operands[0];
            (Some(widened).filter(|&it| is_truth_value(it))?, 1, 0)
        }
        Some((Opcode::Select, &[condition, yes, no])) => (condition, f.int(yes)?, f.int(no)?),
        _ => return None,
    };
    existing("the comparison gives back the condition", truth_value)
        .filter(|_| holds(if_true) && !holds(if_false))
}

/// Returns the values of a phi or select that picks among constants.
fn of_each_choice(f: Function, value: Value) -> Option<Vec<u128>> {
    let choice = f.definition(value)?;
    match choice.opcode {
        Opcode::Phi => choice.incoming().filter(|&(it, _)| it != value).map(|(it, _)| f.int(it)).collect(),
        Opcode::Select => choice.operands[1..].iter().map(|&it| f.int(it)).collect(),
        _ => None,
    }
}

fn of_pointers(f: Function, Comparison { predicate, left, right }: Comparison) -> Option<bool> {
    if !f.module.types.is_pointer(f.type_of(left)) || !matches!(predicate, Eq | Ne) {
        return None;
    }
    let [a, b] = [left, right].map(|pointer| address_of(f, pointer));
    let are_equal = match (a.offset, b.offset) {
        _ if is_null(f, right) && is_non_null(f, left) || is_null(f, left) && is_non_null(f, right) => false,
        (Some(i), Some(j)) if a.base == b.base => i == j,
        // Two stack slots may have the same address at different times.
        _ if a.base != b.base
            && (a.base.is_const() || b.base.is_const())
            && is_inside_own_object(f, a)
            && is_inside_own_object(f, b) =>
        {
            false
        }
        _ => return None,
    };
    Some(are_equal == (predicate == Eq))
}

fn is_null(f: Function, pointer: Value) -> bool {
    f.constant(pointer) == Some(&ConstantKind::Zero)
}

fn is_non_null(f: Function, pointer: Value) -> bool {
    // Staying in the bounds of an object never leads to null.
    let inside = |&pointer: &Value| {
        let gep = f.definition(pointer).filter(|it| it.opcode == Opcode::GetElementPtr)?;
        gep.flags.contains(Flags::INBOUNDS).then_some(gep.operands[0])
    };
    let null_is_special = f.type_of(pointer) == Type::PTR && !f.has_attr(Attr::NullPointerIsValid);
    let steps = std::iter::successors(Some(pointer), inside).take(if null_is_special { 6 } else { 1 });
    steps.into_iter().any(|it| is_known_non_null(f, it))
}

/// Tells whether the address is inside a stack slot, or inside a global that the linker can neither replace nor merge
/// with another. The address just past the end may be that of the next object.
fn is_inside_own_object(f: Function, Address { base, offset }: Address) -> bool {
    let size = match f.definition(base) {
        Some(&Instruction { payload: Payload::Alloca { allocated, .. }, ref operands, .. }) => {
            fixed_layout(f, allocated).filter(|_| f.int(operands[0]) == Some(1))
        }
        _ => as_variable(f, base).and_then(|(data, _)| {
            let is_final =
                f.module.is_never_replaced(data) && !data.metadata.has(MetadataKind::ABSOLUTE_SYMBOL);
            fixed_layout(f, data.value_type).filter(|_| is_final && data.unnamed_addr.is_none())
        }),
    };
    offset
        .zip(size)
        .is_some_and(|(offset, size)| u64::try_from(offset).is_ok_and(|it| it < size.store_size()))
}

/// Returns the value of `condition` at `user`, if its block is entered only by one edge of a branch that implies it.
pub(super) fn by_leading_branch(f: Function, user: Inst, condition: Value) -> Option<bool> {
    let block = f.block_of(user);
    let (known, targets) = f[f.terminator(only(f.predecessors(block))?)].as_branch()?;
    implies(f, known, targets[0] == block, condition)
}

/// Returns what `wanted` must be, given that `known` is `truth`.
pub(super) fn implies(f: Function, known: Value, truth: bool, wanted: Value) -> Option<bool> {
    const MOST_PARTS: usize = 8;
    let mut parts = vec![known];
    for index in 0..MOST_PARTS {
        let part = *parts.get(index)?;
        if let Some(outcome) = implies_directly(f, part, truth, wanted) {
            return Some(outcome);
        }
        // A true `and` makes both sides true, and a false `or` both false.
        if Connective::of(f, part).is_some_and(|it| it.deciding_value() != truth) {
            parts.extend(f.definition(part)?.operands.iter().filter(|it| !it.is_const()));
        }
    }
    None
}

/// Tries every kind of number that the two comparisons tell apart.
fn implies_directly(f: Function, known: Value, truth: bool, wanted: Value) -> Option<bool> {
    if known == wanted {
        return Some(truth);
    }
    let first = Comparison::of(f, known)?;
    let second = Comparison::of(f, wanted)?;
    let second = if second.left == first.left { second } else { second.swapped() };
    if second.left != first.left || f.type_of(known) != Type::I1 {
        return None;
    }
    let outcomes = |samples: &[(u128, [u128; 2])], width| {
        let possible = samples.iter().filter(|&&(x, [a, _])| first.predicate.holds(x, a, width) == truth);
        unanimous(possible.map(|&(x, [_, b])| second.predicate.holds(x, b, width)))
    };
    if let Some((a, b)) = f.int(first.right).zip(f.int(second.right)) {
        let width = f.module.types.int_bits(f.type_of(first.left))?;
        return outcomes(&samples(&[a, b], width).map(|x| (x, [a, b])).collect::<Vec<_>>(), width);
    }
    // Two numbers are equal, or else ordered one way with signs and one way without.
    let pairs = [(0, 0), (0, 1), (1, 0), (0, 255), (255, 0)].map(|(x, y)| (x, [y, y]));
    outcomes(&pairs, 8).filter(|_| first.right == second.right)
}

pub(super) fn floats(f: Function, compare: &Instruction) -> Option<Simplification> {
    use FloatPredicate::*;
    let Payload::FCmp(predicate) = compare.payload else { return None };
    let is_same = compare.operands[0] == compare.operands[1];
    let (rule, outcome) = match predicate {
        True | False => ("the predicate is a constant", predicate == True),
        Ueq | Uge | Ule if is_same => ("a float equals itself, or is NaN", true),
        One | Ogt | Olt if is_same => ("a float equals itself, or is NaN", false),
        _ => return None,
    };
    filled(f, compare.ty, rule, Datum::bool(outcome))
}
