//! Estimates whether a group makes the module smaller. An instruction's size is about 1, and a call's is 1 more for
//! each argument.

use super::border::Extent;
use super::group::Group;
use super::price::Price;
use crate::analysis::{CostModel, Measure, OrderedSet, Sequence};
use crate::ir::*;
use crate::pass::words::counted;
use crate::trace::{Bound, Ledger, LedgerRow, Limit};

impl Price {
    pub fn of(module: &Module, group: &Group) -> Self {
        let size = |sequence: &Sequence| {
            let f = module.body_of(sequence.function);
            let model = CostModel::new(f, Measure::CodeSize);
            sequence.insts.iter().map(|&inst| size_of(f, &model, inst)).sum()
        };
        let first = Extent::new(module, &group.regions[0].member.sequence);
        Self {
            sizes: group.sequences().map(size).collect(),
            reloads: group.regions.iter().map(|region| region.outputs.len() as i64).sum(),
            parameters: group.parameter_count() as i64,
            stores: group.output_sets.iter().map(|set| set.len() as i64).sum(),
            sets: group.output_sets.len() as i64,
            targets: targets(&first),
        }
    }

    pub fn ledger(&self, module: &Module, group: &Group) -> Ledger {
        let parameters = counted(self.parameters as usize, "argument");
        let targets = match self.targets {
            1 => "1 exit or condition".to_owned(),
            count => format!("{count} exits and conditions"),
        };
        let labels = [
            "one copy of the code".to_owned(),
            format!("receiving {parameters}"),
            format!("passing {parameters} at 2 each, in {}", counted(self.sizes.len(), "call")),
            "loading each output after its call".to_owned(),
            format!("the output blocks' stores and jumps, times {targets}"),
            format!("choosing among {} output sets, times {targets}", self.sets),
        ];
        let row = |(label, cost)| LedgerRow { label, inst: None, cost };
        let regions = (1..).zip(group.sequences()).map(|(number, sequence)| {
            format!("region {number}, in {}", module.body_of(sequence.function).label())
        });
        Ledger {
            title: "Code that is added".into(),
            rows: labels.into_iter().zip(self.charges()).filter(|&(_, cost)| cost != 0).map(row).collect(),
            factors: Vec::new(),
            total: self.cost(),
            limit: Limit {
                label: "code that is removed".into(),
                amount: self.benefit(),
                rows: regions.zip(self.sizes.iter().copied()).map(row).collect(),
                bound: Bound::Below,
                option: None,
            },
            basis: CostModel::new(
                module.body_of(group.regions[0].member.sequence.function),
                Measure::CodeSize,
            )
            .describe(),
        }
    }
}

/// Counts the outside blocks that a region branches to. LLVM counts each different condition as one more.
fn targets(extent: &Extent) -> i64 {
    let branches = extent.sequence.insts.iter().filter(|&&inst| extent.f[inst].opcode == Opcode::Br);
    let operands = branches.flat_map(|&branch| &extent.f[branch].operands);
    let outside = operands.filter(|it| it.as_block().is_none_or(|block| !extent.blocks.contains(&block)));
    outside.collect::<OrderedSet<_>>().len() as i64
}

/// Returns the size of `inst`. The target's cost for a division reflects its time, but it is one instruction.
fn size_of(f: Function, model: &CostModel, inst: Inst) -> i64 {
    use Opcode::*;
    match f[inst].opcode {
        UDiv | SDiv | URem | SRem | FDiv | FRem => 1,
        _ => model.of(inst),
    }
}
