//! The words for a script's problem, and the step that shows what is wrong with it.

use super::examination::{Examination, Fault};
use super::fact::{Fact, FactShape, WrittenFact, with_references};
use super::problem::ScriptProblem;
use super::reference::members_of;
use crate::analysis::OrderedSet;
use crate::analysis::dataflow::{Port, Problem, Solver};
use crate::ir::{Block, Sort};
use crate::pass::words::name;
use crate::passes::dataflow::story::{Narrated, ORDERS, Wording, sheet};
use crate::trace::{Explanation, FactPiece, FactRow, Question, Recorder};

pub fn narrate(examination: &Examination, recorder: &mut Recorder) {
    let order = examination.problem.direction().natural_order();
    // The examination has bounded the work already.
    _ = examination.narrate(examination.problem.f, recorder, order);
}

pub fn narrate_fault(examination: &Examination, fault: &Fault, recorder: &mut Recorder) {
    let Some(block) = fault.block else { return };
    let f = examination.problem.f;
    let mut facts = sheet(examination, &examination.solution, &examination.solution);
    if let Some((port, expected)) = &fault.expected {
        let (shape, members) = match members_of(expected).filter(|members| !members.is_empty()) {
            Some(members) => (FactShape::Set, members),
            None => (FactShape::Atom, vec![&**expected]),
        };
        let expected =
            Fact::new(WrittenFact { id: 0, shape, members: members.into_iter().map(String::from).collect() });
        let pieces = expected.pieces(f, Some(examination.solution.at(block, *port)));
        facts.rows.push(FactRow { block, port: *port, label: "expected", pieces });
    }
    let explanation = Explanation::new(fault.title, with_references(f, &fault.text));
    recorder.step(f, "dataflow.fault", |_| explanation.focus([block]).with_facts(facts));
}

impl<'a> Wording for Examination<'a> {
    type Problem = ScriptProblem<'a>;

    fn problem(&self) -> &ScriptProblem<'a> {
        &self.problem
    }

    fn size(&self) -> usize {
        let ends = self.solution.blocks().flat_map(|block| [(block, Port::In), (block, Port::Out)]);
        ends.map(|(block, port)| self.solution.at(block, port).0.members.len()).max().unwrap_or(0)
    }

    fn title(&self) -> &'static str {
        "your analysis"
    }

    fn meaning(&self) -> String {
        "The solver calls your `meet` where paths join, and your `transfer` for each block.".into()
    }

    fn meet(&self) -> (&'static str, &'static str) {
        ("∧", "which is your meet")
    }

    fn transfer(&self, input: &str) -> String {
        format!("transfer(block, {input})")
    }

    fn filled_transfer(&self, block: Block, input: &str) -> String {
        format!("transfer({}, {input})", name(self.problem.f, block))
    }

    fn pieces(&self, fact: &Fact, earlier: Option<&Fact>) -> Vec<FactPiece> {
        fact.pieces(self.problem.f, earlier)
    }

    fn question(&self, lead: &str, result: &Fact) -> Option<Question> {
        let facts = self.solution.blocks().map(|block| self.solution.at(block, Port::Out)).chain([result]);
        let mut members = Vec::from_iter(OrderedSet::from_iter(facts.flat_map(|it| it.0.members.clone())));
        members.order_by_key(String::clone);
        let choice = |member: &String| (with_references(self.problem.f, member), result.has_member(member));
        let text = format!("{lead} What is in the set that it hands on?");
        Question::which_ones(text, members.iter().map(choice)).filter(|_| result.0.shape == FactShape::Set)
    }

    fn last_visit(&self) -> Option<usize> {
        self.fault.as_ref().map(|_| self.visits)
    }

    /// With widening, or with a mistake, another order may end elsewhere or nowhere.
    fn agrees_in_every_order(&self) -> bool {
        let problem = &self.problem;
        let most_visits = self.visits * (self.sequence.len() + 1);
        problem.resume();
        ORDERS.iter().all(|&(.., order)| {
            let mut solver = Solver::start(problem.f.body, problem, order);
            let visits = std::iter::from_fn(|| solver.visit_next()).take(most_visits).count();
            visits < most_visits && problem.failure.borrow().is_none() && solver.solution == self.solution
        })
    }
}
