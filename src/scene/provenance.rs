//! Tells where things come from: a clone from its original, and an original from a line of the IR and of the C.

use std::ops::Range;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::LineRange;
use super::c_lines::CLines;
use crate::ir::{Block, Global, Id, Inst, Module, Value};
use crate::text::SourceMap;

#[derive(Default)]
pub struct Provenance {
    pub c_lines: CLines,
    origins: FxHashMap<Id, Id>,
    source_map: SourceMap,
    line_starts: Vec<usize>,
}

impl Provenance {
    /// `module` is the result of the run: its arenas still hold all that has been removed.
    pub fn new(module: &Module, source_map: SourceMap, source: &str) -> Self {
        let mut origins = FxHashMap::default();
        for function in module.functions_ever() {
            let blocks = (0..function.block_capacity()).map(|index| Value::Block(Block::new(index)));
            let insts = (0..function.inst_capacity()).map(|index| Value::Inst(Inst::new(index)));
            let identities = blocks.chain(insts).filter_map(|local| function.identity(local));
            origins.extend(identities.filter_map(|identity| Some((identity.id, identity.origin?))));
        }
        let line_starts =
            std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { c_lines: CLines::default(), origins, source_map, line_starts }
    }

    pub fn origin(&self, id: Id) -> Option<Id> {
        self.origins.get(&id).copied()
    }

    /// The first original in a chain of clones.
    pub fn family(&self, mut id: Id) -> Id {
        while let Some(origin) = self.origin(id) {
            id = origin;
        }
        id
    }

    /// Gives the lines of the C that some instructions come from.
    pub fn c_lines_of(&self, instructions: impl IntoIterator<Item = Id>) -> Vec<u32> {
        self.c_lines.of_all(|id| self.origin(id), instructions)
    }

    pub fn lines_of_local(&self, id: Id) -> Option<LineRange> {
        self.source_map.local(self.family(id)).map(|span| self.lines(span))
    }

    pub fn lines_of_global(&self, global: Global) -> Option<LineRange> {
        self.source_map.global(global).map(|span| self.lines(span))
    }

    fn lines(&self, span: Range<usize>) -> LineRange {
        let line_at = |offset: usize| self.line_starts.partition_point(|&start| start <= offset) as u32;
        LineRange { first: line_at(span.start), last: line_at(span.end.saturating_sub(1).max(span.start)) }
    }
}
