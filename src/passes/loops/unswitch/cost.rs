//! Estimates a candidate's cost: how much code its copies would add, and how far they might multiply.

use super::candidates::{Candidate, Kind};
use super::invariance::Invariance;
use super::options::{
    MULTIPLIER, PARENT_BLOCKS_DIVISOR, THRESHOLD, TOP_LEVEL_SIBLINGS_DIVISOR, UNSCALED_CANDIDATES,
};
use crate::analysis::{CostModel, Loop, Measure, OrderedMap, OrderedSet, ephemeral_values};
use crate::ir::{Attr, Block, Function, Inst, Opcode, Sort};
use crate::pass::Context;
use crate::pass::words::{counted, name, spelt};
use crate::trace::{Ledger, LedgerFactor, LedgerRow, Limit};

pub(super) struct Prices {
    inst_costs: Vec<(Inst, i64)>,
    pub loop_cost: i64,
    multiplier: Multiplier,
    /// There is one price for each candidate.
    pub each: Vec<Price>,
}

pub(super) struct Price {
    /// The successors that, with all they dominate, end up in one copy only, and their cost.
    unshared: Vec<(Block, i64)>,
    extra_copies: i64,
    is_multiplied: bool,
    pub total: i64,
}

/// The cost multiplier. Each copy is unswitched again, so the cost is raised where copies could grow exponentially.
struct Multiplier {
    siblings: i64,
    expected_copies: i64,
    /// The product of the two, capped at the threshold.
    value: i64,
}

fn model(f: Function) -> CostModel {
    CostModel::new(f, if f.has_attr(Attr::MinSize) { Measure::CodeSize } else { Measure::SizeAndLatency })
}

impl Prices {
    pub fn new(cx: &Context, the_loop: Loop, candidates: &[Candidate]) -> Self {
        let f = cx.function();
        let dom = cx.dom();
        let model = model(f);
        let ephemeral = ephemeral_values(f, the_loop.insts(&f));
        let inst_costs: Vec<(Inst, i64)> = the_loop
            .insts(&f)
            .filter(|inst| !ephemeral.contains(inst))
            .map(|inst| (inst, model.of(inst)))
            .collect();
        let mut subtree_costs: OrderedMap<Block, i64> =
            the_loop.blocks().iter().map(|&block| (block, 0)).collect();
        for &(inst, cost) in &inst_costs {
            subtree_costs[&f.block_of(inst)] += cost;
        }
        let mut top_down = the_loop.blocks()[1..].to_vec();
        top_down.order_by_key(|&block| dom.place(block));
        for &block in top_down.iter().rev() {
            subtree_costs[&dom.parent(block).expect("the header dominates it")] += subtree_costs[&block];
        }
        let loop_cost = subtree_costs[&the_loop.header()];
        let multiplier = Multiplier::new(cx, the_loop, candidates);

        let price = |candidate: &Candidate| {
            let block = f.block_of(candidate.inst);
            let opcode = f[candidate.inst].opcode;
            // A select copies the whole loop. A guard is credited with the successors of its block, as in LLVM.
            let mut successors: OrderedSet<Block> =
                f.successors(block).filter(|_| opcode != Opcode::Select).collect();
            let extra_copies = if opcode.is_terminator() { successors.len() as i64 - 1 } else { 1 };
            if let (Kind::Known(invariance), Some((_, targets))) =
                (&candidate.kind, f[candidate.inst].as_branch())
                && let Some(outcome) = invariance.one_sided()
                // LLVM prices a comparison that reads no memory as though it were invariant.
                && !matches!(invariance, Invariance::Load { chain, .. } if chain.len() == 1)
            {
                // The original keeps the branch, so this side is in both copies.
                successors.shift_remove(&targets[usize::from(!outcome)]);
            }
            let is_unshared = |&to: &Block| the_loop.contains(to) && dom.is_only_entered_from(&f, to, block);
            let unshared: Vec<(Block, i64)> =
                successors.into_iter().filter(is_unshared).map(|to| (to, subtree_costs[&to])).collect();
            let shared = loop_cost - unshared.iter().map(|(_, cost)| cost).sum::<i64>();
            let is_multiplied = cx.is_on(&MULTIPLIER) && surviving_copies(cx, the_loop, candidate.inst) > 1;
            let total =
                (shared * extra_copies).saturating_mul(if is_multiplied { multiplier.value } else { 1 });
            Price { unshared, extra_copies, is_multiplied, total }
        };
        Self { each: candidates.iter().map(price).collect(), inst_costs, loop_cost, multiplier }
    }

