//! The words for a problem whose facts are sets.

use std::rc::Rc;

use super::problems::{SetAnalysis, SetUp};
use super::story::Wording;
use crate::analysis::dataflow::{
    BitSet, Meet, Port, SetProblem, Solution, TooLarge, VariableKind, Variables,
};
use crate::ir::{Block, Function, Inst, Opcode};
use crate::pass::facts::{MAX_SHOWN, SetWriter};
use crate::pass::words::name;
use crate::trace::{Annotation, Explanation, FactPiece, FactSheet, Question, Table};

pub struct Sets {
    analysis: &'static SetAnalysis,
    problem: Rc<SetProblem>,
    writer: SetWriter,
    named: Vec<Inst>,
}

impl Sets {
    pub fn new(
        f: Function,
        kind: VariableKind,
        analysis: &'static SetAnalysis,
        as_bits: bool,
    ) -> Result<Self, TooLarge> {
        let SetUp { problem, writer, named } = (analysis.set_up)(f, &Variables::new(f, kind))?;
        Ok(Self { analysis, problem: problem.into(), writer: SetWriter { as_bits, ..writer }, named })
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn printed(&self, f: Function) -> String {
        use super::story::printed_set;
        let solution = crate::analysis::dataflow::solve(&f, &*self.problem);
        let mut out = String::new();
        for (&inst, fact) in self.named.iter().zip(&self.writer.names) {
            let block = name(f, f.block_of(inst));
            out += &format!("{} {block} {fact}: {}\n", f.label(), crate::text::instruction(f, inst));
        }
        let sets = match self.analysis.answer {
            Some(label) => vec![(label, Port::Out)],
            None => vec![("in", Port::In), ("out", Port::Out)],
        };
        for block in solution.blocks() {
            for &(label, port) in &sets {
                let members = solution.at(block, port).ones().map(|fact| self.writer.names[fact].to_string());
                out += &printed_set(f, block, label, members);
            }
        }
        out
    }
}

impl Wording for Sets {
    type Problem = SetProblem;

    fn problem(&self) -> &SetProblem {
        &self.problem
    }

    fn size(&self) -> usize {
        self.problem.size()
    }

    fn title(&self) -> &'static str {
        self.analysis.title
    }

    fn meaning(&self) -> String {
        format!("{}{}", self.analysis.meaning, self.legend())
    }

    fn legend(&self) -> String {
        let bits = format!(" The bits stand for {}, from left to right.", self.writer.names.join(", "));
        let has_bits = self.writer.as_bits && (1..=MAX_SHOWN).contains(&self.size());
        if has_bits { bits } else { String::new() }
    }

    fn meet(&self) -> (&'static str, &'static str) {
        match self.problem.meet {
            Meet::Union => ("∪", "on some path"),
            Meet::Intersection => ("∩", "on every path"),
        }
    }

    fn transfer(&self, input: &str) -> String {
        format!("gen ∪ ({input} − kill)")
    }

    fn filled_transfer(&self, block: Block, input: &str) -> String {
        let sets = &self.problem.blocks[block];
        format!("{} ∪ ({input} − {})", self.writer.text(&sets.generated), self.writer.text(&sets.killed))
    }

    fn pieces(&self, fact: &BitSet, earlier: Option<&BitSet>) -> Vec<FactPiece> {
        self.writer.pieces(fact, earlier)
    }

    fn notes(&self) -> Vec<Annotation> {
        let note = |(&inst, name): (&Inst, &Rc<str>)| Annotation::InstNote(inst, name.to_string());
        self.named.iter().zip(&self.writer.names).map(note).collect()
    }

    fn local_sets(&self, f: Function, blocks: &[Block]) -> Option<Explanation> {
        let mut sheet = FactSheet::default();
        let mut rows = Vec::new();
        for &block in blocks {
            let sets = &self.problem.blocks[block];
            sheet.rows.push(self.writer.row(block, Port::Out, "gen", &sets.generated));
            sheet.rows.push(self.writer.row(block, Port::Out, "kill", &sets.killed));
            rows.push([
                name(f, block).to_string(),
                self.writer.text(&sets.generated),
                self.writer.text(&sets.killed),
            ]);
        }
        let table = Table::new("Gen and kill", ["Block", "gen", "kill"], rows);
        let has_copies =
            f.args().flat_map(|arg| f.body.users(arg)).any(|user| f.opcode(user) == Opcode::Store);
        let remark = if has_copies && self.analysis.answer.is_none() {
            " Copying an argument into a variable is an assignment too."
        } else {
            ""
        };
        Some(
            Explanation::new("Find gen and kill", format!("{}{remark}", self.analysis.local_sets))
                .tabled(table)
                .with_facts(sheet),
        )
    }

    fn question(&self, lead: &str, result: &BitSet) -> Option<Question> {
        let choices = self
            .writer
            .names
            .iter()
            .enumerate()
            .map(|(fact, name)| (name.to_string(), result.contains(fact)));
        Question::which_ones(format!("{lead} {}", self.analysis.question), choices)
    }

    fn solved(&self, solution: &Solution<BitSet>) -> Option<FactSheet> {
        Some(self.writer.solved(self.problem.clone(), solution, &self.analysis.words))
    }
}
