//! Grades peephole rules. Each is tested by itself, and those that hold are applied to the task's program.

use super::data::{Grade, RuleResult, Status};
use super::measure::{Measured, measure};
use super::read::{Task, problem_at_line, reread};
use super::transformation::sentence;
use crate::analysis::ModuleAnalyses;
use crate::analysis::rules::{RULE_TEST_FUEL, Rule, RuleVerdict, parse_line, test_rule};
use crate::interp::{Agreement, check_modules, counted};
use crate::ir::Module;
use crate::pass::{ModuleContext, Options};
use crate::passes::{Endless, apply_own_rules};
use crate::playground::Problem;
use crate::playground::lab::STEP_EFFORT;
use crate::text::unwrapped;
use crate::trace::{Recorder, as_plain_text};

const MAX_RULES: usize = 100;
const MAX_PROBLEMS: usize = 20;

pub struct TestedRules {
    results: Vec<RuleResult>,
    /// Only these are applied, so that every step is a program that behaves as the input does.
    right: Vec<Rule>,
}

/// Gives each rule with its line.
fn parse(text: &str) -> Result<Vec<(usize, Rule)>, Vec<Problem>> {
    let mut rules = Vec::new();
    let mut problems = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match parse_line(&as_plain_text(line)) {
            Ok(parsed) => rules.extend(parsed.into_iter().map(|rule| (number, rule))),
            Err(message) => problems.push(problem_at_line(text, number, message)),
        }
        if rules.len() > MAX_RULES {
            problems.push(problem_at_line(text, number, format!("an answer has at most {MAX_RULES} rules")));
        }
        if rules.len() > MAX_RULES || problems.len() >= MAX_PROBLEMS {
            break;
        }
    }
    if problems.is_empty() { Ok(rules) } else { Err(problems) }
}

impl TestedRules {
    pub fn read(answer: &str) -> Result<Self, Vec<Problem>> {
        // As with IR, what pasting has done is undone only where the text cannot be read as it is.
        let rules = parse(answer).or_else(|problems| parse(&unwrapped(answer)).map_err(|_| problems))?;
        let mut tested = Self { results: Vec::new(), right: Vec::new() };
        let mut fuel = RULE_TEST_FUEL;
        for (line, rule) in rules {
            let (status, verdict) = match test_rule(&rule, &mut fuel) {
                RuleVerdict::Right(count) => {
                    (Status::Pass, format!("held on {}", counted(count as u64, "input")))
                }
                RuleVerdict::Wrong(example) => (Status::Wrong, format!("is wrong: {example}")),
                RuleVerdict::Untested(reason) => {
                    (Status::Undecided, format!("is not applied, since {reason}"))
                }
            };
            tested.results.push(RuleResult { line, rule: rule.text.clone(), status, verdict });
            tested.right.extend((status == Status::Pass).then_some(rule));
        }
        Ok(tested)
    }

    pub fn apply(&self, module: &mut Module, recorder: &mut Recorder) -> Result<(), Endless> {
        let analyses = &mut ModuleAnalyses::default();
        let mut cx = ModuleContext { module, recorder, analyses, options: &Options::default() };
        for function in cx.functions() {
            apply_own_rules(&mut cx.begin_function(function), &self.right)?;
        }
        Ok(())
    }
}

pub fn grade(task: &Task, answer: &str) -> Grade {
    let tested = match TestedRules::read(answer) {
        Ok(tested) => tested,
        Err(problems) => return task.unreadable(problems),
    };
    let mut grade = grade_result(task, &tested);
    let mut faulty = Vec::from_iter(tested.results.iter().filter(|it| it.status != Status::Pass));
    faulty.dedup_by_key(|it| (it.line, it.status));
    let first_with = |status| faulty.iter().find(|it| it.status == status);
    let untested = first_with(Status::Undecided).filter(|_| grade.status != Status::Wrong);
    if let Some(RuleResult { line, rule, status, verdict }) = first_with(Status::Wrong).or(untested) {
        grade.status = *status;
        grade.feedback = format!("The rule `{rule}` on line {line} {verdict}.");
    }
    let at_its_line =
        |it: &&RuleResult| problem_at_line(answer, it.line, format!("this rule {}", it.verdict));
    grade.problems = faulty.iter().map(at_its_line).collect();
    Grade { rules: tested.results, ..grade }
}

fn grade_result(task: &Task, tested: &TestedRules) -> Grade {
    let mut module = reread(&task.program).module;
    let mut recorder = Recorder::off(&module);
    if let Err(Endless(count)) = tested.apply(&mut module, &mut recorder) {
        let feedback = format!(
            "The rules still apply after {count} rewrites of one function. One may undo another, or apply to its own result."
        );
        return task.ungraded(Status::Undecided, feedback);
    }
    let modules = [&task.module, &module];
    let Measured { goals, findings } = measure(&task.goals, modules);
    // Wide numbers were only sampled, so the program at hand gets a test of its own.
    let mut check = check_modules(modules, None, STEP_EFFORT, usize::MAX);
    check.findings.extend(findings);
    check.findings.retain(|finding| finding.agreement == Agreement::Differs);
    match check.findings.first().map(sentence) {
        Some(feedback) => Grade { check: Some(check), ..Grade::new(Status::Wrong, feedback, goals) },
        None if tested.results.is_empty() => Grade::by_goals("There is no rule yet.", goals),
        None => {
            Grade::by_goals("Each rule held on all inputs at a small width, and on samples at others.", goals)
        }
    }
}
