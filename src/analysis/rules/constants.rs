//! Computes the constants and conditions of a rule, for the matcher and for the test of a rule alike.

use smallvec::SmallVec;

use super::rule::{Operator, Query, Term, TermKind};
use crate::ir::*;

/// What the variables and widths of a rule stand for.
pub trait Bindings {
    fn width_of(&self, term: &Term) -> u32;
    fn constant(&self, variable: usize) -> Option<u128>;
    /// Gives what an analysis says about the value of a variable.
    fn ask(&self, query: Query, variable: usize) -> Option<u128>;

    /// Computes a constant of the rule. Gives `None` where it is undefined, as a division by zero is.
    fn evaluate(&self, term: &Term) -> Option<u128> {
        let width = self.width_of(term);
        let bits = match term.kind {
            TermKind::Value(_) | TermKind::Instruction(..) => return None,
            TermKind::Constant(index) => self.constant(index)?,
            TermKind::Number(number) => number as u128,
            TermKind::Least => 1 << (width - 1),
            TermKind::Fold(operator, flags) => {
                let operands: Option<SmallVec<[u128; 3]>> =
                    term.operands.iter().map(|it| self.evaluate(it)).collect();
                compute(operator, flags, &operands?, [self.width_of(&term.operands[0]), width])?
            }
            TermKind::Query(query) => self.answer(query, &term.operands[0])?,
        };
        Some(truncate(bits, width))
    }

    fn answer(&self, query: Query, subject: &Term) -> Option<u128> {
        Some(match (query, subject.kind) {
            (Query::Log2, _) => self.evaluate(subject)?.checked_ilog2()?.into(),
            (Query::IsPowerOf2, _) => self.evaluate(subject)?.is_power_of_two().into(),
            (Query::FitsSigned | Query::FitsUnsigned, _) => self.evaluate(subject).is_some().into(),
            (Query::Width, _) => self.width_of(subject).into(),
            (_, TermKind::Value(index)) => self.ask(query, index)?,
            _ => return None,
        })
    }

    /// Tells whether each cast of `term` goes the right way, and each of its constants is defined.
    fn can_build(&self, term: &Term) -> bool {
        match term.kind {
            TermKind::Value(_) => true,
            TermKind::Instruction(operator, _) => {
                operator.can_cast(self.width_of(&term.operands[0]), self.width_of(term))
                    && term.operands.iter().all(|operand| self.can_build(operand))
            }
            _ => self.evaluate(term).is_some(),
        }
    }
}

/// Applies an operator to constants, from the width of its first operand to that of its result.
pub(super) fn compute(
    operator: Operator,
    flags: Flags,
    operands: &[u128],
    [from, to]: [u32; 2],
) -> Option<u128> {
    let first = operands[0];
    let bits = match operator {
        _ if !operator.can_cast(from, to) => return None,
        Operator::Plain(Opcode::Trunc | Opcode::ZExt) => first,
        Operator::Plain(Opcode::SExt) => sign_extend(first, from) as u128,
        Operator::Plain(Opcode::Select) => operands[if first == 1 { 1 } else { 2 }],
        Operator::Plain(opcode) => {
            let operation = Operation::Lanewise(Scalar::Int(opcode, flags, from));
            operation.apply(&[&Datum::Bits(first), &Datum::Bits(operands[1])]).ok()?.bits()?
        }
        Operator::Compare(predicate) => predicate.holds(first, operands[1], from).into(),
        Operator::Extreme(predicate) => operands[usize::from(!predicate.holds(first, operands[1], from))],
        Operator::Abs => sign_extend(first, from).unsigned_abs(),
    };
    Some(truncate(bits, to))
}
