//! Matches a rule's pattern against an instruction, and evaluates its conditions and its constants.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::constants::Bindings;
use super::rule::{BOOLEAN, Operator, Query, Rule, Term, TermKind, WIDE, WidthClass};
use crate::analysis::{DomTree, KnownBits, Operand, Range, Ranges, is_not_poison, lane_width};
use crate::ir::*;

type KnownRange = (Value, Option<Range>);

/// The instruction that a rule is tried on.
pub struct Root<'a> {
    pub operator: Operator,
    pub flags: Flags,
    pub ty: Type,
    pub operands: &'a [Operand],
    /// Where it stands. Without that, no rule applies that asks an analysis.
    pub place: Option<(&'a DomTree, Block)>,
    /// Many rules ask about the same few values, so the answers are kept. This starts empty.
    pub known_ranges: RefCell<SmallVec<[KnownRange; 2]>>,
}

/// What a pattern's variables and widths stand for at one root.
pub struct Match<'a> {
    f: Function<'a>,
    root: &'a Root<'a>,
    values: SmallVec<[(usize, Operand); 4]>,
    types: SmallVec<[(WidthClass, Type); 4]>,
    /// The instructions that the pattern covers besides the root, each before its operands.
    pub inner: SmallVec<[Inst; 4]>,
    /// Each bit says whether the next instruction that allows it has its operands exchanged.
    swaps: u32,
}

impl Rule {
    /// Tries every order of the operands that commute, until the pattern matches and the conditions hold.
    #[inline]
    pub fn match_at<'a>(&self, f: Function<'a>, root: &'a Root<'a>) -> Option<Match<'a>> {
        let may_match = |term| root.operands.iter().any(|operand| has_shape_of(f, term, operand));
        let has_arity = self.pattern.operands.len() == root.operands.len();
        if has_arity && self.pattern.operands.iter().all(may_match) {
            self.match_in_any_order(f, root)
        } else {
            None
        }
    }

    #[inline(never)]
    fn match_in_any_order<'a>(&self, f: Function<'a>, root: &'a Root<'a>) -> Option<Match<'a>> {
        let is_root_swappable =
            matches!(self.pattern.kind, TermKind::Instruction(it, _) if it.swapped().is_some());
        let has_shape_in_order = |&swaps: &u32| {
            let is_swapped = is_root_swappable && swaps & 1 == 1;
            let operand = |index: usize| &root.operands[if is_swapped { 1 - index } else { index }];
            self.pattern
                .operands
                .iter()
                .enumerate()
                .all(|(index, term)| has_shape_of(f, term, operand(index)))
        };
        (0..1 << self.swappable_count).filter(has_shape_in_order).find_map(|swaps| {
            let (values, types, inner) = Default::default();
            let mut found = Match { f, root, values, types, inner, swaps };
            let applies = found.bind_type(self.pattern.class, root.ty)
                && found.bind_instruction(&self.pattern, (root.operator, root.flags), root.operands)
                && self.conditions.iter().all(|condition| found.evaluate(condition) == Some(1))
                && found.can_build(&self.result);
            applies.then_some(found)
        })
    }
}

/// This quick look spares most attempts to match.
fn has_shape_of(f: Function, term: &Term, operand: &Operand) -> bool {
    match term.kind {
        TermKind::Value(_) => true,
        TermKind::Instruction(operator, _) => operand.inst().is_some_and(|inst| {
            f.opcode(inst)
                == match operator {
                    Operator::Plain(opcode) => opcode,
                    Operator::Compare(_) => Opcode::ICmp,
                    Operator::Extreme(_) | Operator::Abs => Opcode::Call,
                }
        }),
        // These two are the same at every width.
        TermKind::Number(number @ (0 | 1)) => operand.bits() == Some(number as u128),
        _ => operand.datum.is_some(),
    }
}

