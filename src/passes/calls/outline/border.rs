//! Finds the exits and outputs of a sequence without splitting its blocks. The extractor will find the same outputs, in
//! the same order.

use rustc_hash::FxHashMap;

use super::refusal::Refusal;
use crate::analysis::{Member, OrderedSet, Role, Sequence};
use crate::ir::*;

/// A sequence in its function.
pub(super) struct Extent<'a> {
    pub f: Function<'a>,
    pub sequence: &'a Sequence,
    /// The blocks that hold some of the sequence.
    pub blocks: OrderedSet<Block>,
    rows: FxHashMap<Inst, usize>,
}

/// A value that the code after a region needs, in terms that all regions of a group share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Output {
    /// The result of the instruction in this row.
    Row(usize),
    /// The part of an exit's phi that chooses among the region's edges.
    Phi(ExitPhi),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ExitPhi {
    pub exit: usize,
    /// Each entry is a value, with the row of the branch that brings it.
    pub entries: Vec<(Role, usize)>,
}

impl<'a> Extent<'a> {
    pub fn new(module: &'a Module, sequence: &'a Sequence) -> Self {
        let f = module.body_of(sequence.function);
        let runs = sequence.insts.chunk_by(|&a, &b| f.block_of(a) == f.block_of(b));
        let blocks = runs.map(|run| f.block_of(run[0])).collect();
        Self {
            f,
            sequence,
            blocks,
            rows: sequence.insts.iter().copied().zip(0..sequence.insts.len()).collect(),
        }
    }

    pub fn row(&self, inst: Inst) -> Option<usize> {
        self.rows.get(&inst).copied()
    }

    pub fn holds(&self, inst: Inst) -> bool {
        self.rows.contains_key(&inst)
    }

    /// Tells whether the edges out of `block` start inside the sequence.
    pub fn holds_terminator_of(&self, block: Block) -> bool {
        self.holds(self.f.terminator(block))
    }

    pub fn starts_with_phi(&self) -> bool {
        self.f[self.sequence.first()].opcode == Opcode::Phi
    }

    /// Returns the outside targets of the sequence's branches. Its first block will be split in two, and unless the
    /// sequence takes the phis along, a branch back goes to the half that stays outside.
    pub fn exits(&self) -> OrderedSet<Block> {
        let is_inside =
            |to: &Block| self.blocks.get_index_of(to).is_some_and(|at| at > 0 || self.starts_with_phi());
        let branching = self.blocks.iter().filter(|&&block| self.holds_terminator_of(block));
        branching.flat_map(|&block| self.f.successors(block)).filter(|to| !is_inside(to)).collect()
    }

    /// Lists the outputs, each with the instruction that it stands for.
    pub fn outputs(&self, member: &Member) -> Result<Vec<(Output, Inst)>, Refusal> {
        let f = self.f;
        let is_merge = |&(_, exit): &(usize, Block)| {
            f.predecessors(exit).filter(|&from| self.holds_terminator_of(from)).nth(1).is_some()
        };
        let merges: Vec<(usize, Block)> = self.exits().into_iter().enumerate().filter(is_merge).collect();
        let is_needed_outside = |inst: Inst, user: Inst| {
            let is_merged =
                f[user].opcode == Opcode::Phi && merges.iter().any(|&(_, exit)| exit == f.block_of(user));
            let comes_by_another_edge = || {
                f[user]
                    .incoming()
                    .any(|(value, from)| value == inst.into() && !self.holds_terminator_of(from))
            };
            !self.holds(user) && (!is_merged || comes_by_another_edge())
        };
        let rows = self
            .sequence
            .insts
            .iter()
            .enumerate()
            .filter(|&(_, &inst)| f.users(inst).any(|user| is_needed_outside(inst, user)));
        let mut outputs: Vec<(Output, Inst)> = rows.map(|(row, &inst)| (Output::Row(row), inst)).collect();
        for (exit, phi) in
            merges.iter().flat_map(|&(exit, block)| f.body.phis(block).map(move |phi| (exit, phi)))
        {
            let from_inside =
                f[phi].incoming().filter_map(|(value, from)| Some((value, self.row(f.terminator(from))?)));
            let entries = from_inside
                .map(|(value, row)| Some((member.by_role.iter().position(|&it| it == value)?, row)));
            let entries = entries
                .collect::<Option<_>>()
                .ok_or(Refusal::ForeignPhiValue { phi, outputs_before: outputs.len() })?;
            outputs.push((Output::Phi(ExitPhi { exit, entries }), phi));
        }
        Ok(outputs)
    }
}
