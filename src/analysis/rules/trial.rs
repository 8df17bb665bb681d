//! Tests a user's rule by itself: on all inputs at small widths, and on samples at the widths of C.

use std::ops::Range;

use super::case::Case;
use super::constants::Bindings;
use super::rule::{BOOLEAN, Query, Rule, Term, TermKind, WIDE, WidthClass};
use crate::analysis::OrderedSet;
use crate::ir::truncate;

/// A byte comes first, since its counterexample is the easiest to read.
const WIDTHS: [u32; 8] = [8, 4, 3, 2, 1, 16, 32, 64];
/// Each cast brings in a width of its own, and all combinations are tried.
const MAX_CLASSES: usize = 3;
/// All combinations of widths share this many cases.
const CASES: usize = 40_000;
const LEAST_CASES: usize = 300;
/// Where no combination was small enough for its share, the narrowest may take this many.
const MOST_CASES: usize = 300_000;

/// The rules of one answer may evaluate this many terms between them, which takes a few seconds.
pub const RULE_TEST_FUEL: usize = 60_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleVerdict {
    /// The rule held on this many inputs, among them all that some widths allow.
    Right(usize),
    /// These words give the counterexample.
    Wrong(String),
    /// These words say why there is no verdict.
    Untested(&'static str),
}

const OUT_OF_FUEL: RuleVerdict = RuleVerdict::Untested("the rules up to here take too long to test");

struct Trial<'a> {
    rule: &'a Rule,
    queries: &'a [(Query, &'a Term)],
    /// The numbers that the rule mentions. Faults gather around them.
    literals: Vec<i64>,
    random_state: u64,
    fuel: &'a mut usize,
    /// What one case takes of the fuel.
    cost: usize,
    /// The cases so far in which the rule applied.
    count: usize,
}

pub fn test_rule(rule: &Rule, fuel: &mut usize) -> RuleVerdict {
    if *fuel == 0 {
        return OUT_OF_FUEL;
    }
    let mut queries: Vec<(Query, &Term)> = Vec::new();
    let mut literals = Vec::new();
    for term in rule.terms() {
        match term.kind {
            TermKind::Number(number) => literals.push(number),
            TermKind::Query(query) if query.is_about_a_value() && query != Query::Width => {
                let subject = &term.operands[0];
                if !queries.iter().any(|&(own, other)| own == query && other.kind == subject.kind) {
                    queries.push((query, subject));
                }
            }
            _ => {}
        }
    }
    let Some(choices) = width_choices(rule, &literals) else {
        return RuleVerdict::Untested("it has more than three widths");
    };
    let mut trial = Trial {
        rule,
        queries: &queries,
        literals,
        random_state: 0,
        fuel,
        cost: rule.terms().len(),
        count: 0,
    };
    match trial.run(&choices) {
        Err(verdict) => verdict,
        Ok(true) => RuleVerdict::Right(trial.count),
        Ok(false) if trial.count == 0 => {
            RuleVerdict::Untested("it applies to none of the inputs that were tried")
        }
        Ok(false) => RuleVerdict::Untested(
            "it held on samples, but applies only where there are too many inputs to try all",
        ),
    }
}

/// Lists the ways to give each class a width, such that the rule's numbers fit and its casts go the right way.
fn width_choices(rule: &Rule, literals: &[i64]) -> Option<Vec<Vec<u32>>> {
    let terms = rule.terms();
    let classes: OrderedSet<WidthClass> =
        terms.iter().map(|term| term.class).filter(|&it| it > WIDE).collect();
    if classes.len() > MAX_CLASSES {
        return None;
    }
    let mut widths = OrderedSet::from_iter(WIDTHS);
    widths.extend(literals.iter().map(|&number| signed_width(number)).max());
    if terms.iter().any(|term| term.kind == TermKind::Query(Query::Width)) {
        let named = literals.iter().filter(|number| (1..=128).contains(*number));
        widths.extend(named.take(2).map(|&number| number as u32));
    }
    let mut start = vec![1; classes.iter().max().unwrap_or(&WIDE) + 1];
    start[WIDE] = 64;
    let mut choices = vec![start];
    for &class in &classes {
        let with_width = |choice: &Vec<u32>, width| {
            let mut choice = choice.clone();
            choice[class] = width;
            choice
        };
        choices = choices.iter().flat_map(|choice| widths.iter().map(|&it| with_width(choice, it))).collect();
    }
    choices.retain(|widths| {
        let case = Case { rule, widths, queries: &[], numbers: vec![Some(0); rule.variables.len()] };
        numbers_fit(rule, &case) && case.can_build(&rule.pattern)
    });
    Some(choices)
}

/// A user's rule is only for widths that hold its numbers. `mul %x, 8` means nothing at three bits.
pub fn numbers_fit(rule: &Rule, bindings: &dyn Bindings) -> bool {
    rule.terms().iter().all(|term| match term.kind {
        TermKind::Number(number) => term.class == BOOLEAN || signed_width(number) <= bindings.width_of(term),
        _ => true,
    })
}

fn signed_width(number: i64) -> u32 {
    i64::BITS + 1 - number.max(!number).leading_zeros()
}

/// An error ends the test with its verdict.
type Tested<T> = Result<T, RuleVerdict>;

