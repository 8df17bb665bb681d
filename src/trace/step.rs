//! A step: one idea that a teacher would say in one sentence. After each, the module is a program.

use super::{Alignment, FactSheet, Figure, Question};
use crate::ir::{Block, Global, Id, Inst, JournalPosition, Value};

#[derive(Clone, Debug)]
pub struct Step {
    /// Links name steps by this, as in `unswitch.clone-loop`, so a kind never changes its spelling.
    pub kind: &'static str,
    /// The index in the pipeline of the pass that took the step.
    pub stage: usize,
    /// The function that the handles in `explanation` belong to.
    pub function: Global,
    /// The state of the module once the step is done.
    pub position: JournalPosition,
    /// The step only brings the function into the form that the pass needs.
    pub is_preparation: bool,
    pub explanation: Explanation,
}

/// What a pass says about a step. Its texts may hold [references](super::Reference).
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub title: String,
    pub text: String,
    /// The blocks, instructions and arguments to look at. Some may have just been removed.
    pub focus: Vec<Value>,
    pub annotations: Vec<Annotation>,
    /// The other functions that the step is about. Those that it edits are shown without being named here.
    pub asides: Vec<Aside>,
    pub alignment: Option<Alignment>,
    pub table: Option<Table>,
    pub facts: Option<FactSheet>,
    pub figures: Vec<Figure>,
    pub question: Option<Question>,
    /// The step is about probabilities, so they are drawn.
    pub shows_heat: bool,
    /// The step is right only for the calls that the module makes, so a function that is private to the module may
    /// behave differently on other arguments.
    pub rests_on_callers: bool,
    /// From now on, the first instruction of each pair does the work of the second too.
    pub stands_for: Vec<[Id; 2]>,
}

/// What a step says about a function other than its own.
#[derive(Clone, Debug)]
pub struct Aside {
    pub function: Global,
    pub focus: Vec<Value>,
    pub annotations: Vec<Annotation>,
}

/// Some of a pass's own state, such as a worklist.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableRow {
    pub cells: Vec<String>,
    /// This step has added it, or is about it.
    pub is_new: bool,
}

/// Something that is drawn at one step, but is not IR.
#[derive(Clone, Debug)]
pub enum Annotation {
    /// A few words beside a block.
    BlockNote(Block, String),
    /// A few words beside an instruction.
    InstNote(Inst, String),
    /// Whether the pass has come to believe that an edge can be taken. Until then, it is drawn faint.
    EdgeNote { from: Block, to: Block, is_executable: bool },
    /// A phi to come at the top of a block. Each entry is a value, or a question mark, and its predecessor.
    PlannedPhi { block: Block, name: String, entries: Vec<(String, Block)> },
    /// An edge to come, which will be successor number `slot` of `from`. It lets a clone that nothing
    /// reaches yet be drawn where it will end up.
    PlannedEdge { from: Block, to: Block, slot: usize },
}

impl Table {
    /// Makes a table in which no row is marked.
    pub fn new<const N: usize>(
        title: &str,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let rows = rows.into_iter().map(|cells| TableRow { cells: cells.into(), is_new: false }).collect();
        Self { title: title.into(), columns: columns.map(String::from).into(), rows }
    }
}

impl Step {
    /// Lists the step's focus and annotations, function by function. A function may come more than once.
    pub fn remarks(&self) -> impl Iterator<Item = (Global, &[Value], &[Annotation])> {
        let asides =
            self.explanation.asides.iter().map(|it| (it.function, &it.focus[..], &it.annotations[..]));
        std::iter::once((self.function, &self.explanation.focus[..], &self.explanation.annotations[..]))
            .chain(asides)
    }

    pub fn annotations(&self, function: Global) -> impl Iterator<Item = &Annotation> {
        self.remarks().filter(move |&(own, ..)| own == function).flat_map(|(.., annotations)| annotations)
    }
}

impl Explanation {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    pub fn focus(mut self, things: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.focus.extend(locals(things));
        self
    }

    pub fn annotate(mut self, annotations: impl IntoIterator<Item = Annotation>) -> Self {
        self.annotations.extend(annotations);
        self
    }

    /// Shows `function` too, with `things` of its own in focus.
    pub fn beside(mut self, function: Global, things: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.asides.push(Aside { function, focus: locals(things).collect(), annotations: Vec::new() });
        self
    }

    pub fn annotate_in(
        mut self,
        function: Global,
        annotations: impl IntoIterator<Item = Annotation>,
    ) -> Self {
        self.asides.push(Aside { function, focus: Vec::new(), annotations: Vec::from_iter(annotations) });
        self
    }

    pub fn aligned(self, alignment: Alignment) -> Self {
        Self { alignment: Some(alignment), ..self }
    }

    pub fn tabled(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn with_facts(self, facts: FactSheet) -> Self {
        Self { facts: Some(facts), ..self }
    }

    pub fn with_figures(mut self, figures: impl IntoIterator<Item = Figure>) -> Self {
        self.figures.extend(figures);
        self
    }

    pub fn asking(self, question: Option<Question>) -> Self {
        Self { question, ..self }
    }

    pub fn resting_on_callers(self) -> Self {
        Self { rests_on_callers: true, ..self }
    }

    pub fn showing_heat(self) -> Self {
        Self { shows_heat: true, ..self }
    }
}

fn locals(things: impl IntoIterator<Item = impl Into<Value>>) -> impl Iterator<Item = Value> {
    things.into_iter().map(Into::into).filter(|thing| !thing.is_const())
}
