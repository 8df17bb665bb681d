//! Proves the table with z3. Wherever a rule applies, its result must refine its pattern: it is the same number, unless
//! the pattern is poison or undefined.

use std::io::Write;
use std::process::{Command, Stdio};

use super::constants::compute;
use super::parser::parse_rules;
use super::*;
use crate::ir::*;

/// A solver takes minutes to multiply or divide wide numbers, so rules that do so are proved for narrow ones only.
const WIDTHS: [u32; 5] = [1, 3, 8, 32, 64];
const NARROW_WIDTHS: [u32; 4] = [1, 2, 4, 5];

/// A value in SMT-LIB: its bits, whether it is poison, and whether computing it is undefined behaviour.
#[derive(Clone)]
struct Formula {
    bits: String,
    poison: String,
    undefined: String,
}

impl Formula {
    fn defined(bits: String) -> Self {
        Self { bits, poison: "false".into(), undefined: "false".into() }
    }

    fn is_defined(&self) -> String {
        format!("(not (or {} {}))", self.poison, self.undefined)
    }
}

fn number(bits: u128, width: u32) -> String {
    format!("(_ bv{} {width})", truncate(bits, width))
}

fn bit(condition: &str) -> String {
    format!("(ite {condition} #b1 #b0)")
}

fn comparison(predicate: IntPredicate, x: &str, y: &str) -> String {
    match predicate {
        IntPredicate::Eq => format!("(= {x} {y})"),
        IntPredicate::Ne => format!("(distinct {x} {y})"),
        _ => format!("(bv{} {x} {y})", predicate.keyword()),
    }
}

/// Says what an operator means, after LLVM's Language Reference.
fn meaning(operator: Operator, flags: Flags, operands: &[Formula], [from, to]: [u32; 2]) -> Formula {
    use Opcode::*;
    let x = &operands[0].bits;
    let y = &operands[operands.len() - 1].bits;
    let [zero, least, ones] = [0, 1 << (from - 1), u128::MAX].map(|bits| number(bits, from));
    let mut poison: Vec<String> = operands.iter().map(|it| it.poison.clone()).collect();
    let mut undefined: Vec<String> = operands.iter().map(|it| it.undefined.clone()).collect();
    let mut promise =
        |flag, holds: String| poison.extend(flags.contains(flag).then(|| format!("(not {holds})")));
    let bits = match operator {
        Operator::Compare(predicate) => bit(&comparison(predicate, x, y)),
        Operator::Extreme(predicate) => format!("(ite {} {x} {y})", comparison(predicate, x, y)),
        Operator::Abs => {
            promise(Flags::NSW, format!("(distinct {x} {least})"));
            format!("(ite (bvslt {x} {zero}) (bvneg {x}) {x})")
        }
        Operator::Plain(Select) => {
            poison = vec![poison[0].clone(), format!("(ite (= {x} #b1) {} {})", poison[1], poison[2])];
            format!("(ite (= {x} #b1) {} {y})", operands[1].bits)
        }
        Operator::Plain(Trunc) => format!("((_ extract {} 0) {x})", to - 1),
        Operator::Plain(SExt) => format!("((_ sign_extend {}) {x})", to - from),
        Operator::Plain(ZExt) => {
            promise(Flags::NNEG, format!("(bvsge {x} {zero})"));
            format!("((_ zero_extend {}) {x})", to - from)
        }
        Operator::Plain(opcode) => {
            let name = opcode.keyword();
            let result = format!("(bv{name} {x} {y})");
            let is_exact_when_widened = |how: &str| {
                let wide = |it: &str| format!("((_ {how}_extend {from}) {it})");
                format!("(= {} (bv{name} {} {}))", wide(&result), wide(x), wide(y))
            };
            match opcode {
                Add | Sub | Mul => {
                    promise(Flags::NUW, is_exact_when_widened("zero"));
                    promise(Flags::NSW, is_exact_when_widened("sign"));
                }
                Shl | LShr | AShr => {
                    promise(Flags::NUW, format!("(= (bvlshr {result} {y}) {x})"));
                    promise(Flags::NSW, format!("(= (bvashr {result} {y}) {x})"));
                    promise(Flags::EXACT, format!("(= (bvshl {result} {y}) {x})"));
                    promise(Flags::empty(), format!("(bvult {y} {})", number(from.into(), from)));
                }
                UDiv | SDiv | URem | SRem => {
                    promise(Flags::EXACT, format!("(= (bvmul {result} {y}) {x})"));
                    undefined.push(format!("(or {} (= {y} {zero}))", operands[1].poison));
                    if matches!(opcode, SDiv | SRem) {
                        undefined.push(format!(
                            "(and (= {y} {ones}) (or {} (= {x} {least})))",
                            operands[0].poison
                        ));
                    }
                }
                _ => promise(Flags::DISJOINT, format!("(= (bvand {x} {y}) {zero})")),
            }
            result
        }
    };
    let any = |causes: Vec<String>| format!("(or false {})", causes.join(" "));
    Formula { bits, poison: any(poison), undefined: any(undefined) }
}

