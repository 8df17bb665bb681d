//! Runs the colouring, and tells each move with the graph and the stack as they then are.

use super::colouring::{Colouring, Move, State};
use super::interference::Interference;
use super::ranges::LiveRanges;
use crate::analysis::dataflow::Port;
use crate::ir::{Function, Sort};
use crate::pass::Context;
use crate::pass::facts::SetWriter;
use crate::pass::words::{agree, counted, list, name};
use crate::trace::{Accent, Explanation, FactSheet, Figure, FigureNode, Question, Table, TableRow};

/// In a graph of up to this many nodes, each move has a step.
const MAX_NODES_IN_DETAIL: usize = 12;
/// A graph of up to this many nodes is drawn, and a run of like moves shares a step. A larger one has one step.
const MAX_NODES_DRAWN: usize = 30;

struct Scene<'a> {
    f: Function<'a>,
    ranges: &'a LiveRanges,
    graph: &'a Interference,
    colouring: &'a Colouring,
}

pub fn colour(cx: &mut Context, ranges: &LiveRanges, graph: &Interference, colouring: &mut Colouring) {
    let count = ranges.nodes.len();
    if count > MAX_NODES_DRAWN || cx.recorder.is_crowded || !cx.recorder.is_on() {
        while colouring.next_move().is_some() {}
        return cx.step("regalloc.colour", |_| {
            let text = format!(
                "The interference graph has {}. Simplify, coalesce and select leave {} without one of the {}. \
                 The program is too large to give each move a step.",
                counted(count, "node"),
                colouring.uncoloured().len(),
                counted(colouring.registers, "register")
            );
            Explanation::new("Colour the interference graph", text)
        });
    }
    cx.step("regalloc.live-ranges", |f| Scene { f, ranges, graph, colouring }.live_ranges());
    cx.step("regalloc.interference", |f| Scene { f, ranges, graph, colouring }.interference());
    let mut run = Vec::new();
    loop {
        let question = Scene { f: cx.function(), ranges, graph, colouring }.question();
        let Some(made) = colouring.next_move() else { return };
        let (kind, goes_on) = match made {
            Move::Simplify(_) => ("regalloc.simplify", colouring.can_simplify()),
            Move::Coalesce { .. } => ("regalloc.coalesce", false),
            Move::Freeze => ("regalloc.freeze", false),
            Move::MaySpill(_) => ("regalloc.may-spill", false),
            Move::Select(_) => ("regalloc.select", !colouring.stack.is_empty()),
        };
        run.push(made);
        if !goes_on || count <= MAX_NODES_IN_DETAIL {
            let is_push = matches!(run[..], [Move::Simplify(_) | Move::MaySpill(_)]);
            let question = match made {
                Move::MaySpill(node) => {
                    Scene { f: cx.function(), ranges, graph, colouring }.spill_question(node)
                }
                _ => question.filter(|_| is_push),
            };
            cx.step(kind, |f| Scene { f, ranges, graph, colouring }.moves(&run).asking(question));
            run.clear();
        }
    }
}

