//! Solves a problem as a teacher would on the blackboard: the set-up, each visit, and the table of all rounds.

use crate::analysis::dataflow::{Direction, Order, Port, Problem, Solution, Solver, TooLarge, Visit};
use crate::ir::{Block, Function};
use crate::pass::facts::{MAX_SHOWN, joined};
use crate::pass::words::{counted, name};
use crate::trace::{
    Annotation, Explanation, FactPiece, FactRow, FactSheet, Question, Recorder, Table, TableRow,
};

/// A function with more blocks than this has one step for all its visits.
const MAX_BLOCKS_IN_DETAIL: usize = 20;
/// A poor order can take as many rounds as there are blocks. This bounds the visits times the facts.
const MAX_WORK: u64 = 1 << 34;
/// A visit costs as much as this many facts, however few there are.
const WORK_OF_A_VISIT: u64 = 1024;

/// Each order's value of the option, and the words that follow "visited".
pub const ORDERS: [(&str, &str, Order); 4] = [
    ("reverse-postorder", "in reverse postorder", Order::ReversePostorder),
    ("postorder", "in postorder", Order::Postorder),
    ("source", "in the order of the text", Order::Source),
    ("worklist", "from a worklist", Order::Worklist),
];

type Fact<W> = <<W as Wording>::Problem as Problem>::Fact;

/// What a problem must be able to say about itself.
pub trait Wording {
    type Problem: Problem;

    fn problem(&self) -> &Self::Problem;
    /// Counts the facts, or the variables.
    fn size(&self) -> usize;
    fn title(&self) -> &'static str;
    fn meaning(&self) -> String;
    /// Gives the sign of the meet, and what it means.
    fn meet(&self) -> (&'static str, &'static str);
    /// Writes the transfer function of any block.
    fn transfer(&self, input: &str) -> String;
    fn filled_transfer(&self, block: Block, input: &str) -> String;
    fn pieces(&self, fact: &Fact<Self>, earlier: Option<&Fact<Self>>) -> Vec<FactPiece>;
    /// Asks for the `result` of the visit that the sentence `lead` announces.
    fn question(&self, lead: &str, result: &Fact<Self>) -> Option<Question>;

    /// Gives a sentence, after a space, on how to read a fact, if that needs one.
    fn legend(&self) -> String {
        String::new()
    }

    /// Gives what every step writes beside instructions.
    fn notes(&self) -> Vec<Annotation> {
        Vec::new()
    }

    /// Explains what is worked out for each block before the iteration, if anything is.
    fn local_sets(&self, _: Function, _: &[Block]) -> Option<Explanation> {
        None
    }

    /// Shows the fixed point so that its facts can be asked about, if they can.
    fn solved(&self, _: &Solution<Fact<Self>>) -> Option<FactSheet> {
        None
    }

    /// A problem that reaches no fixed point is told only for this many visits.
    fn last_visit(&self) -> Option<usize> {
        None
    }

    fn agrees_in_every_order(&self) -> bool {
        true
    }
}

pub trait Narrated {
    fn direction(&self) -> Direction;
    fn narrate(&self, f: Function, recorder: &mut Recorder, order: Order) -> Result<(), TooLarge>;
}

struct Story<'a, W: Wording> {
    f: Function<'a>,
    wording: &'a W,
    order: Order,
    solver: Solver<'a, W::Problem>,
    visits: usize,
    last_round: Option<usize>,
    /// The table of all rounds has a row for each visit that has a step.
    history: Vec<TableRow>,
}

impl<W: Wording> Narrated for W {
    fn direction(&self) -> Direction {
        self.problem().direction()
    }