/// Translates one rule, with a width for each class.
struct Translation<'a> {
    widths: &'a [u32],
    /// The variables, and all that is known where the rule applies.
    declarations: Vec<String>,
    facts: Vec<String>,
}

impl Translation<'_> {
    fn declare(&mut self, name: String, sort: &str) -> String {
        let declaration = format!("(declare-const {name} {sort})");
        if !self.declarations.contains(&declaration) {
            self.declarations.push(declaration);
        }
        name
    }

    /// Translates an operand. A rule does not apply where one of its constants is undefined.
    fn operand(&mut self, term: &Term) -> Formula {
        let formula = self.term(term);
        if term.is_instruction() || matches!(term.kind, TermKind::Value(_)) {
            return formula;
        }
        self.facts.push(formula.is_defined());
        Formula::defined(formula.bits)
    }

    fn term(&mut self, term: &Term) -> Formula {
        let width = self.widths[term.class];
        let sort = format!("(_ BitVec {width})");
        let widths = [term.operands.first().map_or(width, |first| self.widths[first.class]), width];
        match term.kind {
            TermKind::Value(index) => Formula {
                poison: self.declare(format!("poison{index}"), "Bool"),
                ..Formula::defined(self.declare(format!("value{index}"), &sort))
            },
            TermKind::Constant(index) => Formula::defined(self.declare(format!("value{index}"), &sort)),
            TermKind::Number(bits) => Formula::defined(number(bits as u128, width)),
            TermKind::Least => Formula::defined(number(1 << (width - 1), width)),
            TermKind::Instruction(operator, flags) => {
                let operands: Vec<Formula> = term.operands.iter().map(|it| self.operand(it)).collect();
                meaning(operator, flags, &operands, widths)
            }
            TermKind::Fold(operator, flags) => {
                let operands: Vec<Formula> = term.operands.iter().map(|it| self.term(it)).collect();
                meaning(operator, flags, &operands, widths)
            }
            TermKind::Query(query) => self.query(query, &term.operands[0], widths),
        }
    }

    /// An analysis may give any answer that is true of the value, and any at all if the value is poison.
    fn query(&mut self, query: Query, subject: &Term, [from, to]: [u32; 2]) -> Formula {
        let subject = self.term(subject);
        let x = &subject.bits;
        let zero = number(0, from);
        let answer = format!("{}_{x}", query.keyword());
        let truth = match query {
            Query::Width => return Formula::defined(number(from.into(), to)),
            Query::FitsSigned | Query::FitsUnsigned => return Formula::defined(bit(&subject.is_defined())),
            Query::IsPowerOf2 => {
                let is_one_bit = format!("(and (distinct {x} {zero}) (= (bvand {x} (bvneg {x})) {x}))");
                return Formula { bits: bit(&is_one_bit), ..subject };
            }
            Query::Log2 => {
                let highest = |lower, bit: u32| {
                    format!(
                        "(ite (bvuge {x} {}) {} {lower})",
                        number(1 << bit, from),
                        number(bit.into(), from)
                    )
                };
                let poison = format!("(or {} (= {x} {zero}))", subject.poison);
                return Formula { bits: (1..from).fold(zero, highest), poison, undefined: subject.undefined };
            }
            Query::IsNotPoison => return Formula::defined(bit(&format!("(not {})", subject.poison))),
            Query::KnownZeros => format!("(= (bvand {x} {answer}) {zero})"),
            Query::KnownOnes => format!("(= (bvand {x} {answer}) {answer})"),
            Query::LeastSigned => format!("(bvsle {answer} {x})"),
            Query::GreatestSigned => format!("(bvsge {answer} {x})"),
            Query::LeastUnsigned => format!("(bvule {answer} {x})"),
            Query::GreatestUnsigned => format!("(bvuge {answer} {x})"),
            Query::IsNonNegative => format!("(=> (= {answer} #b1) (bvsge {x} {zero}))"),
        };
        self.facts.push(format!("(or {} {truth})", subject.poison));
        Formula::defined(self.declare(answer, &format!("(_ BitVec {to})")))
    }
}