    /// Returns the cost of the code that more than one version keeps.
    pub fn duplicated(&self, price: &Price) -> i64 {
        self.loop_cost - price.unshared.iter().map(|(_, cost)| cost).sum::<i64>()
    }

    /// Lists the factors of the duplicated code's cost. Each label is a clause that can follow "since".
    pub fn factors(&self, price: &Price) -> Vec<LedgerFactor> {
        let mut factors = vec![LedgerFactor {
            label: format!(
                "there would be {} of the loop",
                counted(price.extra_copies as usize, "extra version")
            ),
            factor: price.extra_copies as f64,
        }];
        if price.is_multiplied {
            factors.extend(self.multiplier.factors());
        }
        factors.retain(|factor| factor.factor != 1.0);
        factors
    }

    pub fn ledger(&self, f: Function, price: &Price, threshold: i64) -> Ledger {
        let insts = self.inst_costs.iter().map(|&(inst, cost)| LedgerRow {
            label: spelt(f, inst).to_string(),
            inst: Some((f.global, inst)),
            cost,
        });
        let savings = price.unshared.iter().map(|&(block, cost)| LedgerRow {
            label: format!("only one copy keeps {} and what it dominates", name(f, block)),
            inst: None,
            cost: -cost,
        });
        Ledger {
            title: "What copying the loop costs".into(),
            rows: insts.chain(savings).collect(),
            factors: self.factors(price),
            total: price.total,
            limit: Limit {
                label: "threshold".into(),
                amount: threshold,
                option: Some(THRESHOLD.name),
                ..Limit::default()
            },
            basis: model(f).describe(),
        }
    }
}

/// Counts the versions that would still be loops. If every iteration runs the branch, a side that exits gives none.
fn surviving_copies(cx: &Context, the_loop: Loop, branch: Inst) -> usize {
    let always_runs = the_loop.latch(cx).is_some_and(|latch| cx.dom().dominates(cx.block_of(branch), latch));
    match cx[branch].opcode {
        Opcode::Select => 2,
        Opcode::Call => 2 - usize::from(always_runs),
        _ => cx[branch].blocks().filter(|&to| !always_runs || the_loop.contains(to)).count(),
    }
}

impl Multiplier {
    fn new(cx: &Context, the_loop: Loop, candidates: &[Candidate]) -> Self {
        let share = |count: usize, divisor| (count as i64 / cx.number(divisor).max(1)).max(1);
        let (siblings, parent_size) = match the_loop.parent() {
            Some(parent) => {
                (the_loop.sibling_count() as i64, share(parent.blocks().len(), &PARENT_BLOCKS_DIVISOR))
            }
            None => (share(the_loop.sibling_count(), &TOP_LEVEL_SIBLINGS_DIVISOR), 1),
        };
        let doublings =
            candidates.iter().map(|candidate| surviving_copies(cx, the_loop, candidate.inst).max(1).ilog2());
        let excess = i64::from(doublings.sum::<u32>()) - cx.number(&UNSCALED_CANDIDATES);
        let expected_copies = 1 << excess.clamp(0, 32);
        let cap = cx.number(&THRESHOLD).max(1);
        // In LLVM 22 the parent's size is no factor of the product: it counts only once it passes the cap.
        let value = if parent_size > cap { cap } else { siblings.saturating_mul(expected_copies).min(cap) };
        Self { siblings, expected_copies, value }
    }

    fn factors(&self) -> Vec<LedgerFactor> {
        let factor = |label: &str, factor: i64| LedgerFactor { label: label.into(), factor: factor as f64 };
        if self.siblings.checked_mul(self.expected_copies) == Some(self.value) {
            return vec![
                factor("other loops stand beside this one", self.siblings),
                factor("many more candidates would follow", self.expected_copies),
            ];
        }
        vec![factor("the copies might multiply (this factor is capped at the threshold)", self.value)]
    }
}
