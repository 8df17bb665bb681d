//! Evaluates both sides of a rule on one input, with poison and undefined behaviour.

use smallvec::SmallVec;

use super::constants::{Bindings, compute};
use super::rule::{Operator, Query, Rule, Term, TermKind};
use crate::ir::{Flags, Keyword, Opcode, sign_extend, truncate};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Computed {
    Number(u128),
    Poison,
    Undefined,
}

/// One input of a rule.
#[derive(Clone)]
pub(super) struct Case<'a> {
    pub rule: &'a Rule,
    /// The width of each class.
    pub widths: &'a [u32],
    /// What the rule asks the analyses, each about one variable.
    pub queries: &'a [(Query, &'a Term)],
    /// A number for each variable, where `None` is poison, and then one that picks the answer to each query.
    pub numbers: Vec<Option<u128>>,
}

impl Bindings for Case<'_> {
    fn width_of(&self, term: &Term) -> u32 {
        self.widths[term.class]
    }

    fn constant(&self, variable: usize) -> Option<u128> {
        self.numbers[variable]
    }

    /// An analysis may give any answer that is true of the value, and any at all if the value is poison.
    fn ask(&self, query: Query, variable: usize) -> Option<u128> {
        let is_it =
            |&(own, subject): &(Query, &Term)| own == query && subject.kind == TermKind::Value(variable);
        let place = self.queries.iter().position(is_it)?;
        let pick = self.numbers[self.rule.variables.len() + place]?;
        let Some(value) = self.numbers[variable] else {
            return Some(if query == Query::IsNotPoison { 0 } else { pick });
        };
        let signed = |bits| sign_extend(bits, self.width_of(self.queries[place].1));
        Some(match query {
            Query::KnownZeros => pick & !value,
            Query::KnownOnes => pick & value,
            Query::LeastSigned => signed(pick).min(signed(value)) as u128,
            Query::GreatestSigned => signed(pick).max(signed(value)) as u128,
            Query::LeastUnsigned => pick.min(value),
            Query::GreatestUnsigned => pick.max(value),
            Query::IsNonNegative if signed(value) < 0 => 0,
            _ => pick,
        })
    }
}

impl Case<'_> {
    pub fn applies(&self) -> bool {
        self.rule.conditions.iter().all(|condition| self.evaluate(condition) == Some(1))
            && self.can_build(&self.rule.result)
    }

    /// Tells whether the result refines the pattern: it may be more defined, and must otherwise be the same.
    pub fn is_right(&self) -> bool {
        match (self.run(&self.rule.pattern), self.run(&self.rule.result)) {
            (Computed::Undefined, _) => true,
            (Computed::Poison, after) => after != Computed::Undefined,
            (before, after) => before == after,
        }
    }

    fn run(&self, term: &Term) -> Computed {
        let number = match term.kind {
            TermKind::Instruction(operator, flags) => {
                let operands: SmallVec<[Computed; 3]> = term.operands.iter().map(|it| self.run(it)).collect();
                return execute(
                    operator,
                    flags,
                    &operands,
                    [self.width_of(&term.operands[0]), self.width_of(term)],
                );
            }
            TermKind::Value(index) => self.numbers[index],
            _ => self.evaluate(term),
        };
        number.map_or(Computed::Poison, Computed::Number)
    }

    /// Writes the case as a counterexample.
    pub fn describe(&self) -> String {
        let Rule { pattern, result, variables, .. } = self.rule;
        let mut inputs = Vec::new();
        for (index, name) in variables.iter().enumerate() {
            let width = self.width_of(self.rule.variable(index));
            let value = self.numbers[index].map_or("poison".into(), |bits| spell(bits, width));
            inputs.push(format!("`i{width} {name} = {value}`"));
        }
        for &(query, subject) in self.queries {
            let TermKind::Value(index) = subject.kind else { continue };
            let width = if query.is_condition() { 1 } else { self.width_of(subject) };
            let answer = spell(truncate(self.ask(query, index).unwrap_or_default(), width), width);
            inputs.push(format!("`{}({}) = {answer}`", query.keyword(), variables[index]));
        }
        let width = self.width_of(pattern);
        let [before, after] = [pattern, result].map(|side| match self.run(side) {
            Computed::Number(bits) => format!("is {}", spell(bits, width)),
            Computed::Poison => "is poison".into(),
            Computed::Undefined => "has undefined behavior".into(),
        });
        let input = if inputs.is_empty() { format!("`i{width}`") } else { inputs.join(", ") };
        format!("with {input}, the pattern {before} and the result {after}")
    }
}

fn spell(bits: u128, width: u32) -> String {
    if width == 1 { (bits == 1).to_string() } else { sign_extend(bits, width).to_string() }
}

fn execute(operator: Operator, flags: Flags, operands: &[Computed], widths: [u32; 2]) -> Computed {
    use Computed::{Number, Poison, Undefined};
    use Opcode::{SDiv, SRem, Select, UDiv, URem, ZExt};
    let least = 1 << (widths[0] - 1);
    let minus_one = truncate(u128::MAX, widths[0]);
    match (operator, operands) {
        _ if operands.contains(&Undefined) => Undefined,
        (Operator::Plain(UDiv | SDiv | URem | SRem), [_, Poison | Number(0)]) => Undefined,
        (Operator::Plain(SDiv | SRem), &[left, right])
            if right == Number(minus_one) && [Poison, Number(least)].contains(&left) =>
        {
            Undefined
        }
        (Operator::Plain(Select), &[Number(condition), if_true, if_false]) => {
            if condition == 1 {
                if_true
            } else {
                if_false
            }
        }
        (Operator::Plain(ZExt), &[Number(bits)]) if flags.contains(Flags::NNEG) && bits >= least => Poison,
        (Operator::Abs, &[Number(bits)]) if flags.contains(Flags::NSW) && bits == least => Poison,
        (_, &[Number(only)]) => compute(operator, flags, &[only], widths).map_or(Poison, Number),
        (_, &[Number(left), Number(right)]) => {
            compute(operator, flags, &[left, right], widths).map_or(Poison, Number)
        }
        _ => Poison,
    }
}