fn operator_of(term: &Term) -> Option<Operator> {
    match term.kind {
        TermKind::Instruction(operator, _) | TermKind::Fold(operator, _) => Some(operator),
        _ => None,
    }
}

/// Lists the ways to give each class of the rule a width, such that every cast goes the right way.
fn width_choices(rule: &Rule) -> Vec<Vec<u32>> {
    use Opcode::*;
    let terms = rule.terms();
    let is_hard =
        |term: &&Term| matches!(operator_of(term), Some(Operator::Plain(Mul | UDiv | SDiv | URem | SRem)));
    let shifts =
        terms.iter().filter(|it| matches!(operator_of(it), Some(Operator::Plain(Shl | LShr | AShr))));
    let widths = if terms.iter().any(is_hard) || shifts.count() > 1 { &NARROW_WIDTHS[..] } else { &WIDTHS };
    let mut choices = vec![vec![1, 64]];
    for class in WIDE + 1..=terms.iter().map(|term| term.class).max().unwrap() {
        let widths = if terms.iter().any(|term| term.class == class) { widths } else { &[1] };
        choices =
            choices.iter().flat_map(|start| widths.iter().map(|&it| [&start[..], &[it]].concat())).collect();
    }
    choices.retain(|widths| {
        terms.iter().all(|term| {
            operator_of(term).is_none_or(|it| it.can_cast(widths[term.operands[0].class], widths[term.class]))
        })
    });
    choices
}

/// Asks two questions: can the rule apply to a defined pattern, and can it then be wrong?
fn questions(rule: &Rule, widths: &[u32]) -> [String; 2] {
    let mut translation = Translation { widths, declarations: Vec::new(), facts: Vec::new() };
    let before = translation.operand(&rule.pattern);
    let after = translation.operand(&rule.result);
    for condition in &rule.conditions {
        let holds = translation.operand(condition).bits;
        translation.facts.push(format!("(= {holds} #b1)"));
    }
    let differs = format!("(or {} (distinct {} {}))", after.poison, before.bits, after.bits);
    let is_wrong = format!(
        "(and (not {}) (or {} (and (not {}) {differs})))",
        before.undefined, after.undefined, before.poison
    );
    let Translation { declarations, facts, .. } = translation;
    [before.is_defined(), is_wrong]
        .map(|it| format!("{} (assert (and {} {it}))", declarations.join(" "), facts.join(" ")))
}

/// Tells of each question whether it can be satisfied.
fn solve(questions: &[String]) -> Vec<bool> {
    let mut script = tempfile::NamedTempFile::new().unwrap();
    for question in questions {
        writeln!(script, "(push) {question} (check-sat-using (then simplify solve-eqs bit-blast sat)) (pop)")
            .unwrap();
    }
    let output = Command::new("z3").arg("-smt2").arg(script.path()).output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    assert!(answers.lines().all(|it| it == "sat" || it == "unsat"), "{answers}");
    assert_eq!(answers.lines().count(), questions.len());
    answers.lines().map(|answer| answer == "sat").collect()
}

