//! Range analysis finds the least and the greatest value that an integer can have, unless it is poison.
//!
//! ```text
//! loop: %i = phi [0, %entry], [%next, %body]      %i starts at 0 and only grows: [0, MAX]
//!       br (icmp slt %i, 10), %body, %exit
//! body: %next = add nsw %i, 1                     here %i is in [0, 9], so %next is in [1, 10]
//! ```
//!
//! It works on demand, back from the value that is asked about, and gives up after a few instructions.

use std::cell::Cell;

use super::{DomTree, Operand, Range, callee_name, lane_width};
use crate::ir::*;

/// One question looks at this many values, and at this many users of each.
const MOST_VALUES: u32 = 40;
const MOST_USERS: usize = 12;
const MOST_PHI_ENTRIES: usize = 4;

pub struct Ranges<'a> {
    f: Function<'a>,
    /// Without it, the analysis knows only what LLVM's `instsimplify` does: nothing of branches, phis or sums.
    dom: Option<&'a DomTree>,
    values_left: Cell<u32>,
    /// The flag `nuw` has narrowed a range.
    pub rests_on_nuw: Cell<bool>,
}

/// Where a value is read: in a block, or on the edge from there to `next`.
#[derive(Clone, Copy)]
struct Place {
    block: Block,
    next: Option<Block>,
}

impl<'a> Ranges<'a> {
    /// These depths say how many instructions to look through: only the one that makes the value, or a few.
    pub const SHALLOW: u32 = 1;
    pub const DEEP: u32 = 4;

    pub fn new(f: Function<'a>, dom: &'a DomTree) -> Self {
        Self { dom: Some(dom), ..Self::local(f) }
    }

    /// Makes an analysis that does not look at the control-flow graph.
    pub fn local(f: Function<'a>) -> Self {
        Self { f, dom: None, values_left: Cell::new(0), rests_on_nuw: Cell::new(false) }
    }

    /// Returns the range that `value` has in `block`, if it is an integer or a vector of them.
    pub fn in_block(&self, value: Value, block: Block) -> Option<Range> {
        self.values_left.set(MOST_VALUES);
        self.find(value, Place { block, next: None }, Self::DEEP)
    }

    /// Returns the range that `value` has everywhere.
    pub fn of(&self, value: Value, depth: u32) -> Option<Range> {
        self.values_left.set(u32::MAX);
        self.find(value, Place { block: self.f.entry(), next: None }, depth)
    }

    fn find(&self, value: Value, place: Place, depth: u32) -> Option<Range> {
        let f = self.f;
        let width = lane_width(f, f.type_of(value))?;
        if value.is_const() {
            let bits = Operand::of(f, value).bits();
            return Some(bits.map_or(Range::full(width), |bits| Range::unsigned(bits, bits, width)));
        }
        let Some(values_left) = self.values_left.get().checked_sub(1) else {
            return Some(Range::full(width));
        };
        self.values_left.set(values_left);
        let promised = promised_range(f, value).map(|(start, end)| Range::half_open(start, end, width));
        let computed = || self.computed(value.as_inst()?, place, width, depth.checked_sub(1)?);
        let range = promised.or_else(computed).unwrap_or(Range::full(width));
        Some(self.narrowed_by_branches(range, value, place, depth))
    }

