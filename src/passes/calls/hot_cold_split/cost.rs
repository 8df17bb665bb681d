//! Weighs the code that a region takes out of its function against the code that calling it puts in.

use super::THRESHOLD;
use crate::analysis::{CostModel, Measure};
use crate::edit::Region;
use crate::ir::*;
use crate::trace::{Bound, Ledger, LedgerRow, Limit};

const PER_PARAMETER: i64 = 2;
/// An output takes a stack slot, a store and a reload.
const PER_OUTPUT: i64 = 3;

pub(super) struct Balance {
    /// Terminators are left out: the call's block needs one too.
    sizes: Vec<(Inst, i64)>,
    threshold: i64,
    /// There is no border where the threshold alone is the penalty.
    border: Option<Border>,
}

struct Border {
    inputs: i64,
    /// This count includes the phis behind the region that will need one value from it.
    outputs: i64,
    exits: i64,
    /// The region's blocks, if it never returns.
    dead_end_blocks: i64,
}

impl Balance {
    /// Prices `region`. `piece` is the region with its unreachable blocks, which LLVM counts.
    pub fn new(f: Function, piece: &[Block], region: &Region, threshold: i64) -> Self {
        let model = CostModel::new(f, Measure::CodeSize);
        let insts = piece.iter().flat_map(|&block| f.body.insts(block));
        let sizes = insts
            .filter(|&inst| !f[inst].opcode.is_terminator())
            .map(|inst| (inst, model.of(inst)))
            .collect();
        let border = (threshold > 0).then(|| {
            let exits = region.exits(&f);
            let merges = |&phi: &Inst| f[phi].blocks().filter(|&from| region.contains(from)).nth(1).is_some();
            let merging_phis = exits.iter().flat_map(|&exit| f.body.phis(exit)).filter(merges).count();
            let leaves_function = |&block: &Block| {
                f.successors(block).next().is_none() && f[f.terminator(block)].opcode != Opcode::Unreachable
            };
            let returns = !exits.is_empty() || piece.iter().any(leaves_function);
            Border {
                inputs: region.inputs(&f).len() as i64,
                outputs: (region.outputs(&f).len() + merging_phis) as i64,
                exits: exits.len() as i64,
                dead_end_blocks: if returns { 0 } else { piece.len() as i64 },
            }
        });
        Self { sizes, threshold, border }
    }

    /// Returns the number of parameters that count towards the penalty and the limit.
    pub fn parameters(&self) -> i64 {
        self.border.as_ref().map_or(0, |border| border.inputs + border.outputs)
    }

    pub fn benefit(&self) -> i64 {
        self.sizes.iter().map(|&(_, size)| size).sum()
    }

    pub fn penalty(&self) -> i64 {
        self.penalties().map(|(_, amount)| amount).sum()
    }

    /// Returns the highest threshold at which the region is split off.
    pub fn winning_threshold(&self) -> i64 {
        let with_border = self.threshold + self.benefit() - self.penalty() - 1;
        if with_border > 0 { with_border } else { (self.benefit() - 1).min(0) }
    }

    fn penalties(&self) -> impl Iterator<Item = (&'static str, i64)> {
        let of_border = self.border.iter().flat_map(|border| {
            [
                ("2 for each parameter", PER_PARAMETER * self.parameters()),
                ("3 for each value that comes back through memory", PER_OUTPUT * border.outputs),
                ("1 for each exit after the first", (border.exits - 1).max(0)),
                ("1 less for each block, since the region never returns", -border.dead_end_blocks),
            ]
        });
        [("the call (the threshold)", self.threshold)]
            .into_iter()
            .chain(of_border.filter(|&(_, amount)| amount != 0))
    }

    pub fn ledger(&self, f: Function) -> Ledger {
        let penalty = |(label, cost): (&str, i64)| LedgerRow { label: label.into(), inst: None, cost };
        let size = |&(inst, cost): &(Inst, i64)| LedgerRow {
            label: String::new(),
            inst: Some((f.global, inst)),
            cost,
        };
        Ledger {
            title: "What calling the region costs".into(),
            rows: self.penalties().map(penalty).collect(),
            factors: Vec::new(),
            total: self.penalty(),
            limit: Limit {
                label: "the region's size".into(),
                amount: self.benefit(),
                rows: self.sizes.iter().map(size).collect(),
                bound: Bound::Below,
                option: Some(THRESHOLD.name),
            },
            basis: CostModel::new(f, Measure::CodeSize).describe(),
        }
    }
}
