//! Helps the passes that copy blocks: what may not be copied, what a copy costs, and how to simplify it.

use super::context::Context;
use super::options::PassOption;
use super::words::{name, spelt};
use crate::analysis::{CostModel, Measure, belongs_to_coroutine, is_convergent};
use crate::edit::{remove_if_dead, simplified};
use crate::ir::*;
use crate::trace::{Bound, Ledger, LedgerFactor, LedgerRow, Limit, Remedy};

/// Whatever the thresholds say, copying stops once a function has gained this many instructions, and has at
/// least doubled. LLVM runs until memory does.
const MAX_GROWTH: usize = 20_000;

/// Tells whether the function, with `more` instructions, would be past the limit of its growth.
pub fn outgrows(body: &Body, initial_size: usize, more: usize) -> bool {
    body.inst_capacity().saturating_add(more) > MAX_GROWTH
        && body.size().saturating_add(more) > initial_size + initial_size.max(MAX_GROWTH)
}

/// An instruction that may not be duplicated.
#[derive(Clone, Copy)]
pub struct Uncopyable {
    pub inst: Inst,
    why: &'static str,
}

impl Uncopyable {
    pub fn among(f: Function, blocks: &[Block]) -> Option<Self> {
        let why = |inst: Inst| {
            let block = f.block_of(inst);
            Some(match f[inst].opcode {
                Opcode::Alloca => "makes a stack slot",
                Opcode::IndirectBr | Opcode::CallBr => "jumps to the address of a block",
                Opcode::CatchPad | Opcode::CleanupPad | Opcode::CatchSwitch => "begins a funclet",
                _ if f.call_has(inst, Attr::NoDuplicate) => "is marked noduplicate",
                _ if is_convergent(f, inst) => "is convergent, so all threads must reach the same one",
                _ if belongs_to_coroutine(f, inst) => "is part of its coroutine's structure",
                _ if f[inst].ty == Type::TOKEN && f.users(inst).any(|user| f.block_of(user) != block) => {
                    "makes a token for another block, and no phi can carry one"
                }
                opcode if opcode.is_terminator() && f.has_address_taken(block) => {
                    "ends a block whose address is taken"
                }
                _ => return None,
            })
        };
        blocks
            .iter()
            .flat_map(|&block| f.body.insts(block))
            .find_map(|inst| Some(Self { inst, why: why(inst)? }))
    }

    pub fn explain(self, f: Function) -> String {
        format!(
            "{} cannot be copied, since `{}` {}",
            name(f, f.block_of(self.inst)),
            spelt(f, self.inst),
            self.why
        )
    }
}

/// The size of some copies of some code, against the threshold that an option sets.
pub struct CopyCost {
    insts: Vec<Inst>,
    copies: i64,
    pub total: i64,
    pub threshold: i64,
    bound: Bound,
    option: &'static str,
}

impl CopyCost {
    pub fn new(cx: &Context, insts: Vec<Inst>, copies: i64, bound: Bound, option: &PassOption) -> Self {
        let costs = CostModel::new(cx.function(), Measure::CodeSize);
        let total = insts.iter().map(|&inst| costs.of(inst)).sum::<i64>().saturating_mul(copies);
        Self { insts, copies, total, threshold: cx.number(option), bound, option: option.name }
    }

    fn least_threshold(&self) -> i64 {
        self.total.saturating_add(i64::from(self.bound == Bound::Below))
    }

    pub fn is_affordable(&self) -> bool {
        self.least_threshold() <= self.threshold
    }

    pub fn remedy(&self) -> Remedy {
        Remedy::SetOption { option: self.option, value: self.least_threshold() }
    }

    pub fn ledger(&self, f: Function, title: &str) -> Ledger {
        let costs = CostModel::new(f, Measure::CodeSize);
        let row = |&inst: &Inst| LedgerRow {
            label: String::new(),
            inst: Some((f.global, inst)),
            cost: costs.of(inst),
        };
        let copies =
            (self.copies != 1).then(|| LedgerFactor { label: "copies".into(), factor: self.copies as f64 });
        Ledger {
            title: title.into(),
            rows: self.insts.iter().map(row).collect(),
            factors: Vec::from_iter(copies),
            total: self.total,
            limit: Limit {
                label: "threshold".into(),
                amount: self.threshold,
                rows: Vec::new(),
                bound: self.bound,
                option: Some(self.option),
            },
            basis: costs.describe(),
        }
    }
}

/// Simplifies `insts` in order, removes the dead ones and returns those. More is known in a copy than in its original,
/// such as the values of its phis.
pub fn tidy(cx: &mut Context, insts: &[Inst]) -> Vec<Inst> {
    let dom = cx.dom();
    for &inst in insts {
        if cx.has_inst(inst)
            && dom.is_reachable(cx.block_of(inst))
            && cx.is_used(inst)
            && let Some(value) = simplified(&mut cx.edit, &dom, inst)
        {
            cx.edit.replace_all_uses(inst.into(), value);
        }
    }
    let mut removed = Vec::new();
    for &inst in insts.iter().rev() {
        removed.extend(remove_if_dead(&mut cx.edit, inst.into()));
    }
    removed
}
