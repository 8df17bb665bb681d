//! The data-flow sets that a step shows in the blocks of its function.

use std::rc::Rc;

use crate::analysis::dataflow::{BitSet, Port, SetProblem, Solution};
use crate::ir::Block;

#[derive(Clone, Debug, Default)]
pub struct FactSheet {
    pub rows: Vec<FactRow>,
    /// It is there at a fixed point, where a path can show why a fact holds.
    pub solved: Option<Rc<SolvedProblem>>,
}

#[derive(Clone, Debug)]
pub struct FactRow {
    pub block: Block,
    /// Whether the row stands at the top of the block or at its bottom.
    pub port: Port,
    pub label: &'static str,
    pub pieces: Vec<FactPiece>,
}

/// A member of a set, or what stands between the members.
#[derive(Clone, Debug)]
pub struct FactPiece {
    pub text: Rc<str>,
    /// The fact's number in its problem.
    pub fact: Option<usize>,
    /// The step has just changed it.
    pub is_new: bool,
}

#[derive(Debug)]
pub struct SolvedProblem {
    pub problem: Rc<SetProblem>,
    pub solution: Solution<BitSet>,
    pub names: Vec<Rc<str>>,
    pub words: &'static FactWords,
}

/// How sentences speak of a problem's facts. A fact is "it".
#[derive(Debug)]
pub struct FactWords {
    /// This follows "is", as in "live".
    pub holds: &'static str,
    /// These follow the name of a block, as in "reads it".
    pub generates: &'static str,
    pub kills: &'static str,
    /// This follows the name of an edge, as in "feeds it to a phi".
    pub on_edge: &'static str,
}

impl FactPiece {
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), fact: None, is_new: false }
    }
}