fn has_z3() -> bool {
    let is_there = Command::new("z3").arg("--version").stdout(Stdio::null()).status().is_ok();
    assert!(is_there || std::env::var_os("CI").is_none(), "z3 is not installed, and CI may skip no test");
    if !is_there {
        _ = writeln!(std::io::stderr(), "SKIPPED the proof of the rules: z3 is not on PATH");
    }
    is_there
}

/// Names each rule that is wrong, or that can never apply.
fn faults(rules: &[Rule]) -> Vec<String> {
    let choices: Vec<Vec<Vec<u32>>> = rules.iter().map(width_choices).collect();
    let cases =
        rules.iter().zip(&choices).flat_map(|(rule, own)| own.iter().flat_map(|it| questions(rule, it)));
    let answers = solve(&Vec::from_iter(cases));
    let mut answers = answers.chunks(2);
    let mut faults = Vec::new();
    for (rule, own) in rules.iter().zip(&choices) {
        let answers: Vec<&[bool]> = answers.by_ref().take(own.len()).collect();
        if let Some(index) = answers.iter().position(|answer| answer[1]) {
            faults.push(format!("wrong for the widths {:?}: {}", own[index], rule.text));
        } else if !answers.iter().any(|answer| answer[0]) {
            faults.push(format!("never applies: {}", rule.text));
        }
    }
    faults
}

fn table() -> Vec<Rule> {
    parse_rules(include_str!("table.rules")).unwrap()
}

#[test]
fn every_rule_is_right() {
    if has_z3() {
        assert_eq!(faults(&table()).join("\n"), "");
    }
}

#[test]
fn the_prover_rejects_wrong_rules() {
    let wrong = parse_rules(
        "sdiv %x, C → ashr %x, log2(C) if is_power_of_2(C)
         mul nsw %x, C → shl nsw %x, log2(C) if is_power_of_2(C)
         add nsw (add nsw %x, C1), C2 → add nsw %x, C1 + C2
         icmp sgt (add %x, 1), %x → true
         select %c, %d, false → and %c, %d
         lshr %x, %y → udiv %x, (shl 1, %y)
         sext %x → zext %x if greatest_signed(%x) <s 5
         add %x, %x → shl %x, 1",
    )
    .unwrap();
    if has_z3() {
        let found = faults(&wrong);
        assert!(found.len() == wrong.len() && found.iter().all(|it| it.starts_with("wrong")), "{found:#?}");
        assert!(faults(&parse_rules("add %x, C → %x if C <u 0").unwrap())[0].starts_with("never applies"));
    }
}

/// The proof would be worthless if the prover and the constant folder took an operator to mean different things.
#[test]
fn the_prover_and_the_folder_agree_on_all_numbers_of_three_bits() {
    let binary = Opcode::ALL.iter().filter_map(|&it| Operator::plain(it)).filter(|it| it.arity() == 2);
    let others = IntPredicate::ALL.iter().flat_map(|&it| [Operator::Compare(it), Operator::Extreme(it)]);
    let mut disagreements = Vec::new();
    for operator in binary.chain(others) {
        let to = if let Operator::Compare(_) = operator { 1 } else { 3 };
        for flags in operator.allowed_flags().iter().chain([Flags::empty()]) {
            let agrees = |operands: [u128; 2]| {
                let formula =
                    meaning(operator, flags, &operands.map(|it| Formula::defined(number(it, 3))), [3, to]);
                match compute(operator, flags, &operands, [3, to]) {
                    Some(bits) => {
                        format!("(and {} (= {} {}))", formula.is_defined(), formula.bits, number(bits, to))
                    }
                    None => format!("(not {})", formula.is_defined()),
                }
            };
            let all: Vec<String> = (0..64).map(|both| agrees([both / 8, both % 8])).collect();
            disagreements.push(format!("(assert (not (and {})))", all.join(" ")));
        }
    }
    assert!(!has_z3() || !solve(&disagreements).contains(&true));
}