impl Bindings for Match<'_> {
    fn width_of(&self, term: &Term) -> u32 {
        lane_width(self.f, self.type_of(term)).expect("only integers are bound")
    }

    fn constant(&self, variable: usize) -> Option<u128> {
        self.variable(variable).bits()
    }

    fn ask(&self, query: Query, variable: usize) -> Option<u128> {
        let value = self.variable(variable).value;
        let range = || self.range_of(value);
        Some(match query {
            Query::KnownZeros => self.known_bits_of(value)?.zeros,
            Query::KnownOnes => self.known_bits_of(value)?.ones,
            Query::LeastSigned => range()?.signed.0 as u128,
            Query::GreatestSigned => range()?.signed.1 as u128,
            Query::LeastUnsigned => range()?.unsigned.0,
            Query::GreatestUnsigned => range()?.unsigned.1,
            Query::IsNonNegative => (range()?.signed.0 >= 0).into(),
            Query::IsNotPoison => {
                let (dom, block) = self.root.place?;
                is_not_poison(self.f, dom, value, Some(block)).into()
            }
            _ => return None,
        })
    }
}

impl Match<'_> {
    pub fn variable(&self, index: usize) -> &Operand {
        let found = self.values.iter().find(|(bound, _)| *bound == index);
        &found.expect("the pattern has each variable").1
    }

    pub fn type_of(&self, term: &Term) -> Type {
        self.type_of_class(term.class).expect("the pattern fixes each width")
    }

    fn type_of_class(&self, class: WidthClass) -> Option<Type> {
        match class {
            BOOLEAN => Some(Type::I1),
            WIDE => Some(Type::I64),
            _ => self.types.iter().find(|(bound, _)| *bound == class).map(|&(_, ty)| ty),
        }
    }

    fn bind_type(&mut self, class: WidthClass, ty: Type) -> bool {
        match self.type_of_class(class) {
            Some(known) => known == ty,
            None => {
                self.types.push((class, ty));
                lane_width(self.f, ty).is_some()
            }
        }
    }

    fn bind_instruction(
        &mut self,
        term: &Term,
        (operator, flags): (Operator, Flags),
        operands: &[Operand],
    ) -> bool {
        let TermKind::Instruction(wanted, wanted_flags) = term.kind else { return false };
        let is_swapped = wanted.swapped().is_some() && self.next_swap();
        let operator = if is_swapped { operator.swapped() } else { Some(operator) };
        if operator != Some(wanted) || !flags.contains(wanted_flags) {
            return false;
        }
        for (index, part) in term.operands.iter().enumerate() {
            if !self.bind(part, &operands[if is_swapped { 1 - index } else { index }]) {
                return false;
            }
        }
        true
    }

    fn next_swap(&mut self) -> bool {
        let is_swapped = self.swaps & 1 == 1;
        self.swaps >>= 1;
        is_swapped
    }

    fn bind(&mut self, term: &Term, operand: &Operand) -> bool {
        let f = self.f;
        if !has_shape_of(f, term, operand) || !self.bind_type(term.class, f.type_of(operand.value)) {
            return false;
        }
        match term.kind {
            TermKind::Constant(_) if operand.bits().is_none() => false,
            TermKind::Value(index) | TermKind::Constant(index) => {
                if let Some((_, earlier)) = self.values.iter().find(|(bound, _)| *bound == index) {
                    return earlier.is_same_as(operand);
                }
                self.values.push((index, operand.clone()));
                true
            }
            TermKind::Instruction(..) => {
                let Some((inst, operator)) = operand.inst().and_then(|it| Some((it, Operator::of(f, it)?)))
                else {
                    return false;
                };
                self.inner.push(inst);
                self.bind_instruction(term, operator, &operands_of(f, inst, operator.0))
            }
            _ => operand.bits().is_some_and(|bits| self.evaluate(term) == Some(bits)),
        }
    }

    pub fn range_of(&self, value: Value) -> Option<Range> {
        let (dom, block) = self.root.place?;
        let mut known = self.root.known_ranges.borrow_mut();
        if let Some(&(_, range)) = known.iter().find(|(other, _)| *other == value) {
            return range;
        }
        let range = Ranges::new(self.f, dom).in_block(value, block);
        known.push((value, range));
        range
    }

    pub fn known_bits_of(&self, value: Value) -> Option<KnownBits> {
        let range = self.range_of(value)?;
        Some(KnownBits::of(self.f, value)?.within(range))
    }
}

pub fn operands_of(f: Function, inst: Inst, operator: Operator) -> SmallVec<[Operand; 3]> {
    f[inst].operands[..operator.arity()].iter().map(|&value| Operand::of(f, value)).collect()
}