impl Scene<'_> {
    fn nodes(&self) -> impl Iterator<Item = usize> {
        0..self.ranges.nodes.len()
    }

    fn in_graph(&self) -> impl Iterator<Item = usize> {
        self.nodes().filter(|&node| self.colouring.states[node] == State::InGraph)
    }

    fn name(&self, node: usize) -> String {
        name(self.f, self.ranges.nodes[node]).to_string()
    }

    fn names(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        list(nodes.into_iter().map(|node| self.name(node)))
    }

    fn live_ranges(&self) -> Explanation {
        let writer = SetWriter::new(self.nodes().map(|node| self.name(node)));
        let live = &self.graph.live;
        let ends = |block| {
            [Port::In, Port::Out].map(|port| writer.row(block, port, port.word(), live.at(block, port)))
        };
        let text = format!(
            "A value needs a register from where it is assigned to its last use: that is its live range. Here there {} {}. \
             The sets show those that are live between blocks. Any others begin and end within one.",
            agree(self.ranges.nodes.len(), "is", "are"),
            self.ranges.nodes.len()
        );
        let facts = FactSheet { rows: live.blocks().flat_map(ends).collect(), solved: None };
        Explanation::new("Find the live ranges", text).with_facts(facts)
    }

    fn interference(&self) -> Explanation {
        let text = format!(
            "Two ranges interfere if one is live where the other is assigned, so they cannot share a register. A dashed edge is a copy. \
             The machine has {}.",
            counted(self.colouring.registers, "register")
        );
        Explanation::new("Build the interference graph", text)
            .with_figures([self.figure(&[])])
            .tabled(self.costs(None))
    }

    fn question(&self) -> Option<Question> {
        let colouring = self.colouring;
        let text =
            format!("Which node can be simplified next, with {}?", counted(colouring.registers, "register"));
        // A node that waits for a copy has a low degree too, and so would be no wrong answer.
        let is_clear =
            |&node: &usize| colouring.is_simplifiable(node) || colouring.degrees[node] >= colouring.registers;
        Question::which_one(
            text,
            self.in_graph().filter(is_clear).map(|node| (self.name(node), colouring.is_simplifiable(node))),
        )
    }

    /// Asks for the node that has just been pushed.
    fn spill_question(&self, chosen: usize) -> Option<Question> {
        let colouring = self.colouring;
        let mut nodes = Vec::from_iter(self.in_graph().chain([chosen]));
        nodes.order();
        let is_cheapest = |node: usize| {
            let degree = colouring.degrees[node] + usize::from(colouring.neighbours[chosen].contains(&node));
            let ratios = colouring.costs[node].zip(colouring.costs[chosen]);
            ratios.is_some_and(|(own, least)| own * colouring.degrees[chosen] as u64 <= least * degree as u64)
        };
        let text =
            "No node can be simplified. Which goes next, as the cheapest to spill for its degree?".into();
        Question::which_one(text, nodes.into_iter().map(|node| (self.name(node), is_cheapest(node))))
    }

    fn moves(&self, run: &[Move]) -> Explanation {
        let colouring = self.colouring;
        let registers = colouring.registers;
        let subjects = Vec::from_iter(run.iter().flat_map(|&made| match made {
            Move::Simplify(node) | Move::MaySpill(node) | Move::Select(node) => vec![node],
            Move::Coalesce { kept, merged } => vec![kept, merged],
            Move::Freeze => Vec::new(),
        }));
        let mut table = self.stack(&subjects);
        let (title, text) = match *run {
            [Move::Simplify(node)] => (
                format!("Simplify {}", self.name(node)),
                format!(
                    "{} has {} left in the graph. That is fewer than {registers}, so it is sure to get a colour, and goes on the stack.",
                    self.name(node),
                    counted(colouring.degrees[node], "neighbour")
                ),
            ),
            [Move::Simplify(_), ..] => (
                format!("Simplify {} nodes", run.len()),
                format!(
                    "One after the other, {} have fewer than {registers} neighbours left. So each is sure to get a colour, and goes on the stack.",
                    self.names(subjects.iter().copied())
                ),
            ),
            [Move::Coalesce { kept, merged }] => (
                "Coalesce a copy".into(),
                format!(
                    "A copy joins {0} and {1}, and they do not interfere. Together they have fewer than {registers} neighbours of degree \
                     {registers} or more, so merging them is safe. {0} now stands for both.",
                    self.name(kept),
                    self.name(merged)
                ),
            ),
            [Move::MaySpill(node)] => {
                table = self.costs(Some(node));
                let text = format!(
                    "Every node has {registers} or more neighbours. {} has the least spill cost for its degree, so it is pushed all the same. \
                     It is only spilled if its neighbours then use up the colours.",
                    self.name(node)
                );
                (format!("Risk a spill of {}", self.name(node)), text)
            }
            [Move::Select(node)] => (format!("Select a register for {}", self.name(node)), self.selection(node)),
            [Move::Select(_), ..] => {
                let unlucky = Vec::from_iter(subjects.iter().copied().filter(|&node| colouring.colour_of(node).is_none()));
                let outcome = if unlucky.is_empty() { "One is left for each.".into() } else { format!("None is left for {}.", self.names(unlucky)) };
                ("Select the registers".into(), format!("Each node comes off the stack, and takes a register that no neighbour has. {outcome}"))
            }
            _ => (
                "Give up the remaining copies".into(),
                "Coalescing is not sure to be safe for the copies that are left. Their ends may now be simplified, and will share a register \
                 only if one happens to be free for both."
                    .into(),
            ),
        };
        let focus = subjects.iter().map(|&node| self.ranges.nodes[node]).filter(|_| subjects.len() <= 2);
        let marked =
            if subjects.len() < self.ranges.nodes.len() / 2 || run.len() == 1 { &subjects[..] } else { &[] };
        Explanation::new(title, text).focus(focus).with_figures([self.figure(marked)]).tabled(table)
    }

    fn selection(&self, node: usize) -> String {
        let mut taken = Vec::from_iter(self.colouring.taken_around(node));
        taken.order();
        let around = match taken.len() {
            0 => "No neighbour has a register yet".into(),
            _ => format!("Its neighbours have {}", list(taken.iter().map(|colour| format!("r{colour}")))),
        };
        let outcome = self
            .colouring
            .colour_of(node)
            .map_or("none is left for it".into(), |colour| format!("it gets r{colour}"));
        format!("{} comes off the stack. {around}, so {outcome}.", self.name(node))
    }

    fn stack(&self, subjects: &[usize]) -> Table {
        let row = |&node: &usize| TableRow { cells: vec![self.name(node)], is_new: subjects.contains(&node) };
        Table {
            title: "Stack".into(),
            columns: vec!["Top first".into()],
            rows: self.colouring.stack.iter().rev().map(row).collect(),
        }
    }

    /// Lists the nodes in the graph, with the degrees that they had before `pushed` left it.
    fn costs(&self, pushed: Option<usize>) -> Table {
        let colouring = self.colouring;
        let row = |node: usize| {
            let was_neighbour = pushed.is_some_and(|pushed| colouring.neighbours[pushed].contains(&node));
            let degree = colouring.degrees[node] + usize::from(was_neighbour);
            let cost = colouring.costs[node].map_or("∞".into(), |cost| cost.to_string());
            TableRow { cells: vec![self.name(node), degree.to_string(), cost], is_new: pushed == Some(node) }
        };
        let columns = ["Node", "Degree", "Spill cost"].map(String::from).into();
        Table {
            title: "A use in a loop costs ×10".into(),
            columns,
            rows: pushed.into_iter().chain(self.in_graph()).map(row).collect(),
        }
    }

    fn figure(&self, subjects: &[usize]) -> Figure {
        let colouring = self.colouring;
        let is_away = |node: usize| matches!(colouring.states[node], State::OnStack | State::Merged(_));
        let draw_node = |node: usize| {
            let (suffix, accent) = match colouring.states[node] {
                State::InGraph => (String::new(), Accent::Plain),
                State::OnStack => (String::new(), Accent::Faint),
                State::Merged(_) => (format!("={}", self.name(colouring.leader(node))), Accent::Faint),
                State::Coloured(colour) => (format!(" r{colour}"), Accent::Plain),
                State::Uncoloured => (" spill".into(), Accent::Dashed),
            };
            let accent =
                if subjects.contains(&node) && accent != Accent::Dashed { Accent::Focus } else { accent };
            FigureNode { label: self.name(node) + &suffix, accent, colour: colouring.colour_of(node) }
        };
        let mut edges = Vec::new();
        for one in self.nodes() {
            for &other in colouring.neighbours[one].iter().filter(|&&other| one < other) {
                let is_subjects = |own, far| subjects == [own] && !is_away(far);
                let accent = match () {
                    _ if is_subjects(one, other) || is_subjects(other, one) => Accent::Focus,
                    _ if is_away(one) || is_away(other) => Accent::Faint,
                    _ => Accent::Plain,
                };
                edges.push(([one, other], accent));
            }
        }
        let is_open = |&&[one, other]: &&[usize; 2]| {
            !is_away(one) && !is_away(other) && !colouring.neighbours[one].contains(&other)
        };
        edges.extend(self.graph.copies.iter().filter(is_open).map(|&ends| (ends, Accent::Dashed)));
        Figure {
            title: "Interference graph".into(),
            is_directed: false,
            nodes: self.nodes().map(draw_node).collect(),
            edges,
        }
    }
}
