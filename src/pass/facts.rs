//! Writes data-flow sets, for the passes that show them.

use std::rc::Rc;

use super::words::name;
use crate::analysis::dataflow::{BitSet, Computed, Expressions, Port, SetProblem, Solution, Term, TooLarge};
use crate::ir::{Block, Function, Keyword};
use crate::trace::{Decision, FactPiece, FactRow, FactSheet, FactWords, SolvedProblem, Subject, Verdict};

/// A longer set ends in "… N more".
pub const MAX_SHOWN: usize = 24;

/// Knows what each number in a set stands for.
pub struct SetWriter {
    pub names: Vec<Rc<str>>,
    pub as_bits: bool,
}

impl SetWriter {
    pub fn new(names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { names: names.into_iter().map(|name| name.to_string().into()).collect(), as_bits: false }
    }

    pub fn of_expressions(f: Function, expressions: &Expressions) -> Self {
        Self::new(expressions.facts().map(|fact| expression(f, expressions, fact)))
    }

    /// Writes `set` as `{a, b}` or as `0110`, and marks where it differs from `earlier`.
    pub fn pieces(&self, set: &BitSet, earlier: Option<&BitSet>) -> Vec<FactPiece> {
        let piece = |fact: usize, text: Rc<str>| FactPiece {
            text,
            fact: Some(fact),
            is_new: earlier.is_some_and(|earlier| earlier.contains(fact) != set.contains(fact)),
        };
        if self.as_bits && (1..=MAX_SHOWN).contains(&set.len()) {
            let digit = |fact| if set.contains(fact) { "1" } else { "0" };
            return (0..set.len()).map(|fact| piece(fact, digit(fact).into())).collect();
        }
        braced(set.ones().map(|fact| piece(fact, self.names[fact].clone())), set.count_ones(..))
    }

    pub fn text(&self, set: &BitSet) -> String {
        joined(&self.pieces(set, None))
    }

    pub fn row(&self, block: Block, port: Port, label: &'static str, set: &BitSet) -> FactRow {
        FactRow { block, port, label, pieces: self.pieces(set, None) }
    }

    /// Shows a fixed point, in which each fact can be asked about.
    pub fn solved(
        &self,
        problem: Rc<SetProblem>,
        solution: &Solution<BitSet>,
        words: &'static FactWords,
    ) -> FactSheet {
        let ends = |block| {
            [Port::In, Port::Out].map(|port| self.row(block, port, port.word(), solution.at(block, port)))
        };
        let solved = SolvedProblem { problem, solution: solution.clone(), names: self.names.clone(), words };
        FactSheet { rows: solution.blocks().flat_map(ends).collect(), solved: Some(solved.into()) }
    }
}

/// Writes the `count` `members` of a set between braces.
pub fn braced(members: impl Iterator<Item = FactPiece>, count: usize) -> Vec<FactPiece> {
    if count == 0 {
        return vec![FactPiece::plain("∅")];
    }
    let mut pieces = Vec::new();
    for member in members.take(MAX_SHOWN) {
        pieces.extend([FactPiece::plain(if pieces.is_empty() { "{" } else { ", " }), member]);
    }
    if count > MAX_SHOWN {
        pieces.push(FactPiece::plain(&format!(", … {} more", count - MAX_SHOWN)));
    }
    pieces.push(FactPiece::plain("}"));
    pieces
}

pub fn joined(pieces: &[FactPiece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect()
}

/// Writes an expression, as in `(%a + %b) * 2`.
pub fn expression(f: Function, expressions: &Expressions, computed: &Computed) -> String {
    let opcode = |computed: &Computed| f.opcode(computed.computations[0]);
    let operand = |&term: &Term| match term {
        Term::Leaf(value) => name(f, value).to_string(),
        Term::Inner(place) => {
            let inner = expressions.inner(place);
            let text = expression(f, expressions, inner);
            if opcode(inner).is_binary() && opcode(computed).is_binary() { format!("({text})") } else { text }
        }
    };
    let operands = Vec::from_iter(computed.operands.iter().map(operand));
    match opcode(computed).symbol() {
        Some(symbol) => operands.join(&format!(" {symbol} ")),
        None => format!("{}({})", opcode(computed).keyword(), operands.join(", ")),
    }
}

pub fn too_large(f: Function, _: TooLarge) -> Decision {
    let text = format!(
        "{} is past the limit of this pass: it has so many blocks and facts that the sets would take too much time or memory.",
        f.label()
    );
    Decision::new(Subject::Function, Verdict::LeftAlone, "dataflow.too-large", text)
}
