//! The source map records where in the text each part of a module was written.

use std::ops::Range;

use cranelift_entity::SecondaryMap;

use crate::ir::{Global, Id};

/// A range of bytes. The default, being empty, stands for nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(super) locals: SecondaryMap<Id, Span>,
    pub(super) globals: SecondaryMap<Global, Span>,
}

impl SourceMap {
    /// Carries each position over to another text.
    pub fn translate(&mut self, translated: impl Fn(Range<usize>) -> Range<usize>) {
        for span in self.locals.values_mut().chain(self.globals.values_mut()) {
            if !span.range().is_empty() {
                let range = translated(span.range());
                *span = Span { start: range.start as u32, end: range.end as u32 };
            }
        }
    }

    /// Returns the range of an argument, an instruction, or a block from its label to its terminator. Returns
    /// `None` for what a pass has added.
    pub fn local(&self, id: Id) -> Option<Range<usize>> {
        Some(self.locals[id].range()).filter(|range| !range.is_empty())
    }

    /// Returns the range of a global's whole definition.
    pub fn global(&self, global: Global) -> Option<Range<usize>> {
        Some(self.globals[global].range()).filter(|range| !range.is_empty())
    }
}
