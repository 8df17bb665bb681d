//! Liveness: a value is live where some path leads on to a use of it. It flows backwards, from the uses:
//!
//! ```text
//! out(B) = in(S) of each successor S, and what the phis of S take from B
//! in(B)  = what B uses, and out(B), without what B defines
//! ```
//!
//! The sets start empty and only grow, so applying the equations again and again reaches a fixed point.
//! A phi uses its operand at the end of the block that it comes from, and defines its result in its own.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;

use super::{OrderedSet, postorder};
use crate::ir::{Block, Body, Opcode, Value};

pub type LiveSet = BTreeSet<Value>;

pub struct Liveness<'a> {
    body: &'a Body,
    /// In postorder, a block sees its successors' changes in the same round, except along back edges.
    order: OrderedSet<Block>,
    live_in: SecondaryMap<Block, LiveSet>,
    live_out: SecondaryMap<Block, LiveSet>,
    visits: usize,
    /// Rounds count from one, and this is zero until a set has grown.
    last_round_with_change: usize,
}

/// One application of the equations to one block.
pub struct LivenessVisit {
    pub block: Block,
    pub round: usize,
    pub gained_in: LiveSet,
    pub gained_out: LiveSet,
}

impl<'a> Liveness<'a> {
    /// Starts the analysis. Every set is empty until [`Self::visit_next`] has been called.
    pub fn start(body: &'a Body) -> Self {
        let order = postorder(body.blocks(), |block| body.successors(block));
        let [live_in, live_out] = Default::default();
        Self { body, order, live_in, live_out, visits: 0, last_round_with_change: 0 }
    }

    /// Visits the next block. Returns `None` at the fixed point, which is reached when a whole round has changed
    /// nothing.
    pub fn visit_next(&mut self) -> Option<LivenessVisit> {
        let block = self.order[self.visits % self.order.len()];
        let round = self.visits / self.order.len() + 1;
        if round > self.last_round_with_change + 1 {
            return None;
        }
        self.visits += 1;

        let body = self.body;
        let mut live_out = LiveSet::new();
        for successor in body.successors(block) {
            live_out.extend(&self.live_in[successor]);
            let taken = body.phis(successor).filter_map(|phi| body[phi].incoming_from(block));
            live_out.extend(taken.filter(|&value| is_variable(value)));
        }
        let users = body.insts(block).filter(|&inst| body[inst].opcode != Opcode::Phi);
        let used = users.flat_map(|inst| &body[inst].operands).filter(|&&value| is_variable(value));
        let comes_from_outside = |value: &Value| value.as_inst().is_none_or(|it| body.block_of(it) != block);
        let live_in: LiveSet = used.chain(&live_out).copied().filter(comes_from_outside).collect();

        let gained_in = &live_in - &self.live_in[block];
        let gained_out = &live_out - &self.live_out[block];
        if !gained_in.is_empty() || !gained_out.is_empty() {
            self.last_round_with_change = round;
        }
        self.live_in[block] = live_in;
        self.live_out[block] = live_out;
        Some(LivenessVisit { block, round, gained_in, gained_out })
    }

    pub fn live_in(&self, block: Block) -> &LiveSet {
        &self.live_in[block]
    }

    pub fn live_out(&self, block: Block) -> &LiveSet {
        &self.live_out[block]
    }
}

fn is_variable(value: Value) -> bool {
    matches!(value, Value::Arg(_) | Value::Inst(_))
}
