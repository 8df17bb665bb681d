//! Hands what is known of a function's hot paths on to the call and the new function.

use super::Prepared;
use crate::analysis::{Heuristic, OrderedSet, Probability, Profile};
use crate::edit::{set_branch_weights, set_entry_count};
use crate::ir::*;

/// How often a region's border is crossed.
pub(super) struct Flow {
    pub entering: u64,
    entry_count: Option<u64>,
    /// There is one frequency for each exit.
    leaving: Vec<u64>,
}

impl Profile {
    pub(super) fn flow(&self, f: Function, Prepared { region, exits, .. }: &Prepared) -> Flow {
        let into = |to: Block, from_inside: bool| {
            let sources: OrderedSet<Block> =
                f.predecessors(to).filter(|&it| region.contains(it) == from_inside).collect();
            sources.into_iter().map(|from| self.along(&f, from, to)).fold(0, u64::saturating_add)
        };
        let entering = into(region.header, false);
        let leaving = exits.iter().map(|&exit| into(exit, true)).collect();
        Flow { entering, entry_count: self.frequencies.count_of_frequency(f, entering), leaving }
    }

    /// Returns the frequency of the edges from `from` to `to`. Edges are known by their index in the terminator, so
    /// they may have been redirected.
    fn along(&self, body: &Body, from: Block, to: Block) -> u64 {
        let edges = body.successors(from).enumerate().filter(|&(_, target)| target == to);
        let probability = match self.probabilities.heuristic(from) {
            Heuristic::Even => Probability::new(edges.count() as u64, body.successors(from).count() as u64),
            _ => edges.map(|(index, _)| self.probabilities.successor(from, index)).sum(),
        };
        probability.scale(self.frequencies.of(from))
    }
}

impl Flow {
    pub fn annotate(&self, edit: &mut Editor, call: Inst, new: Global) {
        if let Some(count) = self.entry_count {
            set_entry_count(edit.module, new, count);
        }
        let mut weights = fitted(&self.leaving);
        let dispatch = edit.terminator(edit.block_of(call));
        if edit[dispatch].opcode == Opcode::Switch {
            // The last exit is the default, which comes first.
            weights.rotate_right(1);
        }
        set_branch_weights(edit, dispatch, &weights);
    }
}

/// Scales frequencies down until their sum fits 32 bits, and none that was positive is zero.
fn fitted(frequencies: &[u64]) -> Vec<u64> {
    if frequencies.iter().filter(|&&frequency| frequency > 0).count() == 1 {
        return frequencies.iter().map(|&frequency| frequency.min(1)).collect();
    }
    let total = frequencies.iter().copied().fold(0, u64::saturating_add);
    if total <= u32::MAX.into() {
        return frequencies.to_vec();
    }
    let shift = 33 - total.leading_zeros();
    let rounded = |frequency: u64| (frequency >> shift) + (frequency >> (shift - 1) & 1);
    frequencies.iter().map(|&frequency| rounded(frequency).max(frequency.min(1))).collect()
}
