//! The edges that recent edits have added or removed, so that analyses can be repaired and not computed afresh.

use super::Block;

/// A log that is forgotten too often would have analyses computed afresh all the time.
const LEAST_CAPACITY: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct ChangedEdge {
    pub from: Block,
    pub to: Block,
}

#[derive(Clone, Debug, Default)]
pub(super) struct EdgeLog {
    /// This number grows whenever a block or an edge may have changed.
    pub revision: u64,
    /// The log holds every change after this revision. Nothing is logged before the first edit.
    complete_since: Option<u64>,
    /// Each edge stands with the revision that its change has led to.
    entries: Vec<(u64, ChangedEdge)>,
}

impl EdgeLog {
    pub fn start(&mut self) {
        self.complete_since.get_or_insert(self.revision);
    }

    /// Notes that the edges from `from` to each of `targets` have come or gone. Once the log is longer than the
    /// function has blocks, computing afresh is as quick as repairing, so the log is forgotten.
    pub fn note(&mut self, from: Block, targets: impl Iterator<Item = Block>, block_count: usize) {
        if self.entries.len() > block_count.max(LEAST_CAPACITY) {
            self.entries.clear();
            self.complete_since = Some(self.revision);
        }
        self.revision += 1;
        if self.complete_since.is_some() {
            self.entries.extend(targets.map(|to| (self.revision, ChangedEdge { from, to })));
        }
    }

    pub fn since(&self, revision: u64) -> Option<Vec<ChangedEdge>> {
        let first = self.entries.partition_point(|&(logged, _)| logged <= revision);
        let is_complete = self.complete_since? <= revision;
        is_complete.then(|| self.entries[first..].iter().map(|&(_, edge)| edge).collect())
    }
}