    fn computed(&self, inst: Inst, place: Place, width: u32, depth: u32) -> Option<Range> {
        use Opcode::*;
        let f = self.f;
        let Instruction { opcode, flags, ref operands, .. } = f[inst];
        // A cast costs no depth.
        let of = |index: usize| self.find(operands[index], place, depth + u32::from(opcode.is_cast()));
        let constant = || Operand::of(f, operands[1]).bits();
        let shift = || constant().filter(|&amount| amount < width.into());
        let full = Range::full(width);
        let is_thorough = self.dom.is_some();
        Some(match opcode {
            ZExt => of(0).map(|it| Range::unsigned(it.unsigned.0, it.unsigned.1, width))?,
            SExt => of(0).map(|it| Range::signed(it.signed.0, it.signed.1, width))?,
            And => Range::unsigned(0, of(0)?.unsigned.1.min(of(1)?.unsigned.1), width),
            Or | Xor if opcode == Or || is_thorough => {
                let [left, right] = [of(0)?.unsigned, of(1)?.unsigned];
                let least = if opcode == Or { left.0.max(right.0) } else { 0 };
                Range::unsigned(least, u128::MAX.unbounded_shr((left.1 | right.1).leading_zeros()), width)
            }
            LShr => Range::unsigned(0, of(0)?.unsigned.1 >> shift().unwrap_or(0), width),
            AShr => {
                let (least, greatest) = if is_thorough { of(0)?.signed } else { full.signed };
                Range::signed(least >> shift()?, greatest >> shift()?, width)
            }
            UDiv => Range::unsigned(0, of(0)?.unsigned.1.checked_div(constant()?)?, width),
            URem => Range::unsigned(0, constant()?.checked_sub(1)?, width),
            SRem => {
                let size = sign_extend(constant()?, width).checked_abs().filter(|&size| size > 0)? - 1;
                Range::signed(-size, size, width)
            }
            Select => of(1)?.union(of(2)?),
            Add if !is_thorough && flags.contains(Flags::NUW) => {
                let range = Range::unsigned(constant()?, full.unsigned.1, width);
                self.rests_on_nuw.set(true);
                range
            }
            _ if !is_thorough => return None,
            Add | Sub | Mul => of(0)?.arithmetic(opcode, of(1)?, flags).0,
            Shl => {
                let factor = 1 << shift().filter(|&amount| amount + 1 < width.into())?;
                of(0)?.arithmetic(Mul, Range::unsigned(factor, factor, width), flags).0
            }
            SDiv => {
                let divisor = Some(sign_extend(constant()?, width)).filter(|&it| it > 0)?;
                of(0).map(|it| Range::signed(it.signed.0 / divisor, it.signed.1 / divisor, width))?
            }
            Trunc => truncated(of(0)?, width),
            Call => {
                let predicate = extreme_picked_by(f, inst)?;
                let [left, right] = [of(0)?, of(1)?];
                left.union(right).given(predicate, left).given(predicate, right)
            }
            Phi => self.of_phi(inst, width, depth)?,
            _ => return None,
        })
    }

    /// An entry that only adds to the phi, and cannot overflow, never brings a new least value.
    fn of_phi(&self, phi: Inst, width: u32, depth: u32) -> Option<Range> {
        let f = self.f;
        if f[phi].operands.len() > 2 * MOST_PHI_ENTRIES {
            return None;
        }
        let (mut greatest, mut least) = Range::full(width).signed;
        for (value, from) in f[phi].incoming() {
            let step = f.definition(value).and_then(|sum| {
                let adds_to_phi = sum.opcode == Opcode::Add && sum.operands[0] == phi.into();
                f.signed_int(*sum.operands.get(1)?).filter(|_| adds_to_phi && sum.flags.contains(Flags::NSW))
            });
            let edge = Place { block: from, next: Some(f.block_of(phi)) };
            let range = self.find(value, edge, if step.is_some() { depth.min(1) } else { depth })?;
            if step.is_none_or(|step| step < 0) {
                least = least.min(range.signed.0);
            }
            if step.is_none_or(|step| step > 0) {
                greatest = greatest.max(range.signed.1);
            }
        }
        (least <= greatest).then(|| Range::signed(least, greatest, width))
    }

