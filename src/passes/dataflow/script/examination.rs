//! Solves a script's problem, and watches for what keeps a hand-written analysis from its fixed point.

use rustc_hash::FxHashMap;

use super::fact::{Fact, FactShape, shortened};
use super::problem::{Blame, Script, ScriptFailure, ScriptProblem};
use crate::analysis::dataflow::{Port, Problem, Solution, Solver, Visit};
use crate::ir::{Block, Function};
use crate::text::operand;
use crate::trace::as_plain_text;

/// An analysis gets this many rounds, and one more for each block.
const LEAST_ROUNDS: usize = 50;
/// Facts that still change after this many rounds are not taken to be on their way to a fixed point.
const MANY_ROUNDS: usize = 16;
/// One that does not converge has steps for this many rounds.
const SHOWN_ROUNDS: usize = 5;
/// A visit is held against this many earlier ones of its block.
const COMPARED_VISITS: usize = 4;

/// What is wrong with a script.
#[derive(Clone, Debug)]
pub struct Fault {
    pub blame: Blame,
    pub title: &'static str,
    /// These sentences have the names that the script sees.
    pub text: String,
    /// A line of the script, and what to say there.
    pub line: Option<(u32, String)>,
    pub(super) block: Option<Block>,
    /// What the reference has at one end of that block.
    pub(super) expected: Option<(Port, String)>,
}

pub struct Examination<'a> {
    pub problem: ScriptProblem<'a>,
    pub solution: Solution<Fact>,
    /// The blocks in the order in which the facts flow.
    pub sequence: Vec<Block>,
    /// For each visit of each block, the fact that arrived and the one that left.
    pub history: FxHashMap<Block, Vec<[Fact; 2]>>,
    /// The visits that it took or, after a fault, those that are worth a step.
    pub visits: usize,
    pub fault: Option<Fault>,
}

impl Fault {
    pub(super) fn at(block: Block, title: &'static str, text: String) -> Self {
        Self { blame: Blame::Logic, title, text, line: None, block: Some(block), expected: None }
    }

    fn of_failure(f: Function, block: Option<Block>, failure: ScriptFailure) -> Self {
        let ScriptFailure { blame, message, line } = failure;
        let message = shortened(&as_plain_text(&message));
        let place =
            block.map(|block| format!(" at {} of {}", operand(f, block), f.label())).unwrap_or_default();
        let at_line = line.map(|line| format!(", on line {line}")).unwrap_or_default();
        let title = match blame {
            Blame::Text => "The script cannot be read",
            Blame::Logic => "The script fails",
            Blame::Limit => "The script was stopped",
        };
        let text = format!("{title}{place}{at_line}: {}.", message.trim_end_matches('.'));
        Self { blame, title, text, line: line.map(|line| (line, message)), block, expected: None }
    }
}

fn quoted(fact: &Fact) -> String {
    format!("`{}`", shortened(&fact.text()))
}

impl<'a> Examination<'a> {
    /// Fails if the script cannot even state its problem.
    pub fn of(f: Function<'a>, script: &'a Script) -> Result<Self, Fault> {
        let problem = ScriptProblem::new(f, script).map_err(|it| Fault::of_failure(f, None, it))?;
        let mut solver = Solver::start(f.body, &problem, problem.direction().natural_order());
        let sequence = Vec::from_iter(solver.pending.iter().copied());
        let most_rounds = LEAST_ROUNDS + sequence.len();
        let ports = problem.direction().ports();
        let mut history: FxHashMap<Block, Vec<[Fact; 2]>> = FxHashMap::default();
        let mut visits = 0;
        let mut fault = None;
        let mut unsettled: Option<Fault> = None;
        while fault.is_none()
            && let Some(Visit { block, round, has_changed }) = solver.visit_next()
        {
            let facts = ports.map(|port| solver.solution.at(block, port).clone());
            let earlier = history.entry(block).or_default();
            let mut compared = earlier.iter().rev().take(COMPARED_VISITS);
            fault = compared.find_map(|other| breach_of_monotony(&problem, block, other, &facts));
            earlier.push(facts);
            if let Some(failure) = problem.failure.take() {
                // Facts that keep growing may use up the script's steps before its rounds.
                let unsettled = unsettled.filter(|_| failure.blame == Blame::Limit);
                fault = Some(unsettled.unwrap_or_else(|| Fault::of_failure(f, Some(block), failure)));
                break;
            }
            visits += 1;
            if has_changed && round > Some(MANY_ROUNDS) {
                unsettled = Some(divergence(&problem, block, earlier));
            }
            if round > Some(most_rounds) {
                fault = fault.or(unsettled.clone().filter(|_| has_changed));
            }
        }
        if fault.is_some() {
            visits = visits.min(SHOWN_ROUNDS * sequence.len());
        }
        let solution = solver.solution;
        Ok(Self { problem, solution, sequence, history, visits, fault })
    }
}

/// Each visit is the fact that arrived at `block` and the one that left it.
fn breach_of_monotony(problem: &ScriptProblem, block: Block, a: &[Fact; 2], b: &[Fact; 2]) -> Option<Fault> {
    let is_breach = |[lower, upper]: &[&[Fact; 2]; 2]| {
        lower[1] != upper[1]
            && problem.is_below(&lower[0], &upper[0])
            && !problem.is_below(&lower[1], &upper[1])
    };
    let [lower, upper] = [[a, b], [b, a]].into_iter().find(is_breach)?.map(|it| it.each_ref().map(quoted));
    let text = format!(
        "The transfer of {} in {} is not monotone. It turns {} into {}, and {} into {}. The meet of those two inputs \
         is the second, but the meet of the two results is not.",
        operand(problem.f, block),
        problem.f.label(),
        upper[0],
        upper[1],
        lower[0],
        lower[1]
    );
    Some(Fault::at(block, "The transfer is not monotone", text))
}

/// Shows the members that have moved in the last three visits. Where a fact has none, it is shown whole.
fn divergence(problem: &ScriptProblem, block: Block, visits: &[[Fact; 2]]) -> Fault {
    let last = Vec::from_iter(visits[visits.len() - 3..].iter().map(|[_, leaving]| leaving));
    let is_moving = |member: &&String| !last.iter().all(|fact| fact.has_member(member));
    let moving = |fact: &&Fact| {
        let members = fact.0.members.iter().filter(|_| fact.0.shape != FactShape::List);
        let members = Vec::from_iter(members.filter(is_moving).map(String::as_str));
        if members.is_empty() { quoted(fact) } else { format!("`{}`", shortened(&members.join(", "))) }
    };
    let text = format!(
        "The analysis has not converged after {} rounds. In {}, `{}[{}]` last had {}. Facts that can move for ever \
         need widening.",
        visits.len(),
        problem.f.label(),
        problem.direction().ports()[1].word(),
        operand(problem.f, block),
        Vec::from_iter(last.iter().map(moving)).join(", then "),
    );
    Fault::at(block, "The analysis does not converge", text)
}