impl Trial<'_> {
    /// Returns whether the rule applied at some widths at which all inputs were tried.
    fn run(&mut self, choices: &[Vec<u32>]) -> Tested<bool> {
        let share = (CASES / choices.len().max(WIDTHS.len())).max(LEAST_CASES);
        let mut is_exhausted = false;
        let mut sampled = Vec::new();
        for widths in choices {
            let count_before = self.count;
            if self.try_all(widths, share)? {
                is_exhausted |= self.count > count_before;
            } else {
                self.try_samples(widths, share / 5)?;
                sampled.push(widths);
            }
        }
        let narrowest = sampled.into_iter().min_by_key(|widths| widths.iter().sum::<u32>());
        if let Some(widths) = narrowest.filter(|_| !is_exhausted) {
            let count_before = self.count;
            is_exhausted = self.try_all(widths, MOST_CASES)? && self.count > count_before;
        }
        Ok(is_exhausted)
    }

    /// Gives the width of each of a case's numbers, and whether it may be poison.
    fn domains(&self, widths: &[u32]) -> Vec<(u32, bool)> {
        let variables = (0..self.rule.variables.len()).map(|index| self.rule.variable(index));
        let variables = variables.map(|term| (widths[term.class], matches!(term.kind, TermKind::Value(_))));
        let answers = self
            .queries
            .iter()
            .map(|(query, subject)| (if query.is_condition() { 1 } else { widths[subject.class] }, false));
        variables.chain(answers).collect()
    }

    /// Tries every input, unless there are more than `most`. Returns whether it did.
    fn try_all(&mut self, widths: &[u32], most: usize) -> Tested<bool> {
        let domains = self.domains(widths);
        let mut case =
            Case { rule: self.rule, widths, queries: self.queries, numbers: vec![None; domains.len()] };
        // Without a question to the analyses, the constants alone decide whether the rule applies.
        let is_deciding = |place: &usize| !self.queries.is_empty() || !domains[*place].1;
        let (deciding, others): (Vec<usize>, Vec<usize>) = (0..domains.len()).partition(is_deciding);
        let outer = combinations(&domains, &deciding);
        let inner = combinations(&domains, &others);
        if outer.len() > most {
            return Ok(false);
        }
        self.spend(outer.len())?;
        let mut applicable = Vec::new();
        for combination in outer {
            assign(&mut case, &domains, &deciding, combination);
            applicable.extend(case.applies().then_some(combination));
        }
        if applicable.len().saturating_mul(inner.len()) > most {
            return Ok(false);
        }
        for combination in applicable {
            assign(&mut case, &domains, &deciding, combination);
            for combination in inner.clone() {
                assign(&mut case, &domains, &others, combination);
                self.judge(&case)?;
            }
        }
        Ok(true)
    }

    fn try_samples(&mut self, widths: &[u32], count: usize) -> Tested<()> {
        let domains = self.domains(widths);
        self.spend(count)?;
        for _ in 0..count {
            let numbers =
                domains.iter().map(|&(width, may_be_poison)| self.sample(width, may_be_poison)).collect();
            let case = Case { rule: self.rule, widths, queries: self.queries, numbers };
            if case.applies() {
                self.judge(&case)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, cases: usize) -> Tested<()> {
        *self.fuel = self.fuel.saturating_sub(cases * self.cost);
        if *self.fuel == 0 { Err(OUT_OF_FUEL) } else { Ok(()) }
    }

    fn judge(&mut self, case: &Case) -> Tested<()> {
        self.spend(1)?;
        self.count += 1;
        if case.is_right() { Ok(()) } else { Err(RuleVerdict::Wrong(case.describe())) }
    }

    /// Most samples lie at or beside zero, a power of two, the least integer or a number of the rule.
    fn sample(&mut self, width: u32, may_be_poison: bool) -> Option<u128> {
        let pick = self.random();
        let centre = match self.random() % 8 {
            0 if may_be_poison => return None,
            1 | 2 => 1 << (pick % width),
            3 => 1 << (width - 1),
            4 if !self.literals.is_empty() => self.literals[pick as usize % self.literals.len()] as u128,
            5 => u128::from(pick) << 32 | u128::from(self.random()),
            6 => (pick % width).into(),
            _ => 0,
        };
        let offset = [0, 0, 0, 1, -1][self.random() as usize % 5];
        Some(truncate(centre.wrapping_add_signed(offset), width))
    }

    /// This is a linear congruential generator, with the constants of Knuth's MMIX.
    fn random(&mut self) -> u32 {
        self.random_state =
            self.random_state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random_state >> 32) as u32
    }
}

fn size_of_domain((width, may_be_poison): (u32, bool)) -> usize {
    2_usize.saturating_pow(width).saturating_add(may_be_poison.into())
}

/// Numbers the combinations of values that these places can hold.
fn combinations(domains: &[(u32, bool)], places: &[usize]) -> Range<usize> {
    0..places.iter().fold(1_usize, |product, &place| product.saturating_mul(size_of_domain(domains[place])))
}

fn assign(case: &mut Case, domains: &[(u32, bool)], places: &[usize], mut combination: usize) {
    for &place in places {
        let size = size_of_domain(domains[place]);
        let digit = combination % size;
        let is_poison = domains[place].1 && digit == size - 1;
        case.numbers[place] = (!is_poison).then_some(digit as u128);
        combination /= size;
    }
}
