//! A sequence of instructions, which LLVM calls a similarity candidate.

use std::ops::Range;

use crate::ir::{Global, Inst};

/// Instructions that follow each other in the text of one function. They may span blocks.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub function: Global,
    /// The index of its first instruction in the module's string.
    pub start: usize,
    pub insts: Vec<Inst>,
}

impl Sequence {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.insts.len()
    }

    pub fn first(&self) -> Inst {
        self.insts[0]
    }

    pub fn last(&self) -> Inst {
        self.insts[self.insts.len() - 1]
    }
}