    fn narrate(&self, f: Function, recorder: &mut Recorder, order: Order) -> Result<(), TooLarge> {
        let solver = Solver::start(f.body, self.problem(), order);
        let blocks = Vec::from_iter(solver.solution.blocks());
        let mut story =
            Story { f, wording: self, order, solver, visits: 0, last_round: None, history: Vec::new() };
        let is_grouped =
            recorder.is_crowded || blocks.len() > MAX_BLOCKS_IN_DETAIL || self.size() > MAX_SHOWN;
        let mut step =
            |kind, explanation: Explanation| recorder.step(f, kind, |_| explanation.annotate(self.notes()));
        if is_grouped {
            step("dataflow.set-up", story.set_up());
            if self.last_visit().is_some() {
                return Ok(());
            }
            while story.visit_next().is_some() {
                if story.visits as u64 * (self.size() as u64 + WORK_OF_A_VISIT) > MAX_WORK {
                    return Err(TooLarge);
                }
            }
            step("dataflow.fixed-point", story.fixed_point());
            return Ok(());
        }
        step("dataflow.set-up", story.set_up().with_facts(story.sheet(&story.solver.solution)));
        if let Some(explanation) = self.local_sets(f, &blocks) {
            step("dataflow.gen-kill", explanation);
        }
        while self.last_visit() != Some(story.visits)
            && let Some(explanation) = story.explain_next_visit()
        {
            step("dataflow.visit", explanation);
        }
        if self.last_visit().is_some() {
            return Ok(());
        }
        step("dataflow.fixed-point", story.fixed_point());
        if blocks.len() > 1 && self.agrees_in_every_order() {
            step("dataflow.orders", story.orders());
        }
        Ok(())
    }
}

/// Shows the facts of `solution`, and marks where they differ from `earlier`.
pub fn sheet<W: Wording>(
    wording: &W,
    solution: &Solution<Fact<W>>,
    earlier: &Solution<Fact<W>>,
) -> FactSheet {
    let row = |block, port: Port| {
        let pieces = wording.pieces(solution.at(block, port), Some(earlier.at(block, port)));
        FactRow { block, port, label: port.word(), pieces }
    };
    let rows = solution.blocks().flat_map(|block| [row(block, Port::In), row(block, Port::Out)]);
    FactSheet { rows: rows.collect(), solved: None }
}

fn words_for(order: Order) -> &'static str {
    ORDERS.iter().find(|&&(.., own)| own == order).expect("each order is listed").1
}

