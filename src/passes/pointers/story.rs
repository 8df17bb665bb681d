//! Tells each pointer analysis, constraint by constraint.

use super::pictures::Names;
use crate::analysis::OrderedSet;
use crate::analysis::dataflow::TooLarge;
use crate::analysis::points_to::{Andersen, Constraint, Constraints, Node, Pointer, Steensgaard};
use crate::ir::{Global, Module};
use crate::pass::words::{agree, counted, list};
use crate::trace::{Explanation, Question, Recorder, Table, TableRow};

/// With more constraints than this, they do not each get a step.
const MAX_IN_DETAIL: usize = 30;
/// A table of results has this many rows.
const MAX_ROWS: usize = 200;

pub struct Story<'a> {
    module: &'a Module,
    recorder: &'a mut Recorder,
    constraints: &'a Constraints,
    names: Names,
    /// The steps that are about no one instruction show this function.
    home: Global,
}

impl<'a> Story<'a> {
    pub fn new(
        module: &'a Module,
        recorder: &'a mut Recorder,
        constraints: &'a Constraints,
        first: Global,
    ) -> Self {
        let home = constraints.all.values().flatten().next_back().map_or(first, |&(function, _)| function);
        Self { module, recorder, constraints, names: Names::new(module, constraints), home }
    }

    fn is_detailed(&self) -> bool {
        self.constraints.all.len() <= MAX_IN_DETAIL
    }

    fn step(&mut self, kind: &'static str, explanation: Explanation) {
        self.recorder.step(self.module.body_of(self.home), kind, |_| explanation);
    }

    /// Takes a step that is about one constraint, in the function that it comes from.
    fn constraint_step(&mut self, kind: &'static str, constraint: Constraint, explanation: Explanation) {
        let source = self.constraints.all[&constraint];
        let explanation =
            explanation.focus(source.map(|(_, inst)| inst)).tabled(self.table(Some(constraint)));
        self.recorder.step(self.module.body_of(source.map_or(self.home, |it| it.0)), kind, |_| explanation);
    }

    fn table(&self, current: Option<Constraint>) -> Table {
        let row = |&it: &Constraint| TableRow {
            cells: vec![self.names.assignment(it)],
            is_new: current == Some(it),
        };
        let rows = self.constraints.all.keys().take(MAX_ROWS).map(row).collect();
        Table { title: "Constraints".into(), columns: vec!["Assignment".into()], rows }
    }

    fn list_constraints(&mut self, method: &str) {
        let mut text = format!(
            "What the program does with pointers comes down to {}. Their order is ignored, and a struct or an array is one object. {method}",
            counted(self.constraints.all.len(), "assignment")
        );
        if self.constraints.nodes.iter().any(|node| matches!(node, Node::Heap(..))) {
            text += " `heap#1` is all that the first allocating call ever returns, and so on.";
        }
        if self.constraints.nodes.contains(&Node::Outside) {
            text += " `outside` stands for the code and the memory that are not shown.";
        }
        let table = self.table(None);
        self.step("pointers.constraints", Explanation::new("List the constraints", text).tabled(table));
    }

    /// Asks what `node` points to once `constraint` has been applied.
    fn question(&self, constraint: Constraint, node: usize, targets: &[usize]) -> Option<Question> {
        let text = format!(
            "`{}` is applied next. What may `{}` then point to?",
            self.names.assignment(constraint),
            self.names.node(node)
        );
        let choices =
            self.constraints.targets().into_iter().map(|it| (self.names.node(it), targets.contains(&it)));
        Question::which_ones(text, choices)
    }

    pub fn andersen(&mut self) -> Result<(), TooLarge> {
        let result = Andersen::solve(self.constraints)?;
        let last = self.names.edges(&result);
        self.list_constraints("Each makes the set on its left include the set on its right.");
        let mut analysis = Andersen::start(self.constraints)?;
        let mut round = 0;
        let mut has_grown = self.is_detailed();
        while std::mem::take(&mut has_grown) {
            round += 1;
            for &constraint in self.constraints.all.keys() {
                let before = self.names.edges(&analysis);
                let flow = self.flow(&analysis, constraint);
                let grown = analysis.apply(constraint);
                let Some(&first) = grown.first() else { continue };
                has_grown = true;
                let news = grown.iter().map(|&it| {
                    format!("`pts({}) = {}`", self.names.node(it), self.names.set(analysis.targets_of(it)))
                });
                let title = format!("Round {round}: apply `{}`", self.names.assignment(constraint));
                let explanation = Explanation::new(title, format!("{flow}Now {}.", list(news)))
                    .with_figures(self.names.andersen_figure([&before, &self.names.edges(&analysis), &last]))
                    .asking(self.question(constraint, first, &Vec::from_iter(analysis.targets_of(first))));
                self.constraint_step("andersen.apply", constraint, explanation);
            }
        }
        let pointers =
            (0..self.constraints.nodes.len()).filter(|&node| result.targets_of(node).next().is_some());
        let rows = pointers
            .take(MAX_ROWS)
            .map(|node| [self.names.node(node), self.names.set(result.targets_of(node))]);
        let text = "No constraint adds anything any more. Two pointers may alias only if their sets have a member in common.";
        let explanation = Explanation::new("Reach the fixed point", text)
            .tabled(Table::new("Points-to sets", ["Pointer", "May point to"], rows))
            .with_figures(self.names.andersen_figure([&last; 3]));
        self.step("andersen.fixed-point", explanation);
        Ok(())
    }