/// A form that rules lead to weighs less than those that they lead away from.
fn weight(term: &Term) -> u32 {
    use {IntPredicate::*, Opcode::*};
    let TermKind::Instruction(operator, _) = term.kind else { return 0 };
    let own = match operator {
        Operator::Plain(AShr | SExt) | Operator::Compare(Eq | Ne) => 11,
        Operator::Plain(Add) | Operator::Compare(Slt | Sgt | Ult | Ugt) => 12,
        Operator::Plain(Sub) | Operator::Compare(_) => 13,
        Operator::Plain(Mul) => 14,
        Operator::Plain(UDiv | URem) => 15,
        Operator::Plain(SDiv | SRem) => 16,
        Operator::Plain(Select) if term.class == BOOLEAN => 16,
        Operator::Plain(Select) => 17,
        _ => 10,
    };
    own + term.operands.iter().map(weight).sum::<u32>()
}

/// Each rule makes its expression lighter, and weights cannot fall for ever. A value that stood twice in a result would
/// add its own weight again, and if it were undef, it could be two different numbers.
#[test]
fn the_rules_cannot_loop() {
    for rule in table() {
        assert!(weight(&rule.result) < weight(&rule.pattern), "{}", rule.text);
        let mut built = vec![&rule.result];
        let mut values = Vec::new();
        while let Some(term) = built.pop() {
            match term.kind {
                TermKind::Instruction(..) => built.extend(&term.operands),
                TermKind::Value(index) => {
                    assert!(!values.contains(&index), "{}", rule.text);
                    values.push(index);
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_malformed_rule_is_an_error_at_its_line() {
    for (text, problem) in [
        ("add %x, 0 → %y", "`%y` is not in the pattern"),
        ("add %x → %x", "expected `,`"),
        ("add exact %x, 0 → %x", "cannot be `exact`"),
        ("add %x, C → add %x, C + 1 * 2", "parentheses"),
        ("add %x, C → %x if is_odd(C)", "no function `is_odd`"),
    ] {
        let error = parse_rules(&format!("\n{text}")).err().unwrap();
        assert!(error.starts_with("line 2: ") && error.contains(problem), "{error}");
    }
}

/// The test of a student's rule has its own account of poison, so the prover must vouch for it too.
#[test]
fn the_test_of_a_rule_finds_what_the_prover_finds_at_four_bits() {
    let mistakes = [
        ("→ add ", "→ add nsw "),
        ("→ sub ", "→ sub nuw "),
        ("→ shl ", "→ shl nsw "),
        ("→ lshr ", "→ ashr "),
        ("→ or ", "→ or disjoint "),
        ("→ and ", "→ udiv "),
        ("→ %x", "→ sdiv %x, -1"),
        (" nsw ", " "),
        (" nuw ", " "),
        (" exact ", " "),
        ("least_", "greatest_"),
        ("known_zeros", "known_ones"),
        ("is_not_poison", "is_non_negative"),
    ];
    let mistaken = |rule: Rule| mistakes.map(|(right, wrong)| rule.text.replacen(right, wrong, 1));
    let texts: crate::analysis::OrderedSet<String> = table().into_iter().flat_map(mistaken).collect();
    let has_one_small_width = |rule: &Rule| {
        let terms = rule.terms();
        let fits =
            |term: &&Term| !matches!(term.kind, TermKind::Number(number) if !(-8..8).contains(&number));
        let is_cast = |term: &&Term| matches!(operator_of(term), Some(Operator::Plain(it)) if it.is_cast());
        terms.iter().all(fits) && !terms.iter().any(is_cast)
    };
    let rules =
        Vec::from_iter(texts.iter().flat_map(|it| parse_line(it)).flatten().filter(has_one_small_width));
    let widths = [&[1, 64][..], &[4; 64]].concat();
    if has_z3() {
        let answers = solve(&Vec::from_iter(rules.iter().map(|rule| questions(rule, &widths)[1].clone())));
        let wrong =
            Vec::from_iter(rules.iter().zip(answers).filter(|&(_, is_wrong)| is_wrong).map(|(rule, _)| rule));
        assert!(wrong.len() > 100, "only {} rules were made wrong", wrong.len());
        for rule in wrong {
            let verdict = test_rule(rule, &mut { RULE_TEST_FUEL });
            assert!(matches!(verdict, RuleVerdict::Wrong(_)), "{}: {verdict:?}", rule.text);
        }
    }
}
