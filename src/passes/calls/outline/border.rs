//! What crosses the border of a stretch, worked out without cutting it free. The extractor will find the
//! same outputs, in the same order.

use super::legality::Unfit;
use crate::analysis::{Member, OrderedSet, Role, Stretch};
use crate::ir::*;

/// A stretch in its function.
pub(super) struct Extent<'a> {
    pub f: Function<'a>,
    pub stretch: &'a Stretch,
    /// Those that hold some of it.
    pub blocks: OrderedSet<Block>,
    insts: OrderedSet<Inst>,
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
    /// Each value, with the row of the branch that brings it.
    pub entries: Vec<(Role, usize)>,
}

impl<'a> Extent<'a> {
    pub fn new(module: &'a Module, stretch: &'a Stretch) -> Self {
        let f = module.body_of(stretch.function);
        let runs = stretch.insts.chunk_by(|&a, &b| f.block_of(a) == f.block_of(b));
        let blocks = runs.map(|run| f.block_of(run[0])).collect();
        Self { f, stretch, blocks, insts: stretch.insts.iter().copied().collect() }
    }

    pub fn row(&self, inst: Inst) -> Option<usize> {
        self.insts.get_index_of(&inst)
    }

    pub fn holds(&self, inst: Inst) -> bool {
        self.insts.contains(&inst)
    }

    /// Whether the edges out of `block` start inside the stretch.
    pub fn leaves_by(&self, block: Block) -> bool {
        self.holds(self.f.terminator(block))
    }

    pub fn starts_with_phi(&self) -> bool {
        self.f[self.stretch.first()].opcode == Opcode::Phi
    }

    /// The targets of its branches. Its first block is cut in two, and unless the stretch takes the phis
    /// along, a branch back goes to the half that stays outside.
    pub fn exits(&self) -> OrderedSet<Block> {
        let is_inside =
            |to: &Block| self.blocks.get_index_of(to).is_some_and(|at| at > 0 || self.starts_with_phi());
        let branching = self.blocks.iter().filter(|&&block| self.leaves_by(block));
        branching.flat_map(|&block| self.f.successors(block)).filter(|to| !is_inside(to)).collect()
    }

    /// Each with the instruction that it stands for.
    pub fn outputs(&self, member: &Member) -> Result<Vec<(Output, Inst)>, Unfit> {
        let f = self.f;
        let is_merge = |&(_, exit): &(usize, Block)| {
            f.predecessors(exit).filter(|&from| self.leaves_by(from)).nth(1).is_some()
        };
        let merges: Vec<(usize, Block)> = self.exits().into_iter().enumerate().filter(is_merge).collect();
        let is_needed_outside = |inst: Inst, user: Inst| {
            let is_merged =
                f[user].opcode == Opcode::Phi && merges.iter().any(|&(_, exit)| exit == f.block_of(user));
            let comes_by_another_edge =
                || f[user].incoming().any(|(value, from)| value == inst.into() && !self.leaves_by(from));
            !self.holds(user) && (!is_merged || comes_by_another_edge())
        };
        let rows = self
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
            let entries =
                from_inside.map(|(value, row)| Some((member.cast.iter().position(|&it| it == value)?, row)));
            let entries = entries
                .collect::<Option<_>>()
                .ok_or(Unfit::ForeignPhiValue { phi, outputs_before: outputs.len() })?;
            outputs.push((Output::Phi(ExitPhi { exit, entries }), phi));
        }
        Ok(outputs)
    }
}
