//! The worklist of loops that the passes in one `loop(…)` share.

use crate::analysis::{Loop, Loops, OrderedSet};
use crate::ir::{Block, Body};

/// A loop pass's turn on one loop.
pub struct LoopVisit {
    /// The header of the loop. A pass that gives the loop another header says so here.
    pub header: Block,
    /// How many instructions the function had when the walk began.
    pub initial_size: usize,
    /// The headers of the loops that are still to be visited, with the next one last.
    pending: OrderedSet<Block>,
}

impl LoopVisit {
    /// Plans a walk over all loops, inner loops first.
    pub fn new(body: &Body, loops: &Loops) -> Self {
        let pending = loops.inner_first().rev().map(Loop::header).collect();
        Self { header: body.entry(), initial_size: body.size(), pending }
    }

    /// Moves on to the next loop. Returns false once there is none.
    pub fn advance(&mut self) -> bool {
        let Some(next) = self.pending.pop() else { return false };
        self.header = next;
        true
    }

    /// Has `outermost` and the loops inside it visited next, inner loops first.
    pub fn add_nest(&mut self, outermost: Loop) {
        for inner in outermost.nest().rev() {
            self.visit_next(inner.header());
        }
    }

    /// Starts over on this loop, with the first pass of the walk.
    pub fn revisit(&mut self) {
        self.visit_next(self.header);
    }

    /// Tells whether a pass has asked to start over on this loop, so that the later passes wait for that visit.
    pub fn starts_over(&self) -> bool {
        self.pending.contains(&self.header)
    }

    fn visit_next(&mut self, header: Block) {
        self.pending.shift_remove(&header);
        self.pending.insert(header);
    }
}