impl<W: Wording> Story<'_, W> {
    fn text(&self, fact: &Fact<W>) -> String {
        joined(&self.wording.pieces(fact, None))
    }

    fn visit_next(&mut self) -> Option<Visit> {
        let visit = self.solver.visit_next()?;
        self.visits += 1;
        self.last_round = visit.round;
        Some(visit)
    }

    fn sheet(&self, earlier: &Solution<Fact<W>>) -> FactSheet {
        sheet(self.wording, &self.solver.solution, earlier)
    }

    fn final_sheet(&self) -> FactSheet {
        let solution = &self.solver.solution;
        self.wording.solved(solution).unwrap_or_else(|| self.sheet(solution))
    }

    fn set_up(&self) -> Explanation {
        let problem = self.wording.problem();
        let [arriving, leaving] = problem.direction().ports().map(Port::word);
        let boundary = match problem.direction() {
            Direction::Forward => "the entry",
            Direction::Backward => "an exit",
        };
        let (sign, sense) = self.wording.meet();
        let rows = [
            ["Direction".into(), problem.direction().word().into()],
            ["Meet".into(), format!("{sign}, {sense}")],
            ["Transfer".into(), format!("{leaving} = {}", self.wording.transfer(arriving))],
            ["Boundary".into(), format!("{arriving} = {} at {boundary}", self.text(&problem.boundary()))],
            ["Start".into(), self.text(&problem.start())],
        ];
        let text = format!("{} The blocks are visited {}.", self.wording.meaning(), words_for(self.order));
        let table = Table::new("The problem", ["Part", "Here"], rows);
        Explanation::new(format!("Set up {}", self.wording.title()), text).tabled(table)
    }

    fn explain_next_visit(&mut self) -> Option<Explanation> {
        let f = self.f;
        let earlier = self.solver.solution.clone();
        // A block that leads to itself reads its own earlier fact, so the meet is written before the visit.
        let mut meet = self.meet_equation(self.solver.next_block()?);
        let met = self.solver.meet_at(self.solver.next_block()?);
        let Visit { block, round, has_changed } = self.visit_next()?;
        let [arriving, leaving] = self.wording.problem().direction().ports();
        let solution = &self.solver.solution;
        let [input, result] = [arriving, leaving].map(|port| self.text(solution.at(block, port)));
        if met != *solution.at(block, arriving) {
            meet += &format!(" That is `{}`, which widening makes `{input}`.", self.text(&met));
        }
        let outcome = match (has_changed, round) {
            (false, _) => "That is as it was.",
            (true, Some(_)) => "That is new, so another round must follow.",
            (true, None) => "That is new, so each block that reads it must be on the worklist.",
        };
        let text = format!(
            "{meet} Then `{}[{}] = {} = {result}`. {outcome}{}",
            leaving.word(),
            name(f, block),
            self.wording.filled_transfer(block, &input),
            self.wording.legend()
        );
        let title = match round {
            Some(round) => format!("Round {round}: visit {}", name(f, block)),
            None => format!("Visit {}", name(f, block)),
        };
        let question = self
            .wording
            .question(&format!("{} is visited next.", name(f, block)), solution.at(block, leaving));
        let [in_set, out_set] = [Port::In, Port::Out].map(|port| self.text(solution.at(block, port)));
        let cells =
            vec![round.unwrap_or(self.visits).to_string(), name(f, block).to_string(), in_set, out_set];
        let mut explanation = Explanation::new(title, text).focus([block]).with_facts(self.sheet(&earlier));
        if round.is_none() {
            let waiting = self.solver.pending.iter().map(|&block| [name(f, block).to_string()]);
            explanation = explanation.tabled(Table::new("Worklist", ["Waiting"], waiting));
        }
        self.history.push(TableRow { cells, is_new: has_changed });
        Some(explanation.asking(question.filter(|_| has_changed || round == Some(1))))
    }

    /// Writes the sentence that says what arrives at `block`.
    fn meet_equation(&self, block: Block) -> String {
        let f = self.f;
        let problem = self.wording.problem();
        let [arriving, leaving] = problem.direction().ports();
        let left = format!("{}[{}]", arriving.word(), name(f, block));
        let sources = self.solver.solution.sources(&f, problem.direction(), block);
        if sources.is_empty() {
            return format!("At the boundary, `{left} = {}`.", self.text(&problem.boundary()));
        }
        let mut terms = Vec::new();
        let mut values = Vec::new();
        let mut remark = "";
        for source in sources {
            let fact = self.solver.arriving_from(source, block);
            let is_altered = fact != *self.solver.solution.at(source, leaving);
            if is_altered {
                remark = ", where ′ marks what an edge makes of a set";
            }
            terms.push(format!(
                "{}[{}]{}",
                leaving.word(),
                name(f, source),
                if is_altered { "′" } else { "" }
            ));
            values.push(self.text(&fact));
        }
        let sign = format!(" {} ", self.wording.meet().0);
        format!("First `{left} = {} = {}`{remark}.", terms.join(&sign), values.join(&sign))
    }

    fn fixed_point(&mut self) -> Explanation {
        let visits = counted(self.visits, "visit");
        let mut text = match self.last_round {
            Some(round) => format!(
                "Round {round} has changed no set that a block hands on, so every equation holds. That took {visits}."
            ),
            None => format!("The worklist is empty, so every equation holds. That took {visits}."),
        };
        let rows = std::mem::take(&mut self.history);
        let first_column = if self.last_round.is_some() { "Round" } else { "Visit" };
        let columns = [first_column, "Block", "in", "out"].map(String::from).into();
        let table = (!rows.is_empty()).then(|| Table { title: "All visits".into(), columns, rows });
        if table.is_none() {
            text += " The program is too large to give each a step.";
        }
        Explanation { table, ..Explanation::new("Reach the fixed point", text) }
            .with_facts(self.final_sheet())
    }

    fn orders(&self) -> Explanation {
        let row = |&(_, words, order): &(&str, &str, Order)| {
            let mut solver = Solver::start(self.f.body, self.wording.problem(), order);
            let visits = std::iter::from_fn(|| solver.visit_next()).count();
            TableRow { cells: vec![words.into(), visits.to_string()], is_new: order == self.order }
        };
        let columns = vec!["Blocks are visited".into(), "Visits".into()];
        let table =
            Table { title: "The cost of each order".into(), columns, rows: ORDERS.iter().map(row).collect() };
        let text = "Every order reaches this same fixed point. One that follows the flow of the facts carries them \
                    through all blocks in one round, and needs more rounds only for loops.";
        Explanation::new("Compare the orders", text).tabled(table).with_facts(self.final_sheet())
    }
}

/// Writes one set as a line. A member with spaces in it gets parentheses, so that spaces part the members.
#[cfg(not(target_family = "wasm"))]
pub fn printed_set(f: Function, block: Block, label: &str, members: impl Iterator<Item = String>) -> String {
    let mut line = format!("{} {} {label}:", f.label(), name(f, block));
    for member in members {
        line += &if member.contains(' ') { format!(" ({member})") } else { format!(" {member}") };
    }
    line + "\n"
}
