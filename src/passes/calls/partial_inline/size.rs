//! The partial inliner's own, rough measure of code: most instructions cost the same.

use crate::analysis::{CostModel, InlineParams, Measure, call_site_cost};
use crate::ir::*;
use crate::pass::{Options, inlining};
use crate::trace::LedgerRow;

pub(super) struct Sizes<'a> {
    f: Function<'a>,
    params: InlineParams,
}

impl<'a> Sizes<'a> {
    pub fn new(f: Function<'a>, options: &Options) -> Self {
        Self { f, params: inlining::inline_params(options) }
    }

    pub fn of_blocks(&self, blocks: impl IntoIterator<Item = Block>) -> i64 {
        blocks.into_iter().flat_map(|block| self.f.insts(block)).map(|inst| self.of(inst)).sum()
    }

    /// Makes a ledger row for each instruction that is not free.
    pub fn rows(&self, blocks: impl IntoIterator<Item = Block>) -> Vec<LedgerRow> {
        let row =
            |inst| LedgerRow { label: String::new(), inst: Some((self.f.global, inst)), cost: self.of(inst) };
        blocks
            .into_iter()
            .flat_map(|block| self.f.insts(block))
            .map(row)
            .filter(|row| row.cost != 0)
            .collect()
    }

    fn of(&self, inst: Inst) -> i64 {
        use Opcode::*;
        let f = self.f;
        let instruction = &self.f[inst];
        let each = self.params.instruction_cost;
        match instruction.opcode {
            BitCast | PtrToInt | IntToPtr | Alloca | Phi => 0,
            GetElementPtr if instruction.operands[1..].iter().all(|&index| f.int(index) == Some(0)) => 0,
            Call if f.intrinsic(inst).is_some() => CostModel::new(f, Measure::SizeAndLatency).of(inst),
            Call | Invoke => call_site_cost(f, inst, &self.params),
            Switch => each * instruction.blocks().count() as i64,
            _ => each,
        }
    }
}
