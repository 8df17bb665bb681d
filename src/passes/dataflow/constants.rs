//! The words for constant propagation, whose facts give each variable a place in a lattice.

use super::story::Wording;
use crate::analysis::dataflow::{Constancy, ConstantProblem, TooLarge, VariableKind, Variables};
use crate::ir::{Block, Function, Type};
use crate::pass::facts::braced;
use crate::pass::words::name;
use crate::trace::{FactPiece, Question};

pub struct Constants<'a> {
    f: Function<'a>,
    problem: ConstantProblem<'a>,
}

impl<'a> Constants<'a> {
    pub fn new(f: Function<'a>, kind: VariableKind) -> Result<Self, TooLarge> {
        Ok(Self { f, problem: ConstantProblem::new(f, Variables::new(f, kind))? })
    }

    /// Writes what is known of a variable, as in `%x=1`. One that has no value yet is left out.
    fn binding(&self, variable: usize, constancy: Constancy) -> Option<String> {
        let variable = self.problem.variables.all[variable];
        let value = match constancy {
            Constancy::Undefined => return None,
            Constancy::Constant(number) if self.f.type_of(variable) == Type::I1 => (number != 0).to_string(),
            Constancy::Constant(number) => number.to_string(),
            Constancy::Varies => "⊥".into(),
        };
        Some(format!("{}={value}", name(self.f, variable)))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn printed(&self, f: Function) -> String {
        use crate::analysis::dataflow::{Port, solve};
        let solution = solve(&f, &self.problem);
        let mut out = String::new();
        for block in solution.blocks() {
            for port in [Port::In, Port::Out] {
                let known = solution.at(block, port).iter().enumerate();
                let bindings = known.filter_map(|(variable, &constancy)| self.binding(variable, constancy));
                out += &super::story::printed_set(f, block, port.word(), bindings);
            }
        }
        out
    }
}

impl<'a> Wording for Constants<'a> {
    type Problem = ConstantProblem<'a>;

    fn problem(&self) -> &ConstantProblem<'a> {
        &self.problem
    }

    fn size(&self) -> usize {
        self.problem.variables.all.len()
    }

    fn title(&self) -> &'static str {
        "constant propagation"
    }

    fn meaning(&self) -> String {
        "An integer variable starts at ⊤, which is no value yet and is not listed. It can sink to one constant, and from there \
         to ⊥, which is not a constant. Where two different constants meet, the result is ⊥."
            .into()
    }

    fn meet(&self) -> (&'static str, &'static str) {
        ("∧", "variable by variable")
    }

    fn transfer(&self, input: &str) -> String {
        format!("run({input}), which evaluates the block")
    }

    fn filled_transfer(&self, _: Block, input: &str) -> String {
        format!("run({input})")
    }

    fn pieces(&self, fact: &Vec<Constancy>, earlier: Option<&Vec<Constancy>>) -> Vec<FactPiece> {
        let piece = |(variable, &constancy): (usize, &Constancy)| {
            let is_new = earlier.is_some_and(|earlier| earlier[variable] != constancy);
            Some(FactPiece { is_new, ..FactPiece::plain(&self.binding(variable, constancy)?) })
        };
        let count = fact.iter().filter(|&&constancy| constancy != Constancy::Undefined).count();
        braced(fact.iter().enumerate().filter_map(piece), count)
    }

    fn question(&self, lead: &str, result: &Vec<Constancy>) -> Option<Question> {
        let choice = |(&variable, constancy): (_, &Constancy)| {
            (name(self.f, variable).to_string(), matches!(constancy, Constancy::Constant(_)))
        };
        let text = format!("{lead} Which variables are constants in its out set afterwards?");
        Question::which_ones(text, self.problem.variables.all.iter().zip(result).map(choice))
    }
}