    /// Applies each comparison of `value` whose outcome is known at `place`.
    fn narrowed_by_branches(&self, mut range: Range, value: Value, place: Place, depth: u32) -> Range {
        let f = self.f;
        for user in f.users(value).take(if self.dom.is_some() { MOST_USERS } else { 0 }) {
            let Payload::ICmp(predicate) = f[user].payload else { continue };
            let Some(outcome) = self.outcome_at(user, place, true) else { continue };
            let holds = if outcome { predicate } else { predicate.negated() };
            let (holds, other) = match f[user].operands[..] {
                [left, right] if left == value => (holds, right),
                _ => (holds.swapped(), f[user].operands[0]),
            };
            // The other operand has this comparison too, so only a depth that runs out ends the recursion.
            let bound = match depth.checked_sub(2) {
                None if !other.is_const() => Some(Range::full(range.width)),
                less => self.find(other, place, less.unwrap_or(0)),
            };
            range = bound.map_or(range, |bound| range.given(holds, bound));
        }
        range
    }

    /// Returns the value that `condition` has in `block`, if a branch on the way there has settled it.
    pub fn outcome_in(&self, condition: Inst, block: Block) -> Option<bool> {
        self.outcome_at(condition, Place { block, next: None }, true)
    }

    fn outcome_at(&self, condition: Inst, place: Place, may_be_a_part: bool) -> Option<bool> {
        let f = self.f;
        let dom = self.dom?;
        let by_user = |user: Inst| {
            let Some((_, [yes, no])) = f[user].as_branch() else {
                // A true `and` makes both sides true, and a false `or` both false.
                let settling = match (f[user].opcode, &f[user].operands[..]) {
                    _ if !may_be_a_part || f[user].ty != Type::I1 => return None,
                    (Opcode::And, _) | (Opcode::Select, [_, _, Value::Const(Constant::FALSE)]) => true,
                    (Opcode::Or, _) | (Opcode::Select, [_, Value::Const(Constant::TRUE), _]) => false,
                    _ => return None,
                };
                return self.outcome_at(user, place, false).filter(|&outcome| outcome == settling);
            };
            let from = f.block_of(user);
            let is_passed = |to: Block| {
                (from, Some(to)) == (place.block, place.next)
                    || dom.dominates(to, place.block) && dom.is_only_entered_from(&f, to, from)
            };
            let can_tell = yes != no && dom.dominates(from, place.block);
            [(yes, true), (no, false)].into_iter().find(|&(to, _)| can_tell && is_passed(to)).map(|it| it.1)
        };
        f.users(condition).take(MOST_USERS).find_map(by_user)
    }
}

fn truncated(wide: Range, width: u32) -> Range {
    let full = Range::full(width);
    if wide.unsigned.1 <= full.unsigned.1 {
        Range::unsigned(wide.unsigned.0, wide.unsigned.1, width)
    } else if full.signed.0 <= wide.signed.0 && wide.signed.1 <= full.signed.1 {
        Range::signed(wide.signed.0, wide.signed.1, width)
    } else {
        full
    }
}

/// For a call of `llvm.smin` or one of its kin, returns how its result compares with each argument.
fn extreme_picked_by(f: Function, call: Inst) -> Option<IntPredicate> {
    f.intrinsic(call)?;
    match callee_name(f, call).split('.').nth(1)? {
        "smin" => Some(IntPredicate::Sle),
        "smax" => Some(IntPredicate::Sge),
        "umin" => Some(IntPredicate::Ule),
        "umax" => Some(IntPredicate::Uge),
        _ => None,
    }
}

/// Reads a `range` attribute, or `!range` metadata with one interval.
fn promised_range(f: Function, value: Value) -> Option<(u128, u128)> {
    let module = f.module;
    let of_set = |set| match module.attributes.get(set, Attr::Range)? {
        AttrValue::Range(start, end) => module.constants.int(start).zip(module.constants.int(end)),
        _ => None,
    };
    let Value::Inst(inst) = value else { return of_set(f.arg_attrs(value.as_arg()?)) };
    f.call_attr_lists(inst).find_map(|list| of_set(list.result)).or_else(|| {
        let &[start, end] = module.metadata.items(f[inst].metadata.get(MetadataKind::RANGE)?) else {
            return None;
        };
        Some((module.metadata_int(start?)?.into(), module.metadata_int(end?)?.into()))
    })
}