    /// Says which sets a constraint reads, as a sentence for each.
    fn flow(&self, analysis: &Andersen, Constraint { place, value }: Constraint) -> String {
        let [receivers, incoming] = [place, value].map(|pointer| self.names.set(analysis.evaluate(pointer)));
        let source = self.names.node(value.node());
        let reading = match value {
            Pointer::AddressOf(_) => format!("The right side is the address of `{source}`. "),
            Pointer::In(_) => format!("`{source}` may point to `{incoming}`. "),
            Pointer::Behind(node) => {
                format!(
                    "`{source}` may point to `{}`, and what is there to `{incoming}`. ",
                    self.names.set(analysis.targets_of(node))
                )
            }
        };
        match place {
            Pointer::AddressOf(_) => reading,
            _ => format!(
                "{reading}The store through `{}` may write to `{receivers}`. ",
                self.names.node(place.node())
            ),
        }
    }

    pub fn steensgaard(&mut self) -> Result<(), TooLarge> {
        self.list_constraints(
            "Each makes both of its sides point to one class of objects, so each is needed only once.",
        );
        let mut analysis = Steensgaard::start(self.constraints);
        for &constraint in self.constraints.all.keys().filter(|_| self.constraints.all.len() <= MAX_IN_DETAIL)
        {
            let merged = analysis.apply(constraint);
            let left = constraint.place.node();
            let mut text = match analysis.targets_of(left) {
                [] => format!(
                    "Nothing is known yet of what `{}` points to, but whatever is learnt later holds for both sides.",
                    self.names.node(left)
                ),
                targets => format!(
                    "`{}` points to `{}`.",
                    self.names.node(left),
                    self.names.set(targets.iter().copied())
                ),
            };
            if let (Pointer::In(_), Some(class)) = (constraint.place, analysis.pointee_of(left))
                && let [first, ..] = *analysis.members(class)
            {
                text += &format!(
                    " What is there points to `{}`.",
                    self.names.set(analysis.targets_of(first).iter().copied())
                );
            }
            if !merged.is_empty() {
                let classes: OrderedSet<usize> = merged.iter().map(|&node| analysis.class_of(node)).collect();
                let sets = classes
                    .iter()
                    .map(|&class| format!("`{}`", self.names.set(analysis.members(class).iter().copied())));
                text += &format!(
                    " A node has only one arrow, so {} {} one node.",
                    list(sets),
                    agree(classes.len(), "becomes", "each become")
                );
            }
            let subjects = if merged.is_empty() { vec![left] } else { merged };
            let explanation =
                Explanation::new(format!("Apply `{}`", self.names.assignment(constraint)), text)
                    .with_figures(self.names.steensgaard_figure(&analysis, &subjects))
                    .asking(self.question(constraint, left, analysis.targets_of(left)));
            self.constraint_step("steensgaard.apply", constraint, explanation);
        }
        self.compare(&Steensgaard::solve(self.constraints), &Andersen::solve(self.constraints)?);
        Ok(())
    }

    fn compare(&mut self, merging: &Steensgaard, including: &Andersen) {
        let pointers = Vec::from_iter(
            (0..self.constraints.nodes.len()).filter(|&node| !merging.targets_of(node).is_empty()),
        );
        let is_coarser = |node: usize| merging.targets_of(node).len() > including.targets_of(node).count();
        let coarser = Vec::from_iter(pointers.iter().copied().filter(|&node| is_coarser(node)));
        let row = |&node: &usize| TableRow {
            cells: vec![
                self.names.node(node),
                self.names.set(including.targets_of(node)),
                self.names.set(merging.targets_of(node).iter().copied()),
            ],
            is_new: is_coarser(node),
        };
        let columns = ["Pointer", "Andersen", "Steensgaard"].map(String::from).into();
        let table = Table {
            title: "Points-to sets".into(),
            columns,
            rows: pointers.iter().take(MAX_ROWS).map(row).collect(),
        };
        let verdict = match coarser.len() {
            0 => "Here both find the same sets.".into(),
            _ => format!(
                "The price here is a larger set for {}.",
                list(coarser.iter().map(|&node| format!("`{}`", self.names.node(node))))
            ),
        };
        let text = format!(
            "Steensgaard's analysis takes almost linear time, and Andersen's up to cubic time. {verdict}"
        );
        let edges = self.names.edges(including);
        let choices = pointers.iter().map(|&node| (self.names.node(node), is_coarser(node)));
        let explanation = Explanation::new("Compare with Andersen's analysis", text)
            .tabled(table)
            .with_figures(self.names.andersen_figure([&edges; 3]))
            .with_figures(self.names.steensgaard_figure(merging, &[]))
            .asking(Question::which_ones(
                "For which pointers does Andersen's analysis find a smaller set?".into(),
                choices,
            ));
        self.step("steensgaard.compare", explanation);
    }
}
